"""How each side's dice fell, against what was to be expected."""

from collections.abc import Sequence

from rules.kernel import Event
from rules.wotr.components.pieces import CHARACTER, DIE_FACES, EYE, FREE, SHADOW, SIDE_NAME, SIDES, WILL


def luck(events: Sequence[Event]) -> list[str]:
    lines = []
    for side in SIDES:
        throws = [event.facts for event in events if event.kind == "throw" and event.facts["side"] == side]
        tallies = [(len(throw["dice"]), throw["hits"], (7 - throw["needed"]) / 6) for throw in throws]
        lines.append(_line(side, "hits", "battle dice", tallies))
    hunts = [event.facts for event in events if event.kind == "hunt-roll"]
    tallies = [(len(hunt["dice"]), hunt["successes"], (7 - hunt["needed"]) / 6) for hunt in hunts]
    lines.append(_line(SHADOW, "successes", "Hunt dice", tallies))

    allocated, eyes, moves = 0, [], []
    for event in events:
        if event.kind == "allocation":
            allocated = event.facts["player"]["hunting"]
        elif event.kind == "action-roll":
            faces, side = event.facts["player"]["dice"], event.facts["side"]
            if side == FREE:
                moves.append(
                    (
                        len(faces),
                        sum(face in (CHARACTER, WILL) for face in faces),
                        _share(FREE, CHARACTER, WILL),
                    )
                )
            else:
                rolled = event.facts["player"]["hunting"] - allocated
                eyes.append((len(faces) + rolled, rolled, _share(SHADOW, EYE)))
    lines.append(_line(FREE, "Character or Will of the West", "Action dice", moves))
    lines.append(_line(SHADOW, "Eyes", "Action dice", eyes))
    return [line for line in lines if line]


def _share(side: str, *faces: str) -> float:
    return sum(face in faces for face in DIE_FACES[side]) / len(DIE_FACES[side])


def _line(side: str, what: str, kind: str, tallies: Sequence[tuple[int, int, float]]) -> str:
    """One line of the report. A tally is the dice thrown, the successes, and each die's chance of one."""
    dice, got = sum(count for count, _, _ in tallies), sum(count for _, count, _ in tallies)
    expected = sum(count * chance for count, _, chance in tallies)
    return (
        f"{SIDE_NAME[side]}, {what}: {got} on {dice} {kind}, against {expected:.1f} expected." if dice else ""
    )
