"""What is stored of ladders and seasons. A record's fields are its table's columns."""

from enum import StrEnum
from string import ascii_uppercase
from typing import Any, NamedTuple

from msgspec import Struct, field

from bot.store import name_tags
from bot.store.records import TimeControl
from rules.league.results import DAY, GameEnding, PlayedGame
from rules.league.standings import ProjectionThresholds


class ServerSettings(Struct, kw_only=True):
    guild_id: int
    organiser_role: int | None = None
    referee_role: int | None = None
    version: int = 0
    """Rises with every change to the server's members, starting ratings or reports."""


class LadderMember(Struct, kw_only=True):
    """A player on one server: a Discord account, a ladder name from an import, or both."""

    id: int = 0
    guild_id: int
    user_id: int | None = None
    key: str
    """The ladder name, trimmed and in lower case. A new nickname does not change it."""
    name: str
    username: str = ""
    """On Discord. Pictures show it where their font cannot show the name."""
    country: str = ""
    merged_into: int | None = None
    """Set once this is only an alias."""

    @property
    def tag(self) -> str:
        """The name, for a sentence that is stored."""
        return name_tags.of_member(self.id, self.name)

    @property
    def is_former(self) -> bool:
        """They asked to be forgotten, and have a negative id in place of their own."""
        return (self.user_id or 0) < 0


class ReportDetails(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The fields of the community's report that the arithmetic does not use. None is unknown or never."""

    victory: str = ""
    competition: tuple[str, ...] = ()
    league: str = ""
    expansions: tuple[str, ...] = ()
    treebeard: bool | None = None
    action_tokens: int | None = None
    dwarven_rings: int | None = None
    turns: int | None = None
    corruption: int | None = None
    mordor: int | None = None
    initial_eyes: int | None = None
    aragorn_turn: int | None = None
    strongholds: tuple[str, ...] = ()
    interest_rating: int | None = None
    comment: str = ""
    log_file: str = ""


class ResultReport(Struct, kw_only=True):
    """One result, whether it was played here, reported or imported."""

    id: int = 0
    guild_id: int
    game: str
    at: int
    """When it ended, in microseconds since 1970."""
    first: int
    second: int
    """The members in the game's first and second seats."""
    winner: int | None
    """0 for `first` and 1 for `second`."""
    ending: GameEnding
    rated: bool
    details: ReportDetails = field(default_factory=ReportDetails)
    table_id: int | None = None
    season_id: int | None = None
    leg: int = 0
    """Which of the pair's games in the season it settles, from 1. With 0 it settles none."""
    awaits: int | None = None
    """The user who has yet to confirm it. Until then it counts for nothing."""

    @property
    def players(self) -> tuple[int, int]:
        return self.first, self.second

    @property
    def played(self) -> PlayedGame:
        return PlayedGame(self.id, self.at, self.players, self.winner, self.ending, self.rated, self.leg)


TIME_TO_REPORT = 7 * DAY
"""How long after a game its players may still be reporting it, here or on the community's site."""


class PossibleDuplicate(NamedTuple):
    """Two results that may be one game: they have the same sides and winner, and are close in time."""

    report_id: int
    other_id: int
    is_imported: bool
    """Whether the other was imported. If not, it was played here."""


class SeasonFormat(StrEnum):
    DOUBLE = "double round robin"
    SINGLE = "single round robin"
    KNOCKOUT = "knockout"
    SWISS = "swiss"


class SeasonStatus(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    IMPORTED = "imported"
    """One of the community's leagues. Its games are those that carry its tag and fall in its year."""


class EndWarning(StrEnum):
    """The state of the warning that a season is about to end."""

    NONE = "none"
    QUEUED = "queued"
    DELIVERED = "delivered"


LAST_DAY = 24 * 3600
"""The seconds that a season lasts, at least, after that warning is delivered."""


BY_ENTRIES = 0
"""In place of a number that is worked out at the start, from how many have entered."""
USUAL_TIER_NAMES = ("Elven", "Dwarf", "Hobbit")


class SeasonSettings(Struct, frozen=True, kw_only=True):
    """A season's rules, as its sign-up post declares them."""

    format: SeasonFormat = SeasonFormat.DOUBLE
    tiers: int = 1
    movers: int = 1
    """How many go up and down between neighbouring tiers."""
    follows: int | None = None
    """The season whose promotions and relegations shape this one's tiers."""
    places: int = 64
    at_once: int = 2
    projection: ProjectionThresholds | None = None
    clock: str = ""
    timeouts_are_claimed: bool = False
    withdrawal_voids: bool = False
    rated: bool = False
    league: str = ""
    """The community's league that its games are tagged with."""
    tier_names: tuple[str, ...] = ()
    """The organiser's own, from the top."""
    own_clock: TimeControl | None = None
    """The organiser's own hours, in place of the preset that `clock` names."""

    # Tournaments, whose terms formats.py checks
    rounds: int = BY_ENTRIES
    round_days: int = 21
    groups: int | None = None
    """If there are groups, they take the place of tiers."""
    qualifiers: int | None = None
    """How many go on from the standings to a knockout, if one follows."""
    is_double_elimination: bool = False
    double_forfeits_draw: bool = False
    """The rule of a knockout that began under release 0.1.0, in which someone wins every match."""

    # The game's options, which game_options.py sets together
    game_settings: dict[str, Any] = {}
    """As they would be given to /new."""
    game_terms: tuple[str, ...] = ()
    """Those in words."""
    sides_are_bid: bool = False
    """Every game begins with a bid, so a fixture's order only says who bids first."""
    plays_matches: bool = False
    """A fixture is two games with the sides swapped, and has one result."""

    @property
    def has_fixed_sides(self) -> bool:
        return not (self.sides_are_bid or self.plays_matches)

    def tier_name(self, tier: int, count: int) -> str:
        """`count` is how many tiers there are, which may be fewer than were planned."""
        if count == 1:
            return ""
        if self.groups is not None:
            return f"Group {ascii_uppercase[tier]}"
        if tier < len(self.tier_names):
            return self.tier_names[tier]
        is_usual = count <= len(USUAL_TIER_NAMES) and not self.tier_names
        return f"{USUAL_TIER_NAMES[tier]} tier" if is_usual else f"Tier {tier + 1}"

    @property
    def legs(self) -> int:
        return 1 if self.format in (SeasonFormat.SINGLE, SeasonFormat.SWISS) else 2

    @property
    def is_tournament(self) -> bool:
        """As against a league, which is round robins and nothing else."""
        return self.format in (SeasonFormat.KNOCKOUT, SeasonFormat.SWISS) or self.qualifiers is not None

    @property
    def legs_before_knockout(self) -> int:
        """Two players may meet in a group and again in its knockout, so the knockout's legs follow on."""
        return 0 if self.format is SeasonFormat.KNOCKOUT else self.legs

    def is_knockout_leg(self, leg: int) -> bool:
        return self.is_tournament and leg > self.legs_before_knockout


class Season(Struct, kw_only=True):
    id: int = 0
    guild_id: int
    channel_id: int = 0
    game: str
    name: str
    year: int
    stage: SeasonStatus = SeasonStatus.SIGN_UP
    settings: SeasonSettings
    closes_at: float = 0
    ends_at: float | None = None
    champion: int | None = None
    is_stale: bool = False
    """Something has happened that may open a game, close one or end the season."""
    end_warning: EndWarning = EndWarning.NONE
    alerted_at: float | None = None
    """When an organiser was last told that its posts do not get through."""
    round_ends_at: float | None = None
    """The deadline of a Swiss's present round. None once the last has ended or run over."""
    is_round_end_announced: bool = False
    needs_ruling: bool = False
    """Its standings no longer agree with its knockout's draw, and an organiser has been asked to decide."""

    @property
    def enforced_end(self) -> float | None:
        """`ends_at`, unless the players have yet to be warned of it."""
        is_unwarned = self.stage is SeasonStatus.RUNNING and self.end_warning is not EndWarning.DELIVERED
        return None if is_unwarned else self.ends_at

    def has_ended_by(self, now: float) -> bool:
        return self.enforced_end is not None and self.enforced_end <= now

    def takes_late_entries(self, rounds_paired: int) -> bool:
        """A Swiss takes anyone who would still play at least half of its rounds."""
        rounds = self.settings.rounds
        return self.stage is SeasonStatus.RUNNING and rounds > 0 and 2 * rounds_paired <= rounds


class SeasonEntrant(Struct, kw_only=True):
    id: int = 0
    """Rises in order of joining, which is the order of the waiting list."""
    season_id: int
    member_id: int
    acceptance: str = ""
    """The player's part of the dice key in the season's games."""
    tier: int | None = None
    """From 0. Before the start, it is set only by an organiser."""
    seed: int = 0
    at_once: int | None = None
    withdrawn: bool = False
    voided: bool = False
    """The withdrawal took the player's results out of the standings."""
    knockout_seed: int | None = None
    """From 1, in the knockout that follows groups or a Swiss."""
    earned_seed: int | None = None
    """The one that the standings gave. It differs only if an organiser kept the draw after a correction."""


class SeasonGame(Struct, kw_only=True):
    """A season's game that is being played here."""

    table_id: int
    season_id: int
    first: int
    second: int
    leg: int


class GameInProgress(Struct, kw_only=True):
    """A season's game, with where it is and whom it waits for."""

    table_id: int
    channel_id: int
    first: int
    second: int
    leg: int
    paused: bool
    idle_since: float | None
    """Its last move, or the end of a later holiday. None if nobody's clock is running."""
    awaited: str


class AuditEntry(Struct, kw_only=True):
    """Something that an organiser or a referee did."""

    id: int = 0
    guild_id: int
    at: float
    user_id: int | None
    """None is the host, at the command line."""
    author: str
    what: str
    reason: str = ""


class NoticeKind(StrEnum):
    NEWS = "news"
    SIGN_UP = "sign-up"
    OVERVIEW = "board"
    CONFIRM = "confirm"
    LAST_DAY = "last-day"


TO_AN_ORGANISER = 0
"""In place of a notice's channel: it goes by DM to one of the server's organisers."""


class LeagueNotice(Struct, kw_only=True):
    """Something yet to be posted in a channel. All but news is worded and drawn on delivery."""

    id: int = 0
    guild_id: int
    channel_id: int
    topic: NoticeKind = NoticeKind.NEWS
    about: int = 0
    """The season, or the report to confirm."""
    tier: int = 0
    text: str = ""
    pings: tuple[int, ...] = ()
    role: int | None = None
    failures: int = 0
    not_before: float = 0


class PostedNotice(NamedTuple):
    """The message that last showed a sign-up, an overview or a report to confirm."""

    channel_id: int
    message_id: int
    digest: str
    """Of what an overview shows."""


class PendingImport(Struct, kw_only=True):
    """A file that has been previewed, and waits for its organiser to confirm."""

    id: int = 0
    guild_id: int
    at: float
    name: str
    data: bytes
    dates: str | None = None
