"""The options of /new for a handicap: Action Tokens or Dwarven Rings, given or bid for."""

from typing import Any, NamedTuple

from bot.games.entry import GameRequest, Setting
from bot.store.records import Auction
from rules import Refused
from rules.wotr.components.pieces import FREE, SHADOW, SIDE_NAME, SIDES
from rules.wotr.turn.dwarven_rings import MOST_RINGS

_TOKENS: tuple[int | str, ...] = (*range(11), "unlimited")
_NAMES = {"tokens": "Action Tokens", "dwarven_rings": "Dwarven Rings"}

SETTINGS = (
    Setting("bid", "Settle sides by bidding Action Tokens", bool, label="Bid Action Tokens"),
    Setting(
        "bid_rings",
        "Settle sides by bidding Dwarven Rings",
        bool,
        label="Bid Dwarven Rings",
        in_game_new=False,
    ),
    Setting(
        "tokens",
        "A handicap of Action Tokens",
        choices={str(n): str(n) for n in _TOKENS if n},
        label="Action Tokens",
        usual="None",
    ),
    Setting(
        "dwarven_rings",
        "A handicap of Dwarven Rings, each of which re-rolls an Action die",
        int,
        span=(1, MOST_RINGS),
        label="Dwarven Rings",
        usual="None",
        in_game_new=False,
    ),
    Setting(
        "tokens_for",
        "Who gets the handicap. The Free Peoples, unless you say",
        choices=SIDE_NAME,
        label="Handicap for",
        usual=SIDE_NAME[FREE],
    ),
)


class Handicap(NamedTuple):
    """A request's handicap, as its part of the `Terms`."""

    options: dict[str, Any]
    public: tuple[str, ...] = ()
    auction: Auction | None = None


def read(request: GameRequest) -> Handicap:
    given = [setting.name for setting in SETTINGS if request.settings.get(setting.name)]
    kinds = [name for name in given if name != "tokens_for"]
    if not given:
        return Handicap({})
    if not kinds:
        raise Refused("Say how many Action Tokens, with “tokens”, or Dwarven Rings, with “dwarven_rings”.")
    if len(kinds) > 1:
        raise Refused(f"A game has one handicap or one bid. Use “{kinds[0]}” or “{kinds[1]}”, not both.")
    [kind] = kinds
    if request.settings.get("position"):
        raise Refused(f"A position says what each side holds, so it takes no “{kind}”.")
    if kind in _NAMES:
        amount, side = request.settings[kind], request.settings.get("tokens_for") or FREE
        options = {kind: int(amount) if str(amount).isdecimal() else amount, "tokens_for": side}
        return Handicap(options, (f"{_NAMES[kind]} for {SIDE_NAME[side]}: {amount}.",))
    if "tokens_for" in given:
        raise Refused(f"The bidding settles who gets the handicap. Use “{kind}” or “tokens_for”, not both.")
    return Handicap({}, auction=_auction(request.side, in_rings=kind == "bid_rings"))


def _auction(side: str | None, *, in_rings: bool) -> Auction:
    """With Dwarven Rings the first bidder names the side (DWARF-1), unless the invitation has."""
    option = "dwarven_rings" if in_rings else "tokens"
    return Auction(
        seat=side or SHADOW,
        currency=_NAMES[option],
        amounts=tuple(range(MOST_RINGS + 1)) if in_rings else _TOKENS,
        amount_option=option,
        receiver_option="tokens_for",
        seat_choices=SIDES[::-1] if in_rings and not side else (),
    )
