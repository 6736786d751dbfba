"""What is true of every position, and a rebuilding of the public position from events alone."""

from collections import Counter

from msgspec.structs import asdict, replace

from rules.wotr.components import rulesets
from rules.wotr.components.board import STRONGHOLDS
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import FIGURES, LEADERS, NAMED, UNITS, has_units
from rules.wotr.components.pieces import ENEMY, FELLOWSHIP, SIDES, STANDARD_TILES, TILES
from rules.wotr.position import army, controller
from rules.wotr.turn import dice

WHOLE_BOX = Counter({id: figure.total for id, figure in FIGURES.items() if figure.kind != NAMED})


def is_same_position(one, other):
    """About half of all answers, such as which Army is to move, change only the steps to come."""
    return other is not None and replace(one, stack=other.stack, cause=other.cause) == other


def assert_conserved(state):
    figures = Counter(id for side in state.figures.values() for stack in side.values() for id in stack)
    figures.update(state.casualties + state.eliminated + state.replaced + state.fellowship.companions)
    assert min(state.reinforcements.values()) >= 0
    figures.update(state.reinforcements)
    assert all(figures[id] == total for id, total in WHOLE_BOX.items())
    assert all(figures[id] == 1 for id in FELLOWSHIP)
    assert all(count == 1 for id, count in figures.items() if id not in WHOLE_BOX)
    for side, player in state.teams.items():
        cards = player.deck + player.table + player.played
        for seat in player.seats:
            cards += state.hands[seat].cards + state.hands[seat].buried
        assert tuple(sorted(card for card in cards if CARDS[card].icon)) == rulesets.deck(state.ruleset, side)
        assert len(set(cards)) == len(cards) and set(cards) <= set(rulesets.cards(state.ruleset))
        in_the_box = player.hunting - dice.special_in_box(state, side)
        assert 0 <= in_the_box <= player.pool - len(dice.standard(state, side))
    assert sum(player.rings for player in state.teams.values()) <= 3
    hunt = state.hunt
    tiles = hunt.pool + hunt.held + hunt.drawn + hunt.for_mordor + hunt.removed
    assert tiles.count("smeagol") in ((2, 4) if state.ruleset else (0,))
    tiles = [tile for tile in tiles if tile != "smeagol"]
    assert tuple(sorted(tile for tile in tiles if not TILES[tile].special)) == STANDARD_TILES
    assert len({tile for tile in tiles if TILES[tile].special}) == len(tiles) - len(STANDARD_TILES)


def assert_legal_board(state):
    """What holds even in the middle of an action."""
    fighting = state.battle.site if state.battle else None
    for side in SIDES:
        for region, stack in state.figures[side].items():
            assert stack and all(FIGURES[id].side == side for id in stack)
            assert has_units(stack) or LEADERS.isdisjoint(stack), region
            if region != fighting and not UNITS.isdisjoint(stack):
                if army(state, ENEMY[side], region):
                    assert region in STRONGHOLDS
                else:
                    assert controller(state, region) in (None, side), region


_PLAYER_FACTS = (
    "pool",
    "dice",
    "hunting",
    "rings",
    "ring_used",
    "tokens",
    "dwarven_rings",
    "table",
    "played",
)
_PRIVATE_TO_A_PHASE = ("declared", "guide_changed")


def public_position(view):
    """A spectator's view as plain, changeable data."""
    return {
        "turn": view.turn,
        "map": Counter(
            (region, id) for side in SIDES for region, stack in view.figures[side].items() for id in stack
        ),
        "captured": set(view.captured),
        "reinforcements": Counter(view.reinforcements),
        "casualties": Counter(view.casualties),
        "eliminated": Counter(view.eliminated),
        "politics": {id: (standing.steps, standing.active) for id, standing in view.politics.items()},
        "fellowship": {
            k: _plain(v) for k, v in asdict(view.fellowship).items() if k not in _PRIVATE_TO_A_PHASE
        },
        "tiles": {k: Counter(v) for k, v in asdict(view.hunt).items() if k != "must_hunt"},
        "must_hunt": view.hunt.must_hunt,
        **{
            side: {
                **{fact: _plain(getattr(player, fact)) for fact in _PLAYER_FACTS},
                **{pile: Counter(asdict(getattr(player, pile))) for pile in ("hand", "deck", "buried")},
            }
            for side, player in view.players.items()
        },
        "hands": {seat: Counter(asdict(player.hand)) for seat, player in view.seats.items()},
    }


def _plain(value):
    return list(value) if isinstance(value, tuple) else value


def replay(position, event):
    """Change a public position as one public event says."""
    facts, kind = event.facts, event.kind
    player = position.get(facts.get("side"))

    def shift(ids, came_from, went_to):
        """Between regions, and the pools off the map."""
        for id in ids:
            for place, change in ((came_from, -1), (went_to, 1)):
                if place in position:
                    position[place][id] += change
                elif place not in ("outside", "replaced"):
                    position["map"][place, id] += change

    position["fellowship"] |= facts.get("fellowship", {})
    if "player" in facts:
        player |= {fact: value for fact, value in facts["player"].items() if fact in _PLAYER_FACTS}
    if kind == "turn":
        position["turn"], position["must_hunt"] = facts["turn"], facts["must_hunt"]
        position["fellowship"]["moved_or_hid"] = False
    elif kind == "recruit":
        shift(facts["figures"], facts["came_from"], facts["region"])
    elif kind == "move":
        shift(facts["figures"], facts["source"], facts["destination"])
    elif kind == "remove":
        shift(facts["figures"], facts["region"], facts["went_to"])
    elif kind == "swap":
        shift([facts["new"]], facts["came_from"], facts["region"])
        shift([facts["old"]], facts["region"], facts["went_to"])
    elif kind == "companions-left":
        position["eliminated"].update(facts["eliminated"])
    elif kind == "capture":
        position["captured"] ^= {facts["region"]}
    elif kind == "politics":
        position["politics"][facts["nation"]] = (facts["steps"], facts["active"])
    elif kind == "tiles":
        position["tiles"][facts["went_to"]].update(facts["tiles"])
        if facts["came_from"]:
            position["tiles"][facts["came_from"]].subtract(facts["tiles"])
    elif kind in ("draw", "discard"):
        source, destination = ("deck", "hand") if kind == "draw" else ("hand", "buried")
        player[source].subtract(facts["decks"])
        player[destination].update(facts["decks"])
        hand = position["hands"][facts["seat"]]
        (hand.update if kind == "draw" else hand.subtract)(facts["decks"])
    elif kind == "table-card":
        player["table"] = sorted([*player["table"], facts["card"]])
    elif kind == "exchange":
        for giver, taker in zip(facts["gave"], reversed(facts["gave"]), strict=True):
            position["hands"][giver][facts["gave"][giver]] -= 1
            position["hands"][taker][facts["gave"][giver]] += 1
    elif kind in ("card", "combat-card", "table-discard"):
        card, pile = facts["card"], facts.get("went_to", "played")
        if facts.get("came_from") == "hand":
            player["hand"][CARDS[card].deck] -= 1
            position["hands"][facts["seat"]][CARDS[card].deck] -= 1
        else:
            player["table"].remove(card)
        player[pile] = sorted([*player[pile], card])
