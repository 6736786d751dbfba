"""Every hook of Lords of Middle-earth, and of its Council of Rivendell."""

from rules.wotr.battle.rounds import FREE_ROUND
from rules.wotr.components.pieces import FREE, SHADOW
from rules.wotr.hooks import Expansion
from rules.wotr.lome import (
    balrog,
    combat,
    council,
    free_cards,
    keepers,
    minions,
    notation,
    opening,
    shadow_cards,
    smeagol,
)
from rules.wotr.lome.names import NENYA, SMEAGOL
from rules.wotr.lome.orders import ORDERS
from rules.wotr.lome.special_dice import RecoverSpecialDice, RollSpecialDice, follow_into_the_box
from rules.wotr.ring.fellowship import ChooseGuide

LOME = Expansion(
    events=free_cards.DECK | shadow_cards.DECK,
    combat=combat.EFFECTS,
    abilities=keepers.ABILITIES | smeagol.ABILITIES | balrog.ABILITIES | minions.ABILITIES,
    tiles={SMEAGOL: smeagol.TILE},
    actions={FREE: balrog.ACTIONS[FREE], SHADOW: (*balrog.ACTIONS[SHADOW], minions.CHANGE_VERSION)},
    notation=notation.LOME_FIELDS,
    position_faults=notation.card_faults,
    excuses={
        (
            "after-tile",
            NENYA,
        ): "That needs Galadriel in play, Nenya in your hands, and a standard Eye (KEEP-10).",
        ("extend", FREE_ROUND): "The Black Númenórean buys one round of an assault that he is in (MOUTH-3).",
    },
    orders=ORDERS,
    before_first_draw=(opening.ChooseVersions(), ChooseGuide(), RecoverSpecialDice()),
    after_recovery=(RecoverSpecialDice(),),
    after_roll=(RollSpecialDice(),),
    amendments=(council.note_moving_die, follow_into_the_box),
    after_leaving=smeagol.after_leaving,
)
COUNCIL = Expansion(
    abilities=council.ABILITIES,
    tokens=opening.TOKENS,
    notation=notation.COUNCIL_FIELDS,
    excuses={
        (
            "hunt-damage",
            "hobbit",
        ): "Only a base game's Hobbit who is the Guide can draw off the Hunt (CHAR-9, COUN-10).",
        (
            "hunt-damage",
            "hobbits",
        ): "That takes both Council Hobbits, one as Guide, and a standard tile (COUN-10).",
        (
            "hunt-damage",
            "separate",
        ): "Only the Council's Boromir, Legolas or Gimli can, as the Guide (COUN-7).",
    },
    before_fellowship_phase=(opening.StartOutside(),),
)
