"""The position, the cards and the Characters as text to look up (INFO-3, INFO-4)."""

from collections import Counter
from collections.abc import Iterable

from rules.kernel import Page
from rules.kernel.words import counted, listed
from rules.wotr import politics
from rules.wotr.characters import abilities, versions
from rules.wotr.components import rulesets
from rules.wotr.components.board import IMPASSABLE, NAME, OWNER, REGIONS, WORTH, settlements
from rules.wotr.components.card_catalog import CARDS, COMBAT, card_text
from rules.wotr.components.forces import ELITE, FIGURES, LEADER, NAZGUL, REGULAR, brief, describe, force
from rules.wotr.components.pieces import (
    CHARACTERS,
    DIE_KINDS,
    ENEMY,
    FREE,
    NATIONS,
    POINTS_TO_WIN,
    SHADOW,
    SIDE_NAME,
    SIDES,
    TILES,
    VERSIONS,
    Side,
)
from rules.wotr.components.seats import SEAT_NAME, SEAT_OF
from rules.wotr.ring import fellowship
from rules.wotr.rulebook import RULES, about
from rules.wotr.state import ASSAULT, FIELD, SORTIE, DieStatus
from rules.wotr.turn import dice
from rules.wotr.turn.phases import token_name
from rules.wotr.view import CardBacks, View
from rules.wotr.words import sentence

_DIE_STATUS = {
    DieStatus.UNROLLED: "not yet rolled",
    DieStatus.ROLLED: "just rolled",
    DieStatus.ASIDE: "set aside",
    DieStatus.UNUSED: "unused",
    DieStatus.USED: "used",
    DieStatus.HUNTING: "in the Hunt Box",
    DieStatus.REMOVED: "removed for good",
}
FIGURE_KINDS = {
    REGULAR: ("Regular", ("TERM-2", "MUS-1", "CAS-1")),
    ELITE: ("Elite", ("TERM-2", "MUS-1", "CAS-1")),
    LEADER: ("Leader", ("TERM-4", "MUS-1", "MUS-4", "BAT-5")),
    NAZGUL: ("Nazgûl", ("TERM-5", "CMOVE-4", "MUS-4", "BAT-5")),
}
"""Each kind of figure but the Characters, with its name and the rules that say most about it."""


def headline(view: View) -> str:
    party = view.fellowship
    place = (
        f"{NAME[party.region]} +{party.progress}"
        if party.mordor_step is None
        else f"Mordor step {party.mordor_step}"
    )
    points = ", ".join(
        f"{SIDE_NAME[side]} {view.players[side].victory_points}/{POINTS_TO_WIN[side]}" for side in SIDES
    )
    leaders = [SEAT_NAME[player.leader] for player in view.players.values() if len(player.seats) > 1]
    leading = f" · Leading: {listed(leaders)}" if leaders else ""
    rings = [f"{SIDE_NAME[side]} {n}" for side in SIDES if (n := view.players[side].dwarven_rings)]
    dwarven = f"\nDwarven Rings: {', '.join(rings)}" if rings else ""
    armies = [
        f"{NAME[id]} ({SEAT_NAME[seat]})" for p in view.players.values() for id, seat in p.mixed.items()
    ]
    mixed = f"\nMixed Armies: {', '.join(armies)}" if armies else ""
    return (
        f"Turn {view.turn}{leading} · Victory points: {points}\n"
        f"Fellowship: {place}, {'Hidden' if party.hidden else 'Revealed'}, Corruption {party.corruption}"
        f"{dwarven}{mixed}"
    )


def _card_page(card: str, note: str) -> Page:
    return Page(card, f"{CARDS[card].title} ({CARDS[card].deck.title()})", card_text(card) + note)


def card_page(card: str) -> Page:
    seat = CARDS[card].seat
    return _card_page(
        card, f"\nIn a team of two, the Event is {SEAT_NAME[seat]}'s (MULTI-8)." if seat else ""
    )


def hand(view: View) -> list[Page]:
    return [_card_page(card, _limits(view, card)) for card in view.hand]


def _limits(view: View, card: str) -> str:
    owner = CARDS[card].seat
    if owner and view.seat not in (owner, view.side):
        return f"\nOnly {SEAT_NAME[owner]} can play the Event. You may fight with the card, or exchange it."
    if card not in view.unplayable:
        return ""
    is_bound = view.side == FREE and view.last_used.nations
    barred = ", or it names a Nation that your last action used" if is_bound else ""
    return f"\nThe Event cannot be played now: its requirement is not met{barred}."


def region_page(view: View, id: str) -> Page:
    region = REGIONS[id]
    kind = region.feature.title() if region.feature else "Region"
    lines = [f"{kind}. Nation: {NATIONS[region.nation].name if region.nation else 'none'}."]
    if id in OWNER:
        holder = ENEMY[OWNER[id]] if id in view.captured else OWNER[id]
        worth = counted(WORTH[id], "Victory point")
        lines.append(
            f"{'Captured' if id in view.captured else 'Held'} by: {SIDE_NAME[holder]}. Worth {worth}."
        )
    for side in SIDES:
        if figures := view.figures[side].get(id):
            army = describe(figures) + _command(view, side, id)
            lines.append(f"{SIDE_NAME[side]}{_siege_role(view, side, id)}: {army}.")
    if view.fellowship.region == id and view.fellowship.mordor_step is None:
        lines.append("The Fellowship was last known to be here.")
    lines.append(f"Next to: {listed([NAME[other] for other in region.neighbours])}.")
    if barred := sorted(NAME[other] for pair in IMPASSABLE if id in pair for other in pair - {id}):
        lines.append(f"Impassable border with: {listed(barred)}.")
    return Page(id, region.name, "\n".join(lines))


def _siege_role(view: View, side: Side, region: str) -> str:
    if region not in view.sieges:
        return ""
    return " (besieged)" if view.sieges[region] == side else " (besieging)"


def _command(view: View, side: Side, region: str) -> str:
    team = view.players[side]
    if region in team.mixed:
        return f" (mixed: {SEAT_NAME[team.mixed[region]]} controls it)"
    if region in team.offers_to_mix:
        return f" (separate Armies: {SEAT_NAME[team.offers_to_mix[region]]} offers to mix)"
    return " (separate Armies)" * (region in team.separate)


def character_page(id: str, view: View | None = None) -> Page:
    """`id` is any version. With a view, a first version stands for whichever the seat knows him to be."""
    id = versions.among(view.versions, id) if view else id
    character = VERSIONS[id]
    level = (
        "varies" if abilities.of_version(id).level else "flies" if character.level > 9 else character.level
    )
    lines = [
        f"Level: {level}. Leadership: {character.leadership}.{' Adds an Action die.' * character.extra_die}"
    ]
    if activates := character.activates:
        lines.append(
            f"Activates: {NATIONS[activates[0]].name if len(activates) == 1 else 'any Free Peoples Nation'}."
        )
    if view:
        lines.append(_version_now(view, id))
    lines += [f"{rule}: {RULES[rule]}" for rule in about(id)]
    return Page(id, character.name, "\n".join(lines))


def _version_now(view: View, version: str) -> str:
    figure = versions.figure_of(version)
    now, known = _whereabouts(view, figure), versions.among(view.versions, figure)
    if _is_secret(view, figure):
        return f"Now: {now}. Which version he is, is secret (LOME-6)."
    if known != version and now != "not in play":
        return f"Now: {now}, but as {VERSIONS[known].name} and not in this version."
    return f"Now: {now}."


def die_page(kind: str, view: View | None = None) -> Page:
    """A special die, with the Elven Ring of the same name if there is one."""
    one = DIE_KINDS[kind]
    lines = [f"The die's faces: {', '.join(map(dice.describe_face, one.faces))}."]
    if view:
        status = next((_DIE_STATUS[die.status] for die in view.special_dice if die.kind == kind), None)
        lines.append(f"Now: {status or 'not in the pool'}.")
        for ring, holder in view.named_rings:
            lines += [f"The Ring: {SIDE_NAME[holder] if holder else 'out of the game'}."] * (ring == kind)
    return Page(kind, one.name, "\n".join([*lines, *(f"{rule}: {RULES[rule]}" for rule in one.rules)]))


def figure_page(kind: str, view: View | None = None) -> Page:
    """One of `FIGURE_KINDS`. With a view, where each such figure stands."""
    title, rules = FIGURE_KINDS[kind]
    lines = [f"{rule}: {RULES[rule]}" for rule in rules]
    if view:
        lines.insert(0, _on_the_map(view, {id for id, figure in FIGURES.items() if figure.kind == kind}))
    return Page(kind, title, "\n".join(lines))


def nation_page(id: str, view: View) -> Page:
    own = {figure for figure in FIGURES if FIGURES[figure].nation == id}
    waiting = force(figure for figure in own for _ in range(view.reinforcements.get(figure, 0)))
    lines = [
        f"Political Track: {politics.describe(view.politics[id])}.",
        f"Settlements: {listed([NAME[region] for region in settlements(id)])}.",
        _on_the_map(view, own),
        f"Reinforcements: {describe(waiting) if waiting else 'none'}.",
    ]
    return Page(id, NATIONS[id].name, "\n".join(lines))


def _on_the_map(view: View, figures: set[str]) -> str:
    places = [
        f"{NAME[region]} {brief(present)}"
        for side in SIDES
        for region, army in view.figures[side].items()
        if (present := force(figure for figure in army if figure in figures))
    ]
    return f"On the map: {'; '.join(places) or 'none'}."


def _whereabouts(view: View, id: str) -> str:
    if id == view.fellowship.guide:
        return "guiding the Fellowship"
    if id in view.fellowship.companions:
        return "in the Fellowship"
    if id in view.eliminated:
        return "eliminated"
    regions = [region for region, figures in view.figures[CHARACTERS[id].side].items() if id in figures]
    return f"in {NAME[regions[0]]}" if regions else "not in play"


def pages(view: View) -> list[Page]:
    found = [
        Page("fellowship", "The Fellowship", _fellowship(view)),
        Page("dice", "Dice, Rings and tokens", "\n".join(_dice(view, side) for side in SIDES)),
        Page("politics", "Politics and Victory points", _politics(view)),
        *(Page(f"{side}-forces", f"{SIDE_NAME[side]} on the map", _forces(view, side)) for side in SIDES),
        Page("reinforcements", "Reinforcements and casualties", _reinforcements(view)),
        Page("characters", "Characters", _characters(view)),
        Page("hunt", "The Hunt Pool", _hunt(view)),
        Page("table", "Cards on the table", _table(view)),
        Page("cards", "Hands, decks and discards", "\n\n".join(_cards(view, side) for side in SIDES)),
    ]
    if len(view.seats) > 2:
        found.insert(0, Page("teams", "Seats and teams", "\n\n".join(_team(view, side) for side in SIDES)))
    return [Page("battle", "This battle", _battle(view)), *found] if view.battle else found


def _team(view: View, side: Side) -> str:
    team, used = view.players[side], view.last_used
    if len(team.seats) == 1:
        barred = [NATIONS[id].name for id in sorted(used.nations)]
        barred += [f"the Army in {NAME[region]}" for region in sorted(used.regions)]
        return f"{SIDE_NAME[side]}: one player. Barred from the next action: {listed(barred) or 'nothing'}."
    lines = [f"{SIDE_NAME[side]}: {SEAT_NAME[team.leader]} leads this turn."]
    if view.acting:
        lines[0] += f" The team's go is with {SEAT_NAME[team.next_seat]}."
    for seat in team.seats:
        own, player = [NATIONS[id].name for id in NATIONS if SEAT_OF[id] == seat], view.seats[seat]
        points = f"Victory points taken: {player.points_taken}; lost: {player.points_lost}."
        lines.append(f"{SEAT_NAME[seat]} plays {listed(own)}. {points}")
    lines += [f"{NAME[region]}{_command(view, side, region)}" for region in (*team.mixed, *team.separate)]
    return "\n".join(lines)


def _is_secret(view: View, figure: str) -> bool:
    return figure in view.unrevealed and view.side != FREE


def _level(view: View, companion: str) -> str:
    if companion == view.fellowship.guide:
        return str(view.guide_level)
    other = versions.second(view.ruleset, companion) if _is_secret(view, companion) else None
    could_be = {versions.among(view.versions, companion), other or versions.among(view.versions, companion)}
    return listed(sorted({str(VERSIONS[id].level) for id in could_be}), "or")


def _special_dice(view: View, side: Side) -> str:
    own = [die for die in view.special_dice if DIE_KINDS[die.kind].side == side]
    words = [
        f"{dice.describe_special(die) if die.face else DIE_KINDS[die.kind].name} ({_DIE_STATUS[die.status]})"
        for die in own
    ]
    return f" Special dice: {', '.join(words)}." if own else ""


def _fellowship(view: View) -> str:
    party = view.fellowship
    companions = [f"{CHARACTERS[id].name} ({_level(view, id)})" for id in party.companions]
    return f"{fellowship.summary(party)}\nCompanions, with their Levels: {listed(companions) or 'none'}."


def _dice(view: View, side: Side) -> str:
    player = view.players[side]
    text = (
        f"{SIDE_NAME[side]}: {counted(player.pool, 'die', 'dice')}, {player.hunting} in the Hunt Box. "
        f"Unused: {dice.describe(player.dice)}. Elven Rings: "
        f"{player.rings}{', one used this turn' * player.ring_used}."
    )
    if rings := [ring.title() for ring, holder in view.named_rings if holder == side]:
        text += f" {'It is' if len(rings) == 1 else 'They are'} {listed(rings)}."
    text += _special_dice(view, side)
    tokens = listed(["unlimited"] * player.endless_tokens + [token_name(token) for token in player.tokens])
    if tokens or player.token_used:
        text += f" Action Tokens: {tokens or 'none'}{', one used this turn' * player.token_used}."
    if player.dwarven_rings:
        text += f" Dwarven Rings: {player.dwarven_rings}."
    if side == SHADOW and view.messenger_used:
        text += " The Messenger of the Dark Tower has been used this turn."
    return text


def _politics(view: View) -> str:
    lines = [f"{NATIONS[id].name}: {politics.describe(view.politics[id])}." for id in NATIONS]
    for side in SIDES:
        held = [
            f"{NAME[region]} ({WORTH[region]})" for region in sorted(view.captured) if OWNER[region] != side
        ]
        points = f"{view.players[side].victory_points} of {POINTS_TO_WIN[side]} Victory points"
        lines.append(f"{SIDE_NAME[side]}: {points}. Captured: {listed(held) or 'nothing'}.")
    return "\n".join(lines)


def _forces(view: View, side: Side) -> str:
    lines = [
        f"{NAME[id]}{_siege_role(view, side, id)}: {describe(army)}{_command(view, side, id)}"
        for id, army in view.figures[side].items()
    ]
    return "\n".join(lines) or "No figures."


def _reinforcements(view: View) -> str:
    lines = []
    for id, nation in NATIONS.items():
        own = [figure for figure in view.reinforcements if FIGURES[figure].nation == id]
        line = (
            f"{nation.name}: "
            f"{brief(force(figure for figure in own for _ in range(view.reinforcements[figure])))}"
        )
        lost = tuple(figure for figure in view.casualties if figure in own)
        lines.append(f"{line}. Casualties: {brief(lost)}." if lost else f"{line}.")
    return "\n".join([*lines, "R is a Regular, E an Elite, L a Leader and N a Nazgûl."])


def _characters(view: View) -> str:
    return "\n".join(
        f"{VERSIONS[versions.among(view.versions, id)].name}: {_whereabouts(view, id)}"
        f"{', version secret' * (id in view.unrevealed)}."
        for id in rulesets.characters(view.ruleset)
        if id in CHARACTERS
    )


def _tiles(tiles: Iterable[str]) -> str:
    counts = Counter(tiles)
    return (
        "; ".join(TILES[id].name + f" ×{counts[id]}" * (counts[id] > 1) for id in TILES if counts[id])
        or "none"
    )


def _hunt(view: View) -> str:
    hunt = view.hunt
    lines = [
        f"Hunt Box: {view.players[SHADOW].hunting} Shadow and "
        f"{view.players[FREE].hunting} Free Peoples dice.",
        f"In the pool ({len(hunt.pool)}): {_tiles(hunt.pool)}.",
        f"Drawn: {_tiles(hunt.drawn + hunt.held)}.",
        f"Waiting for Mordor: {_tiles(hunt.for_mordor)}.",
        f"Out of the game: {_tiles(hunt.removed)}.",
    ]
    if hunt.must_hunt:
        lines.append("Last turn ended with a Free Peoples die in the box, so Shadow allocates at least 1.")
    return "\n".join(lines)


def _table(view: View) -> str:
    cards = [card for side in SIDES for card in view.players[side].table]
    return "\n\n".join(f"{CARDS[card].title}: {CARDS[card].text}" for card in cards) or "None."


def _backs(backs: CardBacks) -> str:
    return f"{backs.character} Character, {backs.strategy} Strategy"


def _titles(cards: tuple[str, ...]) -> str:
    return "; ".join(CARDS[card].title for card in cards) or "none"


def _cards(view: View, side: Side) -> str:
    player = view.players[side]
    lines = [SIDE_NAME[side]]
    for seat in player.seats:
        held = view.seats[seat]
        buried = _titles(view.buried) if seat == view.seat else _backs(held.buried)
        whose = "Hand" if seat == side else f"{SEAT_NAME[seat]}'s hand"
        lines += [f"{whose}: {_backs(held.hand)}.", sentence(f"Discarded face down: {buried}")]
    return "\n".join(
        [*lines, f"Decks: {_backs(player.deck)}.", sentence(f"Played: {_titles(player.played)}")]
    )


def _battle(view: View) -> str:
    battle = view.battle
    assert battle
    kind = {FIELD: "A field battle", ASSAULT: "An assault", SORTIE: "A sortie"}[battle.kind]
    lines = [f"{kind} at {NAME[battle.site]}, round {battle.round}."]
    for role, side in (("Attacking", battle.attacker), ("Defending", ENEMY[battle.attacker])):
        lines.append(f"{role}, {SEAT_NAME[battle.controllers[side]]}: {describe(battle.armies[side])}.")
        if card := battle.cards.get(side):
            half = COMBAT[CARDS[card].combat]
            lines.append(f"Its card is {half.title}: {half.text}")
        elif side in battle.backs:
            lines.append(f"It has a {battle.backs[side].title()} card face down.")
    if battle.white_rider:
        lines.append("The White Rider is in use: Gandalf and the Nazgûl give no Leadership.")
    if battle.rearguard:
        lines.append(f"The attacker's rearguard: {describe(battle.rearguard)}.")
    return "\n".join(lines)
