"""How a game saves presses in the panel. A shortcut gives several of the rules' own answers at once."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from bot.play.drafts.preview import DraftPreview, GivenAnswer
from rules import Answer, Menu, Prompt
from rules.kernel import Option

THEN = ">"
"""Joins the ids of options that one press chooses in turn."""


class PanelShortcuts:
    """With nothing overridden, the panel asks each of the rules' questions as it stands."""

    def menu(self, preview: DraftPreview, menu: Menu) -> Menu:
        """The open menu as the panel shows it. Its options may be made by `chained`.

        An option may be left out only if another leads to it, or to one that `payments` can change into it.
        """
        return menu

    def default(self, prompt: Prompt) -> Answer | None:
        """An answer to give without asking. Split reopens a form, and a menu must have `payments`."""
        return None

    def payments(self, state: Any, seat: str, menu: Menu, chosen: Option) -> Sequence[Option]:
        """The options that buy the same as the chosen one, which is among them. The cheapest comes first."""
        return ()

    def takes_two(self, menu: Menu, option: Option) -> bool:
        """Whether the option may be picked along with a second, which answers the next question."""
        return False

    def joins_move(self, prompt: Prompt) -> bool:
        """Whether this question, which opens the seat's next move, may be answered before Confirm."""
        return False

    def is_told(self, given: GivenAnswer) -> bool:
        """Whether the events or the next question say what was chosen, so the panel need not repeat it."""
        return False

    def in_words(self, prompt: Prompt, answer: Answer) -> str:
        return prompt.describe(answer)

    def group_name(self, state: Any, option: Option) -> str:
        """What the option's group is called, when it is shown as a way to pay."""
        return option.group

    def link(self, topic: str, next_topic: str) -> str:
        """What stands between two answers in a line that tells a move."""
        return " → "


def chained(*options: Option, label: str = "", group: str = "") -> Option:
    """One option that chooses all of these in turn. It reads like the last, and keeps every warning."""
    return structs.replace(
        options[-1],
        id=THEN.join(option.id for option in options),
        label=label or options[-1].label,
        group=group,
        warning=" ".join(filter(None, (option.warning for option in options))),
        finishes=False,
    )


def options_after(preview: DraftPreview, option: Option, *topics: str) -> Sequence[Option]:
    """The options of the menu that this option leads to, if it has one of these topics."""
    prompt = preview.after((option.id,)).prompt
    return prompt.options if isinstance(prompt, Menu) and prompt.topic in topics else ()
