"""The computer's best answers, each with its reason."""

from typing import TYPE_CHECKING

from rules.arnor import computer
from rules.arnor.alliances import AnswerAllianceRequest, open_to
from rules.arnor.battle.sides import BattleSide, chances, defence, sides
from rules.arnor.computer import judgement
from rules.arnor.position import besiegers, die_for, foes_in_field, in_field, inside, is_friendly
from rules.arnor.realm import LEVY, NAME, STRONGHOLDS
from rules.arnor.state import ASSAULT, SALLY, Army, State
from rules.arnor.turn.action_menu import END, MARCH
from rules.arnor.turn.actions import companions
from rules.arnor.words import nation_name
from rules.kernel import Answer, Menu, Prompt, Seat
from rules.kernel.computer import MOST_HINTS, Hint
from rules.kernel.words import counted

if TYPE_CHECKING:
    from random import Random

_RULED_OUT = -0.9
"""An option that the computer would never take scores less than this in a go."""
_CHARACTER = "A character adds to an army’s strength, and lets a Character die move it."
_WALLS = "Behind walls, an army counts half as much again."
_BY_TOPIC = {
    "die": "A Character die can do nothing else for the army, and an Army die can avoid a battle.",
    "destination": _CHARACTER,
    "method": "The computer has no opinion on how to settle a battle.",
    "proposal": "The computer has no opinion on how to settle a battle.",
    "result": "The computer cannot see your table, so check the result yourself.",
}


def hints(state: State, seat: Seat, prompt: Prompt, rng: "Random") -> list[Hint]:
    scores = computer.scores(state, seat, prompt) if isinstance(prompt, Menu) else {}
    ids = [id for id in scores if prompt.topic != "go" or scores[id] > _RULED_OUT]
    answers: list[Answer] = [(id,) for id in sorted(ids, key=lambda id: -scores[id])[:MOST_HINTS]]
    return [
        Hint((answer,), _reason(state, seat, prompt.topic, answer[0] if answer else ""))
        for answer in answers or [computer.answer(state, seat, prompt, rng)]
    ]


def _reason(state: State, seat: Seat, topic: str, id: str) -> str:
    army = computer.subject(state, seat)
    match topic, state.stack[-1]:
        case "go", _:
            return _action(state, state.go or judgement.own_nation(state, seat), id)
        case "assault", _:
            return (
                _action(state, "", id)
                if ":" in id
                else "The odds are poor, and the siege goes on if you wait."
            )
        case "destination" | "retreat" | "fall-back", _ if army:
            return _march(state, army, id)
        case "avoid", _:
            chance = f"The attacker’s chance is {chances(*sides(state, state.battle))}"
            return f"{chance}, and " + ("standing costs no die." if id == "stand" else "this saves the army.")
        case "plague", _ if victim := state.army(int(id)):
            return _plague(state, victim)
        case "alliance", AnswerAllianceRequest(petitioner):
            return _alliance(state, seat, (petitioner,))
    return _BY_TOPIC.get(topic, "")


def _action(state: State, nation: str, id: str) -> str:
    action, _, what = id.partition(":")
    if army := state.army(int(what)) if what.isdecimal() else None:
        return _regroup(state, army, action)
    if action == ASSAULT:
        chance = chances(BattleSide(besiegers(state, what)), defence(state, what))
        return f"Your chance of taking {STRONGHOLDS[what]} by the dice is {chance}."
    if action == SALLY:
        chance = chances(BattleSide(inside(state, what)), BattleSide(in_field(state, what)))
        return f"Your chance of breaking the siege by the dice is {chance}."
    if action == "muster":
        return f"Reinforcements do nothing in reserve. {_position(state, nation, what)}"
    if action == "ally":
        return _alliance(state, state.seats[nation], open_to(state, state.seats[nation])[id])
    if action == END:
        can_avoid = die_for(state, nation)
        return (
            "The Army die that you keep can avoid a battle."
            if can_avoid
            else "Holding your ground risks nothing now."
        )
    return _CHARACTER


def _regroup(state: State, army: Army, action: str) -> str:
    if action == MARCH:
        return _march(state, army, judgement.best_march(state, army)[1])
    if action == "split" and (split := judgement.best_split(state, army)):
        return f"{split.points:,} can hold {NAME[army.region]}, while the rest march to {NAME[split.region]}."
    if action == "combine":
        return f"One die will then march all {sum(part.points for part in companions(state, army)):,}."
    return _WALLS if action == "inside" else "It costs no die, and an army in the field bars the way."


def _march(state: State, army: Army, region: str) -> str:
    if region not in NAME:
        return _WALLS
    if foes := foes_in_field(state, region, army.nation):
        chance = chances(BattleSide([army]), BattleSide(foes))
        return f"Your chance of beating the {BattleSide(foes).points:,} there by the dice is {chance}."
    if region in state.holders and not is_friendly(state, army.nation, state.holders[region]):
        chance = chances(BattleSide([army, *besiegers(state, region)]), defence(state, region))
        return f"It besieges {STRONGHOLDS[region]}, where an assault’s chance is {chance}."
    return _position(state, army.nation, region)


def _position(state: State, nation: str, region: str) -> str:
    """What an army in the region would be near."""
    homes = [judgement.capital(other) for other in state.nations if is_friendly(state, nation, other)]
    threatened = [city for city in homes if judgement.danger(state, city) > 0.2]
    guarded = [city for city in threatened if judgement.distances(city)[region] <= 1]
    if guarded:
        return f"There it guards {STRONGHOLDS[guarded[0]]}, which is in danger."
    if friends := sum(a.points for a in state.armies if (a.region, a.nation) == (region, nation)):
        return f"It joins your {friends:,} in {NAME[region]}."
    city = min(judgement.prizes(state, nation), key=lambda city: judgement.distances(city)[region])
    if region in homes:
        return f"There it guards {STRONGHOLDS[region]}."
    marches = counted(judgement.distances(city)[region], "march", "marches")
    return f"{NAME[region]} is {marches} from {STRONGHOLDS[city]}."


def _plague(state: State, victim: Army) -> str:
    if victim.points <= LEVY:
        return "The plague destroys this army."
    plan = judgement.best_plan(state, victim)
    if plan.city and plan.worth > 0.1:
        return f"This army threatens {STRONGHOLDS[plan.city]}."
    return f"It leaves {nation_name(victim.nation)} {victim.points - LEVY:,} to hold {NAME[victim.region]}."


def _alliance(state: State, seat: Seat, others: tuple[Seat, ...]) -> str:
    if judgement.is_angmar_dangerous(state):
        return "Angmar threatens a city, and allies defend together."
    if judgement.is_behind(state, seat, others):
        return "They rank above you, and you cannot take an ally’s regions. Angmar is no danger yet."
    return "They do not rank above you, and an ally cannot take your regions."
