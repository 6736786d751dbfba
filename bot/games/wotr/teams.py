"""The option of /new for three or four players, and the seats that follow from it."""

from bot.games.entry import GameRequest, Setting
from rules import Refused
from rules.wotr.components.seats import SEATINGS

SETTING = Setting(
    "players",
    "How many play. You and those you name, unless you say",
    int,
    span=(min(SEATINGS), max(SEATINGS)),
    in_seasons=False,
)


def _seats(players: int) -> set[str]:
    return {seat for team in SEATINGS[players].values() for seat in team}


def count_players(request: GameRequest) -> int:
    """Unless it is given, the number that the people and the seats named call for."""
    if given := request.settings.get("players"):
        return int(given)
    people, named = request.opponents + 1, {*filter(None, [request.side]), *request.named_seats}
    fitting = [size for size in SEATINGS if size >= people and named <= _seats(size)]
    if people in fitting or not fitting:
        return min(max(people, min(SEATINGS)), max(SEATINGS))
    # A Shadow teammate's seat is in the games for three and for four, and four is the usual one.
    return min(SEATINGS) if min(SEATINGS) in fitting else max(fitting)


def check(request: GameRequest, *, is_bid: bool) -> None:
    if request.settings.get("position"):
        raise Refused("A position is for two players, since it says nothing of seats (TEAM-31).")
    if is_bid:
        raise Refused("Teams do not bid for sides. Agree on a handicap, with “tokens” or “dwarven_rings”.")
