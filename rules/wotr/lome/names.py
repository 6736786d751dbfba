"""The ids that the expansion's modules share."""

ELROND, GALADRIEL, SMEAGOL, BALROG, GOTHMOG = "elrond", "galadriel", "smeagol", "balrog", "gothmog"
KEEPER, ACTIVE_BALROG, CHIEF, NUMENOREAN = (
    "gandalf-keeper",
    "balrog-active",
    "witch-king-chief",
    "mouth-numenorean",
)
VILYA, NENYA, NARYA = "vilya", "nenya", "narya"
"""Each names an Elven Ring, and its Keeper's die."""
USE_BALROG = "use-balrog"
WE_SHALL_GET_IT, WE_WONT_GO_BACK = "we-shall-get-it", "we-wont-go-back"
MOVE_TOKEN, POLITICS_TOKEN = "council-move", "council-politics"

# What has happened once in the game, and in this turn.
WITCH_KING_CHANGED = "witch-king-changed"
SORCERY_USED, DIE_HAS_MOVED = "great-sorcery", "die-moved-the-fellowship"
