"""A view in words: the score, and the pages to look up."""

from itertools import product

from rules.arnor import alliances
from rules.arnor.battle.methods import METHOD_NAME
from rules.arnor.battle.reports import battle_order
from rules.arnor.battle.sequence import attempt, takers
from rules.arnor.battle.sides import BattleSide, chances
from rules.arnor.position import (
    army_points,
    besiegers,
    dice_pool,
    foes_in_field,
    garrison,
    is_besieged,
    is_city,
    standing,
    ways_out,
)
from rules.arnor.realm import (
    CHARACTER_NAME,
    CORE_OF,
    NAME,
    NATIONS,
    NEIGHBOURS,
    SEAT_NAME,
    SHIRE,
    STRONGHOLDS,
)
from rules.arnor.state import ASSAULT, SALLY, TABLE, State
from rules.arnor.turn.actions import whereabouts
from rules.arnor.view import View
from rules.arnor.words import faces, label, nation_name, owned, where
from rules.kernel import Page
from rules.kernel.words import listed
from rules.skirmish import reference as skirmish


def headline(view: View) -> str:
    state = view.campaign
    if view.skirmish:
        return f"Campaign turn {state.turn}, skirmish. {skirmish.headline(view.skirmish.table)}"
    points = [
        f"{nation_name(n)} {f'{army_points(state, n):,}' if n in state.nations else 'fallen'}"
        for n in NATIONS
    ]
    return f"Turn {state.turn} of {state.last_turn}. {' · '.join(points)}"


def nation_page(state: State, nation: str) -> Page:
    if nation not in state.nations:
        return Page(nation, nation_name(nation), "Fallen.")
    treasury = state.nations[nation]
    lines = [
        f"Unspent dice: {faces(treasury.dice)}. "
        f"As things stand it rolls {dice_pool(state, nation)} next turn.",
        f"Reinforcements: {treasury.reinforcements:,}. Armies: {army_points(state, nation):,} points.",
        *(f"• {label(army)}" for army in state.armies if army.nation == nation),
        *(character_page(state, id).text for id in NATIONS[nation].characters),
        "Controls: "
        f"{listed([NAME[region] for region in NAME if state.control.get(region) == nation]) or 'nothing'}.",
    ]
    return Page(nation, nation_name(nation), "\n".join(lines))


def character_page(state: State, id: str) -> Page:
    at, name = whereabouts(state, id), CHARACTER_NAME[id]
    alone = ", unattached" * (at in state.loners)
    return Page(id, name, f"The {name} is {where(at) if at else 'dead'}{alone}.")


def region_facts(state: State, region: str) -> list[str]:
    controller = state.control.get(region)
    facts = [f"Controlled by {nation_name(controller)}." if controller else "Neutral."]
    if region in STRONGHOLDS:
        kind, holder = "City" if is_city(state, region) else "Fortress", state.holders.get(region)
        held = f"held by {nation_name(holder)}, garrison {garrison(state, region):,}" if holder else "unheld"
        facts.append(f"{kind}: {STRONGHOLDS[region]}, {held}{', besieged' * bool(besiegers(state, region))}.")
    facts += [f"{owned(army)}{', inside' * army.inside}." for army in state.armies if army.region == region]
    return facts + [
        f"The {CHARACTER_NAME[loner.id]}, unattached." for loner in state.loners if loner.region == region
    ]


def region_page(state: State, region: str) -> Page:
    lines = region_facts(state, region)
    lines += [f"A core region of {nation_name(CORE_OF[region])}."] if region in CORE_OF else []
    if region == SHIRE:
        lines.append(f"It is {'open' if state.is_shire_open else 'closed'} to Arthedain’s armies (AR-1.3).")
    lines.append(f"Next to {listed([NAME[neighbour] for neighbour in NEIGHBOURS[region]])}.")
    return Page(region, NAME[region], "\n".join(lines))


def _campaign_page(state: State) -> Page:
    allied = (
        f"Allies: {alliances.names(state.alliance) or 'none'}."
        if state.rivals
        else "The kingdoms are allies."
    )
    lines = [
        f"Turn {state.turn} of {state.last_turn}. {allied}",
        *(
            f"{nation_name(nation)} ({SEAT_NAME[state.seats[nation]]}): "
            f"{army_points(state, nation):,} points, "
            f"{state.nations[nation].reinforcements:,} in reserve. Dice: {faces(state.nations[nation].dice)}."
            for nation in standing(state)
        ),
        f"Battles are settled {METHOD_NAME[state.method]}, unless both commanders agree otherwise.",
        "Angmar wins when two kingdoms have fallen, or if Arthedain has at the end. The kingdoms win when "
        "Angmar falls, or if Arthedain stands at the end.",
    ]
    return Page("campaign", "The campaign", "\n".join(lines))


def look_up(view: View) -> list[Page]:
    state = view.campaign
    pages = skirmish.look_up(view.skirmish.table) if view.skirmish else []
    if state.battles and state.battle.method == TABLE:
        pages.append(Page("battle", "The battle order", "\n".join(battle_order(state))))
    throws = skirmish.throw_pages(state.skirmish_throws)
    is_fresh = state.skirmish_turn == state.turn
    regions = [
        f"{NAME[region]}: {' '.join(region_facts(state, region))}"
        for region in sorted(NAME, key=NAME.__getitem__)
    ]
    pages += [
        *throws[:is_fresh],
        _campaign_page(state),
        *(nation_page(state, nation) for nation in NATIONS),
        Page("map", "The whole map", "\n".join(regions)),
    ]
    return pages + throws[is_fresh:]


def odds(view: View) -> list[Page]:
    """By the bot's dice, every attack that the seat's armies could make from where they stand."""
    if view.skirmish:
        return skirmish.odds(view.skirmish)
    state, lines = view.campaign, []
    for army in (army for army in state.armies if state.seats[army.nation] == view.seat):
        regions = [] if is_besieged(state, army) else ways_out(state, army.region, army.nation)
        foes = {NAME[region]: BattleSide(foes_in_field(state, region, army.nation)) for region in regions}
        if attacks := [
            f"{name} {chances(BattleSide([army]), foe)}" for name, foe in foes.items() if foe.points
        ]:
            lines.append(f"{label(army)}, attacking {', '.join(attacks)}.")
    for region, kind in product(STRONGHOLDS, (ASSAULT, SALLY)):
        if own := [army for army in takers(state, kind, region) if state.seats[army.nation] == view.seat]:
            option = attempt(state, kind, region, own[0].nation)
            lines.append(f"{option.label}, {option.note.removesuffix(' by the dice')}.")
    return [Page("attacks", "Your chances by the dice", "\n".join(lines))] if lines else []


def hand(view: View) -> list[Page]:
    state = view.campaign
    own = [nation_page(state, nation) for nation in NATIONS if state.seats[nation] == view.seat]
    return (skirmish.hand(view.skirmish) if view.skirmish else []) + own
