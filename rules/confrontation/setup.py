"""Before the first turn: the options, the draft (CF-8.19), special cards (CF-9.1) and set-up (CF-2.1)."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules import kernel
from rules.confrontation.board_changes import lift, place
from rules.confrontation.components.board import (
    ENEMY,
    FELLOWSHIP,
    OBJECT,
    REGIONS,
    SAURON,
    SIDES,
    STARTS,
    SUBJECT,
    Side,
)
from rules.confrontation.components.cards import COMBAT, SPECIALS, SPECIALS_OF
from rules.confrontation.components.characters import CHARACTERS, TILES, VARIANT
from rules.confrontation.position import on_board, region_of
from rules.confrontation.state import Do, Player, State, Step, Steps
from rules.confrontation.turns import NextTurn
from rules.kernel import Answer, Because, Field, Form, Item, Menu, Option, Prompt, Refused
from rules.kernel.options import choice, flag, known
from rules.kernel.words import listed

READY = "ready"

_AT_HOME = frozenset(("frodo", "variant-frodo", "sam", "variant-sam", "flying-nazgul", "variant-witch-king"))
_AT_THE_FRONT = frozenset(
    (
        *("pippin", "legolas", "gimli", "aragorn", "gandalf", "boromir"),
        *("faramir", "elrond", "variant-aragorn", "variant-gandalf", "treebeard"),
        *("balrog", "shelob", "witch-king", "saruman", "orcs", "cave-troll"),
        *("uruk-hai", "mouth-of-sauron", "variant-saruman", "variant-orcs", "variant-flying-nazgul"),
    )
)


def new_game(options: Mapping[str, Any]) -> State:
    known(options, ("characters", "special_cards", "secret_draft"))
    characters = choice(options, "characters", ("classic", "variant", "draft"), "classic")
    specials = choice(options, "special_cards", ("off", "two", "handicap"), "off")
    is_secret = flag(options, "secret_draft")
    if is_secret and characters != "draft":
        raise Refused("A secret draft needs the characters to be drafted.")

    steps: list[Step] = [Because("Before the game")]
    players = {}
    for side in SIDES:
        classic, variant = TILES[side], tuple(VARIANT[tile] for tile in TILES[side])
        faces = {"classic": classic, "variant": variant, "draft": classic + variant}[characters]
        drafted = () if characters == "draft" else faces
        players[side] = Player(drafted=drafted, faces=faces, hand=tuple(COMBAT[side]))
    if characters == "draft":
        steps.append(DraftCharacters(bool(is_secret)))
    if specials != "off":
        steps.append(PickSpecialCards(is_handicap=specials == "handicap"))
    return State(players=players, stack=[*steps, DealStartingSetup(), ArrangePieces(), NextTurn()][::-1])


class DraftCharacters(kernel.AskTogether[State], tag="Draft"):
    is_secret: bool

    def questions(self, state: State) -> dict[Side, Prompt]:
        return {side: self._form(side) for side in SIDES}

    def _form(self, side: Side) -> Form:
        items = []
        for tile in TILES[side]:
            old, new = CHARACTERS[tile], CHARACTERS[VARIANT[tile]]
            detail = "\n".join(
                f"{face.title}, strength {face.strength}: {face.ability}" for face in (old, new)
            )
            label = new.title if new.name == old.name else f"{new.name} for {old.name}"
            items.append(Item(new.id, label, detail=detail))
        return Form(
            "draft",
            "Draft your characters.\nTick the variant ones that you want. The other tiles stay classic.",
            [Field("variants", "Variant characters", tuple(items))],
            lambda variants: [RecordDraftedCharacters(side, variants, self.is_secret)],
            waiting_for="draft characters",
        )


class RecordDraftedCharacters(Do, tag="Enlist"):
    side: Side
    variants: tuple[str, ...]
    is_secret: bool

    def run(self, state: State) -> None:
        side, player = self.side, state.players[self.side]
        player.drafted = tuple(
            VARIANT[tile] if VARIANT[tile] in self.variants else tile for tile in TILES[side]
        )
        if not self.is_secret:
            player.faces = player.drafted
        text = f"{SUBJECT[side]} drafts {listed([CHARACTERS[id].title for id in player.drafted])}."
        state.tell("draft", text, audience=(side,) if self.is_secret else None)


class PickSpecialCards(kernel.AskTogether[State], tag="PickSpecials"):
    is_handicap: bool

    def questions(self, state: State) -> dict[Side, Prompt]:
        return {side: self._form(ENEMY[side] if self.is_handicap else side) for side in SIDES}

    def _form(self, owner: Side) -> Form:
        items = tuple(Item(id, SPECIALS[id].name, detail=SPECIALS[id].text) for id in SPECIALS_OF[owner])
        gift = f"Which special cards, if any, do you give {OBJECT[owner]}?"
        return Form(
            "special-cards",
            gift if self.is_handicap else "Pick two special cards. Each can be used once.",
            [Field("cards", "Special cards", items)],
            lambda cards: [AddSpecialCardsToHand(owner, cards)],
            total=None if self.is_handicap else 2,
            waiting_for="pick special cards",
        )


class AddSpecialCardsToHand(Do, tag="TakeSpecials"):
    side: Side
    cards: tuple[str, ...]

    def run(self, state: State) -> None:
        state.players[self.side].specials = self.cards
        names = listed([SPECIALS[id].name for id in self.cards]) or "no special cards"
        state.tell("specials", f"{SUBJECT[self.side]} has {names}.")


class DealStartingSetup(Do, tag="Deploy"):
    """Deal each side a set-up to start from: fighters in front, and at home those who are best kept safe."""

    def run(self, state: State) -> None:
        state.tell("set-up", "Both sides set up in private.")
        for side, player in state.players.items():
            left = list(player.drafted)
            for number, region in enumerate(reversed(STARTS[side])):
                if number < 5:
                    free = [id for id in left if id not in _AT_HOME]
                    fighters = [id for id in free if id in _AT_THE_FRONT and number < 3]
                    character = state.pick(fighters or free)
                else:
                    character = left[0]
                left.remove(character)
                place(state, character, region)
            player.whereabouts = dict.fromkeys(TILES[side], frozenset(STARTS[side]))


class ArrangePieces(kernel.Ask[State], tag="Arrange"):
    """Both sides swap their pieces about, each until it is ready."""

    sides: tuple[Side, ...] = (FELLOWSHIP, SAURON)
    lifted: tuple[str, ...] = ()
    """The first character of a swap, for each side that is half-way through one."""

    def prompts(self, state: State) -> dict[Side, Prompt]:
        return {side: self._menu(state, side) for side in self.sides}

    def answered(self, state: State, seat: Side, prompt: Prompt, answer: Answer) -> Steps:
        steps = prompt.steps(answer)
        lifted = tuple(id for id in self.lifted if CHARACTERS[id].side != seat)
        if answer == (READY,):
            return [*steps, ArrangePieces(tuple(side for side in self.sides if side != seat), lifted)]
        return [*steps, replace(self, lifted=lifted if steps else tuple(sorted((*lifted, *answer))))]

    def _menu(self, state: State, side: Side) -> Menu:
        pieces = on_board(state, side)
        first = next((id for id in self.lifted if CHARACTERS[id].side == side), None)
        if first:
            here = region_of(state, first)
            topic, text = "swap", f"Swap {CHARACTERS[first].phrase}, in {REGIONS[here].phrase}, with whom?"
            options = [_piece(id, at, "Swap with", SwapPieces(first, id)) for id, at in pieces if at != here]
        else:
            rows = [
                f"{REGIONS[spot].name}: {listed([CHARACTERS[id].name for id, at in pieces if at == spot])}"
                for spot in dict.fromkeys(STARTS[side])
            ]
            topic, text = "set-up", "\n".join(["Set up: swap any pieces, then confirm.", *rows])
            options = [_piece(id, at, "Swap a piece") for id, at in pieces]
            options.append(Option(READY, "Ready", [FinishSetup(side)], finishes=True))
        return Menu(topic, text, options, secret=True, pictured=True, waiting_for="set up")


def _piece(id: str, region: str, group: str, *then: Step) -> Option:
    character = CHARACTERS[id]
    note = f"{REGIONS[region].name} · Strength {character.strength} · {character.gist}"
    return Option(id, character.name, then, note, group=group)


class SwapPieces(Do, tag="Swap"):
    one: str
    other: str

    def run(self, state: State) -> None:
        here, there = lift(state, self.one), lift(state, self.other)
        place(state, self.one, there)
        place(state, self.other, here)


class FinishSetup(Do, tag="Ready"):
    side: Side

    def run(self, state: State) -> None:
        state.tell("ready", f"{SUBJECT[self.side]} has set up.")
