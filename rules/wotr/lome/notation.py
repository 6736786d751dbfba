"""The WPN fields v=, sd=, er=, lf= and tk=. See docs/positions.md."""

from collections.abc import Iterator

from rules.wotr import hooks
from rules.wotr.characters import versions
from rules.wotr.components import rulesets
from rules.wotr.components.board import NAME
from rules.wotr.components.forces import force
from rules.wotr.components.pieces import (
    CARD_DRAW,
    CHARACTERS,
    DIE_KINDS,
    MOUTH,
    MUSTER_ARMY,
    SHADOW,
    WILL,
    WITCH_KING,
)
from rules.wotr.hooks import NotationField
from rules.wotr.lome import balrog
from rules.wotr.lome.names import (
    ACTIVE_BALROG,
    BALROG,
    DIE_HAS_MOVED,
    ELROND,
    GALADRIEL,
    MOVE_TOKEN,
    NARYA,
    POLITICS_TOKEN,
    SMEAGOL,
    SORCERY_USED,
    USE_BALROG,
    WE_SHALL_GET_IT,
    WITCH_KING_CHANGED,
)
from rules.wotr.position import has_entered, is_unconquered, where
from rules.wotr.state import ACTION_PHASE, DRAW_PHASE, VICTORY_PHASE, DieStatus, SpecialDie, State
from rules.wotr.turn import dice, elven_rings
from rules.wotr.wpn import names, reading, writing
from rules.wotr.wpn.reading import FieldError

_FACES = {letter: face for letter, face in names.FACES.items() if face not in (MUSTER_ARMY, WILL)}
_FACES |= {"D": CARD_DRAW, "B": USE_BALROG}
_MARKS = {DieStatus.REMOVED: "!", DieStatus.UNROLLED: "?", DieStatus.ASIDE: "o", DieStatus.USED: "_"}
_TOKENS = {"m": MOVE_TOKEN, "a": POLITICS_TOKEN}
_HOMES = {ELROND: "rivendell", GALADRIEL: "lorien"}


def _write_versions(state: State) -> str:
    table = names.of(state.ruleset).characters
    second = tuple(versions.figure_of(id) for id in state.versions if id != ACTIVE_BALROG)
    return writing.groups({"a": writing.among(table, second), "s": writing.among(table, state.unrevealed)})


def _read_versions(state: State, text: str) -> None:
    groups = reading.groups(text, "as", names.of(state.ruleset).characters, "Character", may_overlap=True)
    for id in groups["a"] + groups["s"]:
        if versions.second(state.ruleset, id) in (None, ACTIVE_BALROG):
            raise FieldError(f"{CHARACTERS[id].name} has no second version in this game")
    state.versions = tuple(sorted(filter(None, (versions.second(state.ruleset, id) for id in groups["a"]))))
    state.unrevealed = force(groups["s"])


def _version_faults(state: State) -> Iterator[str]:
    party = state.fellowship
    for id in state.unrevealed:
        if id not in party.companions or id == party.guide:
            yield f"the version of {CHARACTERS[id].name} would be known (LOME-6)"
    for id in (WITCH_KING, MOUTH):
        if versions.of(state, id) != id and not has_entered(state, id):
            yield f"{CHARACTERS[id].name} has no version until he enters (LOME-8)"
    for id, home in _HOMES.items():
        if (region := where(state, id)) and not is_unconquered(state, region, (home,)):
            yield f"{CHARACTERS[id].name} stands only in an unconquered {NAME[home]} (KEEP-2, KEEP-3)"


def _die_mark(die: SpecialDie) -> str:
    mark = _MARKS.get(die.status) or "+" * (die.status == DieStatus.HUNTING) + names.name_of(_FACES, die.face)
    return mark + "*" * die.starred


def _write_dice(state: State) -> str:
    marks = {die.kind: _die_mark(die) for die in state.special_dice}
    return ",".join(marks.get(kind, "-") for kind in rulesets.dice(state.ruleset))


def _read_die(state: State, kind: str, entry: str) -> SpecialDie:
    pattern = r"([!?o])|(_|\+[YC]|[CAMEDB])(\*?)"
    bare, kept, star = reading.match(pattern, entry, "a special die such as ?, M or +Y*").groups()
    name, is_rolled = DIE_KINDS[kind].name, state.phase in (ACTION_PHASE, VICTORY_PHASE)
    if (bare == "?") == is_rolled and bare != "!":
        raise FieldError("a die in the pool is ? in phases R, F and H, and is not after the roll")
    if bare:
        if (kind, bare) == (NARYA, "!"):
            raise FieldError("the Narya die is never removed for good (KEEP-7)")
        return SpecialDie(kind, next(status for status, mark in _MARKS.items() if mark == bare))
    face = _FACES.get(kept[-1], "")
    faces = [one for one in DIE_KINDS[kind].faces if one.startswith(face) and one.endswith("*") == bool(star)]
    if not faces or (kept == "+C" and DIE_KINDS[kind].side == SHADOW):
        raise FieldError(f"the {name} die cannot be {entry}")
    status = DieStatus.USED if kept == "_" else DieStatus.HUNTING if kept[0] == "+" else DieStatus.UNUSED
    return SpecialDie(kind, status, face, bool(star))


def _read_dice(state: State, text: str) -> None:
    kinds, entries = rulesets.dice(state.ruleset), text.split(",")
    if len(entries) != len(kinds):
        raise FieldError(f"it needs {len(kinds)} entries, not {len(entries)}")
    state.special_dice = tuple(
        _read_die(state, kind, entry) for kind, entry in zip(kinds, entries, strict=True) if entry != "-"
    )
    for side, team in state.teams.items():
        own = [die for die in state.special_dice if DIE_KINDS[die.kind].side == side]
        if sum(die.status in (DieStatus.UNUSED, DieStatus.USED, DieStatus.HUNTING) for die in own) > 1:
            raise FieldError("a side keeps only one special die (SDIE-3)")
        team.hunting += dice.special_in_box(state, side)
        if unused := dice.unused_special(state, side):
            team.dice = dice.in_order((*team.dice, unused.face))


def _write_rings(state: State) -> str:
    return "".join(names.name_of(names.SIDES, side) if side else "-" for _, side in state.named_rings)


def _read_rings(state: State, text: str) -> None:
    reading.match("[FS-]{3}", text, "the three Rings' holders, such as FS-")
    state.named_rings = tuple(zip(rulesets.rings(state.ruleset), map(names.SIDES.get, text), strict=True))
    if any(len(elven_rings.held_by(state, side)) != team.rings for side, team in state.teams.items()):
        raise FieldError("it must agree with r=")


def _write_flags(state: State) -> str:
    flags = {
        "a": balrog.is_active(state),
        "w": WITCH_KING_CHANGED in state.marks,
        "g": SORCERY_USED in state.turn_marks,
        "d": DIE_HAS_MOVED in state.turn_marks,
        "t": state.teams[SHADOW].token_used and bool(hooks.tokens(state.ruleset)),
    }
    return "".join(letter for letter, is_set in flags.items() if is_set)


def _read_flags(state: State, text: str) -> None:
    reading.match("-|(?=.)a?w?g?d?t?", text, "any of the flags a, w, g, d and t, in that order")
    if "a" in text:
        versions.turn_to(state, ACTIVE_BALROG)
    state.marks = frozenset([WITCH_KING_CHANGED] * ("w" in text))
    state.turn_marks = frozenset(
        mark for flag, mark in (("g", SORCERY_USED), ("d", DIE_HAS_MOVED)) if flag in text
    )
    state.teams[SHADOW].token_used = "t" in text


def _flag_faults(state: State) -> Iterator[str]:
    region = where(state, BALROG)
    if ACTIVE_BALROG in state.versions and not region:
        yield "the Balrog is not on the map, so it is not active"
    if region not in (None, balrog.MORIA) and not balrog.is_active(state):
        yield "the Balrog is active whenever it is outside Moria (BALR-5)"
    if WITCH_KING_CHANGED in state.marks and not has_entered(state, WITCH_KING):
        yield "the Witch-king has not entered, so he has not changed version"
    if state.teams[SHADOW].token_used and not hooks.tokens(state.ruleset):
        yield "there are no Council tokens without the Council"


def _write_tokens(state: State) -> str:
    return "".join(letter for letter, token in _TOKENS.items() if token in state.teams[SHADOW].tokens)


def _read_tokens(state: State, text: str) -> None:
    reading.match("-|m|a|ma", text, "Council tokens, such as ma")
    state.teams[SHADOW].tokens = tuple(token for letter, token in _TOKENS.items() if letter in text)


def _token_faults(state: State) -> Iterator[str]:
    if (state.turn, state.phase) == (1, DRAW_PHASE) and state.teams[SHADOW].tokens:
        yield "Shadow has no Council token before turn 1's phase F (COUN-3)"


def card_faults(state: State) -> Iterator[tuple[str, str]]:
    shadow = state.teams[SHADOW]
    if WE_SHALL_GET_IT in shadow.table + shadow.played and SMEAGOL not in state.eliminated:
        yield "c= or cs= field", "We Shall Get It comes into play only when Sméagol leaves (SMEA-6)"


LOME_FIELDS = {
    "v": NotationField(_write_versions, _read_versions, _version_faults),
    "sd": NotationField(_write_dice, _read_dice),
    "er": NotationField(_write_rings, _read_rings),
    "lf": NotationField(_write_flags, _read_flags, _flag_faults),
}
COUNCIL_FIELDS = {"tk": NotationField(_write_tokens, _read_tokens, _token_faults)}
