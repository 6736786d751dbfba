"""The turn: action dice, Events and plagues (section 4), and the end of the campaign (section 9)."""

from typing import ClassVar

from msgspec.structs import replace

from rules.arnor.control import change, leave_alone, review
from rules.arnor.position import dice_pool, rank, seats, standing
from rules.arnor.realm import ANGMAR, ARTHEDAIN, KINGDOMS, LEVY, NATIONS
from rules.arnor.state import Army, AskAll, Do, Plague, Prompts, State, Steps
from rules.arnor.turn.action_menu import BeginGo
from rules.arnor.words import faces, label, nation_name, people, where
from rules.kernel import Menu, Option, Result
from rules.kernel.words import capital
from rules.wotr.components.pieces import EVENT, EYE, FACE_NAME, MUSTER, MUSTER_ARMY, WILL

ANGMAR_FELL, TWO_FELL, ARTHEDAIN_FELL, ARTHEDAIN_STANDS = (
    "angmar-fell",
    "two-fell",
    "arthedain-fell",
    "arthedain-stands",
)


class BeginTurn(Do):
    """A turn: everyone rolls, Events and plagues take effect, and then each nation has its go (AR-4.1)."""

    def run(self, state: State) -> Steps:
        state.turn, state.go = state.turn + 1, None
        state.cause = f"Turn {state.turn} of {state.last_turn}: the action dice"
        for nation in standing(state):
            _roll(state, nation)
        return [ChoosePlagues(), EndPlagues(), *map(BeginGo, NATIONS), EndTurn()]


def _roll(state: State, nation: str) -> None:
    """Roll a nation's action dice (AR-4.2, AR-4.3).

    Each Event cancels a Muster or Muster/Army (AR-4.4), and each Eye or Will of the West is a plague
    (AR-4.5).
    """
    rolled = sorted(
        (state.pick(NATIONS[nation].faces) for _ in range(dice_pool(state, nation))),
        key=list(FACE_NAME).index,
    )
    kept, cancelled = [face for face in rolled if face not in (EVENT, EYE, WILL)], []
    for _ in range(rolled.count(EVENT)):
        if face := next((face for face in (MUSTER, MUSTER_ARMY) if face in kept), None):
            kept.remove(face)
            cancelled.append(face)
    state.nations[nation] = replace(state.nations[nation], dice=tuple(kept))
    state.plagues += (Plague(nation, LEVY),) * (rolled.count(EYE) + rolled.count(WILL))
    events = f" Cancelled by Events: {faces(cancelled)}." if cancelled else ""
    state.tell("roll", f"{nation_name(nation)}: {faces(rolled)}.{events}", nation=nation, dice=rolled)


def _victims(state: State, plague: Plague) -> list[Army]:
    """The armies that a plague may strike: the kingdoms' if Angmar rolled it, or else Angmar's (AR-4.5).

    Once it has begun on a nation, the rest falls on the same nation.
    """
    nations = [plague.victim] if plague.victim else KINGDOMS if plague.roller == ANGMAR else [ANGMAR]
    return [army for nation in nations for army in state.armies if army.nation == nation]


class ChoosePlagues(AskAll):
    def prompts(self, state: State) -> Prompts:
        prompts: Prompts = {}
        for plague in state.plagues:
            seat, victims = state.seats[plague.roller], _victims(state, plague)
            if seat in prompts or not victims:
                continue
            options = [
                Option(
                    str(army.id),
                    label(army),
                    [ApplyPlague(plague, army.id), self],
                    group=nation_name(army.nation),
                )
                for army in victims
            ]
            more = sum(state.seats[other.roller] == seat for other in state.plagues) - 1
            what = "The rest of the plague" if plague.victim else f"{nation_name(plague.roller)}’s plague"
            text = (
                f"{what} takes {plague.points} points. From which army?"
                + f"\nYou have {more} more to send." * bool(more)
            )
            prompts[seat] = Menu("plague", text, options, waiting_for="send a plague")
        return prompts


class ApplyPlague(Do, tag="Strike"):
    plague: Plague
    id: int

    def run(self, state: State) -> None:
        army, place = state.army(self.id), state.plagues.index(self.plague)
        assert army
        taken = min(self.plague.points, army.points)
        rest = Plague(self.plague.roller, self.plague.points - taken, army.nation)
        state.plagues = (*state.plagues[:place], *[rest] * bool(rest.points), *state.plagues[place + 1 :])
        left = change(state, army, points=army.points - taken)
        state.cause = "Plague"
        text = (
            f"{nation_name(self.plague.roller)}’s plague takes {taken} of {nation_name(army.nation)}’s "
            f"{army.points:,} {where(army)}."
        )
        if not left.points:
            state.armies.remove(left)
            for character in army.characters:
                leave_alone(state, character, army)
            text += f" {capital(people(army.characters))}: now unattached." * bool(army.characters)
        state.tell("plague", text, region=army.region)
        review(state, army.region)


class EndPlagues(Do):
    def run(self, state: State) -> None:
        for plague in state.plagues:
            state.cause = "Plague"
            state.tell(
                "plague", f"{nation_name(plague.roller)}’s plague finds no army for {plague.points} points."
            )
        state.plagues = ()


class EndTurn(Do):
    tidies: ClassVar[bool] = True

    def run(self, state: State) -> Steps:
        if state.result:
            # Rivals are ranked by the map as the last battle leaves it (AR-9.3).
            state.result = winner(state)
            return ()
        state.nations = {nation: replace(treasury, dice=()) for nation, treasury in state.nations.items()}
        state.go, state.tried, state.is_over = None, (), state.turn == state.last_turn
        return [] if state.is_over else [BeginTurn()]


def winner(state: State) -> Result | None:
    """The kingdoms win when Angmar falls, and Angmar wins when two kingdoms have fallen (AR-9.1).

    After the last turn, Angmar wins only if Arthedain has fallen (AR-9.2). Rival kingdoms are ranked by their
    core regions and then their points (AR-9.3).
    """
    if ANGMAR not in state.nations:
        return _kingdoms_win(state, ANGMAR_FELL)
    if len(state.nations) <= len(NATIONS) - 2:
        return Result((ANGMAR,), TWO_FELL)
    if not state.is_over:
        return None
    return (
        _kingdoms_win(state, ARTHEDAIN_STANDS)
        if ARTHEDAIN in state.nations
        else Result((ANGMAR,), ARTHEDAIN_FELL)
    )


def _kingdoms_win(state: State, how: str) -> Result:
    if not state.rivals:
        return Result(seats(state)[1:], how)
    ranks = {nation: rank(state, nation) for nation in KINGDOMS if nation in state.nations}
    best = [state.seats[nation] for nation, rank in ranks.items() if rank == max(ranks.values())]
    return Result(tuple(dict.fromkeys(best)), how)
