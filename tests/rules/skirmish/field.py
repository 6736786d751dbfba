"""A skirmish set up by hand, and played by answering its prompts with scripted dice."""

from msgspec.structs import replace

from rules import Form
from rules.skirmish.distances import LARGE_TABLE, points
from rules.skirmish.figures import CHARACTERS, FIGURES, RED_EYE, SAURON, SIDES, WEST
from rules.skirmish.game import GAME, AskForOrders
from rules.skirmish.orders.legal_orders import carried_over
from rules.skirmish.position import troop_cost
from rules.skirmish.state import Character, OrderSheet, Piece, PublicSideFacts, Skirmish, State
from rules.skirmish.turn_changes import place_in_line


class Dice:
    """Exactly these dice, in this order."""

    def __init__(self, *dice):
        self.left = list(dice)

    def roll(self, count):
        assert count <= len(self.left), f"{count} dice are wanted, and {self.left} are left."
        thrown, self.left = self.left[:count], self.left[count:]
        return thrown

    def pick(self, ids):
        assert self.left[0] in ids
        return self.left.pop(0)


def piece(id, figure, at, count=None, *, led_by=None, magic=False, tribe=RED_EYE, started=None, routed=0):
    kind = FIGURES[figure].kind
    count = count or (12 if kind in ("orc", "man") else 1)
    character = figure if kind in CHARACTERS else led_by
    return Piece(
        id=id,
        side={"W": WEST, "S": SAURON}.get(id[0], ""),
        figure=figure,
        at=tuple(map(float, points(LARGE_TABLE)[at] if isinstance(at, str) else at)),
        count=count,
        started=started or count,
        tribe=tribe if kind == "orc" else "",
        character=Character(character, magic) if character else None,
        routed=routed,
    )


def dragon(at):
    return piece("dragon", "dragon", at)


def tree(id, at):
    return piece(id, "tree", at)


class Field:
    """With `reserves`, each side has knights in a far corner, so that one loss does not end the game."""

    def __init__(self, *pieces, turn=2, mood=None, reserves=True, costs=None):
        if reserves:
            pieces += (piece("W8", "knight", (70, 2)), piece("S8", "knight", (70, 46)))
        table = Skirmish(
            title="A test",
            size=LARGE_TABLE,
            last_turn=12,
            commands={},
            sheets={},
            seats=SIDES,
            turn=turn,
            mood=mood,
            pieces=sorted(pieces, key=place_in_line),
            throws=((),) * turn,
        )
        for number, side in enumerate(SIDES):
            command = PublicSideFacts(
                seat=side, name=side, army_list=side, numbered=8, troop_cost=troop_cost(table, side)
            )
            cost = costs[number] if costs else sum(p.cost for p in table.force(side))
            table.commands[side] = replace(command, cost=cost)
            table.sheets[side] = OrderSheet(orders=carried_over(table, side, {}))
        self.state, self.events = State(stack=[AskForOrders()], skirmish=table), []

    @property
    def table(self):
        return self.state.table

    def __getitem__(self, id):
        return self.table.piece(id)

    def answer(self, side, *answers, chance=None):
        for answer in answers:
            outcome = GAME.apply(
                self.state, side, (answer,) if isinstance(answer, str) else answer, chance or Dice()
            )
            self.state = outcome.state
            self.events += outcome.events

    def side_of(self, id):
        return next(side for side in SIDES if GAME.prompts(self.state)[side].option((id,)))

    def order(self, id, verb, target="", trees=None):
        side = self.side_of(id)
        is_point = target in points(LARGE_TABLE)
        self.answer(side, id, *([verb, target] if is_point else [f"{verb}:{target}" if target else verb]))
        if isinstance(form := GAME.prompts(self.state)[side], Form):
            self.answer(side, trees or form.suggested)

    def offered(self, id):
        side = self.side_of(id)
        state = GAME.apply(self.state, side, (id,), Dice()).state
        return {option.id for option in GAME.prompts(state)[side].options}

    def play(self, *dice):
        """Both submit. Every die must be used, the next turn's mood included."""
        chance, self.events = Dice(*dice), []
        self.answer(WEST, "submit")
        self.answer(SAURON, "submit", chance=chance)
        assert not chance.left, f"{chance.left} were not thrown."

    @property
    def report(self):
        return "\n".join(event.text for event in self.events)

    @property
    def throws(self):
        return GAME.look_up(GAME.view(self.state, None))[0].text
