"""What a season's panel can change: each option of its game, its clock and its tiers' names."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from msgspec import structs

from bot.games.entry import Setting
from bot.leagues import signup
from bot.leagues.commands import game_options, game_settings
from bot.leagues.csv.cells import tidy
from bot.leagues.store.records import Season, SeasonSettings
from bot.messages.controls import OPTIONS_IN_A_SELECT
from bot.store.records import TimeControl
from rules import Refused
from rules.kernel.words import counted

LONGEST_TIER_NAME = 24
LONGEST_TIER_NAMES = 300
MOST_HOURS = 2000
YES = "yes"

Values = Mapping[str, Any]
"""By each field's name. One that is left as usual is None."""


class SeasonOption(NamedTuple):
    """One line of the panel. It is picked from a list if it has `choices`, and otherwise typed."""

    id: str
    label: str
    fields: tuple[Setting, ...]
    values: Values
    shown: str
    change: Callable[[Season, Values], SeasonSettings]
    """Raises Refused for values that will not do."""
    is_a_term: bool = True
    """Players sign up to it, so they are told of a change, and it is fixed once the season starts."""

    @property
    def choices(self) -> Mapping[str, str]:
        field = self.fields[0]
        if len(self.fields) > 1:
            return {}
        if field.kind is bool:
            return {YES: "Yes"}
        if field.kind is int and field.span and field.span[1] - field.span[0] + 1 < OPTIONS_IN_A_SELECT:
            return {str(number): str(number) for number in range(field.span[0], field.span[1] + 1)}
        return field.choices


def options_of(season: Season) -> list[SeasonOption]:
    options = [_game_option(season.settings, setting) for setting in game_settings.offered(season.game)]
    options.append(_clock(season.settings))
    return options + [_tier_names(season.settings)] * (season.settings.tiers > 1)


def label_of(setting: Setting) -> str:
    return setting.label or setting.name.replace("_", " ").capitalize()


def read(field: Setting, typed: str) -> Any:
    """The value of what was typed or picked. Nothing at all is None."""
    typed, (least, most) = typed.strip(), field.span or (0, 10**6)
    if not typed:
        return None
    if field.kind is bool:
        return typed == YES or None
    if field.kind is int:
        if not (typed.isdecimal() and len(typed) < 8 and least <= int(typed) <= most):
            raise Refused(f"{label_of(field)} must be a whole number from {least} to {most}.")
        return int(typed)
    return typed


def _game_option(settings: SeasonSettings, setting: Setting) -> SeasonOption:
    value = settings.game_settings.get(setting.name)
    if setting.kind is bool:
        shown = "Yes" if value else "No"
    else:
        shown = setting.usual if value is None else setting.choices.get(value, str(value))
    change = partial(_change_game_option, setting.name)
    return SeasonOption(
        f"game-{setting.name}", label_of(setting), (setting,), {setting.name: value}, shown, change
    )


def _change_game_option(name: str, season: Season, values: Values) -> SeasonSettings:
    chosen = game_settings.with_change(season.game, season.settings.game_settings, name, values[name])
    return game_settings.applied(season.settings, season.game, chosen)


_CLOCK_FIELDS = (
    Setting("bank", "Hours that each player starts with", int, span=(1, MOST_HOURS), required=True),
    Setting("increment", "Hours added after each go", int, span=(0, MOST_HOURS), required=True),
    Setting("cap", "The most hours that a player can have", int, span=(1, MOST_HOURS), required=True),
)


def _clock(settings: SeasonSettings) -> SeasonOption:
    clock = game_options.clock_of(settings)
    values = {field.name: getattr(clock, field.name) for field in _CLOCK_FIELDS}
    return SeasonOption("clock", "Clock", _CLOCK_FIELDS, values, game_options.hours(clock), _change_clock)


def _change_clock(season: Season, values: Values) -> SeasonSettings:
    if None in values.values():
        raise Refused("A clock needs all three of its bank, increment and cap.")
    if values["cap"] < values["bank"]:
        raise Refused(f"The cap cannot be less than the bank of {counted(values['bank'], 'hour')}.")
    return structs.replace(season.settings, own_clock=TimeControl(**values))


def _tier_names(settings: SeasonSettings) -> SeasonOption:
    field = Setting("names", "From the top, with commas between", span=(0, LONGEST_TIER_NAMES))
    return SeasonOption(
        "tier-names",
        "Tier names",
        (field,),
        {field.name: ", ".join(settings.tier_names)},
        ", ".join(settings.tier_name(tier, settings.tiers) for tier in range(settings.tiers)),
        lambda season, values: with_tier_names(season.settings, values["names"] or ""),
        is_a_term=False,
    )


def tier_names_in(typed: str) -> tuple[str, ...]:
    names = tuple(filter(None, map(tidy, typed.split(","))))
    if len(names) > signup.MOST_TIERS:
        raise Refused(f"A season has at most {signup.MOST_TIERS} tiers.")
    if any(len(name) > LONGEST_TIER_NAME for name in names):
        raise Refused(f"A tier’s name has at most {LONGEST_TIER_NAME} characters. Put commas between them.")
    if len({name.casefold() for name in names}) < len(names):
        raise Refused("Two of those tiers have the same name.")
    return names


def with_tier_names(settings: SeasonSettings, typed: str) -> SeasonSettings:
    names = tier_names_in(typed)
    if names and settings.tiers == 1:
        raise Refused("A season of one tier goes by its own name. Give two or more, with commas between.")
    if names and len(names) != settings.tiers:
        raise Refused(f"That is {counted(len(names), 'name')}, for {settings.tiers} tiers.")
    return structs.replace(settings, tier_names=names)
