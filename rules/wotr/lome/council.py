"""The abilities of the Council of Rivendell's Companions (COUN-5 to COUN-11)."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.kernel import Menu, Option
from rules.wotr import politics
from rules.wotr.armies import figures
from rules.wotr.armies.figures import Move
from rules.wotr.characters import versions
from rules.wotr.characters.abilities import Abilities
from rules.wotr.characters.base_abilities import ENVOY_POSTS
from rules.wotr.characters.character_actions import why_not_at
from rules.wotr.characters.travel import companion_reach
from rules.wotr.components.board import NAME, REGIONS
from rules.wotr.components.forces import brief, force
from rules.wotr.components.pieces import (
    BOROMIR,
    CHARACTERS,
    FREE,
    GIMLI,
    HOBBITS,
    LEGOLAS,
    MERIADOC,
    NATIONS,
    PEREGRIN,
    STANDARD_TILES,
)
from rules.wotr.lome.names import DIE_HAS_MOVED
from rules.wotr.politics import ActivateNation, AdvanceNation
from rules.wotr.position import figures_at, is_at_war
from rules.wotr.questions import Ask, Question
from rules.wotr.ring import hunt
from rules.wotr.ring.fellowship import LeaveFellowship
from rules.wotr.ring.hunt import HuntDamage
from rules.wotr.ring.journey import DieToHuntBox
from rules.wotr.state import Do, State, Steps
from rules.wotr.turn import repeats
from rules.wotr.turn.action import ANY_FACE, DieAction, Payment
from rules.wotr.words import Remark, citing

_POSTS = ENVOY_POSTS | dict.fromkeys(HOBBITS, ("north", ("the-shire", "dale")))


def note_moving_die(state: State, paid: Payment, steps: Steps) -> Steps:
    return [NoteMovingDie(), *steps] if paid.action.id == "fellowship" else steps


class NoteMovingDie(Do):
    """Only the turn's first die to move the Fellowship can be spared by the Dúnadan (COUN-5)."""

    def run(self, state: State) -> None:
        state.turn_marks |= {DIE_HAS_MOVED}


def _spare_first_die(state: State, _: Payment, steps: Steps) -> Steps:
    if DIE_HAS_MOVED in state.turn_marks or not state.fellowship.progress:
        return steps
    spared = Remark("Strider keeps the die out of the Hunt Box (COUN-5).")
    return [spared if isinstance(step, DieToHuntBox) else step for step in steps]


def _champion(nation: str, *also: str) -> Callable[[str], int]:
    """A Champion adds 1 to Combat Strength when the defender's region is his own (COUN-8)."""
    return lambda site: int(REGIONS[site].nation == nation or site in also)


def _rouse(version: str, companion: str, *, activates: bool = True) -> DieAction:
    nation, posts = _POSTS[companion]

    def why_not(state: State) -> str | None:
        if reason := why_not_at(state, companion, posts, "COUN-9") or repeats.why_barred(state, nation):
            return reason
        can_activate = activates and not is_at_war(state, nation)
        return None if can_activate else politics.why_no_step(state, nation, by_die=False)

    label = f"{CHARACTERS[companion].name} {'rouses' if activates else 'advances'} {NATIONS[nation].name}"
    first = (ActivateNation(nation),) if activates else ()
    return DieAction(version, label, ANY_FACE, (*first, AdvanceNation(nation, by_companion=True)), why_not)


def _lord(version: str, companion: str, *also: str) -> Abilities:
    return Abilities(
        actions=(_rouse(version, companion, activates=companion != LEGOLAS),),
        meets_damage=lambda state, damage: [hunt.guide_leaves(state, damage, "separate", "COUN-7")],
        meets_harmless_tiles=True,
        strength=_champion(_POSTS[companion][0], *also),
    )


def _could_cancel(state: State, damage: HuntDamage) -> bool:
    return damage.tile in STANDARD_TILES and HOBBITS.issubset(state.fellowship.companions)


def _cancel_tile(state: State, damage: HuntDamage) -> list[Option]:
    """Two Council Hobbits may both be eliminated to cancel a standard tile (COUN-10)."""
    if not _could_cancel(state, damage) or any(versions.of(state, id) == id for id in HOBBITS):
        return []
    then: Steps = [
        HobbitsCancelTile(),
        LeaveFellowship(force(HOBBITS), dying=True),
        hunt.TakeCorruption(replace(damage, amount=0, may_reveal=False)),
    ]
    return [Option("hobbits", "Lose both Hobbits to cancel the tile", then, "No damage and no reveal")]


class HobbitsCancelTile(Do):
    def run(self, state: State) -> None:
        versions.reveal(state, force(HOBBITS))
        state.tell("ability", "Meriadoc and Peregrin give themselves up: the tile is cancelled (COUN-10).")


class HobbitEscapesBattle(Ask, tag="Disappear"):
    """A Council Hobbit who would die in a battle steps into a neighbouring region instead (COUN-11)."""

    hobbit: str
    region: str

    def question(self, state: State) -> Question:
        source, group = self.region, (self.hobbit,)
        options = [
            Option(
                end,
                NAME[end],
                [Move(FREE, source, end, group, "slip")],
                f"Joins {brief(there)}" if (there := figures_at(state, FREE, end)) else "",
            )
            for end in sorted(companion_reach(state, source, 1).keys() - {source})
        ]
        return FREE, Menu(
            "disappear",
            f"{CHARACTERS[self.hobbit].name} disappears from {NAME[source]}. Where to?",
            options or [Option("none", "Nowhere to go", [HobbitFailsToEscape(self.hobbit, source)])],
            citing(
                "He goes to a neighbouring region, but not into a besieged Stronghold of yours (COUN-11)."
            ),
            waiting_for="place a Hobbit",
        )


class HobbitFailsToEscape(Do, tag="FailToDisappear"):
    hobbit: str
    region: str

    def run(self, state: State) -> None:
        figures.eliminate(state, FREE, self.region, (self.hobbit,))


def _hobbit(version: str, companion: str) -> Abilities:
    return Abilities(
        actions=(_rouse(version, companion),),
        meets_damage=_cancel_tile,
        meets_harmless_tiles=True,
        meets_damage_secretly=lambda state, damage: (
            _could_cancel(state, damage) and not HOBBITS.isdisjoint(state.unrevealed)
        ),
        strength=_champion("north"),
        escapes=HobbitEscapesBattle,
    )


ABILITIES = {
    "strider-dunadan": Abilities(amends_action_as_guide=_spare_first_die),
    "boromir-captain": _lord("boromir-captain", BOROMIR, "osgiliath"),
    "legolas-prince": _lord("legolas-prince", LEGOLAS),
    "gimli-lord": _lord("gimli-lord", GIMLI),
    "meriadoc-shire": _hobbit("meriadoc-shire", MERIADOC),
    "peregrin-shire": _hobbit("peregrin-shire", PEREGRIN),
}
