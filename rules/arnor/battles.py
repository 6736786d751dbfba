"""Entering a region, and the course of a battle up to its settling and after it (sections 6 and 7)."""

from collections.abc import Sequence
from typing import ClassVar

from rules.arnor.aftermath import destroy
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
from rules.arnor.settling import Engage
from rules.arnor.sides import Side, chances, commander, defence, sides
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
    Game,
    Prompts,
    Question,
    Steps,
)
from rules.arnor.words import awaiting, label, nation_name, owned
from rules.kernel import Menu, Option, Seat
from rules.kernel.words import listed
from rules.wotr.pieces import FACE_NAME

INSIDE = "inside"


class Enter(Do):
    """Armies move together into an adjacent region's field (AR-5.3), and attack any foes there (AR-6.1)."""

    ids: tuple[int, ...]
    region: str
    verb: str

    def run(self, game: Game) -> Steps:
        armies = game.armies_among(self.ids)
        source, nation = armies[0].region, armies[0].nation
        is_attack = bool(foes_in_field(game, self.region, nation))
        for army in armies:
            change(game, army, region=self.region, inside=False)
        text = (
            f"{listed([owned(army) for army in armies])} {self.verb} from {NAME[source]} to "
            f"{NAME[self.region]}."
        )
        game.tell("march", text, source=source, region=self.region, attacks=is_attack)
        if self.region == SHIRE and not game.is_shire_open and not is_friendly(game, nation, ARTHEDAIN):
            game.is_shire_open = True
            game.tell("shire", "The Shire is invaded: Arthedain’s armies may now enter it.")
        review(game, source)
        if is_attack:
            return begin(game, FIELD, self.region, nation, armies)
        review(game, self.region)
        return ()


class GoInside(Do):
    """An army retreats into a friendly stronghold in its region (AR-5.6)."""

    id: int

    def run(self, game: Game) -> None:
        army = game.army(self.id)
        assert army
        change(game, army, inside=True)
        game.tell("inside", f"{owned(army)} go inside {STRONGHOLDS[army.region]}.", region=army.region)


class Spend(Do):
    nation: str
    face: str

    def run(self, game: Game) -> None:
        game.cause = f"{nation_name(self.nation)}, {FACE_NAME[self.face]} die"
        spend(game, self.nation, self.face)


def begin(game: Game, kind: str, region: str, leader: str, armies: Sequence[Army]) -> Steps:
    ids = tuple(army.id for army in armies)
    game.battles.append(
        Battle(region=region, kind=kind, leader=leader, attackers=ids, at_hand=game.seats[leader])
    )
    return [*([] if kind == ASSAULT else [OfferToAvoid()]), Engage(), Retreat(), EndBattle()]


class OfferToAvoid(AskAll):
    """A defending army may avoid the battle by spending an Army or Muster/Army die to retreat (AR-6.2)."""

    stood: tuple[Seat, ...] = ()

    def prompts(self, game: Game) -> Prompts:
        attackers, defenders = sides(game, game.battle)
        choices: dict[Seat, list[Option]] = {}
        for army in defenders.armies:
            seat, die = game.seats[army.nation], die_for(game, army.nation)
            if die and seat not in self.stood:
                for place, words, note, step in _refuges(
                    game, army, ways_out(game, army.region, army.nation)
                ):
                    group = f"{owned(army)}: spend {FACE_NAME[die]}"
                    option = Option(
                        f"{army.id}:{place}",
                        words,
                        [Heard(seat), Spend(army.nation, die), step, self],
                        note,
                        group=group,
                    )
                    choices.setdefault(seat, []).append(option)
        prompts: Prompts = {}
        for seat, options in choices.items():
            stand = Option(
                "stand", "Stand and fight", [Stand(seat), OfferToAvoid((*self.stood, seat))], finishes=True
            )
            text = (
                f"{listed([owned(army) for army in attackers.armies])} attack in {NAME[game.battle.region]}. "
                f"Will you avoid the battle?\nYour side has {defenders.points:,} there. "
                f"By the dice the attacker’s chance is {chances(attackers, defenders)}."
            )
            prompts[seat] = Menu("avoid", text, [*options, stand], waiting_for="stand or avoid the battle")
        return prompts


class Heard(Do):
    seat: Seat

    def run(self, game: Game) -> None:
        game.battle.at_hand = self.seat


class Stand(Do):
    seat: Seat

    def run(self, game: Game) -> None:
        battle, (_, defenders) = game.battle, sides(game, game.battle)
        battle.at_hand, game.cause = self.seat, f"The attack in {NAME[battle.region]}"
        own = [owned(army) for army in defenders.armies if game.seats[army.nation] == self.seat]
        game.tell("stand", f"{listed(own)} stand to fight.", region=battle.region)


def _refuges(game: Game, army: Army, regions: Sequence[str]) -> list[tuple[str, str, str, Do]]:
    """Each retreat's id, words, note and step."""
    found: list[tuple[str, str, str, Do]] = [
        (region, NAME[region], awaiting(game, region, army.nation), Enter((army.id,), region, "retreat"))
        for region in regions
    ]
    if has_refuge(game, army.region, army.nation):
        found.insert(0, (INSIDE, f"Into {STRONGHOLDS[army.region]}", "", GoInside(army.id)))
    return found


def beaten(game: Game) -> list[Army]:
    """The losers of a field battle or a sally who are still in the field."""
    battle = game.battle
    if battle.victor is None or battle.kind == ASSAULT:
        return []
    # Go by who attacked, not by who is hostile: a resignation may have ended the winners' alliance.
    is_repulsed = battle.winner == DEFENDER
    return [army for army in in_field(game, battle.region) if (army.id in battle.attackers) == is_repulsed]


def _lines_of_retreat(game: Game, army: Army) -> list[tuple[str, str, str, Do]]:
    """A beaten army may go into a friendly stronghold there, or to an unoccupied adjacent region (AR-6.4)."""
    regions = [r for r in ways_out(game, army.region, army.nation) if is_unoccupied(game, r, army.nation)]
    return _refuges(game, army, regions)


class Retreat(Do):
    """Each beaten army retreats, and one with nowhere to go is destroyed (AR-6.4)."""

    def run(self, game: Game) -> Steps:
        for army in beaten(game):
            if not _lines_of_retreat(game, army):
                destroy(game, army, "have no retreat, and are destroyed")
        return [ChooseRetreat()] if beaten(game) else []


class ChooseRetreat(AskAll):
    def prompts(self, game: Game) -> Prompts:
        prompts: Prompts = {}
        for army in beaten(game):
            options = [
                Option(id, words, [step, Retreat()], note)
                for id, words, note, step in _lines_of_retreat(game, army)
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
            prompts.setdefault(game.seats[army.nation], menu)
        return prompts


class EndBattle(Do):
    tidies: ClassVar[bool] = True

    def run(self, game: Game) -> Steps:
        battle, game.skirmish = game.battles.pop(), None
        if battle.winner is None and all(side.points for side in sides(game, battle)):
            return ()  # The campaign ended before it was fought.
        attackers = game.armies_among(battle.attackers)
        if battle.kind == SALLY and battle.winner != DEFENDER:
            for army in attackers:
                change(game, army, inside=False)
        if battle.kind == ASSAULT and battle.winner == DEFENDER:
            review(game, battle.region)
            return [FallBack(tuple(army.id for army in attackers))]
        review(game, battle.region, battle.victor)
        if battle.victor is None:
            return ()
        winners: dict[Seat, str] = {}
        for army in sorted(besiegers(game, battle.region), key=lambda army: army.nation != battle.victor):
            winners.setdefault(game.seats[army.nation], army.nation)
        return [OfferAssault(battle.region, nation) for nation in winners.values()]


class FallBack(Ask):
    """After a failed assault the attackers retreat together to an adjacent region, or die (AR-7.6)."""

    ids: tuple[int, ...]

    def question(self, game: Game) -> Question:
        armies = game.armies_among(self.ids)
        if not armies:
            return None
        source, nations = armies[0].region, [army.nation for army in armies]
        options = [
            Option(
                region,
                NAME[region],
                [Enter(self.ids, region, "fall back")],
                awaiting(game, region, nations[0]),
            )
            for region in ways_out(game, source, *nations)
        ]
        return commander(game, Side(armies)), Menu(
            "fall-back",
            f"The assault has failed. Where do {listed([owned(army) for army in armies])} fall back?",
            options or [Option("nowhere", "Nowhere", [Perish(self.ids)])],
            lambda region: why_not_enter(game, source, region, nations),
            waiting_for="fall back from the assault",
        )


class Perish(Do):
    ids: tuple[int, ...]

    def run(self, game: Game) -> None:
        for army in game.armies_among(self.ids):
            destroy(game, army, "have no retreat, and are destroyed")
            review(game, army.region)


def takers(game: Game, kind: str, region: str) -> list[Army]:
    """The armies that could take part in an assault or a sally."""
    outside = besiegers(game, region)
    return outside if kind == ASSAULT or not outside else inside(game, region)


def why_no_attempt(game: Game, kind: str, region: str, nation: str) -> str | None:
    """Why the nation cannot assault (AR-7.4) or sally (AR-7.7) here, or None if it can.

    It needs an army in the siege, and each may be tried only once in a go.
    """
    if all(army.nation != nation for army in takers(game, kind, region)):
        return (
            "You have no army "
            f"{'besieging that stronghold (AR-7.4)' if kind == ASSAULT else 'besieged there (AR-7.7)'}."
        )
    return (
        f"There is at most one {kind} there in a go (AR-7.4)." if f"{kind}:{region}" in game.tried else None
    )


def attempt(game: Game, kind: str, region: str, nation: str, *after: Ask) -> Option:
    attackers = Side(takers(game, kind, region))
    defenders = defence(game, region) if kind == ASSAULT else Side(in_field(game, region))
    words = f"{'Assault' if kind == ASSAULT else 'Sally from'} {STRONGHOLDS[region]}"
    note = f"{attackers.points:,} against {defenders.points:,}: {chances(attackers, defenders)} by the dice"
    return Option(f"{kind}:{region}", words, [Gather(kind, region, (nation,), (nation,)), *after], note)


class OfferAssault(Ask):
    """Besiegers may assault straight after a victory (AR-7.4).

    In a besieger's own go this asks nothing, since the go's menu makes the offer.
    """

    region: str
    nation: str

    def question(self, game: Game) -> Question:
        seat = game.seats[self.nation]
        has_go = not game.battles and any(
            army.nation == game.go and game.seats[army.nation] == seat
            for army in besiegers(game, self.region)
        )
        if has_go or why_no_attempt(game, ASSAULT, self.region, self.nation):
            return None
        options = [
            attempt(game, ASSAULT, self.region, self.nation),
            Option("wait", "Keep up the siege", finishes=True),
        ]
        text = f"{nation_name(self.nation)} has won the field. Assault {STRONGHOLDS[self.region]} at once?"
        return seat, Menu("assault", text, options, waiting_for="assault or keep up the siege")


class Gather(Ask):
    """Ask each ally whether it joins the assault or sally, which needs its consent (AR-7.4, AR-7.7)."""

    kind: str
    region: str
    joined: tuple[str, ...]
    asked: tuple[str, ...]

    def question(self, game: Game) -> Question:
        armies, leader = takers(game, self.kind, self.region), self.joined[0]
        if why_no_attempt(game, self.kind, self.region, leader):
            return None
        ally = next((army.nation for army in armies if army.nation not in self.asked), None)
        if ally is None:
            launch = Option("launch", "Begin", [Launch(self.kind, self.region, self.joined)])
            return game.seats[leader], Menu("launch", "All is ready.", [launch])
        asked = (*self.asked, ally)
        options = [
            Option("join", "Take part", [Gather(self.kind, self.region, (*self.joined, ally), asked)]),
            Option("stay", "Stay out", [Gather(self.kind, self.region, self.joined, asked)]),
        ]
        what = f"{'an assault on' if self.kind == ASSAULT else 'a sally from'} {STRONGHOLDS[self.region]}"
        own = "; ".join(label(army) for army in armies if army.nation == ally)
        text = f"{nation_name(leader)} calls for {what}. Does {nation_name(ally)} take part?\n{own}"
        return game.seats[ally], Menu("consent", text, options, waiting_for=f"join or stay out of {what}")


class Launch(Do):
    kind: str
    region: str
    nations: tuple[str, ...]

    def run(self, game: Game) -> Steps:
        game.tried += (f"{self.kind}:{self.region}",)
        armies = [army for army in takers(game, self.kind, self.region) if army.nation in self.nations]
        game.cause = f"The siege of {STRONGHOLDS[self.region]}"
        text = (
            f"{listed([owned(army) for army in armies])} "
            f"{'storm the walls' if self.kind == ASSAULT else 'sally out'}."
        )
        game.tell(self.kind, text, region=self.region)
        return begin(game, self.kind, self.region, self.nations[0], armies)
