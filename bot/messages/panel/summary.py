"""The move so far, in words."""

from collections.abc import Sequence
from itertools import pairwise

from bot.messages import text
from bot.messages.text import safe
from bot.play.drafts.panel_shortcuts import PanelShortcuts
from bot.play.drafts.preview import DraftPreview, GivenAnswer
from rules import Menu


def _chosen(given: GivenAnswer, shortcuts: PanelShortcuts) -> str:
    option = given.prompt.option(given.answer) if isinstance(given.prompt, Menu) else None
    words = shortcuts.in_words(given.prompt, given.answer)
    if option and option.group and given.prompt.opens_move:
        return f"{shortcuts.group_name(given.state, option)}: {words}"
    return words


def in_a_line(answers: Sequence[GivenAnswer], shortcuts: PanelShortcuts) -> str:
    line = "".join(_chosen(first, shortcuts) for first in answers[:1])
    for earlier, given in pairwise(answers):
        line += shortcuts.link(earlier.prompt.topic, given.prompt.topic) + _chosen(given, shortcuts)
    return line


def so_far(preview: DraftPreview, room: int, shortcuts: PanelShortcuts) -> str:
    """The choices, less those that are told anyway, and what comes of them.

    It starts at the last question that summed the draft up.
    """
    if not preview.given or (preview.prompt and preview.prompt.sums_up):
        return ""
    start = max((place for place, given in enumerate(preview.given) if given.prompt.sums_up), default=0)
    choices = [given for given in preview.given[start:] if not shortcuts.is_told(given)]
    trail = text.clip(safe(in_a_line(choices, shortcuts)), max(room // 2, 40))
    story = text.latest(text.told(preview.events, causes=False), room - len(trail) - 20)
    quoted = [f"> {line}" for line in story.splitlines()]
    return "\n".join([f"Your move: {trail}".rstrip(), *quoted])
