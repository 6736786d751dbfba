"""What a die is spent on (section 5)."""

from msgspec.structs import replace

from rules.arnor.battle.sequence import EnterRegion, SpendDie
from rules.arnor.battle.sides import BattleSide, chances
from rules.arnor.control import change, leave_alone, raise_army, review
from rules.arnor.position import die_for, foes_in_field, is_besieged, ways_out, why_not_enter
from rules.arnor.realm import CHARACTER_NAME, LEVY, NAME, NATION_OF, NEIGHBOURS, STRONGHOLDS
from rules.arnor.state import Army, Ask, Do, Question, State, Steps, UnattachedCharacter
from rules.arnor.words import awaiting, label, led, nation_name, owned, where
from rules.kernel import Field, Form, Item, Menu, Option
from rules.kernel.words import listed
from rules.wotr.components.pieces import ARMY, CHARACTER, FACE_NAME, MUSTER

_ARMIES_IN_A_FIELD = 25


def marching_dice(state: State, army: Army) -> list[str]:
    """An army moves with an Army die (AR-5.3), or with a Character die if a character leads it (AR-5.1)."""
    is_led = army.characters and CHARACTER in state.nations[army.nation].dice
    return list(filter(None, [CHARACTER if is_led else None, die_for(state, army.nation)]))


def whereabouts(state: State, character: str) -> Army | UnattachedCharacter | None:
    with_army = (army for army in state.armies if character in army.characters)
    return next(with_army, None) or next((loner for loner in state.loners if loner.id == character), None)


def _take_up(state: State, character: str) -> Army | UnattachedCharacter:
    at = whereabouts(state, character)
    assert at
    if isinstance(at, Army):
        change(state, at, characters=tuple(id for id in at.characters if id != character))
    else:
        state.loners.remove(at)
    return at


class March(Ask):
    id: int

    def question(self, state: State) -> Question:
        army = state.army(self.id)
        if army is None:
            return None
        options = [self._to(state, army, region) for region in ways_out(state, army.region, army.nation)]
        return state.seats[army.nation], Menu(
            "destination",
            f"Where do {led(army)} {where(army)} march?",
            options,
            lambda region: why_not_enter(state, army.region, region, [army.nation]),
            always_ask=True,
        )

    def _to(self, state: State, army: Army, region: str) -> Option:
        own, foes = BattleSide([army]), BattleSide(foes_in_field(state, region, army.nation))
        note = awaiting(state, region, army.nation) + (
            f": {chances(own, foes)} by the dice" if foes.points else ""
        )
        warning = "You are outmatched there." if foes.strength > own.strength else ""
        return Option(
            region, NAME[region], [ChooseDie(self.id, region)], note, group="March to", warning=warning
        )


class ChooseDie(Ask):
    id: int
    region: str

    def question(self, state: State) -> Question:
        army = state.army(self.id)
        if army is None:
            return None
        options = [
            Option(
                face,
                f"{FACE_NAME[face]} die",
                [SpendDie(army.nation, face), EnterRegion((self.id,), self.region, "march")],
            )
            for face in marching_dice(state, army)
        ]
        text = (
            "Which die do you spend?\nOnly an Army or Muster/Army die that you keep can avoid a battle later."
        )
        return state.seats[army.nation], Menu("die", text, options)


class ChooseCharacterMove(Ask, tag="Travel"):
    """A Character die moves a character to an adjacent region, here without an army (AR-5.1)."""

    character: str

    def question(self, state: State) -> Question:
        at, nation = whereabouts(state, self.character), NATION_OF[self.character]
        if at is None:
            return None
        options = [
            Option(
                region,
                NAME[region],
                [SpendDie(nation, CHARACTER), MoveCharacterAlone(self.character, region)],
                group="Ride to",
            )
            for region in NEIGHBOURS[at.region]
        ]
        return state.seats[nation], Menu(
            "destination",
            f"Where does the {CHARACTER_NAME[self.character]} go, alone?",
            options,
            lambda region: why_not_enter(state, at.region, region, []),
            always_ask=True,
        )


class MoveCharacterAlone(Do, tag="Ride"):
    character: str
    region: str

    def run(self, state: State) -> None:
        source = _take_up(state, self.character).region
        leave_alone(state, self.character, UnattachedCharacter(self.character, self.region))
        text = f"The {CHARACTER_NAME[self.character]} rides alone from {NAME[source]} to {NAME[self.region]}."
        state.tell("march", text, source=source, region=self.region, attacks=False)
        review(state, self.region)


def hosts(state: State, character: str) -> list[Army]:
    """The armies that he can be attached to: his nation's in his region, not across a siege (AR-5.2)."""
    at = whereabouts(state, character)
    return [
        army
        for army in state.armies
        if at
        and (army.nation, army.region) == (NATION_OF[character], at.region)
        and army != at
        and is_besieged(state, army) == is_besieged(state, at)
    ]


class AttachCharacter(Do, tag="Attach"):
    character: str
    id: int

    def run(self, state: State) -> None:
        _take_up(state, self.character)
        army = state.army(self.id)
        assert army
        change(state, army, characters=_in_rank(*army.characters, self.character))
        text = f"The {CHARACTER_NAME[self.character]} joins {owned(army)} {where(army)}."
        state.tell("attach", text, region=army.region)


def _in_rank(*characters: str) -> tuple[str, ...]:
    return tuple(id for id in CHARACTER_NAME if id in characters)


def companions(state: State, army: Army) -> list[Army]:
    """The armies that can be combined with this one, itself included (AR-5.4).

    They are those of its nation in the same region and place.
    """
    return [
        a for a in state.armies if (a.nation, a.region, a.inside) == (army.nation, army.region, army.inside)
    ]


def _army_die(state: State, nation: str) -> SpendDie:
    return SpendDie(nation, die_for(state, nation) or ARMY)


class ChooseToCombine(Ask):
    id: int

    def question(self, state: State) -> Question:
        army = state.army(self.id)
        if army is None:
            return None
        items = [Item(str(other.id), led(other)) for other in companions(state, army)]
        firsts = range(0, len(items), _ARMIES_IN_A_FIELD)
        return state.seats[army.nation], Form(
            "combine",
            f"Which armies {where(army)} become one?",
            [
                Field(f"armies-{first}", "Armies", tuple(items[first : first + _ARMIES_IN_A_FIELD]))
                for first in firsts
            ],
            lambda picks: [_army_die(state, army.nation), Combine(tuple(map(int, picks)))],
            check=lambda picks: None if len(picks) > 1 else "Choose at least two armies (AR-5.4).",
            suggested=tuple(item.id for item in items),
        )


class Combine(Do):
    ids: tuple[int, ...]

    def run(self, state: State) -> None:
        oldest, *rest = parts = state.armies_among(self.ids)
        state.armies = [army for army in state.armies if army not in rest]
        characters = _in_rank(*(id for army in parts for id in army.characters))
        whole = change(state, oldest, points=sum(army.points for army in parts), characters=characters)
        state.tell(
            "combine", f"{len(parts)} armies {where(whole)} combine: {owned(whole)}.", region=whole.region
        )


Part = tuple[int, tuple[str, ...]]
"""The points and characters of an army to be split off."""


def _remainder(army: Army, parts: tuple[Part, ...]) -> Army:
    gone = [id for _, characters in parts for id in characters]
    points = army.points - sum(points for points, _ in parts)
    return replace(army, points=points, characters=tuple(id for id in army.characters if id not in gone))


class ChooseSplitSize(Ask, tag="ChoosePart"):
    """An army splits into parts that are multiples of 500, and keeps the odd remainder itself (AR-5.5)."""

    id: int
    parts: tuple[Part, ...] = ()

    def question(self, state: State) -> Question:
        army = state.army(self.id)
        if army is None:
            return None
        left = _remainder(army, self.parts)
        options = [
            Option(
                str(points), f"{points:,}", [ChooseLeaders(self.id, self.parts, points)], group="Split off"
            )
            for points in range(LEVY, left.points, LEVY)
        ]
        if self.parts:
            then = [_army_die(state, army.nation), Split(self.id, self.parts)]
            options.append(Option("done", "No more parts", then, finishes=True))
        return state.seats[army.nation], Menu(
            "split",
            f"{label(left)}. How many points form {'another' if self.parts else 'a new'} army?",
            options,
            lambda _: "Parts are multiples of 500, but for one that holds the odd remainder (AR-5.5).",
        )


class ChooseLeaders(Ask):
    id: int
    parts: tuple[Part, ...]
    points: int

    def question(self, state: State) -> Question:
        army = state.army(self.id)
        if army is None:
            return None

        def then(picks: tuple[str, ...]) -> Steps:
            return [ChooseSplitSize(self.id, (*self.parts, (self.points, picks)))]

        seat, text = state.seats[army.nation], f"Which characters go with the {self.points:,}?"
        items = tuple(Item(id, CHARACTER_NAME[id]) for id in _remainder(army, self.parts).characters)
        if not items:
            return seat, Menu("leaders", text, [Option("none", "None", then(()))])
        return seat, Form("leaders", text, [Field("characters", "Characters", items)], then)


class Split(Do):
    id: int
    parts: tuple[Part, ...]

    def run(self, state: State) -> None:
        army = state.army(self.id)
        assert army
        left = _remainder(army, self.parts)
        parts = [replace(army, points=points, characters=characters) for points, characters in self.parts]
        change(state, army, points=left.points, characters=left.characters)
        for part in parts:
            raise_army(state, part)
        text = (
            f"{nation_name(army.nation)}’s {army.points:,} {where(army)} split into "
            f"{listed([led(a) for a in (*parts, left)])}."
        )
        state.tell("split", text, region=army.region)


class LeaveStronghold(Do, tag="StepOut"):
    """An army inside an unbesieged stronghold steps out into the field, at no cost in dice (AR-5.11)."""

    id: int

    def run(self, state: State) -> None:
        army = state.army(self.id)
        assert army
        change(state, army, inside=False)
        state.cause = f"{nation_name(army.nation)}, with no die"
        state.tell("step-out", f"{owned(army)} step out of {STRONGHOLDS[army.region]}.", region=army.region)


def why_no_muster(state: State, nation: str) -> str | None:
    if not state.nations[nation].reinforcements:
        return f"{nation_name(nation)}’s reinforcements are spent, and never refill (AR-5.9)."
    return (
        None
        if die_for(state, nation, MUSTER)
        else f"{nation_name(nation)} has no Muster or Muster/Army die (AR-5.8)."
    )


class Muster(Do):
    """500 points of reinforcements become a new army in one of the nation's core regions (AR-5.8)."""

    nation: str
    region: str

    def run(self, state: State) -> None:
        left = state.nations[self.nation].reinforcements - LEVY
        state.nations[self.nation] = replace(state.nations[self.nation], reinforcements=left)
        raise_army(state, Army(0, self.nation, LEVY, self.region))
        text = (
            f"{nation_name(self.nation)} musters {LEVY} in {NAME[self.region]}, and has {left:,} in reserve."
        )
        state.tell("muster", text, region=self.region)
