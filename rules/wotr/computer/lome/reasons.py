"""Why a step of the expansion is worth taking, in a player's words."""

from rules.kernel.words import a, counted, listed
from rules.wotr.armies.figures import Move
from rules.wotr.cards import playing
from rules.wotr.cards.vocabulary import nation_of
from rules.wotr.characters import abilities, versions
from rules.wotr.characters.character_actions import EnterPlay
from rules.wotr.components.board import NAME
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import has_units
from rules.wotr.components.pieces import (
    CHARACTERS,
    DIE_KINDS,
    EYE,
    FACE_NAME,
    FREE,
    GANDALF_GREY,
    NATIONS,
    SHADOW,
    VERSIONS,
    WITCH_KING,
)
from rules.wotr.computer import reasons
from rules.wotr.computer.lome.character_prices import ambush, narya_at
from rules.wotr.computer.lome.estimates import is_outranked, ring_power
from rules.wotr.computer.mind import AnswerEvaluator
from rules.wotr.computer.reasons import fixed
from rules.wotr.lome import (
    balrog,
    combat,
    council,
    free_cards,
    keepers,
    minions,
    opening,
    shadow_cards,
    vilya,
)
from rules.wotr.lome.names import (
    BALROG,
    CHIEF,
    ELROND,
    GALADRIEL,
    GOTHMOG,
    KEEPER,
    MOVE_TOKEN,
    NUMENOREAN,
    POLITICS_TOKEN,
    SMEAGOL,
)
from rules.wotr.lome.special_dice import PlaceKeptDie, is_black_captain_in_play
from rules.wotr.position import army, where
from rules.wotr.ring import fellowship, hunt, journey
from rules.wotr.state import Step
from rules.wotr.turn import dice, elven_rings, phases

_ENTRANCES = {
    ELROND: "Elrond brings a Keeper die and Vilya's power, and makes Leaders of Rivendell's Elites",
    GALADRIEL: "Galadriel brings a Keeper die and Nenya's power, and lets Lórien muster under siege",
    GOTHMOG: "Gothmog can muster in the field, and brings a die until the Black Captain comes",
    CHIEF: "The Chief brings an extra Action die with no Nation At War, and can become the Black Captain",
    NUMENOREAN: "The Black Númenórean brings an extra Action die, and a free round in his assaults",
}
_VERSIONS = {
    KEEPER: "The Keeper of Narya earns a die as Guide",
    "strider-dunadan": "The Dúnadan eases the Hunt as Guide",
    "boromir-captain": "Boromir can rouse Gondor",
    "legolas-prince": "Legolas can advance the Elves",
    "gimli-lord": "Gimli can rouse the Dwarves",
    "meriadoc-shire": "A Council Hobbit can rouse the North",
    "peregrin-shire": "A Council Hobbit can rouse the North",
}
_GUIDES = {
    KEEPER: "As Guide, the Keeper earns the Narya die after each turn in which the Fellowship moves",
    "strider-dunadan": "As Guide, the Dúnadan can keep a turn's first move out of the Hunt Box",
}
_EVENTS = {
    "three-rings-for-the-elven-kings": "Three Rings wins back at least one Elven Ring 70% of the time",
    "rangers-of-the-north": "The Rangers deal 1 hit on average, and can raise a North unit and a Leader",
    "madness-and-horror": "Madness and Horror deals 1 hit on average, and can raise 2 Sauron Regulars",
    "wind-from-the-west": "Wind from the West takes a card from Shadow's table, or else from its hand",
}
"""The cards whose worth is not plain from their text."""
_TOKENS = {
    POLITICS_TOKEN: "A free step toward war brings Saruman or Sauron's musters sooner",
    MOVE_TOKEN: "A free flight of the Nazgûl saves a Character die before an assault",
}


def _base(mind: AnswerEvaluator, step: Step) -> str:
    return reasons.REASONS[type(step)](mind, step)


def _enter(mind: AnswerEvaluator, step: EnterPlay) -> str:
    if step.character == BALROG:
        tile = ", and a Hunt tile if the Fellowship passes Moria" * bool(ambush(mind, step.region))
        return f"The Balrog brings a die and a recruit{tile}, but stirs the Elves and the Dwarves"
    return _ENTRANCES.get(step.character) or _base(mind, step)


def _move(mind: AnswerEvaluator, step: Move) -> str:
    end = step.destination
    if step.side == FREE and narya_at(mind, end, step.figures) and not has_units(step.figures):
        return f"In {NAME[end]} Narya can send a Nation straight to war"
    if step.figures == (BALROG,) and ambush(mind, end):
        return f"In {NAME[end]} the Balrog is on the Fellowship's road, which costs it a Hunt tile"
    if step.figures == (WITCH_KING,):
        return "Beside the Fellowship, the Chief gives the Hunt a re-roll and draws you Character cards"
    if step.side == SHADOW and not has_units(step.figures) and not army(mind.state, SHADOW, end):
        return f"{NAME[end]} is on the way to an Army that needs Leadership"
    return _base(mind, step)


def _change(mind: AnswerEvaluator, step: Step) -> str:
    if is_black_captain_in_play(mind.state):
        return "The Chief can follow the Fellowship, and draws you Character cards beside it"
    return "The Black Captain has more Leadership, and replaces the first Combat card of each battle"


def _quell(mind: AnswerEvaluator, step: Step) -> str:
    if where(mind.state, BALROG) == balrog.MORIA:
        return "An inactive Balrog cannot leave Moria"
    return "Outside Moria this eliminates the Balrog, and Shadow loses its die"


def _kindle(mind: AnswerEvaluator, step: Step) -> str:
    nation = nation_of(where(mind.state, GANDALF_GREY))
    assert nation
    steps = counted(mind.state.politics[nation].steps, "step")
    return f"Narya takes {NATIONS[nation].name} {steps} to war for any one die"


def _keep(mind: AnswerEvaluator, step: PlaceKeptDie) -> str:
    die = dice.special(mind.state, step.kind)
    what = "An Eye must be kept" if die.face == EYE else f"It gives you {a(FACE_NAME[die.face])} result"
    if not die.starred:
        return f"{what}, and risks no die"
    if is_outranked(mind.state, mind.side):
        return f"{what}, and the star costs you the {DIE_KINDS[die.kind].name} die"
    who = "Gandalf the White" if mind.side == FREE else "the Witch-king"
    return f"{what}, and the star is harmless until {who} comes"


def _keep_die(mind: AnswerEvaluator, step: vilya.KeepDieByVilya) -> str:
    box = ", and takes it out of the Hunt Box" * step.from_the_box
    return f"Vilya gives you the {FACE_NAME[step.face]} die again{box}"


def _spend_ring(mind: AnswerEvaluator, step: elven_rings.SpendRing) -> str:
    if not step.ring:
        return _base(mind, step)
    has_power = step.side == FREE and ring_power(mind.state, step.ring)
    return f"{step.ring.title()} {'takes its own power with it' if has_power else 'has no power for you'}"


def _regain(mind: AnswerEvaluator, step: free_cards.RegainRing) -> str:
    use = "has a power of its own" if ring_power(mind.state, step.ring) else "can change a die"
    return f"{step.ring.title()} {use}"


def _corrupt(mind: AnswerEvaluator, step: fellowship.AddCorruption) -> str:
    if not isinstance(mind.state.stack[-1], shadow_cards.OfferNoGoingBack):
        return ""
    return f"One card takes Corruption to {mind.state.fellowship.corruption + step.amount}"


def _casualty(mind: AnswerEvaluator, step: hunt.Casualty) -> str:
    if step.companion != SMEAGOL:
        return _base(mind, step)
    share = min(abilities.level(mind.state, SMEAGOL), step.damage.amount)
    return f"Sméagol absorbs {share} and spares the others, but Shadow gets We Shall Get It"


def _guide(mind: AnswerEvaluator, step: fellowship.SetGuide | journey.ChangeGuide) -> str:
    if mind.state.turn == 1 and not mind.hand:
        return ""  # At set-up, the reason for the versions has said it already.
    version = versions.of(mind.state, step.guide)
    if version == step.guide:
        return _base(mind, step)
    return _GUIDES.get(version, f"{VERSIONS[version].name}, can take damage off a tile as Guide")


def _versions(mind: AnswerEvaluator, step: opening.TakeVersions) -> str:
    if not step.picked:
        return "The base game's Gandalf draws you cards as Guide, and is a Captain of the West"
    return ". ".join(dict.fromkeys(_VERSIONS[id] for id in step.picked))


def _leave_for_home(mind: AnswerEvaluator, step: opening.LeaveForHome) -> str:
    if not step.group:
        return "Every Companion can absorb Hunt damage, and Shadow gets no Council token"
    names = listed([CHARACTERS[id].name for id in step.group])
    return f"At home, {names} can take a Nation toward war with any die"


def _turn(mind: AnswerEvaluator, step: dice.TurnDie | dice.TurnSpecialDie) -> str:
    if not isinstance(mind.state.stack[-1], shadow_cards.OfferLore):
        return ""
    face = dice.describe_face(step.new if isinstance(step, dice.TurnDie) else step.face)
    return f"The Lore costs nothing, and you have more use for {a(face)} result"


_KEEPING_A_TILE = fixed("Keeping this tile saves the redraw for one that matters more")
BY_TOPIC = {
    "vilya": "Vilya works once and then helps Shadow, so it is best kept for a vital move of the Fellowship",
    "chief": "The Chief goes on leading where he is",
    "gates": "The card stays, for a later Stronghold on the Fellowship's road",
    "no-going-back": "You keep your cards",
    "disappear": "The Hobbit lives on there, and can still lead an Army",
    "lore": "Your dice are useful as they are",
    "orderly-withdrawal": "You take the hit, and can fight on",
}
REASONS: reasons.Reasons = {
    EnterPlay: _enter,
    Move: _move,
    minions.ChangeWitchKing: _change,
    minions.UseGreatSorcery: fixed("Great Sorcery lets a Muster die do an Army's work"),
    balrog.ActivateBalrog: fixed("Once active, the Balrog can march with an Army or go after the Fellowship"),
    balrog.DeactivateBalrog: _quell,
    keepers.NaryaSendsNationToWar: _kindle,
    keepers.CancelEyeTile: fixed("Nenya takes this Eye out of the game, and another tile is drawn"),
    playing.PlayCard: lambda mind, step: _EVENTS.get(step.card) or _base(mind, step),
    fellowship.AddCorruption: _corrupt,
    PlaceKeptDie: _keep,
    vilya.KeepDieByVilya: _keep_die,
    elven_rings.SpendRing: _spend_ring,
    free_cards.RegainRing: _regain,
    free_cards.DiscardPickedCard: lambda mind, step: f"Shadow can then never play {CARDS[step.card].title}",
    dice.TurnDie: _turn,
    dice.TurnSpecialDie: _turn,
    hunt.ResolveTile: _KEEPING_A_TILE,
    hunt.KeepOrReplaceTile: _KEEPING_A_TILE,
    hunt.Casualty: _casualty,
    hunt.TakeCorruption: lambda mind, step: _base(mind, step) if step.damage.amount else "",
    council.HobbitsCancelTile: fixed("The two Hobbits cancel all of the damage, and any reveal"),
    fellowship.SetGuide: _guide,
    journey.ChangeGuide: _guide,
    combat.LeaveAfterRound: fixed("It saves a hit, and your Army then leaves the battle"),
    opening.TakeVersions: _versions,
    opening.LeaveForHome: _leave_for_home,
    phases.TakeToken: lambda mind, step: _TOKENS.get(step.token, ""),
}
