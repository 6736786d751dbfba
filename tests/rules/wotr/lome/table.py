"""Sets up a position of Lords of Middle-earth. The tests name their worked cases L1 to L51."""

from rules.wotr.components.card_catalog import CARDS
from rules.wotr.wpn import names
from tests.rules.wotr.play import Play, line

LOME, COUNCIL = {"lome": True}, {"lome": True, "council": True}
HUNTED = "CCCW/+?+?+?CAMX"
"""Shadow has three dice in the Hunt Box."""
SUCCEEDS, FAILS = (6, 1, 1), (1, 1, 1)
MISSES = (2,) * 40


def lome_line(
    board="-", *, v="-", sd="-,-,-,-,-", er="FFF", lf="-", tk=None, hands=(), table=(), played=(), **parts
):
    """As `line`, with the expansion's fields. Giving `tk` turns the Council on."""
    ruleset = ("lome", "council") if tk else ("lome",)
    words = line(board, **{"rings": f"{er.count('F')}/{er.count('S')}", **parts}).split()
    words[1] = names.header(ruleset)[1]
    for place, field, side in ((11, "cf", "free"), (12, "cs", "shadow")):
        piles = {
            letter: [names.name_of(names.of(ruleset).cards, id) for id in ids if CARDS[id].side == side]
            for letter, ids in (("h", hands), ("t", table), ("d", played))
        }
        listed = ";".join(f"{letter}:{','.join(pile)}" for letter, pile in piles.items() if pile)
        words[place] = f"{field}={listed or '-'}"
    return " ".join([*words, f"v={v} sd={sd} er={er} lf={lf}", *[f"tk={tk}"] * bool(tk)])


def lome(board="-", *, options=None, **parts):
    return Play({"position": lome_line(board, **parts), **(options or {})})


def council(board="-", **parts):
    return lome(board, **{"tk": "-", **parts})


def field(play, name):
    """One field of the position's WPN line."""
    return next(word for word in play.wpn.split() if word.startswith(f"{name}=")).partition("=")[2]


def unused(play, side):
    return list(play.view.players[side].dice)


def in_the_box(play, side="shadow"):
    return play.view.players[side].hunting


def hunted(play, *tiles, rolls=SUCCEEDS):
    """The Fellowship moves, and the Hunt draws these tiles."""
    play.rolls(*rolls)
    play.picks(*tiles)
    play.free.does("fellowship", "character")
    return play


def drawn_tiles(play):
    return [
        event.facts["tiles"][0]
        for event in play.events
        if event.kind == "tiles" and event.facts["came_from"] == "pool"
    ]


def next_turn(play):
    """Skip every die, and save Vilya."""
    turn = play.view.turn
    while play.view.turn == turn:
        seat = getattr(play, play.view.waiting[0])
        seat.chooses(next(id for id in seat.choices if id.endswith(":skip")))


def fights(play, origin, site, *, by="shadow", rolls=(), die="muster-army"):
    """Every die after `rolls` misses. A defender at its Stronghold fights in the field."""
    play.rolls(*rolls, *MISSES)
    getattr(play, by).attacks(origin, site, None, die)
    if play.asked.endswith("field-or-siege"):
        getattr(play, play.asked.split()[0]).chooses("field")
    return play
