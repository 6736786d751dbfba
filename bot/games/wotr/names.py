"""What players call things."""

from bot.play.names import Names
from rules.wotr import board, catalog, pieces

REGIONS: Names = {id: (region.name, *region.aliases) for id, region in board.REGIONS.items()}
CARDS: Names = {id: (card.title,) for id, card in catalog.CARDS.items()}
CHARACTERS: Names = {id: (character.name,) for id, character in pieces.CHARACTERS.items()}
NATIONS: Names = {id: (nation.name, nation.adjective) for id, nation in pieces.NATIONS.items()}
DECKS: Names = {id: (id.title(),) for id in catalog.DECKS}
FACES: Names = {id: (name,) for id, name in pieces.FACE_NAME.items() if id != pieces.EYE}
