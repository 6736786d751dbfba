"""Entering a region, and the course of a battle up to its settling and after it (sections 6 and 7)."""

from collections.abc import Sequence
from typing import ClassVar

from rules.arnor.battle.aftermath import destroy
from rules.arnor.battle.methods import OpenBattle
from rules.arnor.battle.sides import BattleSide, chances, commander, defence, sides
from rules.arnor.control import change, review, spend
from rules.arnor.position import (
    besiegers,
    die_for,
    foes_in_field,
    has_refuge,
    in_field,
    inside,
    is_friendly,
    is_unoccupied,
    ways_out,
    why_not_enter,
)
from rules.arnor.realm import ARTHEDAIN, NAME, SHIRE, STRONGHOLDS
from rules.arnor.state import (
    ASSAULT,
    DEFENDER,
    FIELD,
    SALLY,
    Army,
    Ask,
    AskAll,
    Battle,
    Do,
    Prompts,
    Question,
    State,
    Steps,
)
from rules.arnor.words import awaiting, label, nation_name, owned
from rules.kernel import Menu, Option, Seat
from rules.kernel.words import listed
from rules.wotr.components.pieces import FACE_NAME

INSIDE = "inside"


class EnterRegion(Do, tag="Enter"):
    """Armies move together into an adjacent region's field (AR-5.3), and attack any foes there (AR-6.1)."""

    ids: tuple[int, ...]
    region: str
    verb: str

    def run(self, state: State) -> Steps:
        armies = state.armies_among(self.ids)
        source, nation = armies[0].region, armies[0].nation
        is_attack = bool(foes_in_field(state, self.region, nation))
        for army in armies:
            change(state, army, region=self.region, inside=False)
        text = (
            f"{listed([owned(army) for army in armies])} {self.verb} from {NAME[source]} to "
            f"{NAME[self.region]}."
        )
        state.tell("march", text, source=source, region=self.region, attacks=is_attack)
        if self.region == SHIRE and not state.is_shire_open and not is_friendly(state, nation, ARTHEDAIN):
            state.is_shire_open = True
            state.tell("shire", "The Shire is invaded: Arthedain’s armies may now enter it.")
        review(state, source)
        if is_attack:
            return begin(state, FIELD, self.region, nation, armies)
        review(state, self.region)
        return ()


class RetreatIntoStronghold(Do, tag="GoInside"):
    """An army retreats into a friendly stronghold in its region (AR-5.6)."""

    id: int

    def run(self, state: State) -> None:
        army = state.army(self.id)
        assert army
        change(state, army, inside=True)
        state.tell("inside", f"{owned(army)} go inside {STRONGHOLDS[army.region]}.", region=army.region)


class SpendDie(Do, tag="Spend"):
    nation: str
    face: str

    def run(self, state: State) -> None:
        state.cause = f"{nation_name(self.nation)}, {FACE_NAME[self.face]} die"
        spend(state, self.nation, self.face)


def begin(state: State, kind: str, region: str, leader: str, armies: Sequence[Army]) -> Steps:
    ids = tuple(army.id for army in armies)
    state.battles.append(
        Battle(region=region, kind=kind, leader=leader, attackers=ids, at_hand=state.seats[leader])
    )
    return [*([] if kind == ASSAULT else [OfferToAvoid()]), OpenBattle(), Retreat(), EndBattle()]


class OfferToAvoid(AskAll):
    """A defending army may avoid the battle by spending an Army or Muster/Army die to retreat (AR-6.2)."""

    stood: tuple[Seat, ...] = ()

    def prompts(self, state: State) -> Prompts:
        attackers, defenders = sides(state, state.battle)
        choices: dict[Seat, list[Option]] = {}
        for army in defenders.armies:
            seat, die = state.seats[army.nation], die_for(state, army.nation)
            if die and seat not in self.stood:
                for place, words, note, step in _refuges(
                    state, army, ways_out(state, army.region, army.nation)
                ):
                    group = f"{owned(army)}: spend {FACE_NAME[die]}"
                    option = Option(
                        f"{army.id}:{place}",
                        words,
                        [NoteLastToAnswer(seat), SpendDie(army.nation, die), step, self],
                        note,
                        group=group,
                    )
                    choices.setdefault(seat, []).append(option)
        prompts: Prompts = {}
        for seat, options in choices.items():
            stand = Option(
                "stand",
                "Stand and fight",
                [StandAndFight(seat), OfferToAvoid((*self.stood, seat))],
                finishes=True,
            )
            text = (
                f"{listed([owned(army) for army in attackers.armies])} "
                f"attack in {NAME[state.battle.region]}. "
                f"Will you avoid the battle?\nYour side has {defenders.points:,} there. "
                f"By the dice the attacker’s chance is {chances(attackers, defenders)}."
            )
            prompts[seat] = Menu("avoid", text, [*options, stand], waiting_for="stand or avoid the battle")
        return prompts


class NoteLastToAnswer(Do, tag="Heard"):
    seat: Seat

    def run(self, state: State) -> None:
        state.battle.at_hand = self.seat


class StandAndFight(Do, tag="Stand"):
    seat: Seat

    def run(self, state: State) -> None:
        battle, (_, defenders) = state.battle, sides(state, state.battle)
        battle.at_hand, state.cause = self.seat, f"The attack in {NAME[battle.region]}"
        own = [owned(army) for army in defenders.armies if state.seats[army.nation] == self.seat]
        state.tell("stand", f"{listed(own)} stand to fight.", region=battle.region)


def _refuges(state: State, army: Army, regions: Sequence[str]) -> list[tuple[str, str, str, Do]]:
    """Each retreat's id, words, note and step."""
    found: list[tuple[str, str, str, Do]] = [
        (
            region,
            NAME[region],
            awaiting(state, region, army.nation),
            EnterRegion((army.id,), region, "retreat"),
        )
        for region in regions
    ]
    if has_refuge(state, army.region, army.nation):
        found.insert(0, (INSIDE, f"Into {STRONGHOLDS[army.region]}", "", RetreatIntoStronghold(army.id)))
    return found


def beaten(state: State) -> list[Army]:
    """The losers of a field battle or a sally who are still in the field."""
    battle = state.battle
    if battle.victor is None or battle.kind == ASSAULT:
        return []
    # Go by who attacked, not by who is hostile: a resignation may have ended the winners' alliance.
    is_repulsed = battle.winner == DEFENDER
    return [army for army in in_field(state, battle.region) if (army.id in battle.attackers) == is_repulsed]


def _lines_of_retreat(state: State, army: Army) -> list[tuple[str, str, str, Do]]:
    """A beaten army may go into a friendly stronghold there, or to an unoccupied adjacent region (AR-6.4)."""
    regions = [r for r in ways_out(state, army.region, army.nation) if is_unoccupied(state, r, army.nation)]
    return _refuges(state, army, regions)


class Retreat(Do):
    """Each beaten army retreats, and one with nowhere to go is destroyed (AR-6.4)."""

    def run(self, state: State) -> Steps:
        for army in beaten(state):
            if not _lines_of_retreat(state, army):
                destroy(state, army, "have no retreat, and are destroyed")
        return [ChooseRetreat()] if beaten(state) else []


class ChooseRetreat(AskAll):
    def prompts(self, state: State) -> Prompts:
        prompts: Prompts = {}
        for army in beaten(state):
            options = [
                Option(id, words, [step, Retreat()], note)
                for id, words, note, step in _lines_of_retreat(state, army)
            ]
            menu = Menu(
                "retreat",
                f"{owned(army)} are beaten in {NAME[army.region]}. Where do they retreat?",
                options,
                lambda _: (
                    "A beaten army retreats into a friendly stronghold or an unoccupied region (AR-6.4)."
                ),
                waiting_for="retreat",
            )
            prompts.setdefault(state.seats[army.nation], menu)
        return prompts


class EndBattle(Do):
    tidies: ClassVar[bool] = True

    def run(self, state: State) -> Steps:
        battle, state.skirmish = state.battles.pop(), None
        if battle.winner is None and all(side.points for side in sides(state, battle)):
            return ()  # The campaign ended before it was fought.
        attackers = state.armies_among(battle.attackers)
        if battle.kind == SALLY and battle.winner != DEFENDER:
            for army in attackers:
                change(state, army, inside=False)
        if battle.kind == ASSAULT and battle.winner == DEFENDER:
            review(state, battle.region)
            return [RetreatFromAssault(tuple(army.id for army in attackers))]
        review(state, battle.region, battle.victor)
        if battle.victor is None:
            return ()
        winners: dict[Seat, str] = {}
        for army in sorted(besiegers(state, battle.region), key=lambda army: army.nation != battle.victor):
            winners.setdefault(state.seats[army.nation], army.nation)
        return [OfferAssault(battle.region, nation) for nation in winners.values()]


class RetreatFromAssault(Ask, tag="FallBack"):
    """After a failed assault the attackers retreat together to an adjacent region, or die (AR-7.6)."""

    ids: tuple[int, ...]

    def question(self, state: State) -> Question:
        armies = state.armies_among(self.ids)
        if not armies:
            return None
        source, nations = armies[0].region, [army.nation for army in armies]
        options = [
            Option(
                region,
                NAME[region],
                [EnterRegion(self.ids, region, "fall back")],
                awaiting(state, region, nations[0]),
            )
            for region in ways_out(state, source, *nations)
        ]
        return commander(state, BattleSide(armies)), Menu(
            "fall-back",
            f"The assault has failed. Where do {listed([owned(army) for army in armies])} fall back?",
            options or [Option("nowhere", "Nowhere", [DestroyTrappedArmies(self.ids)])],
            lambda region: why_not_enter(state, source, region, nations),
            waiting_for="fall back from the assault",
        )


class DestroyTrappedArmies(Do, tag="Perish"):
    ids: tuple[int, ...]

    def run(self, state: State) -> None:
        for army in state.armies_among(self.ids):
            destroy(state, army, "have no retreat, and are destroyed")
            review(state, army.region)


def takers(state: State, kind: str, region: str) -> list[Army]:
    """The armies that could take part in an assault or a sally."""
    outside = besiegers(state, region)
    return outside if kind == ASSAULT or not outside else inside(state, region)


def why_no_attempt(state: State, kind: str, region: str, nation: str) -> str | None:
    """Why the nation cannot assault (AR-7.4) or sally (AR-7.7) here, or None if it can.

    It needs an army in the siege, and each may be tried only once in a go.
    """
    if all(army.nation != nation for army in takers(state, kind, region)):
        return (
            "You have no army "
            f"{'besieging that stronghold (AR-7.4)' if kind == ASSAULT else 'besieged there (AR-7.7)'}."
        )
    return (
        f"There is at most one {kind} there in a go (AR-7.4)." if f"{kind}:{region}" in state.tried else None
    )


def attempt(state: State, kind: str, region: str, nation: str, *after: Ask) -> Option:
    attackers = BattleSide(takers(state, kind, region))
    defenders = defence(state, region) if kind == ASSAULT else BattleSide(in_field(state, region))
    words = f"{'Assault' if kind == ASSAULT else 'Sally from'} {STRONGHOLDS[region]}"
    note = f"{attackers.points:,} against {defenders.points:,}: {chances(attackers, defenders)} by the dice"
    return Option(
        f"{kind}:{region}", words, [AskAlliesToJoin(kind, region, (nation,), (nation,)), *after], note
    )


class OfferAssault(Ask):
    """Besiegers may assault straight after a victory (AR-7.4).

    In a besieger's own go this asks nothing, since the go's menu makes the offer.
    """

    region: str
    nation: str

    def question(self, state: State) -> Question:
        seat = state.seats[self.nation]
        has_go = not state.battles and any(
            army.nation == state.go and state.seats[army.nation] == seat
            for army in besiegers(state, self.region)
        )
        if has_go or why_no_attempt(state, ASSAULT, self.region, self.nation):
            return None
        options = [
            attempt(state, ASSAULT, self.region, self.nation),
            Option("wait", "Keep up the siege", finishes=True),
        ]
        text = f"{nation_name(self.nation)} has won the field. Assault {STRONGHOLDS[self.region]} at once?"
        return seat, Menu("assault", text, options, waiting_for="assault or keep up the siege")


class AskAlliesToJoin(Ask, tag="Gather"):
    """Ask each ally whether it joins the assault or sally, which needs its consent (AR-7.4, AR-7.7)."""

    kind: str
    region: str
    joined: tuple[str, ...]
    asked: tuple[str, ...]

    def question(self, state: State) -> Question:
        armies, leader = takers(state, self.kind, self.region), self.joined[0]
        if why_no_attempt(state, self.kind, self.region, leader):
            return None
        ally = next((army.nation for army in armies if army.nation not in self.asked), None)
        if ally is None:
            launch = Option("launch", "Begin", [LaunchAssaultOrSally(self.kind, self.region, self.joined)])
            return state.seats[leader], Menu("launch", "All is ready.", [launch])
        asked = (*self.asked, ally)
        options = [
            Option(
                "join", "Take part", [AskAlliesToJoin(self.kind, self.region, (*self.joined, ally), asked)]
            ),
            Option("stay", "Stay out", [AskAlliesToJoin(self.kind, self.region, self.joined, asked)]),
        ]
        what = f"{'an assault on' if self.kind == ASSAULT else 'a sally from'} {STRONGHOLDS[self.region]}"
        own = "; ".join(label(army) for army in armies if army.nation == ally)
        text = f"{nation_name(leader)} calls for {what}. Does {nation_name(ally)} take part?\n{own}"
        return state.seats[ally], Menu("consent", text, options, waiting_for=f"join or stay out of {what}")


class LaunchAssaultOrSally(Do, tag="Launch"):
    kind: str
    region: str
    nations: tuple[str, ...]

    def run(self, state: State) -> Steps:
        state.tried += (f"{self.kind}:{self.region}",)
        armies = [army for army in takers(state, self.kind, self.region) if army.nation in self.nations]
        state.cause = f"The siege of {STRONGHOLDS[self.region]}"
        text = (
            f"{listed([owned(army) for army in armies])} "
            f"{'storm the walls' if self.kind == ASSAULT else 'sally out'}."
        )
        state.tell(self.kind, text, region=self.region)
        return begin(state, self.kind, self.region, self.nations[0], armies)
