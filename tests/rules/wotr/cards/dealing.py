"""Puts one card in a hand, and plays it as an Event or in a battle."""

from rules.wotr.components.card_catalog import CARDS
from tests.rules.wotr.play import GAME, position

BASE_CARDS = {id: card for id, card in CARDS.items() if not card.expansion}
BASE_EFFECTS = sorted({card.combat for card in BASE_CARDS.values()})
AT_PEACE = "3,3a,3,3,3,1a,1a,1a"
IN_MORDOR = "morannon,m1,p0,c4,h"
_OWN_DIE = {"character": "character", "army": "muster-army", "muster": "muster"}
_MISSES = (2,) * 60


def politics(others="0a", **standings):
    """Such as politics(rohan="2"). A Nation that is not named is At War."""
    nations = ("dwarves", "elves", "gondor", "north", "rohan", "isengard", "sauron", "southrons")
    return ",".join(standings.get(nation, others) for nation in nations)


def owner(play, card):
    return getattr(play, CARDS[card].side)


def holding(card, board="-", *, also=(), **parts):
    """It is the go of the card's side."""
    side = CARDS[card].side
    return position(board, **{"go": side[0].upper(), f"{side}_hand": [card, *also], **parts})


def played(card, board="-", *, rolls=(), picks=(), die=None, **parts):
    """Paid for with the card's own icon, so that nothing is drawn for an Event result."""
    play = holding(card, board, **parts)
    play.rolls(*rolls)
    play.picks(*picks)
    owner(play, card).plays(card, die or _OWN_DIE[CARDS[card].icon])
    return play


def option(seat, id):
    return seat.prompt.option((id,))


def is_warned(card, board="-", **parts):
    seat = owner(holding(card, board, **parts), card)
    seat.chooses("event:card")
    return "would do nothing" in option(seat, card).warning


def on_table(play):
    return [card for player in play.view.players.values() for card in player.table]


def drawn(seat):
    """How many Character and Strategy cards are in the hand."""
    hand = seat.view.players[seat.seat].hand
    return hand.character, hand.strategy


def answers(seat):
    return [list(answer) for answer in seat.prompt.answers()]


def is_over(play):
    """The action has ended, and every loaded die was thrown."""
    return GAME.to_position(play.state) is not None and not play.chance.dice


def carrying(effect):
    return next(id for id, card in CARDS.items() if card.combat == effect)


def engaged(board, *, by="shadow", party=None, free=None, shadow=None, rolls=(), **parts):
    """The board's first region attacks its last. `free` and `shadow` are the Combat effects in hand.

    Every die after `rolls` shows 2. Play stops at the first choice of a Combat card, or of the White Rider.
    """
    regions = [entry.split(":")[0].split("#")[0].split("!")[0] for entry in board.split("/")]
    hands = {f"{side}_hand": [carrying(id)] for side, id in (("free", free), ("shadow", shadow)) if id}
    play = position(board, go=by[0].upper(), **(hands | parts))
    play.rolls(*rolls, *_MISSES)
    getattr(play, by).attacks(regions[0], regions[-1], party, "muster-army")
    if play.asked.endswith("field-or-siege"):
        getattr(play, play.asked.split()[0]).chooses("field")
    return play


def fought(board, *, white_rider=False, **parts):
    """As `engaged`, and each side plays its effect."""
    play = engaged(board, **parts)
    if play.asked == "free white-rider":
        play.free.chooses("use" if white_rider else "keep")
    for side in ("free", "shadow") if parts.get("by") == "free" else ("shadow", "free"):
        if effect := parts.get(side):
            getattr(play, side).chooses(carrying(effect))
    return play
