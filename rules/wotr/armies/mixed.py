"""Teammates' units in one region, as separate Armies or as one mixed Army (TEAM-12 to TEAM-19)."""

from collections.abc import Iterator

from rules.kernel import Menu, Option, Seat
from rules.wotr.components.board import NAME
from rules.wotr.components.forces import ELITES, Force, brief, describe, units, without
from rules.wotr.components.pieces import COMPANIONS, Side
from rules.wotr.components.seats import SEAT_NAME, SIDE_OF
from rules.wotr.position import figures_at
from rules.wotr.state import Do, State, Step
from rules.wotr.teams import acting_player, army_controller, is_own, is_shared, owners, seats_in, teammate
from rules.wotr.words import citing, does

MIX, APART = "mix", "apart"
HOW_TO_MIX = "Teammates can agree to mix only their separate Armies in one region (TEAM-13)."


def has_both_seats(state: State, side: Side, figures: Force) -> bool:
    return is_shared(state, side) and len(owners(figures)) > 1


def separate_armies(state: State, side: Side) -> list[str]:
    """The regions where each teammate has an Army of his own."""
    if not is_shared(state, side):
        return []
    mixed, stacks = state.teams[side].mixed, state.figures[side].items()
    return sorted([region for region, figures in stacks if len(owners(figures)) > 1 and region not in mixed])


def mix(state: State, side: Side, region: str) -> None:
    """Any separate Armies in the region become one (TEAM-13)."""
    team, figures = state.teams[side], figures_at(state, side, region)
    if region in team.mixed or not has_both_seats(state, side, figures):
        return
    team.mixed |= {region}
    _drop_offer(state, side, region)
    seat = army_controller(state, side, figures)
    text = f"The Army in {NAME[region]} is mixed, and {SEAT_NAME[seat]} controls it (MULTI-10)."
    state.tell("mix", text, side=side, region=region, seat=seat)


def review(state: State, side: Side, region: str, before: Force) -> None:
    """An Army is mixed only while it has units of both seats (TEAM-14).

    An offer to mix was made for the units that stood there, so it lapses when they change.
    """
    team, figures = state.teams[side], figures_at(state, side, region)
    if region in team.mixed and not has_both_seats(state, side, figures):
        team.mixed -= {region}
    if team.offers_to_mix and units(figures) != units(before):
        _drop_offer(state, side, region)


def _drop_offer(state: State, side: Side, region: str) -> None:
    team = state.teams[side]
    team.offers_to_mix = tuple(offer for offer in team.offers_to_mix if offer[0] != region)


def report_control(state: State, side: Side, region: str, before: Force, after: Force) -> None:
    """Control is checked again after each batch of casualties (TEAM-17)."""
    if has_both_seats(state, side, before) and units(after):
        seat = army_controller(state, side, after)
        if seat != army_controller(state, side, before):
            text = f"{does(seat, 'take')} control of the Army in {NAME[region]} (MULTI-10)."
            state.tell("control", text, side=side, region=region, seat=seat)


def _teammates(seat: Seat, figures: Force) -> Force:
    """The teammate's units, Leaders and Minions. Any Companion goes with the Army that acts (TEAM-16)."""
    return tuple([id for id in figures if not (is_own(seat, id) or id in COMPANIONS)])


def commanded(state: State, side: Side, region: str, figures: Force, *, were_separate: bool = False) -> Force:
    """Those of the figures in the region that the acting player may move as an Army.

    That is all of them if he controls the only Army among them. Otherwise it is his own, with the team's
    Companions and Nazgûl (TEAM-15, TEAM-16, TEAM-19).
    """
    if not is_shared(state, side):
        return figures
    seat, present = acting_player(state, side), owners(figures)
    if seat not in present:
        return ()
    is_mixed = region in state.teams[side].mixed and not were_separate
    if len(present) == 1 or (is_mixed and army_controller(state, side, figures) == seat):
        return figures
    return without(figures, _teammates(seat, figures))


def controls_an_army(state: State, side: Side, region: str) -> bool:
    """Whether the acting player has an Army of his own in the region, or controls the mixed one."""
    seat, figures = acting_player(state, side), figures_at(state, side, region)
    if region in state.teams[side].mixed:
        return army_controller(state, side, figures) == seat
    return seat in seats_in(state, side, figures)


def why_not_commanded(state: State, side: Side, region: str) -> str | None:
    """Why the acting player has no Army in a region where his side has one."""
    seat = acting_player(state, side)
    if seat in seats_in(state, side, figures_at(state, side, region)):
        return None
    return f"The Army in {NAME[region]} is {SEAT_NAME[teammate(state, seat)]}'s to command (MULTI-7)."


def _parted(state: State, whole: Force, party: Force, seat: Seat) -> Force:
    """The teammate's Leaders and Minions in the party, if all his units stay behind (TEAM-16)."""
    other = teammate(state, seat)
    if other not in owners(whole) or other in owners(party):
        return ()
    return _teammates(seat, party)


def free_to_leave(state: State, side: Side, whole: Force, party: Force) -> Force:
    """The party, less any Leader or Minion whom its controller cannot take from the teammate's units."""
    if not is_shared(state, side):
        return party
    seat = army_controller(state, side, party)
    return without(party, _parted(state, whole, party, seat))


def why_not_split(state: State, side: Side, whole: Force, party: Force, seat: Seat) -> str | None:
    """The part of a mixed Army that acts must, by itself, be controlled by the one who acts (TEAM-18)."""
    if not is_shared(state, side):
        return None
    if (controller := army_controller(state, side, party)) != seat:
        return f"{SEAT_NAME[controller]} would control that group, so you cannot act with it (TEAM-18)."
    if parted := _parted(state, whole, party, seat):
        return f"{describe(parted)} cannot be taken away from your teammate's units (TEAM-16)."
    return None


def controlled_parts(state: State, side: Side, whole: Force, able: Force) -> Iterator[Force]:
    """The groups to try, to find one of these figures that the acting player may take.

    The first leaves out as few of the teammate's units as give him control. The rest keep one of those units,
    so that a Leader or Minion can come along, and at last none.
    """
    if not is_shared(state, side):
        yield able
        return
    seat, most = acting_player(state, side), able
    theirs = _teammates(seat, able)
    for id in sorted(units(theirs), key=ELITES.__contains__):
        if army_controller(state, side, most) != seat:
            most = without(most, [id])
    yield free_to_leave(state, side, whole, most)
    if units(theirs):
        for id in dict.fromkeys(units(theirs)):
            yield without(able, without(units(theirs), [id]))
        yield without(able, theirs)


def options(state: State, seat: Seat, resume: Step) -> list[Option]:
    """To offer to mix, or to answer or withdraw an offer. None is an action, so play goes on at `resume`."""
    side, found = SIDE_OF[seat], []
    offers = dict(state.teams[side].offers_to_mix)
    for region in separate_armies(state, side):
        figures, place = figures_at(state, side, region), NAME[region]
        note = f"{SEAT_NAME[army_controller(state, side, figures)]} would control {brief(figures)}"
        ways = {MIX: f"Offer to mix in {place}"}
        if offers.get(region) == seat:
            ways = {APART: f"Withdraw your offer to mix in {place}"}
        elif region in offers:
            ways = {MIX: f"Agree to mix in {place}", APART: f"Stay separate in {place}"}
        for way, label in ways.items():
            then = [AgreeToMix(seat, region) if way == MIX else StaySeparate(seat, region), resume]
            found.append(Option(f"{way}:{region}", label, then, note, group="Mixing Armies"))
    return found


def menu(state: State, seat: Seat, resume: Step) -> Menu | None:
    """The same options, for a player whose go it is not. Play does not wait for him (TEAM-13)."""
    if not (found := options(state, seat, resume)):
        return None
    return Menu(
        MIX,
        "You and your teammate may mix your Armies, if you both agree. "
        "It takes no action, and lasts until they move apart.",
        found,
        citing(HOW_TO_MIX),
        always_ask=True,
        opens_move=True,
        optional=True,
        waiting_for="mix Armies, or not",
    )


class AgreeToMix(Do):
    """The first teammate to agree makes an offer, and the second mixes the Armies."""

    seat: Seat
    region: str

    def run(self, state: State) -> None:
        side, region = SIDE_OF[self.seat], self.region
        team = state.teams[side]
        is_offered = region in dict(team.offers_to_mix)
        state.cause = f"{SEAT_NAME[self.seat]}: mixing Armies"
        text = f"{does(self.seat, 'agree' if is_offered else 'offer')} to mix the Armies in {NAME[region]}."
        state.tell("mix-offer", text, side=side, seat=self.seat, place=region)
        if is_offered:
            mix(state, side, region)
        else:
            team.offers_to_mix = tuple(sorted((*team.offers_to_mix, (region, self.seat))))


class StaySeparate(Do):
    seat: Seat
    region: str

    def run(self, state: State) -> None:
        side = SIDE_OF[self.seat]
        _drop_offer(state, side, self.region)
        state.cause = f"{SEAT_NAME[self.seat]}: mixing Armies"
        text = f"{does(self.seat, 'keep')} the Armies in {NAME[self.region]} separate."
        state.tell("mix-offer", text, side=side, seat=self.seat, place=self.region)
