"""What leagues take from the registry of games: which have two seats, and the table for a season's game."""

from discord.app_commands import Choice
from msgspec import structs

import rules
from bot import games
from bot.games.entry import GameRequest
from bot.leagues.commands import game_settings
from bot.leagues.store.records import Season, SeasonSettings
from bot.play.timers.clocks import PRESETS
from bot.store.records import Table, TimeControl, TwoGameMatch
from rules import Refused
from rules.kernel.words import counted

GAME_HELP = "Which game. War of the Ring, unless you say"
USUAL_CLOCK = "steady"


def _seats(game: str) -> tuple[str, ...]:
    return games.GAMES[game].terms(GameRequest()).seats


def _two_seat_games() -> list[str]:
    return [game for game in games.GAMES if len(_seats(game)) == 2]


def chosen(game: str | None) -> str:
    return game or _two_seat_games()[0]


def game_choices() -> list[Choice[str]]:
    return [Choice(name=rules.load(game).title, value=game) for game in _two_seat_games()]


def side_names(game: str) -> list[str]:
    return [rules.load(game).seat_names[seat] for seat in _seats(game)]


def side_choices() -> list[Choice[str]]:
    names = {seat: rules.load(game).seat_names[seat] for game in _two_seat_games() for seat in _seats(game)}
    return [Choice(name=name, value=seat) for seat, name in names.items()]


def side_of(game: str, seat: str) -> int:
    if seat not in _seats(game):
        raise Refused(f"The sides in {rules.load(game).title} are {' and '.join(side_names(game))}.")
    return _seats(game).index(seat)


def setting_choices(name: str) -> list[Choice[str]]:
    """The values of one of /new's options, in any game that has it."""
    alike = [each for game in _two_seat_games() for each in games.GAMES[game].settings if each.name == name]
    labels = {id: label for setting in alike for id, label in setting.choices.items()}
    return [Choice(name=label, value=id) for id, label in labels.items()]


def clock_of(settings: SeasonSettings) -> TimeControl:
    clock = settings.own_clock or PRESETS[settings.clock]
    return structs.replace(clock, claim=settings.timeouts_are_claimed)


def hours(clock: TimeControl) -> str:
    return f"{counted(clock.bank, 'hour')} each, plus {clock.increment} a go, up to {clock.cap}"


def clock_choices() -> list[Choice[str]]:
    choices = []
    for name, clock in PRESETS.items():
        usual = " (unless you say)" * (name == USUAL_CLOCK)
        choices.append(Choice(name=f"{name.capitalize()}: {hours(clock)}{usual}", value=name))
    return choices


def clock_words(settings: SeasonSettings) -> str:
    ending = "your opponent may claim the game" if settings.timeouts_are_claimed else "you lose"
    return f"{hours(clock_of(settings))}. If it runs out, after a warning, {ending}."


def make_table(season: Season, is_decider: bool) -> Table:
    """In a game that has no bidding, a decider's sides are drawn by lot."""
    settings = season.settings
    chosen = game_settings.for_decider(season.game, settings) if is_decider else settings.game_settings
    terms = game_settings.terms_of(season.game, chosen)
    return Table(
        game=season.game,
        seats=terms.seats,
        options=terms.options,
        terms=terms.public,
        auction=terms.auction,
        rated=settings.rated,
        clock=clock_of(settings),
        match=TwoGameMatch() if terms.match else None,
        guild_id=season.guild_id,
        channel_id=season.channel_id,
    )
