"""The smallest game that can run any steps: two seats, and a list of marks."""

from msgspec.structs import replace

from rules.kernel import AskOne, AskTogether, Do, Field, Form, Game, Item, Menu, Option, Result, State


class Table(State, kw_only=True):
    marks: tuple[str, ...] = ()

    def clone(self):
        return replace(self, stack=self.stack.copy())


class Mark(Do[Table]):
    mark: str

    def run(self, game):
        game.marks += (self.mark,)
        game.tell("mark", self.mark)


class Tidy(Mark):
    tidies = True


class Throw(Do[Table]):
    def run(self, game):
        return [Mark(str(game.roll(1)[0]))]


class Whisper(Do[Table]):
    seat: str

    def run(self, game):
        game.tell("secret", "A secret.", audience=(self.seat,), reveals_to=(self.seat,))


class Spin(Do[Table]):
    def run(self, game):
        return [self]


class Choose(AskOne[Table]):
    ids: tuple[str, ...] = ("left", "right")
    secret: bool = False
    always_ask: bool = False

    def question(self, game):
        return "north", menu(self.ids, secret=self.secret, always_ask=self.always_ask)


class AskNobody(AskOne[Table]):
    def question(self, game):
        return None


class Bid(AskTogether[Table]):
    def questions(self, game):
        return {seat: menu((f"{seat}-low", f"{seat}-high")) for seat in ("north", "south")}


def menu(ids, **terms):
    return Menu("choose", "Which?", [Option(id, id.title(), [Mark(id)]) for id in ids], **terms)


def form(**terms):
    fruit = (Item("apple", "apple", 2, "apples"), Item("pear", "pear", 1, "pears"))
    fields = [Field("fruit", "Fruit", fruit), Field("guests", "Guests", (Item("sam", "Sam"),))]
    return Form("pack", "Pack what?", fields, lambda picked: [Mark(id) for id in picked], **terms)


class Toy(Game[Table, tuple]):
    """North wins on the mark "win"."""

    def _set_up(self, options):
        return Table(stack=list(reversed(options["steps"])), cause="Set-up")

    def _winner(self, state):
        return Result(("north",), "mark") if "win" in state.marks else None

    def view(self, state, seat):
        return state.marks

    def redeal(self, state, seat, rng):
        return state

    def turn(self, state):
        return 1

    def headline(self, view):
        return ", ".join(view)

    def hand(self, view):
        return []

    def look_up(self, view):
        return []

    def ending(self, result):
        return "North wins."


def toy(id="toy", format=1, **saving):
    return Toy(id, "Toy", {"north": "North", "south": "South"}, Table, format, **saving)
