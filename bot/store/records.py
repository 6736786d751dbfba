"""What is stored. A record's fields are its table's columns."""

from enum import StrEnum
from typing import Any, NamedTuple

from msgspec import Struct, field

from bot.store import name_tags
from rules import Answer, Event
from rules.kernel import NORMAL, Order

HOUR, DAY = 3600, 86400


class TableStatus(StrEnum):
    INVITED = "invited"
    BIDDING = "bidding"
    LIVE = "live"
    OVER = "over"
    CANCELLED = "cancelled"


OPEN = (TableStatus.INVITED, TableStatus.BIDDING, TableStatus.LIVE)


class TypedChoice(Struct, frozen=True):
    """Part of a typed command, waiting for the question that it answers."""

    topics: tuple[str, ...]
    ids: tuple[str, ...] = ()
    """For a menu: any one of these options will do. For a form: the answer."""
    words: str = ""
    """The answer as the player typed it. With neither ids nor words, a form's suggestion is taken."""
    optional: bool = False
    """Nothing is amiss if the question is never asked."""
    option: str = field(default="", name="blank")
    """The option of the command that it comes from, to be named if the move ends without it."""
    kept: bool = False
    """It comes from an earlier draft and was not typed this time, so the move waits for Confirm."""


class Draft(Struct, frozen=True):
    """A move in the making, which only its seat sees."""

    answers: tuple[Answer, ...] = ()
    picks: Answer | None = None
    """What the open form shows, once the player has changed it."""
    typed_choices: tuple[TypedChoice, ...] = field(default=(), name="wishes")
    """The parts of a typed command whose questions have yet to come up."""
    offers: tuple[str, ...] = ()
    """The standing orders to be set along with the move."""
    queued: bool = False
    """It is drafted out of turn, to be kept as a standing order."""
    history: tuple[tuple[int, tuple[Answer, ...]], ...] = ()
    """For Back. Of the answers before each press: how many it left in place, and those that it replaced."""


class TimeControl(Struct, frozen=True):
    """In hours. A player gains the increment, up to the cap, each time the wait passes from them."""

    bank: int
    increment: int
    cap: int
    claim: bool = True
    """When time runs out an opponent may claim the game. Otherwise it is lost at once."""


class ClockWarning(StrEnum):
    """What a player has been told of their clock in the present wait. Each follows the one before."""

    NONE = "none"
    QUEUED = "queued"
    """The warning that time is short is in the outbox."""
    DELIVERED = "delivered"
    """It was posted where they can see it, and its period is running."""
    TIME_UP_QUEUED = "time-up-queued"
    OUT_OF_TIME = "out-of-time"
    """That was posted where they can see it too, so the game is lost or can be claimed."""


class TwoGameMatch(Struct, frozen=True):
    """Two games, with the seats swapped for the second."""

    first: int | None = None
    """In the second game, the id of the first."""
    points: tuple[int, ...] = ()
    """What this game scored, by place, once it has ended."""


class UndoRequest(Struct, frozen=True):
    """A request to take a move back. It lapses at the next move."""

    back_to: int
    agreed: tuple[int, ...]
    """Places, the asker's first."""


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
    seat_choices: tuple[str, ...] = ()
    """Until the first bid: the seats that its maker may name in place of `seat`. They are drawn by lot."""


class Player(Struct, kw_only=True):
    """One participant in one game: a person, the computer, or a place that is still open."""

    # Who they are
    place: int
    """Their index in the table's players. The one who made the invitation has place 0."""
    user_id: int | None = None
    """None for the computer, and while anyone may take the place."""
    computer: bool = False
    name: str = ""
    username: str = ""
    seat: str | None = None
    """The side that they play, as the rules name it. None until sides are settled."""
    acceptance: str = ""
    """The player's part of the dice key. Empty until they accept."""

    # Their part in play (play/commit.py and play/drafts/)
    waiting_for: str | None = None
    """What play is waiting for this player to do, in public words."""
    prompt_number: int = 0
    """Rises whenever their question or draft changes. A button with an older number is refused."""
    draft: Draft = field(default_factory=Draft)
    orders: tuple[Order, ...] = ()
    """Their standing orders, which answer for them."""
    last_move: int = 0
    """The number of the last move that they made, or 0."""
    seen: int = 0
    """The last move that their panel has told them of."""
    wants_to_cancel: bool = False

    # Their clock (play/timers/clocks.py)
    bank: float = 0
    """The seconds on their clock, as of `waiting_since`."""
    waiting_since: float | None = None
    """When the present wait for them began, or was last charged to `bank`. None if there is no wait."""
    excused_until: float = 0
    """They are on holiday, and their clock does not run, until then."""
    excused: float = 0
    """The seconds of holiday that they have taken in this game."""
    warning: ClockWarning = ClockWarning.NONE
    clock_stopped: bool = False
    """Posts are not reaching them: they fail, or go to a channel that the player cannot see."""

    # Reminders that it is their turn (play/timers/)
    reminders: int = 0
    """How many have been sent in this wait."""
    reminded_at: float = 0
    snoozed_until: float = 0

    @property
    def tag(self) -> str:
        """The name, for a sentence that is stored."""
        return name_tags.of_user(self.user_id, self.name)

    @property
    def is_present(self) -> bool:
        """A person who can be written to. Someone who has asked to be forgotten has a negative id."""
        return self.user_id is not None and self.user_id > 0


class ReminderSettings(Struct, kw_only=True):
    """When a person wants to be reminded, in all their games."""

    user_id: int
    every: int = 24
    """In hours. 0 is never."""
    most: int = 3
    """In one wait."""
    zone: str = "UTC"
    quiet_from: int = 0
    quiet_until: int = 0
    """Hours of the day. There are no quiet hours if they are the same."""
    away_until: float = 0


class OpenPost(Struct, frozen=True, kw_only=True):
    """A game's latest post, while further moves may join it."""

    channel_id: int
    message_id: int
    first_move: int
    posted_at: float
    pinged: tuple[int, ...]
    """The places of the players whom it pinged."""
    pinged_at: int
    """The move at which it did."""


class Table(Struct, kw_only=True):
    """One game between particular people. Its position is not here, but in its last Move."""

    # What was agreed in the invitation
    id: int = 0
    game: str
    """The id of its rules, such as wotr."""
    seats: tuple[str, ...]
    teams: dict[str, tuple[str, ...]] = {}
    """The seats that win, lose and resign together, by each team's id. Empty if every seat is alone."""
    options: dict[str, Any] = {}
    """For the rules' `start`. They may hold secrets."""
    terms: tuple[str, ...] = ()
    """The options as everyone may read them."""
    practice: bool = False
    rated: bool = False
    event: str = ""
    """The competition that the game is part of. Its players cannot cancel it, or be replaced."""
    auction: Auction | None = None
    clock: TimeControl | None = None
    match: TwoGameMatch | None = None
    level: str = NORMAL
    """How well the computer plays, in any seat that it has."""
    players: list[Player] = []
    """In order of place. They are rows of their own, in `players`."""

    # How far play has got
    status: TableStatus = TableStatus.INVITED
    move: int = 0
    """The number of the last move, or 0 before the first."""
    epoch: int = 1
    """The number of the Epoch whose key throws the dice."""
    paused: bool = False
    undo: UndoRequest | None = None
    ending: str = ""
    """The sentence that says how it ended."""
    changed_at: float = 0
    """When it last moved on, was paused or resumed, or ended."""

    # Where it is posted on Discord (outbox/)
    guild_id: int
    channel_id: int
    thread_id: int | None = None
    """Where the game is posted: a thread, or the channel itself. None until that is settled."""
    invitation_id: int | None = None
    team_threads: dict[str, int] = {}
    """The private thread of each team that has asked for one."""
    last_post_id: int | None = None
    open_post: OpenPost | None = None
    battle_from: int | None = None
    """The move at which the battle that is being fought began."""
    trouble: str = ""
    """Why posts are not getting through."""

    # Timers (play/timers/)
    stopped_at: float | None = None
    """When a post failed, if none has got through since. Meanwhile no clock or deadline runs."""
    deadline_at: float | None = None
    """When a question with a deadline in the rules is given its default answer."""
    closing_at: float | None = None
    """When the game is closed as abandoned, once its players have been warned."""
    due_at: float | None = None
    """The earliest time at which any of its timers can be due, so that the sweep can skip it."""

    def player(self, user_id: int | None) -> Player | None:
        """Of several seats that one person holds, the first that is awaited."""
        return min(self.players_of(user_id), key=lambda player: player.waiting_for is None, default=None)

    def players_of(self, user_id: int | None) -> list[Player]:
        return [player for player in self.players if user_id is not None and player.user_id == user_id]

    @property
    def is_solo(self) -> bool:
        """One person plays every side."""
        return len(self.players_of(self.players[0].user_id)) == len(self.players) > 1

    @property
    def is_running(self) -> bool:
        """Moves can be made."""
        return self.status is TableStatus.LIVE and not self.paused

    @property
    def awaited(self) -> list[Player]:
        return [player for player in self.players if player.waiting_for is not None]

    def waits_for(self, user_id: int | None) -> bool:
        """To move, to bid or to accept."""
        player = self.player(user_id)
        if player is None or self.paused:
            return False
        return not player.acceptance if self.status is TableStatus.INVITED else player.waiting_for is not None

    @property
    def contenders(self) -> list[Player]:
        """Everyone but an umpire."""
        return [player for player in self.players if player.seat is None or player.seat in self.seats]

    def team_id(self, player: Player) -> str | None:
        return next((id for id, seats in self.teams.items() if player.seat in seats), None)

    def team(self, player: Player) -> list[Player]:
        """The player and any teammates."""
        seats = self.teams.get(self.team_id(player) or "", ())
        return [other for other in self.players if other is player or other.seat in seats]

    def teammates(self, player: Player) -> list[Player]:
        return [other for other in self.team(player) if other is not player]

    def opponents(self, player: Player) -> list[Player]:
        return [other for other in self.contenders if other not in self.team(player)]

    @property
    def has_computer(self) -> bool:
        return any(player.computer for player in self.players)

    @property
    def computer_to_play(self) -> Player | None:
        return next((player for player in self.awaited if player.computer and self.is_running), None)


class DiceEpoch(Struct, kw_only=True):
    """A stretch of a game whose chance comes from one key."""

    table_id: int
    number: int
    secret: bytes
    acceptances: tuple[str, ...] = ()
    counter: int = 0


class StoredDraw(Struct, kw_only=True):
    table_id: int
    epoch: int
    counter: int
    move: int
    """0 for the lots that are drawn before the game."""
    among: tuple[str, ...]
    """Empty for a throw of dice."""
    drawn: tuple[int | str, ...]


class StoredMove(Struct, kw_only=True):
    table_id: int
    number: int
    epoch: int
    seat: str | None
    """Who made the move, if anyone did."""
    answers: tuple[tuple[str, Answer], ...] = ()
    """Each with its seat: the mover's, and then those of standing orders."""
    resigns: bool = False
    restores: int | None = None
    """The earlier move whose position this one goes back to."""
    events: tuple[Event, ...]
    made_at: float
    snapshot: bytes = b""


class LogNote(Struct, kw_only=True):
    """Something done to a game from outside its rules."""

    table_id: int
    move: int
    text: str
    made_at: float


class MessageKind(StrEnum):
    INVITATION = "invitation"
    """Post the invitation, or bring it up to date."""
    BIDDING = "bidding"
    POST = "post"
    BOARD = "board"
    """The position again, with no news."""
    DELETE = "delete"
    """Delete a post that another has replaced. The row's text is "channel id/message id"."""
    ENDED = "ended"
    CANCEL_ASKED = "cancel-asked"
    UNDO_ASKED = "undo-asked"
    NOTE = "note"
    REMINDER = "reminder"
    TIME_SHORT = "time-short"
    TIME_UP = "time-up"
    ACCESS_CHECK = "access-check"
    """Ask Discord whether a player can see the thread yet, and send nothing."""
    HIDDEN = "hidden"
    """A DM to a player who cannot see the thread."""
    NUDGE = "nudge"
    """A ping in place of a DM that could not be delivered."""
    DM_CHANNEL = "dm-channel"
    """Open a person's DM channel, and send nothing."""
    QUESTION = "question"
    SECRETS = "secrets"
    TROUBLE = "trouble"
    DIGEST = "digest"
    """A turn's news, for a spectator who follows the game. The row's text is the turn's number."""
    REVIEW = "review"
    """Add the review to the last post. The row's text is "channel id/message id"."""
    TEAM_THREAD = "team-thread"
    """Bring a team's private thread into line with a substitution. The row's text is the team's id."""


SIDE_QUEUE = 0
"""The `user_id` of a row for a review or a team's thread. It is nobody's, so it holds up no other message."""


class MessageDestination(NamedTuple):
    table_id: int
    user_id: int | None
    """Whose DMs. None is the game's thread."""


class OutboxMessage(Struct, kw_only=True):
    """A row of the outbox. It is worded and drawn on delivery."""

    id: int = 0
    table_id: int
    user_id: int | None = None
    kind: MessageKind
    first_move: int
    move: int
    held: bool = False
    """The computer is still adding moves to it."""
    ends_post: bool = True
    """Later moves get a post of their own, since play has passed to another person or a battle has ended."""
    battle_from: int | None = None
    """The move that began the battle that it tells of."""
    text: str = ""
    about: int | None = None
    """The user whose doing it reports."""
    prompt_number: int | None = None
    pings: tuple[int, ...] = ()
    parts_sent: int = 0
    failures: int = 0
    not_before: float = 0

    @property
    def destination(self) -> MessageDestination:
        return MessageDestination(self.table_id, self.user_id)


Wish = TypedChoice
"""Its name in release 0.1.0, which games written against that release import."""
