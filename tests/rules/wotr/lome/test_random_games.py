import os
import re
from random import Random

import rules
from rules.wotr.components.card_catalog import CARDS
from tests.rules.wotr import test_conformance as base
from tests.rules.wotr.cards.dealing import politics
from tests.rules.wotr.invariants import assert_conserved, assert_legal_board
from tests.rules.wotr.lome.invariants import assert_legal_expansion
from tests.rules.wotr.lome.table import COUNCIL, LOME, lome_line
from tests.rules.wotr.play import GAME

_SETUPS = 2 if "REDARROW_GAMES" in os.environ else 1
"""A quick run plays one of the two set-ups for each number of players."""


_BRISK = re.compile(
    r"^(declare|enter-mordor)$|:(fellowship|hide|attack|card|elrond|galadriel|balrog|gothmog)$|:witch-king|:mouth"
)


def _lean(prompt, rng, liked=_BRISK):
    ids = [option.id for option in getattr(prompt, "options", ()) if liked.search(option.id)]
    return (rng.choice(ids),) if ids and rng.random() < 0.6 else prompt.sample(rng)


class _Expanded:
    games = 1

    def answer(self, prompt, rng):
        return _lean(prompt, rng)

    def check(self, state):
        assert_conserved(state)
        assert_legal_board(state)
        assert_legal_expansion(state)


class TestForTwo(_Expanded, base.TestWarOfTheRing):
    setups = (LOME, COUNCIL)[:_SETUPS]


class TestForFour(_Expanded, base.TestTeams):
    setups = (COUNCIL | {"players": 4}, LOME | {"players": 4})[:_SETUPS]


NEW_CARDS = [card for card in CARDS.values() if card.expansion]
SIGNS = {
    **{card.id: rf"plays? {re.escape(card.title)}" for card in NEW_CARDS if card.icon},
    "we-shall-get-it": "We Shall Get It is given up",
    "orderly-withdrawal": "Orderly Withdrawal cancels 1 hit",
    "durins-bane-balrog": r"reveals Durin's Bane \(A Balrog",
    "fear-of-their-masters": "Fear of Their Masters forfeits",
    "servant-of-the-shadow": "Servant of the Shadow forfeits",
    "the Lore is used": "^The Lore of the Elven Rings: (One|The) .* becomes",
    "the Gates are used": "The Gates Are Closed is given up",
    "no going back": "^We Won't Go Back: Corruption rises",
    "despair": "the Character die goes into the Hunt Box",
    "elrond": "Elrond enters",
    "galadriel": "Galadriel enters",
    "valour": r"Recruit: .* in Lórien",
    **{ring: f"The power of {ring.title()}" for ring in ("vilya", "nenya", "narya")},
    **{f"{die} die": f"keeps? the {die} die" for die in ("Vilya", "Nenya", "Narya", "Balrog", "Gothmog")},
    "a star": "it was kept with a star",
    "smeagol joins": "Sméagol joins",
    "smeagol leaves": "We Shall Get It goes on the table",
    "balrog": "The Balrog enters",
    "use-balrog": "The Balrog is active",
    "quell-balrog": "The Balrog is inactive",
    "the bridge": "the Balrog and the Guide fall together",
    "gothmog": "Gothmog enters",
    "fray": ": Gothmog: .*(recruits|becomes)",
    "witch-king-chief": "Chief of the Ringwraiths, enters",
    "witch-king-change": "The Witch-king becomes",
    "he sees": "^He Sees, He Knows",
    "spear": "^Orc Patrol: Shadow draws 1 Character",
    "mouth-numenorean": "Black Númenórean, enters",
    "free-round": "by Evil Knowledge",
    "sorcery-attack": "Great Sorcery makes it",
    "council-move": "uses a Council Move token",
    "council-politics": "uses a Council Politics token",
    "the Dúnadan": "Strider keeps the die out",
    "separate": r"draws off the Hunt.*\(COUN-7\)",
    "boromir-captain": "Boromir rouses Gondor: Gondor",
    "hobbits": "give themselves up",
    "disappear": "slip (Meriadoc|Peregrin)",
}
"""For each card and ability, what the log says when it is used."""
_AT_WAR = {
    "board": "rivendell:el2,elr/lorien#F:el2,sa5,gal,mou/moria:sa2,bal/hollin:no1.0.1,wit/dale:no1,mer,per/"
    "old-forest-road:sa4.1,got/dol-guldur:sa2.0.0.1/minas-tirith:go1,bor/westemnet:gtg/carrock!S:sa3",
    "politics": politics(gondor="2", rohan="3", isengard="1a"),
    "v": "a:gtg,str,bor,mer,per,wit,mou",
    "fellowship": "hollin,p1,c0,h",
}
_ROLLED = {"dice": "CCMXW/+?+?+?CCMXE", "sd": "M,o,-,B,o"}
POSITIONS = [
    _AT_WAR | _ROLLED,
    _AT_WAR
    | _ROLLED
    | {
        "lf": "a",
        "companions": "sme,str,leg,gim",
        "table": ["we-wont-go-back"],
        "tiles": "p:smeagol-3,smeagol-4",
    },
    _AT_WAR | _ROLLED | {"companions": "", "gone": "x:str,leg,gim,sme", "table": ["we-shall-get-it"]},
    _AT_WAR
    | {"phase": "F", "sd": "?,?,?,?,?", "table": ["the-lore-of-the-elven-rings", "the-gates-are-closed"]},
    _AT_WAR | {"dice": "____/C______", "sd": "o,_,-,_*,o", "go": "S", "table": ["captain-of-despair"]},
    {
        "board": "angmar!F:no1",
        "fellowship": "hollin,p1,c0,h",
        "dice": "CCMM/+?+?+?MMMM",
        "v": "a:bor,leg,gim,mer,per",
        "companions": "bor,mer,per",
    },
    {
        "board": "moria:bal",
        "go": "F",
        "fellowship": "moria,p0,c0,h",
        "dice": "CCCC/+?+?+?+?___",
        "v": "a:mer,per",
        "companions": "mer,per",
    },
]


def _play_a_while(rng, wanted):
    """Returns the log of a few answers, which lean toward the cards and abilities that are still wanted."""
    parts = {"go": rng.choice("FS"), **rng.choice(POSITIONS)}
    cards = [card for card in NEW_CARDS if card.icon and card.id not in parts.get("table", ())]
    hands = [
        card.id for side in ("free", "shadow") for card in rng.sample([c for c in cards if c.side == side], 4)
    ]
    state = GAME.from_position(lome_line(tk="ma", hands=[*hands, "orc-patrol"], **parts))
    chance, log = rules.Seeded(rng.randbytes(8)), []
    liked = re.compile("|".join([*wanted, rng.choice((":card", ":attack", ":fellowship|^declare"))]))
    for _ in range(16):
        for seat in GAME.waiting(state)[:1]:
            state, events, _ = GAME.apply(state, seat, _lean(GAME.question(state, seat), rng, liked), chance)
            _Expanded().check(state)
            log += [f"{event.cause}: {event.text}" for event in events]
    assert GAME.loads(GAME.dumps(state)) == state
    return "\n".join(log)


def test_random_play_uses_every_new_card_and_ability():
    rng, wanted = Random(1), dict(SIGNS)
    for _ in range(3000):
        if wanted:
            log = _play_a_while(rng, wanted)
            wanted = {id: sign for id, sign in wanted.items() if not re.search(sign, log, re.MULTILINE)}
    assert not wanted
