"""Changes to the map, and who controls what afterwards (AR-6.5, AR-7.1, AR-7.8)."""

from typing import Any

from msgspec.structs import replace

from rules.arnor.position import besiegers, has_refuge, in_field, inside, is_friendly, is_pending, standing
from rules.arnor.realm import CORE_OF, NAME, NATION_OF, STRONGHOLDS
from rules.arnor.state import Army, State, UnattachedCharacter
from rules.arnor.words import nation_name
from rules.kernel.words import capital


def change(state: State, army: Army, **changes: Any) -> Army:
    changed = state.armies[state.armies.index(army)] = replace(army, **changes)
    return changed


def raise_army(state: State, like: Army) -> None:
    state.armies_raised += 1
    state.armies.append(replace(like, id=state.armies_raised))


def leave_alone(state: State, character: str, at: Army | UnattachedCharacter) -> None:
    state.loners = sorted(
        [*state.loners, UnattachedCharacter(character, at.region, at.inside)], key=lambda loner: loner.id
    )


def spend(state: State, nation: str, face: str) -> None:
    dice = list(state.nations[nation].dice)
    dice.remove(face)
    state.nations[nation] = replace(state.nations[nation], dice=tuple(dice))


def review(state: State, region: str, victor: str | None = None) -> None:
    """Bring a region's holder, controller and unattached characters into line with the armies in it."""
    if region in STRONGHOLDS and region not in state.holders:
        heirs = inside(state, region) or ([] if is_pending(state, region) else in_field(state, region))
        if heirs:
            state.holders[region] = (
                victor if victor in [army.nation for army in heirs] and victor else heirs[0].nation
            )
            text = f"{capital(STRONGHOLDS[region])} passes to {nation_name(state.holders[region])}."
            state.tell("stronghold", text, region=region)
    if is_pending(state, region):
        return
    controller = _controller(state, region, victor)
    if controller and controller != state.control.get(region):
        state.control[region] = controller
        siege = f", and besieges {STRONGHOLDS[region]}" if besiegers(state, region) else ""
        state.tell("control", f"{nation_name(controller)} controls {NAME[region]}{siege}.", region=region)
    for place, loner in enumerate(state.loners):
        if loner.region == region:
            is_let_in = loner.inside or not besiegers(state, region)
            state.loners[place] = replace(
                loner, inside=is_let_in and has_refuge(state, region, NATION_OF[loner.id])
            )


def _controller(state: State, region: str, victor: str | None) -> str | None:
    present, now = [army.nation for army in in_field(state, region)], state.control.get(region)
    if not present:
        return state.holders.get(region, now)
    claimant = victor if victor and victor in present else present[0]
    if has_refuge(state, region, claimant):
        return state.holders[region]
    if victor not in present and is_friendly(state, claimant, now):
        return now
    owner = CORE_OF.get(region)
    if owner in state.nations and is_friendly(state, claimant, owner):
        return owner
    return now if now in present else claimant


def review_all(state: State) -> None:
    for region in NAME:
        review(state, region)


def fall(state: State, nation: str) -> None:
    """A fallen nation loses all its forces, and its regions and strongholds are left unheld (AR-7.8)."""
    del state.nations[nation]
    state.armies = [army for army in state.armies if army.nation != nation]
    state.loners = [loner for loner in state.loners if NATION_OF[loner.id] != nation]
    state.plagues = tuple(plague for plague in state.plagues if plague.roller != nation)
    state.control = {region: owner for region, owner in state.control.items() if owner != nation}
    state.holders = {region: owner for region, owner in state.holders.items() if owner != nation}
    allies = tuple(seat for seat in state.alliance if seat in map(state.seats.get, standing(state)))
    state.alliance = allies if len(allies) > 1 else ()
    text = f"{nation_name(nation)} has fallen. Its armies, characters, dice and reinforcements are gone."
    state.tell("fall", text, nation=nation)
    review_all(state)
