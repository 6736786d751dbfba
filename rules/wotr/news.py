"""What matters most in a run of events: Victory points, then the Ring, then the war."""

from collections.abc import Sequence

from rules.kernel import Event, Prompt
from rules.kernel.news import EventRanking
from rules.wotr.components.board import NAME, OWNER, WORTH
from rules.wotr.components.pieces import POINTS_TO_WIN
from rules.wotr.state import DRAW_PHASE, State
from rules.wotr.view import View
from rules.wotr.words import does


class WotrEventRanking(EventRanking):
    important = (
        "capture",
        "mordor",
        "corruption",
        "casualty",
        "reveal",
        "siege",
        "attack",
        "recruit",
        "politics",
    )
    bookkeeping = (
        "action",
        "battle-end",
        "commit",
        "discard",
        "draw",
        "hits",
        "hunt-box",
        "lead",
        "recover",
        "turn",
    )
    battle_starts = ("attack",)
    combat_card_topics = ("combat-card",)
    action_topics = ("action", "fellowship-phase", "hunt-allocation")

    def is_in_battle(self, state: State) -> bool:
        """The winner's advance, which comes after the fighting, is part of it."""
        return state.battle is not None or state.cause.endswith(" ends")

    def is_asked_by_dm(self, state: State, prompt: Prompt) -> bool:
        """A teammate's draw leads straight to the exchange, so one DM serves for both."""
        is_of_a_team = state.phase == DRAW_PHASE and prompt.topic in ("draw", "exchange")
        return is_of_a_team or super().is_asked_by_dm(state, prompt)

    def as_lead(self, event: Event, events: Sequence[Event], view: View) -> str:
        words = super().as_lead(event, events, view)
        match event.kind:
            case "capture":
                return _capture(event, view)
            case "attack":
                return f"{does(event.facts['side'], 'attack')} {NAME[event.facts['destination']]}"
            case "recruit":
                return words if " enters play " in words else ""
            case "politics":
                return f"{words.partition(':')[0].partition(' (')[0]}: At War" if "At War" in words else ""
        return words


def _capture(event: Event, view: View) -> str:
    side, region = event.facts["side"], event.facts["region"]
    if not WORTH[region]:
        return ""
    if side == OWNER[region]:
        return f"{does(side, 'retake')} {NAME[region]}"
    points = view.players[side].victory_points
    return f"{does(side, 'take')} {NAME[region]} ({points} of {POINTS_TO_WIN[side]})"
