"""A small game in the words of release 0.1.0: its rules, board and entry.

Never rename anything here. The file stands for other people's games, which must keep working unchanged.
"""

from msgspec import Struct, structs
from PIL import Image

from bot.games.entry import Blank, Entry, Setting, Shortcut, Terms, Typed, Wanted
from bot.play.moves import Sitting
from bot.play.names import Names, resolve
from bot.play.wishes import answers_to, questions_ahead
from bot.render.frames import Board, Frame
from bot.render.pen import Box
from bot.store.records import Wish
from rules import Menu, kernel
from rules.kernel import AskOne, Do, Option, Page, Result

SEATS = {"hare": "Hare", "hound": "Hound"}
PLACES: Names = {"bree": ("Bree",), "ford": ("The Ford",), "moria": ("Moria",)}


class Race(kernel.State):
    legs: int = 3
    visited: tuple[str, ...] = ()

    def clone(self):
        return structs.replace(self, stack=list(self.stack))


class Seen(Struct):
    visited: tuple[str, ...]


class Arrive(Do[Race]):
    seat: str
    place: str

    def run(self, game):
        game.visited += (self.place,)
        game.tell("arrive", f"{SEATS[self.seat]} reaches {PLACES[self.place][0]}.")
        return [Pace("hound" if self.seat == "hare" else "hare")]


class Where(AskOne[Race]):
    seat: str

    def question(self, game):
        options = [Option(id, PLACES[id][0], [Arrive(self.seat, id)]) for id in ("bree", "ford")]
        return self.seat, Menu("where", "Where to?", options, excuse=lambda id: "Its doors are shut.")


class Pace(AskOne[Race]):
    seat: str

    def question(self, game):
        options = [Option(id, id.title(), [Where(self.seat)]) for id in ("walk", "ride")]
        return self.seat, Menu("pace", "How fast?", options, opens_move=True, waiting_for="travel")


class RaceGame(kernel.Game[Race, Seen]):
    def _set_up(self, options):
        return Race(stack=[Pace("hare")], legs=options.get("legs", 3), cause="The race")

    def seats(self, state):
        return tuple(SEATS)

    def _winner(self, state):
        return Result(("hare",), "first") if len(state.visited) >= state.legs else None

    def view(self, state, seat):
        return Seen(state.visited)

    def redeal(self, state, seat, rng):
        return state

    def turn(self, state):
        return 1

    def headline(self, view):
        return "The race is on."

    def hand(self, view):
        return []

    def look_up(self, view):
        return []

    def ending(self, result):
        return "The Hare is home."


GAME = RaceGame("race", "The Race", SEATS, Race, 1)


class RaceBoard:
    area = Box(0, 0, 900, 600)

    @property
    def places(self):
        return {id: Box(300 * n, 200, 300 * n + 200, 400) for n, id in enumerate(PLACES)}

    def base(self):
        return Image.new("RGB", (900, 600), "green")

    def compose(self, view, events):
        return Frame(self.base(), "The course.", view.visited[-1:])

    def describe(self, view, places):
        return f"Around {places[0]}."

    def inset(self, view, place):
        return None


BOARD: Board = RaceBoard()


def _terms(wanted: Wanted) -> Terms:
    return Terms(tuple(SEATS), dict(wanted.settings), (f"Guests: {wanted.guests}.",))


def _destinations(sitting: Sitting, typed: Typed) -> Names:
    wishes = [Wish(("pace",), ("ride",))]
    prompts = questions_ahead(sitting.resumed(wishes), wishes, ["where"])
    return {id: known for prompt in prompts for id, known in answers_to(prompt).items()}


def _ride(sitting: Sitting, typed: Typed) -> list[Wish]:
    return [
        Wish(("pace",), ("ride",), optional=True),
        Wish(("where",), (resolve(typed["to"], PLACES, "place"),)),
    ]


def _conceivable(sitting: Sitting, menu: Menu) -> Names:
    return {"moria": ("The Mines",)} if sitting.rehearsal.given else {}


ENTRY = Entry(
    terms=_terms,
    settings=(Setting("legs", "How long the race is", int, span=(1, 9)),),
    shortcuts=(
        Shortcut(
            "ride", "Ride on", blanks=(Blank("to", "Where", _destinations, required=True),), wishes=_ride
        ),
    ),
    places=PLACES,
    page=lambda topic, view: Page(topic, topic, ""),
    conceivable=_conceivable,
)
