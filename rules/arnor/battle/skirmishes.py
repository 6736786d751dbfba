"""A battle as a skirmish game: going in, and coming back (AR-8.9 to AR-8.11)."""

from rules.arnor.battle.aftermath import ApplyBattleResult
from rules.arnor.battle.sides import BattleSide, commander, leading_nation, sides
from rules.arnor.position import seats
from rules.arnor.realm import ANGMAR, CHARACTER_NAME, NATION_OF, WITCH_KING
from rules.arnor.state import ATTACKER, DEFENDER, State
from rules.arnor.words import nation_name, people
from rules.skirmish.figures import SAURON, WEST
from rules.skirmish.position import troop_cost
from rules.skirmish.setup.scenarios import BUDGETS, custom_table
from rules.skirmish.state import Character, PublicSideFacts

_LARGEST_BUDGET, _LEAST_DIVISOR = 300, 10


def budgets(both: tuple[BattleSide, BattleSide]) -> list[int]:
    """Each side's skirmish budget: its points, scaled down so that neither is over 300 (AR-8.9)."""
    figures = [side.behind_walls(side.points) for side in both]
    divisor = max(-(-max(figures) // _LARGEST_BUDGET), _LEAST_DIVISOR)
    return [max(figure // divisor, BUDGETS[0]) for figure in figures]


def _edges(both: tuple[BattleSide, BattleSide]) -> tuple[str, str]:
    """Angmar takes the north edge, and between kingdoms the attacker does."""
    return (WEST, SAURON) if ANGMAR in both[DEFENDER].by_nation else (SAURON, WEST)


def _lent(id: str) -> Character:
    """In a skirmish a King is a hero, a Nazgûl an anti-hero and the Witch-king a wizard (AR-8.10)."""
    if id == WITCH_KING:
        return Character("mounted-wizard", magic=True, name=CHARACTER_NAME[id])
    return Character("anti-hero" if NATION_OF[id] == ANGMAR else "hero", name=CHARACTER_NAME[id])


def set_table(state: State, title: str) -> None:
    both = sides(state, state.battle)
    commands = {}
    state.tell(
        "skirmish",
        "It is to be fought as a skirmish game, and the campaign waits.",
        region=state.battle.region,
    )
    for edge, side, budget in zip(_edges(both), both, budgets(both), strict=True):
        commands[edge] = PublicSideFacts(
            seat=commander(state, side),
            name=nation_name(leading_nation(state, side)),
            army_list=SAURON if ANGMAR in side.by_nation else WEST,
            budget=budget,
            lent=tuple(map(_lent, side.characters)),
            troops_only=True,
        )
        free = f", and {people(side.characters)} free" if side.characters else ""
        text = f"{side.name}, {side.points:,} points, on the {'south' if edge == WEST else 'north'} edge"
        state.tell("skirmish", f"{text}: a budget of {budget} for troops{free}.")
    state.skirmish = custom_table(title, commands)
    state.skirmish.seats = seats(state)


def result(state: State) -> ApplyBattleResult:
    """Each side loses the share of its points that it lost of its troops in the skirmish (AR-8.11).

    The winner loses at most nine tenths, and a draw is a win for the defender.
    """
    table, both = state.table, sides(state, state.battle)
    assert table.verdict
    edges, losses = _edges(both), []
    winner = ATTACKER if table.verdict.winner == edges[ATTACKER] else DEFENDER
    if table.verdict.winner is None:
        state.tell("skirmish", "The skirmish is a draw, which is a win for the defender.")
    for number, (edge, side) in enumerate(zip(edges, both, strict=True)):
        fielded = table.commands[edge].troop_cost
        lost = fielded - troop_cost(table, edge)
        state.tell("skirmish", f"{side.name}: troops worth {lost} lost, of {fielded}.")
        losses.append(
            min(side.points * lost // fielded, side.points * 9 // 10 if number == winner else side.points)
        )
    living = {piece.character.name for piece in table.pieces if piece.character}
    slain = tuple(id for side in both for id in side.characters if CHARACTER_NAME[id] not in living)
    return ApplyBattleResult(winner, tuple(losses), slain)
