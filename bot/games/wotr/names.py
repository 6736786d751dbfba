"""What players call things."""

from bot.play.names import Names, with_nicknames
from rules.wotr import reference
from rules.wotr.components import board, card_catalog, forces, pieces
from rules.wotr.nicknames import NICKNAMES

REGIONS: Names = {id: (region.name, *region.aliases) for id, region in board.REGIONS.items()}
CARDS: Names = {id: (card.title,) for id, card in card_catalog.CARDS.items()}
CHARACTERS = with_nicknames({id: (one.name,) for id, one in pieces.CHARACTERS.items()}, NICKNAMES)
FIGURES = with_nicknames({id: (figure.name,) for id, figure in forces.FIGURES.items()}, NICKNAMES)
FIGURE_KINDS: Names = {id: (name, f"{name}s") for id, (name, _) in reference.FIGURE_KINDS.items()}
NATIONS = with_nicknames({id: (one.name, one.adjective) for id, one in pieces.NATIONS.items()}, NICKNAMES)
DECKS: Names = {id: (id.title(),) for id in card_catalog.DECKS}
FACES = with_nicknames({id: (name,) for id, name in pieces.FACE_NAME.items() if id != pieces.EYE}, NICKNAMES)
