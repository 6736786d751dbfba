"""A message before it is sent, and its controls.

A control's id says all that is needed to answer it, so controls outlive restarts and no view is kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from io import BytesIO
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import discord

from bot.messages import emoji
from bot.messages.text import clip

if TYPE_CHECKING:
    from bot.render import Picture

ROWS, BUTTONS_IN_A_ROW, OPTIONS_IN_A_SELECT = 5, 5, 25
RED, GREY, GREEN = 0xB5362C, 0x80848E, 0x3F8F54

Row = Sequence[discord.ui.Item[Any]]


class ControlKind(StrEnum):
    ACCEPT = "accept"
    ADD_COMPUTER = "add-computer"
    WITHDRAW = "withdraw"
    BID = "bid"
    CONFIRM_BID = "bid-confirm"
    RESIGN = "resign"
    CANCEL = "cancel"
    PLAY = "play"
    HAND = "hand"
    LOOK_UP = "look"
    TOPIC = "topic"
    CHOOSE = "choose"
    FILL = "fill"
    PAY = "pay"
    SPLIT = "split"
    SUBMIT = "submit"
    BACK = "back"
    START_OVER = "over"
    CONFIRM = "confirm"
    PAGE = "page"
    ATTACH = "attach"
    ORDER = "order"
    ORDER_MORE = "order-more"
    ORDERS = "orders"
    REVOKE = "revoke"
    QUEUE = "queue"
    TURN_LOG = "log"
    MAP = "map"
    SNOOZE = "snooze"
    CLAIM = "claim"
    ALLOW_UNDO = "allow"
    REFUSE_UNDO = "refuse"
    REPLAY = "replay"
    STEP = "step"
    PLAY_ON = "play-on"
    REVIEW = "review"
    WATCH = "watch"
    FOLLOW = "follow"
    UNFOLLOW = "unfollow"
    HELP = "help"
    RULE = "rule"
    TAKE_HINT = "hint"
    LESSON = "lesson"


class ControlId(NamedTuple):
    verb: ControlKind
    table_id: int
    seat: str = ""
    prompt_number: int = 0
    argument: str = ""

    @property
    def id(self) -> str:
        return ":".join(map(str, self))

    @classmethod
    def parse(cls, id: str) -> Self | None:
        try:
            verb, table_id, seat, prompt_number, argument = id.split(":", 4)
            return cls(ControlKind(verb), int(table_id), seat, int(prompt_number), argument)
        except ValueError:
            return None


def button(
    label: str,
    control: ControlId,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    *,
    enabled: bool = True,
) -> discord.ui.Button[Any]:
    return discord.ui.Button(
        label=clip(label, 80),
        custom_id=control.id,
        style=style,
        disabled=not enabled,
        emoji=emoji.for_label(control.seat, label),
    )


def entry(label: str, value: str, note: str = "", *, chosen: bool = False) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(label, 100), value=value, description=clip(note, 100) or None, default=chosen
    )


def select(
    placeholder: str,
    control: ControlId,
    entries: Sequence[discord.SelectOption],
    least: int = 1,
    most: int = 1,
) -> discord.ui.Select[Any]:
    # A list that is named for one thing, such as a die, lends its emoji to entries that have none.
    shared = None if " · " in placeholder else emoji.for_label(control.seat, placeholder)
    for option in entries:
        option.emoji = option.emoji or emoji.for_label(control.seat, option.label) or shared
    return discord.ui.Select(
        placeholder=clip(placeholder, 150),
        custom_id=control.id,
        options=list(entries),
        min_values=least,
        max_values=most,
        required=least > 0,
    )


def in_rows(buttons: Sequence[discord.ui.Button[Any]], across: int = 3) -> list[Row]:
    """A phone has room for three buttons of a word or two."""
    return [buttons[at : at + across] for at in range(0, len(buttons), across)]


def lookup_buttons(table_id: int) -> list[discord.ui.Item[Any]]:
    return [
        button("My hand", ControlId(ControlKind.HAND, table_id)),
        button("Look up", ControlId(ControlKind.LOOK_UP, table_id)),
    ]


def play_buttons(table_id: int) -> Row:
    """They open on the game as it is now, however old their message."""
    return [
        button("Play", ControlId(ControlKind.PLAY, table_id), discord.ButtonStyle.primary),
        *lookup_buttons(table_id),
    ]


class _UploadedFile(discord.File):
    """discord.File leaves its buffer in a reference cycle, where sent maps would pile up."""

    def close(self) -> None:
        super().close()
        self.fp.close()


@dataclass
class UnsentMessage:
    content: str = ""
    embeds: list[discord.Embed] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    attachments: list[tuple[str, bytes, str]] = field(default_factory=list)
    """Each a file name, its bytes and its alt text."""
    pings: Sequence[int] = ()
    silent: bool = False

    def attach(self, picture: "Picture") -> None:
        """On its own, which is how Discord shows a picture largest."""
        self.attachments.append((picture.filename, picture.data, picture.alt))

    def show(self, picture: "Picture") -> discord.Embed:
        """In an embed of its own, since Discord crops attachments to tile them."""
        self.embeds.append(discord.Embed())
        return self.put_in(-1, picture)

    def put_in(self, embed: int, picture: "Picture") -> discord.Embed:
        """In the embed of this index, which has room for one picture."""
        self.attach(picture)
        return self.embeds[embed].set_image(url=f"attachment://{picture.filename}")

    def _files(self) -> list[discord.File]:
        return [
            _UploadedFile(BytesIO(data), name, description=clip(alt, 1024) or None)
            for name, data, alt in self.attachments
        ]

    def _view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(self.rows):
            for item in row:
                item.row = number
                view.add_item(item)
        # discord.py keeps no finished view, and presses are routed by id.
        view.stop()
        return view

    def _shared(self) -> dict[str, Any]:
        users = [discord.Object(id) for id in self.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
        return {"content": self.content or None, "embeds": self.embeds, "allowed_mentions": mentions}

    def to_send(self) -> dict[str, Any]:
        extras = {"view": self._view() if self.rows else None, "files": self._files(), "silent": self.silent}
        return self._shared() | {name: value for name, value in extras.items() if value}

    def to_edit(self) -> dict[str, Any]:
        return self._shared() | {"view": self._view() if self.rows else None, "attachments": self._files()}
