"""Views to draw, some of them more crowded than play could make them."""

from msgspec.structs import replace

import rules
from rules import Event, Result
from rules.wotr.components.forces import force
from rules.wotr.components.pieces import FELLOWSHIP, FREE, NATIONS_OF, SHADOW
from rules.wotr.state import PoliticalStanding
from rules.wotr.view import BattleView

FREE_TABLE = (
    "axe-and-bow", "horn-of-gondor", "wizards-staff", "mithril-coat-and-sting", "the-last-battle",
    "a-power-too-great", "the-power-of-tom-bombadil",
)  # fmt: skip
SHADOW_TABLE = (
    "worn-with-sorrow-and-toil", "flocks-of-crebain", "balrog-of-moria", "the-palantir-of-orthanc",
    "wormtongue", "denethors-folly", "threats-and-promises",
)  # fmt: skip


def army(nation, regulars=0, elites=0, leaders=0):
    leader = "nazgul" if nation == "sauron" else f"{nation}-leader"
    return (f"{nation}-regular",) * regulars + (f"{nation}-elite",) * elites + (leader,) * leaders


FREE_HOST = force(sum((army(nation, 1, 1, 4) for nation in NATIONS_OF[FREE]), FELLOWSHIP))
GARRISON = force(sum((army(nation, 1, 0, 1) for nation in NATIONS_OF[FREE]), FELLOWSHIP))
FLIERS = force((*army("sauron", leaders=8), "witch-king", "mouth-of-sauron"))
SHADOW_HOST = force((*army("isengard", 2, 1), *army("sauron", 12, 1), *army("southrons", 2, 1), *FLIERS))


def opening():
    game = rules.load("wotr")
    return game.view(game.start({}, rules.Seeded(b"scenes")).state, None)


def with_figures(view, region, free=(), shadow=()):
    figures = {side: dict(regions) for side, regions in view.figures.items()}
    for side, group in ((FREE, free), (SHADOW, shadow)):
        figures[side].pop(region, None)
        if group:
            figures[side][region] = force(group)
    return replace(view, figures=figures)


def with_player(view, side, **changes):
    return replace(view, players=view.players | {side: replace(view.players[side], **changes)})


def with_fellowship(view, **changes):
    return replace(view, fellowship=replace(view.fellowship, **changes))


def event(kind, text="", audience=None, **facts):
    return Event(kind, text, "Shadow's action", audience, facts=facts)


def move(source, destination, kind="move"):
    return event(kind, source=source, destination=destination)


MOVES = (
    event("action", "Shadow uses an Army die to move two Armies."),
    move("north-ithilien", "osgiliath"),
    move("fords-of-isen", "westemnet"),
)


def siege():
    view = opening()
    for region, free, shadow in (
        ("minas-tirith", (*army("gondor", 3, 2, 1), "boromir"), (*army("sauron", 8, 2, 3), "witch-king")),
        ("osgiliath", (), army("sauron", 5, 1, 1) + army("southrons", 3, 1)),
        ("helms-deep", (), army("isengard", 2)),
        ("westemnet", (), army("isengard", 5, 2)),
        ("fords-of-isen", (), ()),
        ("orthanc", (), (*army("isengard", 2, 2), "saruman")),
        ("edoras", (*army("rohan", 4, 2, 2), "gandalf-white"), ()),
        ("pelargir", (), army("southrons", 10)),
        ("dale", (), army("southrons", 5, 2) + army("sauron", 0, 0, 1)),
        ("moria", army("elves", 2, 3, 1), ()),
        ("bree", (*army("north", 1, 1), "peregrin"), ()),
    ):
        view = with_figures(view, region, free, shadow)
    view = with_player(view, FREE, dice=("character", "muster-army", "will"), hunting=1, victory_points=2)
    view = with_player(
        view, SHADOW, dice=("army", "character", "event", "muster"), hunting=2, victory_points=4
    )
    company = ("strider", "legolas", "gimli", "meriadoc")
    view = with_fellowship(
        view, region="parth-celebrant", progress=2, corruption=4, guide="strider", companions=company
    )
    at_war = dict.fromkeys(("gondor", "rohan", "elves", *NATIONS_OF[SHADOW]), PoliticalStanding(0, True))
    return replace(
        view,
        turn=7,
        phase="actions",
        sieges={"minas-tirith": FREE},
        captured=frozenset(("helms-deep", "westemnet", "pelargir", "dale", "moria")),
        politics=view.politics | at_war,
    )


def battle(view, origin, site, kind):
    armies = {FREE: view.figures[FREE][site], SHADOW: view.figures[SHADOW][origin]}
    fight = BattleView(
        attacker=SHADOW, origin=origin, site=site, kind=kind, round=2, armies=armies, rearguard=(),
        backs={SHADOW: "strategy"}, cards={}, controllers={FREE: FREE, SHADOW: SHADOW},
    )  # fmt: skip
    return replace(view, battle=fight)


def crowded():
    view = siege()
    for region in ("minas-tirith", "grey-havens", "rivendell", "dol-guldur"):
        view = with_figures(view, region, GARRISON, SHADOW_HOST)
    view = with_figures(
        with_figures(view, "high-pass", FREE_HOST, FLIERS), "gorgoroth", FELLOWSHIP, SHADOW_HOST
    )
    view = with_fellowship(view, region="minas-tirith", progress=11, hidden=False, corruption=11)
    view = with_player(view, FREE, dice=("will",) * 6, table=FREE_TABLE, tokens=("draw", "draw", "politics"))
    view = with_player(view, SHADOW, dice=("army",) * 5 + ("muster-army",) * 5, table=SHADOW_TABLE, hunting=0)
    sieges = dict.fromkeys(("minas-tirith", "grey-havens", "rivendell"), FREE) | {"dol-guldur": SHADOW}
    return battle(replace(view, sieges=sieges), "minas-tirith", "minas-tirith", "assault")


def mordor():
    view = with_fellowship(siege(), region="morannon", progress=0, mordor_step=3, hidden=False, corruption=9)
    view = with_player(view, FREE, dice=(), hunting=6, table=FREE_TABLE[:2], endless_tokens=True)
    return with_player(view, SHADOW, dice=("event",), hunting=9, table=SHADOW_TABLE[:1])


def finished():
    view = with_fellowship(mordor(), mordor_step=5, hidden=True, guide="gollum", companions=())
    return replace(view, result=Result((FREE,), "ring"), waiting=())
