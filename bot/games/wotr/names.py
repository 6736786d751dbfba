"""What players call things. The constants hold every expansion's pieces, and the functions one game's."""

from functools import cache

from bot.play.names import Names, with_nicknames
from rules.wotr import reference
from rules.wotr.components import board, card_catalog, forces, pieces, rulesets
from rules.wotr.components.rulesets import Ruleset
from rules.wotr.nicknames import NICKNAMES

REGIONS: Names = {id: (region.name, *region.aliases) for id, region in board.REGIONS.items()}
CARDS: Names = {id: (card.title,) for id, card in card_catalog.CARDS.items()}
CHARACTERS = with_nicknames({id: (one.name,) for id, one in pieces.VERSIONS.items()}, NICKNAMES)
FIGURES = with_nicknames({id: (figure.name,) for id, figure in forces.FIGURES.items()}, NICKNAMES)
FIGURE_KINDS: Names = {id: (name, f"{name}s") for id, (name, _) in reference.FIGURE_KINDS.items()}
NATIONS = with_nicknames({id: (one.name, one.adjective) for id, one in pieces.NATIONS.items()}, NICKNAMES)
DECKS: Names = {id: (id.title(),) for id in card_catalog.DECKS}
FACES = with_nicknames({id: (name,) for id, name in pieces.FACE_NAME.items() if id != pieces.EYE}, NICKNAMES)
DICE: Names = {id: (one.name, f"{one.name} die") for id, one in pieces.DIE_KINDS.items()}
_FIRST_VERSIONS = {pieces.WITCH_KING: ("Black Captain",)}
"""What a Character is also called where he has a second version."""


@cache
def cards(ruleset: Ruleset) -> Names:
    return {id: CARDS[id] for id in rulesets.cards(ruleset)}


@cache
def characters(ruleset: Ruleset) -> Names:
    """With their second versions."""
    own = rulesets.characters(ruleset)
    twofold = {pieces.VERSIONS[id].version_of for id in own}
    return {id: (*CHARACTERS[id], *_FIRST_VERSIONS.get(id, ()) * (id in twofold)) for id in own}


@cache
def figures(ruleset: Ruleset) -> Names:
    own = rulesets.characters(ruleset)
    return {id: known for id, known in FIGURES.items() if id in own or id not in CHARACTERS}


@cache
def faces(ruleset: Ruleset) -> Names:
    special = (pieces.DIE_KINDS[kind].faces for kind in rulesets.dice(ruleset))
    shown = {face.rstrip("*") for die in (*pieces.DIE_FACES.values(), *special) for face in die}
    return {id: known for id, known in FACES.items() if id in shown}


def _topics(characters: Names, cards: Names, dice: Names) -> Names:
    kinds = {
        "character": {id: (*known, known[0].removeprefix("The ")) for id, known in characters.items()},
        "region": REGIONS,
        "card": cards,
        "nation": NATIONS,
        "figure": FIGURE_KINDS,
        # "Gothmog" alone is the Minion, and not his die.
        "die": {id: known[id in CHARACTERS :] for id, known in dice.items()},
    }
    return {
        f"{kind}/{id}": (f"{known[0].removesuffix(f' {kind}')} ({kind})", *known)
        for kind, named in kinds.items()
        for id, known in named.items()
    }


def topics(ruleset: Ruleset) -> Names:
    return _topics(characters(ruleset), cards(ruleset), {id: DICE[id] for id in rulesets.dice(ruleset)})


TOPICS = _topics(CHARACTERS, CARDS, DICE)
