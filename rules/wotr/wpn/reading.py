"""Reads a WPN line into a state. Every refusal names the field at fault."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from rules.kernel import Refused, Result
from rules.wotr import hooks
from rules.wotr.components import rulesets
from rules.wotr.components.board import NAME, OWNER
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import FIGURES, force, reinforcements
from rules.wotr.components.pieces import (
    DIE_FACES,
    DIE_KINDS,
    EYE,
    FREE,
    GOLLUM,
    SHADOW,
    SIDES,
    TILES,
    Side,
)
from rules.wotr.position import besieged
from rules.wotr.ring import tiles
from rules.wotr.ring.journey import FellowshipPhase
from rules.wotr.state import (
    ACTION_PHASE,
    DRAW_PHASE,
    FELLOWSHIP_PHASE,
    HUNT_PHASE,
    VICTORY_PHASE,
    Fellowship,
    Hand,
    Hunt,
    PoliticalStanding,
    State,
    Step,
    Team,
)
from rules.wotr.turn import dice, dwarven_rings, phases
from rules.wotr.wpn import names
from rules.wotr.wpn.legality import faults

LONGEST_LINE = 6000
_WRAPPING = string.whitespace + "\u00a0`|\"'“”‘’„«»<>*"  # noqa: RUF001
_FENCE_LANGUAGE = re.compile(r"\A[|\s]*```(?!wpn1\b)\w+\s", re.IGNORECASE)
_MOST_DICE = {FREE: 6, SHADOW: 10}
_PHASES = {
    "R": DRAW_PHASE,
    **dict.fromkeys(("F", "F.d", "F.g", "F.dg"), FELLOWSHIP_PHASE),
    "H": HUNT_PHASE,
    **dict.fromkeys(("A:F", "A:S"), ACTION_PHASE),
    "V": VICTORY_PHASE,
}
T = TypeVar("T")


class FieldError(Exception):
    """What is wrong with the field being read."""


def _refusal(field: str, fault: object) -> Refused:
    return Refused(f"The position's {field} is wrong: {fault}.")


@contextmanager
def _reading(field: str) -> Iterator[None]:
    try:
        yield
    except FieldError as fault:
        raise _refusal(field, fault) from None


def read(line: str) -> State:
    if not isinstance(line, str) or len(line) > LONGEST_LINE:
        raise Refused(f"A position is one line of text, of at most {LONGEST_LINE:,} characters.")
    words = _words(line)
    ruleset = tuple(id for id in rulesets.OPTIONS if id in "".join(words[1:2]).split("+"))
    is_whole = all(rulesets.OPTIONS[id].needs in ("", *ruleset) for id in ruleset)
    if tuple(words[:2]) != names.header(ruleset) or not is_whole:
        added = "+".join(rulesets.OPTIONS)
        hint = f", with any expansions added as in '{names.HEADER[1]}+{added}'" * ("+" in "".join(words[1:2]))
        raise _refusal("start", f"it must be '{' '.join(names.HEADER)}'{hint}")
    readers = _READERS | {name: field.read for name, field in hooks.notation(ruleset).items()}
    fields = (*names.FIELDS, *hooks.notation(ruleset))
    words += [""] * (4 + len(fields) - len(words))
    with _reading("turn"):
        number = int(match(r"t([1-9][0-9]{0,3})", words[2], "a turn such as t1")[1])
    with _reading("phase"):
        phase = _look_up(_PHASES, words[3], "phase")
    state = State(
        cause="Position",
        ruleset=ruleset,
        turn=number,
        phase=phase,
        go=SHADOW if words[3] == "A:S" else FREE,
        teams={side: Team(seats=(side,), next_seat=side, pool=0) for side in SIDES},
        hands=dict.fromkeys(SIDES, Hand()),
        figures={side: {} for side in SIDES},
        reinforcements={},
        politics={},
        fellowship=Fellowship(),
        hunt=Hunt(),
    )
    has_dwarven_rings = any(word.startswith("dr=") for word in words[4 + len(fields) :][:1])
    fields = (*fields, *["dr"] * has_dwarven_rings, "end")
    for place, word in enumerate(words[4:]):
        if place == len(fields):
            raise _refusal("end= field", "nothing may follow it")
        field = fields[place]
        with _reading(f"{field}= field"):
            if not word.startswith(f"{field}="):
                raise FieldError(f"it is missing or out of order, and {_quoted(word)} is in its place")
            readers[field](state, word.partition("=")[2])
    placed = Counter(id for side in state.figures.values() for army in side.values() for id in army)
    state.reinforcements = reinforcements(placed + Counter(state.casualties))
    marks = words[3].partition(".")[2]
    state.fellowship.declared, state.fellowship.guide_changed = "d" in marks, "g" in marks
    for field, fault in faults(state):
        raise _refusal(field, fault)
    state.stack = [] if state.result else _resume(state, is_untouched=not marks)[::-1]
    return state


def _words(pasted: str) -> list[str]:
    """The line's words, without what a chat, an editor or a phone's keyboard puts in and around it."""
    text = "".join(letter for letter in pasted if unicodedata.category(letter) != "Cf")
    words = _FENCE_LANGUAGE.sub("", text.strip()).lstrip(_WRAPPING).rstrip(_WRAPPING + ".").split()
    return [word.lower() for word in words[:2]] + words[2:]


def _resume(state: State, *, is_untouched: bool) -> list[Step]:
    if state.phase == DRAW_PHASE:
        state.fellowship.moved_or_hid = state.messenger_used = False
        state.turn_marks = frozenset()
        for player in state.teams.values():
            player.ring_used = player.token_used = False
        return [tiles.RefillHuntPool(), phases.DrawPhase()]
    if state.phase == FELLOWSHIP_PHASE:
        return [tiles.RefillHuntPool(), FellowshipPhase(opening=is_untouched), *phases.FROM_THE_HUNT_PHASE]
    if state.phase == HUNT_PHASE:
        return [tiles.RefillHuntPool(), *phases.FROM_THE_HUNT_PHASE]
    return [tiles.RefillHuntPool(), phases.ChooseAction()]


def _quoted(text: str) -> str:
    return ascii(text[:30] + "..." * (len(text) > 30)) if text else "nothing"


def match(pattern: str, text: str, wanted: str) -> re.Match[str]:
    if not (found := re.fullmatch(pattern, text)):
        raise FieldError(f"it has {_quoted(text)} in place of {wanted}")
    return found


def _look_up(table: Mapping[str, T], name: str, kind: str) -> T:
    if name not in table:
        raise FieldError(f"{_quoted(name)} is not a {kind}")
    return table[name]


def _list(text: str, separator: str) -> list[str]:
    return [] if text == "-" else text.split(separator)


def _once(seen: set[str], name: str) -> None:
    if name in seen:
        raise FieldError(f"{_quoted(name)} is listed twice")
    seen.add(name)


def groups(
    text: str, letters: str, table: Mapping[str, str], kind: str, *, may_overlap: bool = False
) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = dict.fromkeys(letters, ())
    seen: set[str] = set()
    for group in _list(text, ";"):
        letter, members = match(f"([{letters}]):(.+)", group, f"a group such as {letters[0]}:...").groups()
        _once(seen, f"{letter}:")
        for name in members.split(","):
            _once(seen, f"{letter}:{name}" if may_overlap else name)
        found[letter] = tuple(sorted(_look_up(table, name, kind) for name in members.split(",")))
    return found


def _figures(state: State, items: list[str]) -> list[str]:
    figures: list[str] = []
    seen: set[str] = set()
    for item in items:
        if names.of(state.ruleset).characters.get(item) in FIGURES:
            figures.append(names.of(state.ruleset).characters[item])
            continue
        name, counts = match(
            r"([a-z]{2})([0-9]{1,2}(?:\.[0-9]{1,2}){0,3})", item, "figures such as go3.1"
        ).groups()
        _once(seen, name)
        kinds = names.counted_figures(_look_up(names.NATIONS, name, "Nation"))
        for id, count in zip(kinds, map(int, counts.split(".")), strict=False):
            if count and id not in FIGURES:
                raise FieldError(f"{_quoted(item)} counts Leaders or Nazgûl that its Nation does not have")
            figures += [id] * count
    return figures


def _board(state: State, text: str) -> None:
    seen: set[str] = set()
    for entry in _list(text, "/"):
        pattern = r"([a-z-]+)(?:!([FS-]))?(?:#([FS]))?(?::(.+))?"
        name, holder, inside, listed = match(pattern, entry, "a region and its figures").groups()
        region = _look_up(names.REGIONS, name, "region")
        _once(seen, name)
        figures = _figures(state, listed.split(",")) if listed else []
        for side in SIDES:
            if own := force(id for id in figures if FIGURES[id].side == side):
                state.figures[side][region] = own
        if holder == "-":
            raise FieldError(f"{NAME[region]} is held by neither side, which these rules never allow")
        if holder:
            if OWNER.get(region) in (None, names.SIDES[holder]):
                raise FieldError(f"{NAME[region]} has no Settlement that !{holder} could have captured")
            state.captured |= {region}
        if besieged(state, region) != names.SIDES.get(inside):
            raise FieldError(f"the siege mark of {NAME[region]} does not fit its Armies and who controls it")


def _casualties(state: State, text: str) -> None:
    state.casualties = force(_figures(state, _list(text, "/")))
    if any(FIGURES[id].side != FREE or not FIGURES[id].nation for id in state.casualties):
        raise FieldError("only Free Peoples units and Leaders are ever casualties")


def _politics(state: State, text: str) -> None:
    entries = text.split(",")
    if len(entries) != len(names.NATIONS):
        raise FieldError(f"it needs {len(names.NATIONS)} entries, not {len(entries)}")
    for nation, entry in zip(names.NATIONS.values(), entries, strict=True):
        steps, active = match("([0-3])(a?)", entry, "steps from war, such as 2 or 2a").groups()
        state.politics[nation] = PoliticalStanding(int(steps), bool(active))


def _fellowship(state: State, text: str) -> None:
    pattern = r"([a-z-]+),(?:m([0-5]),)?p([0-9]{1,3}),c([0-9]{1,2}),([hr]),(.+)"
    region, step, progress, corruption, hidden, listed = match(
        pattern, text, "a Fellowship such as moria,p1,c0,h,gol"
    ).groups()
    members = [
        _look_up(names.of(state.ruleset).characters | {"rb": GOLLUM}, name, "Character")
        for name in listed.split(",")
    ]
    if GOLLUM in members and len(members) > 1:
        raise FieldError("Gollum guides only when no Companion is left")
    state.fellowship = Fellowship(
        region=_look_up(names.REGIONS, region, "region"),
        mordor_step=int(step) if step else None,
        progress=int(progress),
        corruption=int(corruption),
        hidden=hidden == "h",
        guide=members[0],
        companions=() if members == [GOLLUM] else force(members),
    )


def _gone(state: State, text: str) -> None:
    listed = groups(text, "xr", names.of(state.ruleset).characters, "Character")
    if GOLLUM in listed["x"] + listed["r"]:
        raise FieldError("Gollum is never eliminated or replaced")
    state.eliminated, state.replaced = force(listed["x"]), force(listed["r"])


def _dice(state: State, text: str) -> None:
    die = r"\+[?CAMXEWY]|[?_CAMXEWYcamxewy]"
    halves = match(f"(-|(?:{die})*)/(-|(?:{die})*)", text, "each side's dice, such as CM__/+?AXE___").groups()
    is_rolled = state.phase in (ACTION_PHASE, VICTORY_PHASE)
    for side, half in zip(SIDES, halves, strict=True):
        written, player = re.findall(die, half), state.teams[side]
        if len(written) > _MOST_DICE[side]:
            raise FieldError(f"one side has {len(written)} dice, and can have at most {_MOST_DICE[side]}")
        if any((mark == "?") == is_rolled for mark in written):
            raise FieldError("every die is ? in phases R, F and H, and no die is after the roll")
        # A standard die can be kept as a result that only its side's special dice show.
        kinds = [DIE_KINDS[kind] for kind in rulesets.dice(state.ruleset) if DIE_KINDS[kind].side == side]
        faces = (*DIE_FACES[side], *(face for kind in kinds for face in kind.faces if face != EYE))
        if any(names.FACES.get(mark[-1].upper(), faces[0]) not in faces for mark in written):
            raise FieldError("a die shows a face that its side's dice do not have")
        player.pool, player.hunting = len(written), sum(mark[0] == "+" for mark in written)
        player.dice = dice.in_order(names.FACES[mark] for mark in written if mark in names.FACES)
        if EYE in player.dice:
            raise FieldError("an Eye is always in the Hunt Box, as +Y")


def _tiles(state: State, text: str) -> None:
    table, starting = names.of(state.ruleset).tiles, names.starting_tiles(state.ruleset)
    named = groups(text, "psydx", {name: name for name in table}, "Hunt tile")
    if any(name in starting for name in named["s"]) or any(not TILES[table[n]].special for n in named["y"]):
        raise FieldError("only special tiles wait for Mordor or are out of play")
    if any(hooks.tile_rule(state, table[name]) for name in named["d"]):
        raise FieldError("a tile that leaves the game when it is drawn belongs under x:")
    named["p"] = tuple({*starting, *named["p"]} - {*named["d"], *named["x"]})
    piles = {letter: tuple(sorted(table[name] for name in pile)) for letter, pile in named.items()}
    state.hunt = Hunt(pool=piles["p"], drawn=piles["d"], for_mordor=piles["y"], removed=piles["x"])


def _cards(state: State, side: Side, text: str) -> None:
    listed, player = (
        groups(text, "".join(names.PILES), names.of(state.ruleset).cards, "card"),
        state.teams[side],
    )
    dealt = [card for cards in listed.values() for card in cards]
    if strays := [card for card in dealt if CARDS[card].side != side]:
        raise FieldError(f"{CARDS[strays[0]].title} belongs to the other side")
    if strays := [card for card in listed["h"] + listed["x"] if not CARDS[card].icon]:
        raise FieldError(f"{CARDS[strays[0]].title} is never in a hand")
    piles = {pile: listed[letter] for letter, pile in names.PILES.items()}
    state.hands[side] = Hand(piles["hand"], piles["buried"])
    player.table, player.played = piles["table"], piles["played"]
    player.deck = tuple(card for card in rulesets.deck(state.ruleset, side) if card not in dealt)


def _rings(state: State, text: str) -> None:
    found = match(r"([0-3])(\*?)/([0-3])(\*?)", text, "each side's Rings, such as 2*/1").groups()
    for side, count, used in ((FREE, *found[:2]), (SHADOW, *found[2:])):
        state.teams[side].rings, state.teams[side].ring_used = int(count), bool(used)


def _flags(state: State, text: str) -> None:
    match("-|[hmf]{1,3}", text, "any of the flags h, m and f")
    seen: set[str] = set()
    for flag in text:
        _once(seen, flag)
    state.hunt.must_hunt, state.messenger_used, state.fellowship.moved_or_hid = (
        "h" in text,
        "m" in text,
        "f" in text,
    )


def _dwarven_rings(state: State, text: str) -> None:
    pattern, wanted = (
        r"([0-9]{1,2})(?::([CMXEW]+))?/([0-9]{1,2})",
        "each side's Dwarven Rings, such as 2:CM/0",
    )
    ours, letters, theirs = match(pattern, text, wanted).groups()
    free = state.teams[FREE]
    free.dwarven_rings, state.teams[SHADOW].dwarven_rings = int(ours), int(theirs)
    if max(int(ours), int(theirs)) > dwarven_rings.MOST_RINGS:
        raise FieldError(f"a side has at most {dwarven_rings.MOST_RINGS} Dwarven Rings")
    free.rerollable = dice.in_order(names.FACES[letter] for letter in letters or "")
    standard = dice.standard(state, FREE)
    is_first_go = state.go == FREE and len(standard) == free.pool
    if letters and not (free.dwarven_rings and is_first_go and Counter(free.rerollable) <= Counter(standard)):
        raise FieldError("only unused dice can be re-rolled, with a Ring, before the first action (DWARF-2)")


def _end(state: State, text: str) -> None:
    side, how = _look_up(names.ENDINGS, text, "result")
    state.result = Result((side,), how)


_READERS: dict[str, Callable[[State, str], None]] = {
    "b": _board,
    "k": _casualties,
    "p": _politics,
    "f": _fellowship,
    "c": _gone,
    "d": _dice,
    "h": _tiles,
    "cf": lambda state, text: _cards(state, FREE, text),
    "cs": lambda state, text: _cards(state, SHADOW, text),
    "r": _rings,
    "fl": _flags,
    "dr": _dwarven_rings,
    "end": _end,
}
