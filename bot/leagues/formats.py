"""Which terms each format of season takes, and the numbers that wait for the size of the field."""

from msgspec import structs

from bot.leagues.store.records import BY_ENTRIES, SeasonFormat, SeasonSettings
from rules import Refused
from rules.kernel.words import counted
from rules.league import groups, swiss

MOST_QUALIFIERS = 64
MOST_ROUND_DAYS = 180
USUAL = SeasonSettings()


def check(settings: SeasonSettings) -> None:
    is_swiss, is_knockout = settings.format is SeasonFormat.SWISS, settings.format is SeasonFormat.KNOCKOUT
    has_tiers = settings.tiers > 1 or settings.follows
    if is_knockout and (has_tiers or settings.projection):
        raise Refused("A knockout is seeded by rating, and has no tiers or points.")
    if is_knockout and settings.qualifiers is not None:
        raise Refused(
            "“knockout” is how many go on from groups or a Swiss. For this one’s size, use “places”."
        )
    if settings.groups is not None and (is_swiss or is_knockout):
        raise Refused("Groups play round robins. Choose that format, or leave out “groups”.")
    if settings.groups is not None and settings.qualifiers is None:
        raise Refused("Groups lead to a knockout, and this season has none. A league can have tiers.")
    if not is_swiss and (settings.rounds, settings.round_days) != (USUAL.rounds, USUAL.round_days):
        raise Refused("“rounds” and “round_days” are for a Swiss.")
    if settings.is_tournament and has_tiers:
        raise Refused(
            "Tiers are for a league. A Swiss has none, and nor has a season that ends in a knockout."
        )
    if is_swiss and settings.projection:
        raise Refused("A Swiss scores plain points.")
    if is_swiss and settings.withdrawal_voids:
        raise Refused("In a Swiss a leaver’s results stand, since later rounds were paired by them.")
    if settings.is_double_elimination and not is_knockout and settings.qualifiers is None:
        raise Refused(
            "“elimination” is for a knockout. Choose that format, or say how many go on with “knockout”."
        )
    if settings.places < 2 * (settings.groups or 0):
        raise Refused(f"{settings.groups} groups need at least {2 * (settings.groups or 0)} places.")
    if (settings.qualifiers or 0) > settings.places:
        raise Refused(f"A knockout of {settings.qualifiers} needs at least as many places.")
    if settings.qualifiers and settings.qualifiers < (settings.groups or 0):
        raise Refused(f"Each group’s winner goes on, so “knockout” must be at least {settings.groups}.")
    if settings.rounds > swiss.most_rounds(settings.places):
        most = counted(swiss.most_rounds(settings.places), "round")
        raise Refused(f"Nobody meets twice, so {settings.places} places allow {most} at most.")


def group_count(settings: SeasonSettings, players: int) -> int:
    return settings.groups or min(groups.usual_count(players), settings.qualifiers or groups.MOST_GROUPS)


def for_field(settings: SeasonSettings, players: int, tables: int) -> SeasonSettings:
    """The settings of a season that starts with so many players, in so many groups or tiers."""
    if settings.format is SeasonFormat.SWISS:
        rounds = min(settings.rounds or swiss.usual_rounds(players), swiss.most_rounds(players))
        settings = structs.replace(settings, rounds=rounds)
    if settings.groups is not None:
        settings = structs.replace(settings, groups=tables)
    if settings.qualifiers == BY_ENTRIES:
        settings = structs.replace(settings, qualifiers=2 * tables)
    return settings


def described(settings: SeasonSettings) -> str:
    """Such as "a Swiss of 5 rounds, then a knockout of the best 8"."""
    knockout = "a double-elimination knockout" if settings.is_double_elimination else "a knockout"
    if settings.format is SeasonFormat.KNOCKOUT:
        return knockout
    if settings.format is SeasonFormat.SWISS:
        first = "a Swiss" + f" of {counted(settings.rounds, 'round')}" * bool(settings.rounds)
    elif settings.groups is None:
        first = f"a {settings.format}"
    else:
        first = f"a {settings.format} in {counted(settings.groups, 'group') if settings.groups else 'groups'}"
    if settings.qualifiers is None:
        return first
    return f"{first}, then {knockout} of the best {settings.qualifiers or 'two in each'}"
