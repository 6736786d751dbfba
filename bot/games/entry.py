"""What a game tells the bot about itself. Slash commands are built from these, so they need no Discord."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.old_names import formerly
from bot.play.drafts.panel_shortcuts import PanelShortcuts
from bot.play.moves import PlayerContext
from bot.play.names import Names
from bot.store.records import Auction, TypedChoice
from rules.kernel import Menu, Page

Notation = Callable[[Any], str | None]
"""A state as one line, or None where it cannot be written."""

Typed = Mapping[str, str]
"""The options of a command that the player has filled in, by name."""


class Setting(NamedTuple):
    """An option of /game new or of a `Tool`. In /game new, games may share a name if its kind is the same."""

    name: str
    help: str
    kind: type[str | int | bool] = str
    choices: Mapping[str, str] = {}
    """Each value with its label."""
    span: tuple[int, int] | None = None
    """The least and the most: of a number, or of a text's length."""
    required: bool = False
    """Only a tool can require an option, since /game new is shared by all the games."""
    label: str = ""
    """What a season's panel calls it, if its name will not do."""
    usual: str = "As usual"
    """What that panel shows while it is not given."""
    in_game_new: bool = True
    """Whether /game new has it, as well as /new. That command has no room for another name."""
    in_seasons: bool = True
    """Whether a season may use it. One that needs more players or is for practice is left out anyway."""


@formerly(guests="opponents")
class GameRequest(NamedTuple):
    """What the host asked for in /game new."""

    side: str | None = None
    settings: Mapping[str, Any] = {}
    """Only those that were given."""
    opponents: int = 0
    """How many opponents were named."""
    has_umpire: bool = False
    named_seats: tuple[str, ...] = ()
    """The seats for which an opponent was named, in a game of teams. Those count among the `opponents`."""


class Terms(NamedTuple):
    """How the requested game is to be set up."""

    seats: tuple[str, ...]
    options: dict[str, Any]
    """For the rules' `start`."""
    public: tuple[str, ...] = ()
    """The options in words, with no secret."""
    practice: bool = False
    auction: Auction | None = None
    match: bool = False
    """Two games, with the seats swapped for the second."""
    umpire: str | None = None
    """The reserved seat of an umpire, if the game can have one."""
    teams: Mapping[str, tuple[str, ...]] = {}
    """As the rules' `teams`, if a player who resigns or runs out of time loses for a teammate too."""


class CommandOption(NamedTuple):
    """An option of a typed move."""

    name: str
    help: str
    offer: Callable[[PlayerContext, Typed], Names]
    """What to suggest, given the other options. It is called only while the player has a question.

    Each value is tried before it is shown, so the offer may be too wide. Reading an option that is not filled
    in, or raising Refused, suggests nothing.
    """
    required: bool = False


@formerly(blanks="options", wishes="choices")
class Shortcut(NamedTuple):
    """A typed move. Games may share a name: the command then has all their options."""

    name: str
    help: str
    options: Sequence[CommandOption]
    choices: Callable[[PlayerContext, Typed], Sequence[TypedChoice]]
    """Turns the filled options into choices. Raises Refused for a name that means nothing.

    If it does not read an option that was filled in, the command is refused.
    """
    finishes: bool = True
    """Whether to say "nothing more" where that is all that the command leaves unsaid."""
    at_once: bool = True
    """Whether a complete move is played with no Confirm."""


class Tool(NamedTuple):
    """A subcommand that needs no game in progress, saves nothing, and posts its result for everyone."""

    name: str
    help: str
    options: Sequence[Setting]
    run: Callable[[Mapping[str, Any]], Page]
    """Gets the options that were given, and must be quick. If it raises Refused, only the caller is told."""


class ToolGroup(NamedTuple):
    """A slash command of the game's own, such as /referee."""

    name: str
    help: str
    tools: Sequence[Tool]
    summary: str
    """What /help says after the command's name, as the rest of a sentence."""


@formerly(conceivable="why_candidates")
@dataclass(frozen=True, kw_only=True)
class Entry:
    """All that the bot knows of one game beyond the kernel's interface."""

    terms: Callable[[GameRequest], Terms]
    """Raises Refused for settings that clash."""
    settings: Sequence[Setting] = ()
    shortcuts: Sequence[Shortcut] = ()
    panel: PanelShortcuts = field(default_factory=PanelShortcuts)
    """How one press of the panel gives several answers."""
    tool_groups: Sequence[ToolGroup] = ()
    places: Names = field(default_factory=dict)
    """What /map can show closely."""
    topics: Names = field(default_factory=dict)
    """What /lookup can find."""
    page: Callable[[str, Any], Page]
    """A topic's page, given a view or None."""
    rulebook: Mapping[str, str] = field(default_factory=dict)
    left_out: Callable[[Any], Collection[str]] = lambda view: ()
    """Given a view: the ids of the topics and rules that this game's options leave out."""
    help_pages: Mapping[str, str] = field(default_factory=dict)
    """Further pages of /help, such as an expansion's: each one's file in data/help, and its title."""
    notation: Notation | None = None
    why_candidates: Callable[[PlayerContext, Menu], Names] | None = None
    """For /why: the ids that might have been on the open menu. The places, unless the game says."""
    inner: Callable[[Any], tuple[str, Any] | None] | None = None
    """Given a view: the id and view of another game that is being played inside this one, if any."""
    private_board: bool = False
    """A seat's picture shows more than a spectator's, so My hand shows it too."""


# Their names in release 0.1.0, which games written against that release import.
Blank = CommandOption
Wanted = GameRequest
