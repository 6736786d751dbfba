"""What the league messages share: their buttons, their pages, and how names and scores are written."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, Self

import discord

from bot import workers
from bot.leagues.pictures import first_drawable
from bot.leagues.store.records import LadderMember
from bot.messages import text
from bot.messages.controls import UnsentMessage
from bot.render import Picture, off_loop

log = logging.getLogger(__name__)

PREFIX = "league:"
_NAME_SHOWN = 32


class LeagueAction(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    WITHDRAW = "withdraw"
    END = "end"
    CONFIRM = "confirm"
    REJECT = "reject"
    IMPORT = "import"
    ME = "me"
    STANDINGS = "standings"
    CROSS_TABLE = "cross"
    GAMES = "games"
    LADDER = "ladder"
    RESULTS = "results"
    HISTORY = "history"
    SHOW_OPTION = "option"
    TYPE_OPTION = "option-form"
    SET_OPTION = "option-set"


PAGING_ACTIONS = (
    LeagueAction.STANDINGS,
    LeagueAction.CROSS_TABLE,
    LeagueAction.GAMES,
    LeagueAction.LADDER,
    LeagueAction.RESULTS,
    LeagueAction.HISTORY,
)


class LeagueButtonId(NamedTuple):
    """A button's id. Whatever it names is looked up in the presser's own server."""

    action: LeagueAction
    target_id: int = 0
    page: int = 0
    argument: str = ""

    @classmethod
    def parse(cls, id: str) -> Self | None:
        try:
            action, target_id, page, argument = id.removeprefix(PREFIX).split(":", 3)
            return cls(LeagueAction(action), int(target_id), int(page), argument)
        except ValueError:
            return None

    @property
    def id(self) -> str:
        return PREFIX + ":".join(map(str, self))

    def select(self, placeholder: str, entries: Sequence[discord.SelectOption]) -> discord.ui.Select[Any]:
        return discord.ui.Select(
            placeholder=text.clip(placeholder, 150), custom_id=self.id, options=[*entries]
        )

    def button(
        self, label: str, style: discord.ButtonStyle = discord.ButtonStyle.secondary
    ) -> discord.ui.Button[Any]:
        return discord.ui.Button(label=label, custom_id=self.id, style=style)

    def page_buttons(self, has_more: bool) -> list[discord.ui.Item[Any]]:
        pages = [("Previous", self.page - 1)] * (self.page > 0) + [("Next", self.page + 1)] * has_more
        return [self._replace(page=page).button(label) for label, page in pages]


def name(words: str) -> str:
    return text.safe(text.clip(words, _NAME_SHOWN))


def picture_name(member: LadderMember) -> str:
    """Their name or, where a picture cannot show it, their username or their name in an imported file."""
    other = f"@{member.username}" if member.username else member.key if member.user_id is None else ""
    return first_drawable(member.name, other)


def halves(score: Fraction | float) -> str:
    """3½, for 3.5."""
    whole, half = divmod(round(score * 2), 2)
    return f"{whole if whole or not half else ''}{'½' * half}"


def tenths(points: Fraction) -> str:
    """Half a tenth rounds up, as people expect: 16.95 is 17.0."""
    return f"{int(points * 10 + Fraction(1, 2)) / 10:.1f}"


def won_and_lost(wins: int, draws: int, losses: int) -> str:
    return f"won {wins}" + (f", drew {draws}" if draws else "") + f", lost {losses}"


def page_of(count: int, wanted: int, size: int) -> tuple[int, int]:
    """The nearest page that exists, and how many there are."""
    pages = max(1, -(-count // size))
    return max(0, min(wanted, pages - 1)), pages


def fit_lines(lines: Sequence[str], most: int = text.EMBED_LIMIT) -> str:
    first, *rest = text.split(lines, most - 2) or [""]
    return first + "\n…" * bool(rest)


class PendingPictures(NamedTuple):
    message: UnsentMessage
    drawings: Sequence[partial[Picture]] = ()

    def digest(self) -> str:
        """The same for any two that would look the same."""
        shown = (
            [embed.to_dict() for embed in self.message.embeds],
            [item.to_component_dict() for row in self.message.rows for item in row],
            [drawing.args for drawing in self.drawings],
        )
        return hashlib.sha256(repr(shown).encode()).hexdigest()


async def with_pictures(compose: Callable[..., PendingPictures], *arguments: Any) -> UnsentMessage:
    """Compose a message and draw its pictures, off the event loop."""
    return await drawn(await workers.BRIEF.run(compose, *arguments))


async def drawn(pending: PendingPictures) -> UnsentMessage:
    """The text is kept if a drawing fails."""
    message, drawings = pending
    for draw in drawings:
        try:
            message.show(await off_loop(draw))
        except Exception:
            log.exception("A league picture could not be drawn")
    return message
