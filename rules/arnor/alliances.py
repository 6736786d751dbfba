"""Alliances between rival kingdoms (AR-3.3)."""

from rules.arnor.control import review_all
from rules.arnor.position import standing
from rules.arnor.realm import ANGMAR, NAME, SEAT_NAME
from rules.arnor.state import AskAll, Do, Prompts, State, Steps
from rules.kernel import Menu, Option, Seat
from rules.kernel.words import listed


def names(seats: tuple[Seat, ...]) -> str:
    return listed([SEAT_NAME[seat] for seat in seats])


def open_to(state: State, seat: Seat) -> dict[str, tuple[Seat, ...]]:
    """The alliances that this seat may ask for, by option id.

    It may ask to join the alliance if there is one, and otherwise ask any other kingdom's player.
    """
    if not state.rivals or seat == ANGMAR or seat in state.alliance:
        return {}
    others = dict.fromkeys(
        state.seats[nation] for nation in standing(state) if state.seats[nation] not in (ANGMAR, seat)
    )
    groups = [state.alliance] if state.alliance else [(other,) for other in others]
    return {id: members for members in groups if (id := f"ally:{members[0]}") not in state.tried}


class RequestAlliance(Do, tag="Petition"):
    seat: Seat
    members: tuple[Seat, ...]

    def run(self, state: State) -> Steps:
        state.tried += (f"ally:{self.members[0]}",)
        state.cause = "Alliance"
        state.tell("alliance", f"An alliance with {names(self.members)} is sought by {SEAT_NAME[self.seat]}.")
        return [AnswerAllianceRequest(self.seat, self.members, self.members)]


class AnswerAllianceRequest(AskAll, tag="HearPetition"):
    seat: Seat
    members: tuple[Seat, ...]
    undecided: tuple[Seat, ...]

    def prompts(self, state: State) -> Prompts:
        if not {self.seat, *self.members} <= {state.seats[nation] for nation in state.nations}:
            return {}
        text = (
            f"Will you have {SEAT_NAME[self.seat]} in an alliance?\nAllies share regions and strongholds, "
            "and defend together."
        )
        return {
            member: Menu(
                "alliance",
                text,
                [
                    Option("agree", "Agree", [RecordAllianceReply(self, member, True)]),
                    Option("refuse", "Refuse", [RecordAllianceReply(self, member, False)]),
                ],
                waiting_for="answer an offer of alliance",
            )
            for member in self.undecided
        }


class RecordAllianceReply(Do, tag="Reply"):
    petition: AnswerAllianceRequest
    member: Seat
    agrees: bool

    def run(self, state: State) -> Steps:
        seat, members = self.petition.seat, self.petition.members
        state.cause = "Alliance"
        state.tell("alliance", f"{'Agreed' if self.agrees else 'Refused'} by {SEAT_NAME[self.member]}.")
        undecided = tuple(member for member in self.petition.undecided if member != self.member)
        if self.agrees and undecided:
            return [AnswerAllianceRequest(seat, members, undecided)]
        if self.agrees:
            state.alliance = (*members, seat)
            state.tell("alliance", f"{names(state.alliance)} are allies.")
            review_all(state)
        return ()


def why_not_leave(state: State, seat: Seat) -> str | None:
    if seat not in state.alliance:
        return "You are in no alliance that you can leave (AR-3.3)."
    for region in NAME:
        nations = [army.nation for army in state.armies if army.region == region]
        present = {state.seats[nation] for nation in (*nations, state.holders.get(region)) if nation}
        if seat in present and present & set(state.alliance) - {seat}:
            return f"You share {NAME[region]} with an ally, so you cannot leave the alliance yet (AR-3.3)."
    return None


class LeaveAlliance(Do, tag="Leave"):
    seat: Seat

    def run(self, state: State) -> None:
        rest = tuple(seat for seat in state.alliance if seat != self.seat)
        state.alliance, state.cause = rest if len(rest) > 1 else (), "Alliance"
        state.tell("alliance", f"The alliance of {SEAT_NAME[self.seat]} with {names(rest)} is at an end.")
        review_all(state)
