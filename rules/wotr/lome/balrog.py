"""The Balrog of Moria (BALR-1 to BALR-7). The active Balrog is a second version of the figure."""

from dataclasses import replace

from rules.kernel import Because, Menu, Option
from rules.wotr import politics
from rules.wotr.armies import figures, stacking
from rules.wotr.armies.figures import Eliminate, PlaceRecruits
from rules.wotr.armies.marching import MoveTerms
from rules.wotr.battle.declaring import AttackTerms
from rules.wotr.cards.vocabulary import marches_and_attacks
from rules.wotr.characters import versions
from rules.wotr.characters.abilities import Abilities, Entrance
from rules.wotr.characters.travel import RideMinion, minion_reach
from rules.wotr.components.forces import FIGURES
from rules.wotr.components.pieces import CHARACTER, FREE, GANDALF_GREY, GANDALF_WHITE, GOLLUM, SHADOW, WILL
from rules.wotr.lome.names import ACTIVE_BALROG, BALROG, USE_BALROG
from rules.wotr.position import army, is_unconquered, where
from rules.wotr.questions import Ask, Question
from rules.wotr.ring.fellowship import LeaveFellowship
from rules.wotr.ring.hunt import DrawTile, TileDrawTerms
from rules.wotr.state import Do, State, Steps
from rules.wotr.teams import why_not_own
from rules.wotr.turn.action import DieAction
from rules.wotr.words import Remark, citing

MORIA = "moria"
_FLAME_OF_UDUN = 2


def is_active(state: State) -> bool:
    return ACTIVE_BALROG in state.versions


def _stir(state: State) -> Steps:
    """The Elves and the Dwarves each take a step toward war as it enters (BALR-1)."""
    for nation in ("elves", "dwarves"):
        politics.advance(state, nation, "the Balrog is in Moria")
    return [RecruitInMoria()]


class RecruitInMoria(Ask):
    def question(self, state: State) -> Question:
        if not is_unconquered(state, MORIA) or army(state, FREE, MORIA):
            return None
        options = [
            Option(
                id,
                FIGURES[id].name,
                [PlaceRecruits(SHADOW, MORIA, (id,))],
                warning=stacking.warning(state, SHADOW, MORIA, (id,)),
            )
            for id in ("sauron-elite", "sauron-regular")
            if state.reinforcements[id]
        ]
        return SHADOW, Menu(
            "balrog-recruit",
            "You may recruit one Sauron unit in Moria.",
            [*options, Option("none", "Recruit nobody", finishes=True)],
            citing("The Balrog brings one Sauron Regular or Elite from the reinforcements (BALR-1)."),
            waiting_for="recruit",
        )


def uses(state: State) -> list[Option]:
    """Waking it, or if it is active: moving it alone, or moving or attacking with its Army (BALR-3)."""
    if not is_active(state):
        return [Option("wake", "Make it active", [ActivateBalrog()])]
    alone = [Option("alone", "Move it alone", [RideMinion(BALROG)])] if minion_reach(state, BALROG) else []
    march, attack = MoveTerms(side=SHADOW, escort=BALROG), AttackTerms(side=SHADOW, escort=BALROG)
    return alone + marches_and_attacks(state, march, attack)


class UseBalrog(Ask):
    def question(self, state: State) -> Question:
        reason = "The active Balrog moves alone, or moves or attacks with an Army (BALR-3)."
        return SHADOW, Menu("use-balrog", "What does the Balrog do?", uses(state), citing(reason))


class ActivateBalrog(Do, tag="WakeBalrog"):
    def run(self, state: State) -> None:
        versions.turn_to(state, ACTIVE_BALROG)
        state.tell("version", "The Balrog is active (BALR-3).", figure=BALROG, version=ACTIVE_BALROG)


def _why_not_use(state: State) -> str | None:
    if not where(state, BALROG):
        return "The Balrog is not in play (BALR-3)."
    if reason := why_not_own(state, SHADOW, BALROG):
        return reason
    return None if uses(state) else "The Balrog can neither move nor attack (BALR-3)."


class DeactivateBalrog(Do, tag="QuellBalrog"):
    """The Balrog becomes inactive, which outside Moria eliminates it (BALR-4, BALR-5)."""

    def run(self, state: State) -> None:
        region = where(state, BALROG)
        assert region
        versions.turn_to(state, BALROG)
        state.tell("version", "The Balrog is inactive (BALR-4).", figure=BALROG, version=BALROG)
        if region != MORIA:
            figures.eliminate(state, SHADOW, region, (BALROG,))


def _why_not_quell(state: State) -> str | None:
    return None if is_active(state) else "The Balrog is not active (BALR-4)."


def _why_no_gandalf(state: State) -> str | None:
    if where(state, GANDALF_GREY, GANDALF_WHITE) != where(state, BALROG):
        return "That takes a Will of the West, unless Gandalf stands in the Balrog's region (BALR-4)."
    return None


class FireAndShadow(Do):
    """A path that touches the Balrog's region costs a tile, whose Reveal icon is ignored (BALR-6)."""

    def run(self, state: State) -> Steps:
        draw = TileDrawTerms(may_reveal=False, on_eye=FallFromTheBridge())
        return [Because("The Fellowship meets the Balrog"), DrawTile(draw)]


class FallFromTheBridge(Do):
    """An Eye eliminates both the Balrog and the Guide, unless he is Gollum (BALR-7)."""

    def run(self, state: State) -> Steps:
        guide, region = state.fellowship.guide, where(state, BALROG)
        if guide == GOLLUM or not region:
            return [Remark("With Gollum as the Guide, the Eye does nothing (BALR-7).")]
        state.tell("ability", "The Eye: the Balrog and the Guide fall together (BALR-7).")
        return [Eliminate(SHADOW, region, (BALROG,)), LeaveFellowship((guide,), dying=True, from_hunt=True)]


ACTIONS = {
    FREE: tuple(
        DieAction("quell-balrog", "Make the Balrog inactive", (face,), (DeactivateBalrog(),), why_not)
        for face, why_not in (
            (WILL, _why_not_quell),
            (CHARACTER, lambda state: _why_not_quell(state) or _why_no_gandalf(state)),
        )
    ),
    SHADOW: (DieAction("use-balrog", "Use the Balrog", (USE_BALROG,), (UseBalrog(),), _why_not_use),),
}
_ENTRANCE = Entrance(
    lambda _: [MORIA],
    "",
    "The Balrog enters in Moria (BALR-1).",
    then=_stir,
)
_ALWAYS = Abilities(on_passing=FireAndShadow(), strength=lambda _: _FLAME_OF_UDUN)
ABILITIES = {
    BALROG: replace(_ALWAYS, entrance=_ENTRANCE),
    ACTIVE_BALROG: replace(_ALWAYS, lapses_at_death=True),
}
