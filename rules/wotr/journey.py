"""The road to Mount Doom: moving, declaring, and the Mordor Track (TURN-2, FEL-2 to FEL-6, section 16)."""

from rules.kernel import Because, Menu, Option
from rules.wotr import dice, fellowship, paths, politics, table, tiles
from rules.wotr.board import NAME, REGIONS
from rules.wotr.catalog import CARDS
from rules.wotr.fellowship import Corrupt, Guide, possible_guides
from rules.wotr.hunt import Draw, DrawTile, Hunt
from rules.wotr.pieces import CHARACTERS, CRACK_OF_DOOM, FREE, SHADOW
from rules.wotr.position import fellowship_region, is_free_peoples_keep, is_haven
from rules.wotr.state import FELLOWSHIP_PHASE, Ask, Do, Game, Question, Step, Steps

GATES_OF_MORDOR = ("minas-morgul", "morannon")
_PHASE = Because("Fellowship phase")


class MoveFellowship(Do):
    """A move adds 1 to Progress and starts a Hunt (FEL-2). In Mordor it draws a tile at once (MOR-4)."""

    def run(self, game: Game) -> Steps:
        party = game.fellowship
        if party.mordor_step is None:
            text = f"The Fellowship moves: Progress {party.progress + 1}."
            changes = {"progress": party.progress + 1, "moved_or_hid": True}
            fellowship.change(game, "progress", text, changes, region=party.region)
            return [Hunt()]
        fellowship.change(game, "progress", "The Fellowship tries to climb on.", {"moved_or_hid": True})
        in_the_box = game.players[FREE].hunting + game.players[SHADOW].hunting
        return [DrawTile(Draw(eye=in_the_box, unless_stopped=Climb()))]


class Climb(Do):
    """The Fellowship advances one step on the Mordor Track, after a tile that did not stop it (MOR-5)."""

    tidies = True

    def run(self, game: Game) -> None:
        step = (game.fellowship.mordor_step or 0) + 1
        place = "the Crack of Doom" if step == CRACK_OF_DOOM else f"step {step} of the Mordor Track"
        too_late = ", but too late" if game.result else ""
        fellowship.change(game, "mordor", f"The Fellowship reaches {place}{too_late}.", {"mordor_step": step})


class DieToHuntBox(Do):
    """The die that moved the Fellowship goes into the Hunt Box after the Hunt (FEL-3)."""

    tidies = True

    def run(self, game: Game) -> None:
        for card, rule in table.in_force(game):
            if rule.spares_moving_die:
                game.tell("no-effect", f"{CARDS[card].title} keeps the die out of the Hunt Box.")
                return
        hunting = game.players[FREE].hunting + 1
        dice.change(game, FREE, "hunt-box", "The die that moved it goes into the Hunt Box.", hunting=hunting)


class PunishIdling(Do):
    """In Mordor, a turn in which the Fellowship neither tried to move nor hid costs 1 Corruption (MOR-7)."""

    def run(self, game: Game) -> Steps:
        if game.fellowship.mordor_step is None or game.fellowship.moved_or_hid:
            return []
        return [Because("The Fellowship neither moved nor hid in Mordor"), Corrupt(1)]


def why_not_declare(game: Game) -> str | None:
    party = game.fellowship
    if party.mordor_step is not None:
        return "The Fellowship cannot be declared in Mordor (MOR-3)."
    if not party.hidden:
        return "Only a Hidden Fellowship can be declared (FEL-4)."
    if party.declared or party.guide_changed:
        return "The Fellowship is declared once a turn, before the Guide is changed (TURN-2)."
    return None


def why_not_enter_mordor(game: Game) -> str | None:
    if fellowship_region(game) not in GATES_OF_MORDOR:
        return "Mordor is entered once, from Morannon or Minas Morgul (MOR-1)."
    return (
        "Mordor is entered before the Guide is changed (TURN-2)." if game.fellowship.guide_changed else None
    )


def _too_late_after_guide(game: Game) -> str:
    """A warning, if changing the Guide now would give up a useful declaration or entering Mordor.

    Both must come before the change of Guide (TURN-2).
    """
    party, lost = game.fellowship, []
    nation = REGIONS[party.region].nation
    gains_by_resting = (
        nation
        and is_haven(game, party.region)
        and (party.corruption or not game.politics[nation].active or game.players[SHADOW].table)
    )
    if not why_not_declare(game) and (party.progress or gains_by_resting):
        lost.append("be declared")
    if not why_not_enter_mordor(game):
        lost.append("enter Mordor")
    if not lost:
        return ""
    return f"Once the Guide is changed, the Fellowship cannot {' or '.join(lost)} this turn (TURN-2)."


def _choices(game: Game) -> list[Option]:
    party, options = game.fellowship, []
    again = FellowshipPhase(opening=False)
    if not why_not_declare(game):
        options.append(
            Option("declare", "Declare its position", [_PHASE, Declare(), tiles.ReturnHeldTiles(), again])
        )
    if not why_not_enter_mordor(game):
        options.append(Option("enter-mordor", "Enter Mordor", [_PHASE, EnterMordor(), again]))
    for id in () if party.guide_changed else possible_guides(party.companions):
        if id != party.guide:
            label = f"Make {CHARACTERS[id].name} the Guide"
            then: Steps = [_PHASE, ChangeGuide(id), again]
            options.append(Option(f"guide:{id}", label, then, warning=_too_late_after_guide(game)))
    return options


class BeginFellowshipPhase(Do):
    def run(self, game: Game) -> Steps:
        game.phase = FELLOWSHIP_PHASE
        return [FellowshipPhase()] if _choices(game) else []


class FellowshipPhase(Ask):
    """The Free Peoples may declare the Fellowship, enter Mordor and change the Guide, in order (TURN-2)."""

    opening: bool = True

    def question(self, game: Game) -> Question:
        label = "Leave it as it is" if self.opening else "End the phase"
        end = Option("done", label, [_PHASE, EndFellowshipPhase(self.opening)], finishes=True)
        excuses = {"declare": why_not_declare, "enter-mordor": why_not_enter_mordor}
        return FREE, Menu(
            "fellowship-phase",
            f"Fellowship phase. {fellowship.summary(game.fellowship)}",
            [*_choices(game), end],
            lambda id: excuses[id](game) if id in excuses else _why_not_guide(id),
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

    def run(self, game: Game) -> None:
        game.fellowship.declared = game.fellowship.guide_changed = False
        if self.untouched:
            game.tell("no-effect", "The Free Peoples leave the Fellowship as it is.")


class ChangeGuide(Do):
    guide: str

    def run(self, game: Game) -> Steps:
        game.fellowship.guide_changed = True
        return [Guide(self.guide)]


class Declare(paths.ChoosePath):
    revealed = False

    def arrive(self, destination: str, touched: paths.Touched) -> Step:
        return Declared(destination, touched)


class Declared(Do):
    """Move the declared Fellowship's figure, leaving it Hidden (FEL-4).

    In an unconquered Free Peoples City or Stronghold it heals 1 Corruption and activates the Nation (FEL-6).
    A tile drawn by a card comes before the healing, and cannot reveal the Fellowship in a Free Peoples City
    or Stronghold (HUNT-12).
    """

    destination: str
    touched: paths.Touched

    def run(self, game: Game) -> Steps:
        region, nation = self.destination, REGIONS[self.destination].nation
        game.fellowship.declared = True
        paths.travel(game, region, "The Fellowship is declared, and")
        table.notice(game, table.DECLARED)
        rest: list[Step] = []
        if nation and is_haven(game, region):
            table.notice(game, table.DECLARED_IN_HAVEN)
            politics.activate(game, nation, politics.DECLARATION, region, "the Fellowship is there")
            rest = [Because(f"The Fellowship rests in {NAME[region]}"), Corrupt(-1)]
        return [*paths.ambushes(game, self.touched, may_reveal=not is_free_peoples_keep(region)), *rest]


class EnterMordor(Do):
    """The Fellowship goes to step 0, and the drawn Eyes and special tiles join the Hunt Pool (MOR-2)."""

    def run(self, game: Game) -> None:
        changes = {"mordor_step": 0, "progress": 0}
        fellowship.change(
            game, "mordor", "The Fellowship enters Mordor.", changes, region=game.fellowship.region
        )
        if eyes := tuple(tile for tile in game.hunt.drawn if tile == "eye"):
            tiles.shift(game, eyes, tiles.DRAWN, tiles.POOL, "The drawn Eye tiles return to the Hunt Pool.")
        if special := game.hunt.for_mordor:
            tiles.shift(game, special, tiles.FOR_MORDOR, tiles.POOL, "The special tiles join the Hunt Pool.")
