"""The move so far, in words."""

from collections.abc import Callable

from bot.messages import text
from bot.messages.text import safe
from bot.play.drafts.preview import DraftPreview, GivenAnswer
from rules import Menu


def chosen(given: GivenAnswer) -> str:
    option = given.prompt.option(given.answer) if isinstance(given.prompt, Menu) else None
    words = given.prompt.describe(given.answer)
    return f"{option.group}: {words}" if option and option.group and given.prompt.opens_move else words


def so_far(preview: DraftPreview, room: int, *, is_told: Callable[[GivenAnswer], bool]) -> str:
    """The choices, less those that are told anyway, and what comes of them.

    It starts at the last question that summed the draft up.
    """
    if not preview.given or (preview.prompt and preview.prompt.sums_up):
        return ""
    start = max((place for place, given in enumerate(preview.given) if given.prompt.sums_up), default=0)
    choices = [chosen(given) for given in preview.given[start:] if not is_told(given)]
    trail = text.clip(safe(" → ".join(choices)), max(room // 2, 40))
    story = text.latest(text.told(preview.events, causes=False), room - len(trail) - 20)
    quoted = [f"> {line}" for line in story.splitlines()]
    return "\n".join([f"Your move: {trail}".rstrip(), *quoted])
