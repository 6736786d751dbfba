"""The road to Mount Doom: moving, declaring, and the Mordor Track (TURN-2, FEL-2 to FEL-6, section 16)."""

from rules.kernel import Because, Menu, Option
from rules.wotr import hooks, politics
from rules.wotr.cards import on_table
from rules.wotr.characters import abilities
from rules.wotr.components.board import NAME, REGIONS, STRONGHOLDS
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.pieces import CHARACTERS, CRACK_OF_DOOM, FREE, SHADOW
from rules.wotr.position import fellowship_region, is_free_peoples_keep, is_haven
from rules.wotr.questions import Ask, Question
from rules.wotr.ring import fellowship, paths, tiles
from rules.wotr.ring.fellowship import AddCorruption, SetGuide, is_guide_choice_secret, possible_guides
from rules.wotr.ring.hunt import DrawTile, Hunt, TileDrawTerms
from rules.wotr.state import FELLOWSHIP_PHASE, Do, State, Step, Steps
from rules.wotr.turn import dice

GATES_OF_MORDOR = ("minas-morgul", "morannon")
_PHASE = Because("Fellowship phase")


class MoveFellowship(Do):
    """A move adds 1 to Progress and starts a Hunt (FEL-2). In Mordor it draws a tile at once (MOR-4)."""

    def run(self, state: State) -> Steps:
        party = state.fellowship
        if party.mordor_step is None:
            text = f"The Fellowship moves: Progress {party.progress + 1}."
            changes = {"progress": party.progress + 1, "moved_or_hid": True}
            fellowship.change(state, "progress", text, changes, region=party.region)
            return [Hunt()]
        fellowship.change(state, "progress", "The Fellowship tries to climb on.", {"moved_or_hid": True})
        in_the_box = state.teams[FREE].hunting + state.teams[SHADOW].hunting
        return [DrawTile(TileDrawTerms(eye=in_the_box, unless_stopped=AdvanceOnMordorTrack()))]


class AdvanceOnMordorTrack(Do, tag="Climb"):
    """The Fellowship advances one step on the Mordor Track, after a tile that did not stop it (MOR-5)."""

    tidies = True

    def run(self, state: State) -> None:
        step = (state.fellowship.mordor_step or 0) + 1
        place = "the Crack of Doom" if step == CRACK_OF_DOOM else f"step {step} of the Mordor Track"
        too_late = ", but too late" if state.result else ""
        fellowship.change(
            state, "mordor", f"The Fellowship reaches {place}{too_late}.", {"mordor_step": step}
        )


class DieToHuntBox(Do):
    """The die that moved the Fellowship goes into the Hunt Box after the Hunt (FEL-3)."""

    tidies = True

    def run(self, state: State) -> None:
        for card, rule in on_table.in_force(state):
            if rule.spares_moving_die:
                state.tell("no-effect", f"{CARDS[card].title} keeps the die out of the Hunt Box.")
                return
        hunting = state.teams[FREE].hunting + 1
        dice.change(state, FREE, "hunt-box", "The die that moved it goes into the Hunt Box.", hunting=hunting)


class PunishIdling(Do):
    """In Mordor, a turn in which the Fellowship neither tried to move nor hid costs 1 Corruption (MOR-7)."""

    def run(self, state: State) -> Steps:
        if state.fellowship.mordor_step is None or state.fellowship.moved_or_hid:
            return []
        return [Because("The Fellowship neither moved nor hid in Mordor"), AddCorruption(1)]


def why_not_declare(state: State) -> str | None:
    party = state.fellowship
    if party.mordor_step is not None:
        return "The Fellowship cannot be declared in Mordor (MOR-3)."
    if not party.hidden:
        return "Only a Hidden Fellowship can be declared (FEL-4)."
    if party.declared or party.guide_changed:
        return "The Fellowship is declared once a turn, before the Guide is changed (TURN-2)."
    return None


def why_not_enter_mordor(state: State) -> str | None:
    if fellowship_region(state) not in GATES_OF_MORDOR:
        return "Mordor is entered once, from Morannon or Minas Morgul (MOR-1)."
    return (
        "Mordor is entered before the Guide is changed (TURN-2)." if state.fellowship.guide_changed else None
    )


def _too_late_after_guide(state: State) -> str:
    """A warning, if changing the Guide now would give up a useful declaration or entering Mordor.

    Both must come before the change of Guide (TURN-2).
    """
    party, lost = state.fellowship, []
    nation = REGIONS[party.region].nation
    gains_by_resting = (
        nation
        and is_haven(state, party.region)
        and (party.corruption or not state.politics[nation].active or state.teams[SHADOW].table)
    )
    if not why_not_declare(state) and (party.progress or gains_by_resting):
        lost.append("be declared")
    if not why_not_enter_mordor(state):
        lost.append("enter Mordor")
    if not lost:
        return ""
    return f"Once the Guide is changed, the Fellowship cannot {' or '.join(lost)} this turn (TURN-2)."


def _choices(state: State) -> list[Option]:
    party, options = state.fellowship, []
    again = FellowshipPhase(opening=False)
    if not why_not_declare(state):
        options.append(
            Option("declare", "Declare its position", [_PHASE, Declare(), tiles.ReturnHeldTiles(), again])
        )
    if not why_not_enter_mordor(state):
        options.append(Option("enter-mordor", "Enter Mordor", [_PHASE, EnterMordor(), again]))
    for id in () if party.guide_changed else possible_guides(state):
        if id != party.guide:
            label = f"Make {CHARACTERS[id].name} the Guide"
            then: Steps = [_PHASE, ChangeGuide(id), again]
            options.append(Option(f"guide:{id}", label, then, warning=_too_late_after_guide(state)))
    return options


class BeginFellowshipPhase(Do):
    def run(self, state: State) -> Steps:
        state.phase = FELLOWSHIP_PHASE
        if first := hooks.steps(state, lambda expansion: expansion.before_fellowship_phase):
            return [*first, OpenFellowshipPhase()]
        return OpenFellowshipPhase().run(state)


class OpenFellowshipPhase(Do):
    def run(self, state: State) -> Steps:
        return [FellowshipPhase()] if _choices(state) or is_guide_choice_secret(state) else []


class FellowshipPhase(Ask):
    """The Free Peoples may declare the Fellowship, enter Mordor and change the Guide, in order (TURN-2)."""

    opening: bool = True

    def question(self, state: State) -> Question:
        label = "Leave it as it is" if self.opening else "End the phase"
        end = Option("done", label, [_PHASE, EndFellowshipPhase(self.opening)], finishes=True)
        excuses = {"declare": why_not_declare, "enter-mordor": why_not_enter_mordor}
        return FREE, Menu(
            "fellowship-phase",
            f"Fellowship phase. {fellowship.summary(state.fellowship)}",
            [*_choices(state), end],
            lambda id: excuses[id](state) if id in excuses else _why_not_guide(id),
            secret=is_guide_choice_secret(state),
            always_ask=True,
            opens_move=self.opening,
            waiting_for="take the Fellowship phase",
        )


def _why_not_guide(id: str) -> str:
    if id.startswith("guide:"):
        return (
            "The Guide is changed once, to another Companion of the "
            "highest Level in the Fellowship (GUIDE-1)."
        )
    return "In this phase you may declare, enter Mordor and change the Guide (TURN-2)."


class EndFellowshipPhase(Do):
    untouched: bool

    def run(self, state: State) -> None:
        state.fellowship.declared = state.fellowship.guide_changed = False
        if self.untouched:
            state.tell("no-effect", "The Free Peoples leave the Fellowship as it is.")


class ChangeGuide(Do):
    guide: str

    def run(self, state: State) -> Steps:
        state.fellowship.guide_changed = True
        return [SetGuide(self.guide)]


class Declare(paths.ChoosePath):
    revealed = False

    def arrive(self, destination: str, touched: paths.Touched) -> Step:
        return MoveDeclaredFellowship(destination, touched)


class MoveDeclaredFellowship(Do, tag="Declared"):
    """Move the declared Fellowship's figure, leaving it Hidden (FEL-4).

    In an unconquered Free Peoples City or Stronghold it heals 1 Corruption and activates the Nation (FEL-6).
    A tile drawn by a card comes before the healing, and cannot reveal the Fellowship in a Free Peoples City
    or Stronghold (HUNT-12). With an expansion, the activation waits for the tiles too (TILE-4).
    """

    destination: str
    touched: paths.Touched

    def run(self, state: State) -> Steps:
        region, nation = self.destination, REGIONS[self.destination].nation
        state.fellowship.declared = True
        paths.travel(state, region, "The Fellowship is declared, and")
        on_table.notice(state, on_table.DECLARED)
        first: list[Step] = []
        rest: list[Step] = []
        if nation and is_haven(state, region):
            on_table.notice(state, on_table.DECLARED_IN_HAVEN)
            if region in STRONGHOLDS:
                on_table.notice(state, on_table.DECLARED_IN_STRONGHOLD)
            if leaving := abilities.of_guide(state).on_resting:
                first.append(leaving)
            rest = [Because(f"The Fellowship rests in {NAME[region]}"), AddCorruption(-1)]
            (rest if state.ruleset else first).append(ActivateByDeclaration(nation, region))
        pursuers = [step for _, _, step in abilities.on_the_map(state, "on_declaration")]
        may_reveal = not is_free_peoples_keep(region)
        return [*first, *paths.ambushes(state, self.touched, may_reveal=may_reveal, between=pursuers), *rest]


class ActivateByDeclaration(Do):
    nation: str
    region: str

    def run(self, state: State) -> None:
        politics.activate(state, self.nation, politics.DECLARATION, self.region, "the Fellowship is there")


class EnterMordor(Do):
    """The Fellowship goes to step 0, and the drawn Eyes and special tiles join the Hunt Pool (MOR-2)."""

    def run(self, state: State) -> None:
        changes = {"mordor_step": 0, "progress": 0}
        fellowship.change(
            state, "mordor", "The Fellowship enters Mordor.", changes, region=state.fellowship.region
        )
        if eyes := tuple(tile for tile in state.hunt.drawn if tile == "eye"):
            tiles.shift(state, eyes, tiles.DRAWN, tiles.POOL, "The drawn Eye tiles return to the Hunt Pool.")
        if special := state.hunt.for_mordor:
            tiles.shift(state, special, tiles.FOR_MORDOR, tiles.POOL, "The special tiles join the Hunt Pool.")
