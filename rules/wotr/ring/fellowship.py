"""The Fellowship's own state: Corruption, its Companions and its Guide (FEL-1, GUIDE-1 to SEP-3)."""

from typing import Any

from rules.kernel import Form, Menu, Option
from rules.wotr import hooks
from rules.wotr.armies import figures
from rules.wotr.cards import on_table
from rules.wotr.characters import abilities, versions
from rules.wotr.characters.travel import ChooseCompanionsDestination, CompanionMoveBonus, someone
from rules.wotr.components.board import NAME
from rules.wotr.components.forces import Force, describe, fields, force, only, without
from rules.wotr.components.pieces import CHARACTERS, CORRUPTION_TO_LOSE, FREE, GOLLUM, VERSIONS
from rules.wotr.position import fellowship_region
from rules.wotr.questions import FOR_THE_LEADER, Ask, MatterToDecide, Question
from rules.wotr.state import Do, Fellowship, State, Step, Steps
from rules.wotr.words import citing


def change(state: State, kind: str, text: str, changes: dict[str, Any], **facts: Any) -> None:
    """The one way that the Fellowship's state changes, so that every change is reported."""
    for field, value in changes.items():
        setattr(state.fellowship, field, value)
    plain = {field: list(value) if isinstance(value, tuple) else value for field, value in changes.items()}
    state.tell(kind, text, fellowship=plain, **facts)


def summary(party: Fellowship) -> str:
    place = f"on step {party.mordor_step} of the Mordor Track"
    if party.mordor_step is None:
        place = f"at {NAME[party.region]} with Progress {party.progress}"
    return (
        f"The Fellowship is {'Hidden' if party.hidden else 'Revealed'} {place}. "
        f"Corruption is {party.corruption}, and {CHARACTERS[party.guide].name} is the Guide."
    )


def doom(state: State, amount: int) -> str:
    """A warning, if this much more Corruption would lose the game."""
    loses = state.fellowship.corruption + amount >= CORRUPTION_TO_LOSE
    return "Corruption will reach 12, and Shadow will win (VIC-1)." if loses else ""


def corrupt(state: State, amount: int) -> None:
    """Add Corruption, or with a negative amount heal it."""
    before = state.fellowship.corruption
    after = max(0, min(CORRUPTION_TO_LOSE, before + amount))
    if after != before:
        text = f"Corruption {'rises' if after > before else 'falls'} from {before} to {after}."
        change(state, "corruption", text, {"corruption": after})
    elif amount < 0:
        state.tell("no-effect", "There is no Corruption to heal.")


def possible_guides(state: State) -> Force:
    """The Guide must be a Companion of the highest Level, or Gollum if no Companion is left (GUIDE-1)."""
    companions = state.fellowship.companions
    if fixed := tuple([id for id in companions if abilities.of(state, id).always_guides]):
        return fixed
    levels = [abilities.level(state, id) for id in companions]
    return tuple([id for id, level in zip(companions, levels, strict=True) if level == max(levels)]) or (
        GOLLUM,
    )


def is_guide_choice_secret(state: State) -> bool:
    """Whether Shadow cannot tell who could be the Guide, so that the question must be put (LOME-7)."""
    companions = state.fellowship.companions
    if not state.unrevealed or any(abilities.of(state, id).always_guides for id in companions):
        return False
    levels = [[VERSIONS[version].level for version in versions.possible(state, id)] for id in companions]
    least = max(map(min, levels))
    candidates = [own for own in levels if max(own) >= least]
    return len(candidates) > 1 and any(min(own) != max(own) for own in candidates)


def leave(state: State, group: Force, *, dying: bool = False, to: str | None = None) -> Force:
    """Take Companions out of the Fellowship, and return those who are placed on the map in its region.

    In Mordor all are eliminated (MOR-6). Elsewhere a Hobbit is placed even when he is `dying` (CHAR-10).
    """
    versions.reveal(state, group)
    region, powers = to or fellowship_region(state), {id: abilities.of(state, id) for id in group}
    alive = tuple(
        id
        for id, own in powers.items()
        if region and not own.never_on_the_map and (not dying or own.taken_alive)
    )
    dead = without(group, alive)
    state.eliminated = force(state.eliminated + dead)
    for some, verbs in (
        (dead, ("is eliminated", "are eliminated")),
        (alive, ("leaves the Fellowship", "leave the Fellowship")),
    ):
        if some:
            text, staying = (
                f"{describe(some)} {verbs[len(some) > 1]}.",
                without(state.fellowship.companions, some),
            )
            change(state, "companions-left", text, {"companions": staying}, eliminated=list(only(some, dead)))
    if region and alive:
        text = f"{describe(alive)} {'is' if len(alive) == 1 else 'are'} placed in {NAME[region]}"
        ending = ": a Hobbit is taken alive (CHAR-10)." if dying else "."
        figures.add(state, FREE, region, alive, text + ending, figures.OUTSIDE)
    on_table.review(state)
    for expansion in hooks.expansions(state.ruleset):
        if expansion.after_leaving:
            expansion.after_leaving(state, group)
    return alive


def set_out(state: State, group: Force, pace: CompanionMoveBonus, *, from_hunt: bool = False) -> list[Step]:
    """A group that has just separated may move as far as Progress plus its highest Level (SEP-1).

    It cannot move if it starts in a besieged Free Peoples Stronghold (SEP-2).
    """
    if not group:
        return []
    distance = state.fellowship.progress + pace.distance(group)
    return [
        ChooseCompanionsDestination(state.fellowship.region, group, distance, pace.enters_sieges, from_hunt)
    ]


class AddCorruption(Do, tag="Corrupt"):
    amount: int

    def run(self, state: State) -> None:
        corrupt(state, self.amount)


class ChooseGuide(Ask):
    """The Free Peoples choose the Guide again whenever a Companion has left (GUIDE-2)."""

    def matter(self, state: State) -> MatterToDecide:
        return FOR_THE_LEADER

    def question(self, state: State) -> Question:
        guides = possible_guides(state)
        options = [Option(id, CHARACTERS[id].name, [SetGuide(id)]) for id in guides]
        return FREE, Menu(
            "guide",
            "Who guides the Fellowship?",
            options,
            citing("The Guide is a Companion of the highest Level in the Fellowship (GUIDE-1)."),
            secret=is_guide_choice_secret(state),
            waiting_for="choose the Guide",
        )


class SetGuide(Do, tag="Guide"):
    guide: str

    def run(self, state: State) -> None:
        if self.guide != state.fellowship.guide:
            change(state, "guide", f"{CHARACTERS[self.guide].name} is now the Guide.", {"guide": self.guide})
            on_table.review(state)
        versions.reveal(state, (self.guide,))


class Separate(Ask):
    pace: CompanionMoveBonus = CompanionMoveBonus()

    def question(self, state: State) -> Question:
        companions = state.fellowship.companions
        if not companions:
            return None
        in_mordor = fellowship_region(state) is None
        return FREE, Form(
            "separate",
            "Who leaves the Fellowship? They travel together, and never rejoin it.",
            fields(companions),
            lambda picked: [LeaveFellowship(force(picked), self.pace)],
            someone,
            warn=lambda _: "In Mordor, a Companion who separates is eliminated (MOR-6)." if in_mordor else "",
            always_ask=True,
            waiting_for="separate Companions",
            excuse=citing("Only Companions in the Fellowship can separate (SEP-1)."),
        )


class LeaveFellowship(Do, tag="Part"):
    group: Force
    pace: CompanionMoveBonus = CompanionMoveBonus()
    dying: bool = False
    from_hunt: bool = False

    def run(self, state: State) -> Steps:
        alive = leave(state, self.group, dying=self.dying)
        return [ChooseGuide(), *set_out(state, alive, self.pace, from_hunt=self.from_hunt)]


class Hide(Do):
    """A Revealed Fellowship becomes Hidden, and does not move (FEL-9)."""

    def run(self, state: State) -> None:
        change(state, "hide", "The Fellowship is Hidden again.", {"hidden": True, "moved_or_hid": True})
