"""Armies, places and dice in English."""

from collections.abc import Iterable

from rules.arnor.position import foes_in_field, has_refuge
from rules.arnor.realm import CHARACTER_NAME, NAME, NATIONS, STRONGHOLDS
from rules.arnor.state import Army, State, UnattachedCharacter
from rules.kernel.words import listed
from rules.wotr.components.pieces import FACE_NAME


def nation_name(nation: str) -> str:
    return NATIONS[nation].name


def faces(dice: Iterable[str]) -> str:
    return ", ".join(FACE_NAME[face] for face in dice) or "none"


def people(characters: Iterable[str]) -> str:
    return listed([f"the {CHARACTER_NAME[id]}" for id in characters])


def where(who: Army | UnattachedCharacter) -> str:
    return f"inside {STRONGHOLDS[who.region]}" if who.inside else f"in {NAME[who.region]}"


def led(army: Army) -> str:
    """An army's points and characters, such as "1,500 with the Witch-king"."""
    return f"{army.points:,}" + (f" with {people(army.characters)}" if army.characters else "")


def owned(army: Army) -> str:
    """An army with its nation, such as "Angmar’s 1,500 with the Witch-king"."""
    return f"{nation_name(army.nation)}’s {led(army)}"


def label(army: Army) -> str:
    """An army with its place, such as "Mount Gram: 1,500 with the First Nazgûl"."""
    return f"{NAME[army.region]}{', inside' * army.inside}: {led(army)}"


def awaiting(state: State, region: str, nation: str) -> str:
    """What an army of this nation would find there."""
    if foes := foes_in_field(state, region, nation):
        names = [nation_name(id) for id in NATIONS if any(army.nation == id for army in foes)]
        return f"Attacks {sum(army.points for army in foes):,} of {listed(names)}"
    if region in state.holders and not has_refuge(state, region, nation):
        return f"Besieges {STRONGHOLDS[region]}"
    return f"Held by {nation_name(state.control[region])}" if region in state.control else "Neutral"
