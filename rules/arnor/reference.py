"""A view in words: the score, and the pages to look up."""

from itertools import product

from rules.arnor import alliances
from rules.arnor.actions import whereabouts
from rules.arnor.battles import attempt, takers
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
from rules.arnor.reports import battle_order
from rules.arnor.settling import METHOD_NAME
from rules.arnor.sides import Side, chances
from rules.arnor.state import ASSAULT, SALLY, TABLE, Game
from rules.arnor.view import View
from rules.arnor.words import faces, label, nation_name, owned, where
from rules.kernel import Page
from rules.kernel.words import listed
from rules.skirmish import reference as skirmish


def headline(view: View) -> str:
    game = view.campaign
    if view.skirmish:
        return f"Campaign turn {game.turn}, skirmish. {skirmish.headline(view.skirmish.table)}"
    points = [
        f"{nation_name(n)} {f'{army_points(game, n):,}' if n in game.nations else 'fallen'}" for n in NATIONS
    ]
    return f"Turn {game.turn} of {game.last_turn}. {' · '.join(points)}"


def nation_page(game: Game, nation: str) -> Page:
    if nation not in game.nations:
        return Page(nation, nation_name(nation), "Fallen.")
    treasury = game.nations[nation]
    lines = [
        f"Unspent dice: {faces(treasury.dice)}. "
        f"As things stand it rolls {dice_pool(game, nation)} next turn.",
        f"Reinforcements: {treasury.reinforcements:,}. Armies: {army_points(game, nation):,} points.",
        *(f"• {label(army)}" for army in game.armies if army.nation == nation),
        *(character_page(game, id).text for id in NATIONS[nation].characters),
        "Controls: "
        f"{listed([NAME[region] for region in NAME if game.control.get(region) == nation]) or 'nothing'}.",
    ]
    return Page(nation, nation_name(nation), "\n".join(lines))


def character_page(game: Game, id: str) -> Page:
    at, name = whereabouts(game, id), CHARACTER_NAME[id]
    alone = ", unattached" * (at in game.loners)
    return Page(id, name, f"The {name} is {where(at) if at else 'dead'}{alone}.")


def region_facts(game: Game, region: str) -> list[str]:
    controller = game.control.get(region)
    facts = [f"Controlled by {nation_name(controller)}." if controller else "Neutral."]
    if region in STRONGHOLDS:
        kind, holder = "City" if is_city(game, region) else "Fortress", game.holders.get(region)
        held = f"held by {nation_name(holder)}, garrison {garrison(game, region):,}" if holder else "unheld"
        facts.append(f"{kind}: {STRONGHOLDS[region]}, {held}{', besieged' * bool(besiegers(game, region))}.")
    facts += [f"{owned(army)}{', inside' * army.inside}." for army in game.armies if army.region == region]
    return facts + [
        f"The {CHARACTER_NAME[loner.id]}, unattached." for loner in game.loners if loner.region == region
    ]


def region_page(game: Game, region: str) -> Page:
    lines = region_facts(game, region)
    lines += [f"A core region of {nation_name(CORE_OF[region])}."] if region in CORE_OF else []
    if region == SHIRE:
        lines.append(f"It is {'open' if game.is_shire_open else 'closed'} to Arthedain’s armies (AR-1.3).")
    lines.append(f"Next to {listed([NAME[neighbour] for neighbour in NEIGHBOURS[region]])}.")
    return Page(region, NAME[region], "\n".join(lines))


def _campaign_page(game: Game) -> Page:
    allied = (
        f"Allies: {alliances.names(game.alliance) or 'none'}." if game.rivals else "The kingdoms are allies."
    )
    lines = [
        f"Turn {game.turn} of {game.last_turn}. {allied}",
        *(
            f"{nation_name(nation)} ({SEAT_NAME[game.seats[nation]]}): {army_points(game, nation):,} points, "
            f"{game.nations[nation].reinforcements:,} in reserve. Dice: {faces(game.nations[nation].dice)}."
            for nation in standing(game)
        ),
        f"Battles are settled {METHOD_NAME[game.method]}, unless both commanders agree otherwise.",
        "Angmar wins when two kingdoms have fallen, or if Arthedain has at the end. The kingdoms win when "
        "Angmar falls, or if Arthedain stands at the end.",
    ]
    return Page("campaign", "The campaign", "\n".join(lines))


def look_up(view: View) -> list[Page]:
    game = view.campaign
    pages = skirmish.look_up(view.skirmish.table) if view.skirmish else []
    if game.battles and game.battle.method == TABLE:
        pages.append(Page("battle", "The battle order", "\n".join(battle_order(game))))
    throws = skirmish.throw_pages(game.skirmish_throws)
    is_fresh = game.skirmish_turn == game.turn
    regions = [
        f"{NAME[region]}: {' '.join(region_facts(game, region))}"
        for region in sorted(NAME, key=NAME.__getitem__)
    ]
    pages += [
        *throws[:is_fresh],
        _campaign_page(game),
        *(nation_page(game, nation) for nation in NATIONS),
        Page("map", "The whole map", "\n".join(regions)),
    ]
    return pages + throws[is_fresh:]


def odds(view: View) -> list[Page]:
    """By the bot's dice, every attack that the seat's armies could make from where they stand."""
    if view.skirmish:
        return skirmish.odds(view.skirmish)
    game, lines = view.campaign, []
    for army in (army for army in game.armies if game.seats[army.nation] == view.seat):
        regions = [] if is_besieged(game, army) else ways_out(game, army.region, army.nation)
        foes = {NAME[region]: Side(foes_in_field(game, region, army.nation)) for region in regions}
        if attacks := [f"{name} {chances(Side([army]), foe)}" for name, foe in foes.items() if foe.points]:
            lines.append(f"{label(army)}, attacking {', '.join(attacks)}.")
    for region, kind in product(STRONGHOLDS, (ASSAULT, SALLY)):
        if own := [army for army in takers(game, kind, region) if game.seats[army.nation] == view.seat]:
            option = attempt(game, kind, region, own[0].nation)
            lines.append(f"{option.label}, {option.note.removesuffix(' by the dice')}.")
    return [Page("attacks", "Your chances by the dice", "\n".join(lines))] if lines else []


def hand(view: View) -> list[Page]:
    game = view.campaign
    own = [nation_page(game, nation) for nation in NATIONS if game.seats[nation] == view.seat]
    return (skirmish.hand(view.skirmish) if view.skirmish else []) + own
