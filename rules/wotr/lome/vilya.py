"""Vilya lets the Free Peoples keep the die that paid for an action (KEEP-9)."""

from msgspec.structs import replace

from rules.kernel import Because, Menu, Option
from rules.kernel.words import a
from rules.wotr.armies.marching import ANY_LEADER, lacks_escort
from rules.wotr.cards.playing import GandalfDraws
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import Force
from rules.wotr.components.pieces import ARMY, CHARACTER, EVENT, FACE_NAME, FREE, MUSTER, WILL
from rules.wotr.lome.names import ELROND, VILYA
from rules.wotr.position import where
from rules.wotr.questions import Ask, Question
from rules.wotr.state import DieStatus, Do, State, Steps
from rules.wotr.turn import dice, elven_rings, phases
from rules.wotr.turn.action import Payment
from rules.wotr.turn.elven_rings import UseRingPower
from rules.wotr.words import citing


def is_ready(state: State) -> bool:
    return elven_rings.holder(state, VILYA) == FREE and where(state, ELROND) is not None


def _results(state: State, paid: Payment) -> tuple[str, ...]:
    """The faces that the die could be kept with. For a Will, those of the other results that could pay."""
    if paid.face != WILL:
        return (paid.face,)
    alike = [
        action
        for action in phases.actions_of(state, FREE)
        if (action.id, action.steps) == (paid.action.id, paid.action.steps) and not action.why_not(state)
    ]
    return tuple(face for face in (CHARACTER, ARMY, MUSTER, EVENT) if any(face in one.faces for one in alike))


def offer_afterwards(state: State, paid: Payment, steps: Steps) -> Steps:
    if paid.side != FREE or paid.action.id == "skip":
        return steps
    if paid.face == WILL and paid.action.id in ("move", "attack"):
        steps = [*steps, WillPaysForArmies()]
    return [*steps, OfferVilya(_results(state, paid), paid.special, state.teams[FREE].hunting)]


def note_card(state: State, card: str, face: str | None) -> Steps:
    return [WillPaysForCard(CARDS[card].icon)] if face == WILL else []


def note_army(state: State, party: Force) -> None:
    is_led = not lacks_escort(state, party, ANY_LEADER)
    state.stack[:] = [
        WillPaysForArmies((*step.led, is_led)) if isinstance(step, WillPaysForArmies) else step
        for step in state.stack
    ]


def _keep_only_as(state: State, *faces: str) -> None:
    state.stack[:] = [
        replace(step, faces=faces) if isinstance(step, OfferVilya) else step for step in state.stack
    ]


class WillPaysForArmies(Do):
    """If one Army acted, with a Leader or Character, a Character result could have paid too (DICE-3)."""

    led: tuple[bool, ...] = ()
    """For each Army that has moved or attacked, whether it had one."""

    def run(self, state: State) -> None:
        if self.led == (True,):
            _keep_only_as(state, CHARACTER, ARMY)


class WillPaysForCard(Do):
    """The Will stands for the card's own result or an Event result, until it earns Gandalf's draw."""

    icon: str

    def run(self, state: State) -> None:
        _keep_only_as(state, self.icon, EVENT)
        state.stack[:] = [
            GandalfDrawsForWill(step.deck) if isinstance(step, GandalfDraws) else step for step in state.stack
        ]


class GandalfDrawsForWill(Do):
    deck: str

    def run(self, state: State) -> Steps:
        return [GandalfDraws(self.deck), AfterGandalfsDraw(len(state.teams[FREE].deck))]


class AfterGandalfsDraw(Do):
    cards_before: int

    def run(self, state: State) -> None:
        if len(state.teams[FREE].deck) < self.cards_before:
            _keep_only_as(state, EVENT)


class OfferVilya(Ask):
    faces: tuple[str, ...]
    special: str | None
    hunting: int
    """The Free Peoples' dice in the Hunt Box before the action."""

    def is_in_the_box(self, state: State) -> bool:
        return state.teams[FREE].hunting > self.hunting

    def question(self, state: State) -> Question:
        if not (self.faces and is_ready(state)):
            return None
        from_the_box = self.is_in_the_box(state)
        options = [
            Option(
                face,
                f"Vilya: keep {FACE_NAME[face]}",
                [Because("Vilya"), UseRingPower(VILYA), KeepDieByVilya(face, self.special, from_the_box)],
                "It leaves the Hunt Box" * from_the_box,
            )
            for face in self.faces
        ]
        return FREE, Menu(
            "vilya",
            "Your action is over. Use Vilya to keep the die? The Ring then passes to Shadow.",
            [Option("none", "Save Vilya", finishes=True), *options],
            citing("Vilya keeps the die as the result that paid for the action (KEEP-9)."),
            waiting_for="decide on Vilya",
        )


class KeepDieByVilya(Do, tag="KeepDie"):
    face: str
    special: str | None
    from_the_box: bool

    def run(self, state: State) -> None:
        player = state.teams[FREE]
        if self.special:
            dice.set_special(state, replace(dice.special(state, self.special), status=DieStatus.UNUSED))
        dice.change(
            state,
            FREE,
            "die-turned",
            f"The die stays unused, as {a(FACE_NAME[self.face])} result (KEEP-9).",
            dice=dice.in_order((*player.dice, self.face)),
            hunting=player.hunting - self.from_the_box,
        )
