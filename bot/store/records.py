"""What is stored. A record's fields are its table's columns."""

from enum import StrEnum
from typing import Any, NamedTuple

from msgspec import Struct, field

from rules import Answer, Event


class Status(StrEnum):
    INVITED = "invited"
    BIDDING = "bidding"
    LIVE = "live"
    OVER = "over"
    CANCELLED = "cancelled"


OPEN = (Status.INVITED, Status.BIDDING, Status.LIVE)


class Wish(Struct, frozen=True):
    """Part of a typed command, waiting for the question that it answers."""

    topics: tuple[str, ...]
    ids: tuple[str, ...] = ()
    """For a menu: any one of these options will do. For a form: the answer."""
    words: str = ""
    """The answer as the player typed it. With neither ids nor words, a form's suggestion is taken."""
    optional: bool = False
    """Nothing is amiss if the question is never asked."""


class Draft(Struct, frozen=True):
    """A move in the making, which only its seat sees."""

    answers: tuple[Answer, ...] = ()
    picks: Answer | None = None
    """What the open form shows, once the player has changed it."""
    wishes: tuple[Wish, ...] = ()


class Auction(Struct, kw_only=True):
    """Bidding for a seat. The winner pays by setting two of the game's start options."""

    seat: str
    currency: str
    amounts: tuple[int | str, ...]
    """The bids that can be made, lowest first."""
    amount_option: str
    receiver_option: str
    bidders: list[int] = []
    """The places still bidding. The first is next."""
    high: int | None = None
    """The index of the highest bid so far, which the last of the bidders made."""


class Player(Struct, kw_only=True):
    place: int
    """The host has place 0."""
    user_id: int | None = None
    """None while anyone may take the place."""
    name: str = ""
    seat: str | None = None
    acceptance: str = ""
    """The player's part of the dice key. Empty until they accept."""
    prompt_number: int = 0
    """Rises whenever the player's question or draft changes, which retires every control that carries it."""
    waiting_for: str | None = None
    """What play is waiting for this player to do, in public words."""
    draft: Draft = field(default_factory=Draft)
    last_move: int = 0
    wants_to_cancel: bool = False


class Table(Struct, kw_only=True):
    """One game between particular people."""

    id: int = 0
    game: str
    status: Status = Status.INVITED
    seats: tuple[str, ...]
    options: dict[str, Any] = {}
    """For the rules' `start`. They may hold secrets."""
    terms: tuple[str, ...] = ()
    """The options as everyone may read them."""
    practice: bool = False
    auction: Auction | None = None
    guild_id: int
    channel_id: int
    thread_id: int | None = None
    """Where the game is posted: a thread, or the channel itself. None until that is settled."""
    invitation_id: int | None = None
    last_post_id: int | None = None
    trouble: str = ""
    """Why posts are not getting through."""
    epoch: int = 1
    move: int = 0
    ending: str = ""
    changed_at: float = 0
    players: list[Player] = []

    def player(self, user_id: int | None) -> Player | None:
        return next((p for p in self.players if user_id is not None and p.user_id == user_id), None)

    @property
    def awaited(self) -> list[Player]:
        return [player for player in self.players if player.waiting_for is not None]


class Epoch(Struct, kw_only=True):
    """A stretch of a game whose chance comes from one key."""

    table_id: int
    number: int
    secret: bytes
    acceptances: tuple[str, ...] = ()
    counter: int = 0


class Draw(Struct, kw_only=True):
    table_id: int
    epoch: int
    counter: int
    move: int
    among: tuple[str, ...]
    """Empty for a throw of dice."""
    drawn: tuple[int | str, ...]


class Move(Struct, kw_only=True):
    table_id: int
    number: int
    epoch: int
    seat: str | None
    answers: tuple[Answer, ...]
    events: tuple[Event, ...]
    final: bool
    made_at: float
    snapshot: bytes


class Kind(StrEnum):
    INVITATION = "invitation"
    """Post the invitation, or bring it up to date."""
    BIDDING = "bidding"
    POST = "post"
    BOARD = "board"
    """The position again, with no news."""
    ENDED = "ended"
    CANCEL_ASKED = "cancel-asked"
    NUDGE = "nudge"
    """A ping in place of a DM that could not be delivered."""
    QUESTION = "question"
    SECRETS = "secrets"
    TROUBLE = "trouble"


class Destination(NamedTuple):
    table_id: int
    user_id: int | None
    """Whose DMs. None is the game's thread."""


class Letter(Struct, kw_only=True):
    """A row of the outbox. It is worded and drawn on delivery."""

    id: int = 0
    table_id: int
    user_id: int | None = None
    kind: Kind
    move: int
    about: int | None = None
    """The user whose doing it reports."""
    prompt_number: int | None = None
    pings: tuple[int, ...] = ()
    parts_sent: int = 0
    failures: int = 0
    not_before: float = 0

    @property
    def destination(self) -> Destination:
        return Destination(self.table_id, self.user_id)
