"""Changes to the map, and who controls what afterwards (AR-6.5, AR-7.1, AR-7.8)."""

from typing import Any

from msgspec.structs import replace

from rules.arnor.position import besiegers, has_refuge, in_field, inside, is_friendly, is_pending, standing
from rules.arnor.realm import CORE_OF, NAME, NATION_OF, STRONGHOLDS
from rules.arnor.state import Army, Game, Loner
from rules.arnor.words import nation_name
from rules.kernel.words import capital


def change(game: Game, army: Army, **changes: Any) -> Army:
    changed = game.armies[game.armies.index(army)] = replace(army, **changes)
    return changed


def raise_army(game: Game, like: Army) -> None:
    game.armies_raised += 1
    game.armies.append(replace(like, id=game.armies_raised))


def leave_alone(game: Game, character: str, at: Army | Loner) -> None:
    game.loners = sorted([*game.loners, Loner(character, at.region, at.inside)], key=lambda loner: loner.id)


def spend(game: Game, nation: str, face: str) -> None:
    dice = list(game.nations[nation].dice)
    dice.remove(face)
    game.nations[nation] = replace(game.nations[nation], dice=tuple(dice))


def review(game: Game, region: str, victor: str | None = None) -> None:
    """Bring a region's holder, controller and unattached characters into line with the armies in it."""
    if region in STRONGHOLDS and region not in game.holders:
        heirs = inside(game, region) or ([] if is_pending(game, region) else in_field(game, region))
        if heirs:
            game.holders[region] = (
                victor if victor in [army.nation for army in heirs] and victor else heirs[0].nation
            )
            text = f"{capital(STRONGHOLDS[region])} passes to {nation_name(game.holders[region])}."
            game.tell("stronghold", text, region=region)
    if is_pending(game, region):
        return
    controller = _controller(game, region, victor)
    if controller and controller != game.control.get(region):
        game.control[region] = controller
        siege = f", and besieges {STRONGHOLDS[region]}" if besiegers(game, region) else ""
        game.tell("control", f"{nation_name(controller)} controls {NAME[region]}{siege}.", region=region)
    for place, loner in enumerate(game.loners):
        if loner.region == region:
            is_let_in = loner.inside or not besiegers(game, region)
            game.loners[place] = replace(
                loner, inside=is_let_in and has_refuge(game, region, NATION_OF[loner.id])
            )


def _controller(game: Game, region: str, victor: str | None) -> str | None:
    present, now = [army.nation for army in in_field(game, region)], game.control.get(region)
    if not present:
        return game.holders.get(region, now)
    claimant = victor if victor and victor in present else present[0]
    if has_refuge(game, region, claimant):
        return game.holders[region]
    if victor not in present and is_friendly(game, claimant, now):
        return now
    owner = CORE_OF.get(region)
    if owner in game.nations and is_friendly(game, claimant, owner):
        return owner
    return now if now in present else claimant


def review_all(game: Game) -> None:
    for region in NAME:
        review(game, region)


def fall(game: Game, nation: str) -> None:
    """A fallen nation loses all its forces, and its regions and strongholds are left unheld (AR-7.8)."""
    del game.nations[nation]
    game.armies = [army for army in game.armies if army.nation != nation]
    game.loners = [loner for loner in game.loners if NATION_OF[loner.id] != nation]
    game.plagues = tuple(plague for plague in game.plagues if plague.roller != nation)
    game.control = {region: owner for region, owner in game.control.items() if owner != nation}
    game.holders = {region: owner for region, owner in game.holders.items() if owner != nation}
    allies = tuple(seat for seat in game.alliance if seat in map(game.seats.get, standing(game)))
    game.alliance = allies if len(allies) > 1 else ()
    text = f"{nation_name(nation)} has fallen. Its armies, characters, dice and reinforcements are gone."
    game.tell("fall", text, nation=nation)
    review_all(game)
