"""Random play from crowded positions reaches every card, and keeps every invariant."""

from random import Random

import rules
from rules.wotr.components.card_catalog import CARDS
from tests.rules.wotr.cards.dealing import BASE_CARDS, BASE_EFFECTS, IN_MORDOR, politics
from tests.rules.wotr.invariants import assert_conserved, assert_legal_board, public_position, replay
from tests.rules.wotr.play import GAME, line

_WAR = (
    "minas-tirith#F:go3.1.1,is1,sa4.1.0.2,se1.1,mer,wit/osgiliath:go2.1.1/north-ithilien:sa3.0.0.2/"
    "orthanc:is3.1,sar/fords-of-isen:ro2.1.1/umbar:se4.1/dol-amroth:go3/rivendell!S:sa1/lorien:el1.2.1/"
    "dimrill-dale:sa2.1.0.1/moria#S:dw2.1,sa2"
)
POSITIONS = [
    {"board": f"{_WAR}/edoras:ro2,str/fangorn:gtw", "fellowship": "dimrill-dale,p2,c3,h"},
    {"board": f"{_WAR}/hollin:el1.1,ara/erech:bor", "fellowship": "osgiliath,p0,c3,r"},
    {"board": f"{_WAR}/folde:ro1,ara,gtw/eastemnet:sa3,mou", "fellowship": IN_MORDOR, "companions": ""},
    {"board": f"{_WAR}/pelargir!S:se3", "politics": politics(elves="2a", north="3", rohan="2")},
]
_MOST_GAMES, _ANSWERS_IN_A_GAME = 1500, 14


def _answer(prompt, rng, wanted):
    """Leans toward the cards that have yet to be played."""
    ids = [option.id for option in getattr(prompt, "options", ())]
    if prompt.topic == "action":
        liked = [id for id in ids if id.endswith(":attack" if rng.random() < 0.35 else ":card")]
    elif prompt.topic == "combat-card":
        liked = [id for id in ids if id in CARDS and CARDS[id].combat in wanted]
    else:
        liked = [id for id in ids if id in wanted]
    return (rng.choice(liked),) if liked else prompt.sample(rng)


def _hand(side, rng, wanted):
    own = [id for id, card in BASE_CARDS.items() if card.side == side]
    rng.shuffle(own)
    return sorted(own, key=lambda id: wanted.isdisjoint((id, CARDS[id].combat)))[:6]


def play_a_while(rng, wanted, answers=_ANSWERS_IN_A_GAME):
    """Returns the Events and the Combat effects that were played."""
    hands = {f"{side}_hand": _hand(side, rng, wanted) for side in ("free", "shadow")}
    chance, seen = rules.Seeded(rng.randbytes(8)), set()
    state = GAME.from_position(line(go=rng.choice("FS"), **rng.choice(POSITIONS), **hands))
    position = public_position(GAME.view(state, None))
    for _ in range(answers):
        if GAME.result(state):
            break
        seat, prompt = next(iter(GAME.prompts(state).items()))
        outcome = GAME.apply(state, seat, _answer(prompt, rng, wanted - seen), chance)
        state = outcome.state
        assert_conserved(state)
        assert_legal_board(state)
        for event in outcome.events:
            if event.is_for(None):
                replay(position, event)
            if event.kind == "card":
                seen.add(event.facts["card"])
            elif event.kind == "combat-card":
                seen.add(CARDS[event.facts["card"]].combat)
    assert position == public_position(GAME.view(state, None))
    assert GAME.loads(GAME.dumps(state)) == state
    return seen


def test_all_96_events_and_38_combat_effects_get_played():
    rng, wanted = Random(3), {*BASE_CARDS, *BASE_EFFECTS}
    assert len(wanted) == 96 + 38

    for _ in range(_MOST_GAMES):
        if wanted:
            wanted -= play_a_while(rng, wanted)

    assert not wanted
