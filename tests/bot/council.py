"""A small game for three, with the shapes of question that test the shared mechanism hardest."""

from msgspec import Struct, field, structs

from rules.kernel import (
    DEADLINE,
    Ask,
    AskOne,
    AskTogether,
    Do,
    Field,
    Form,
    Game,
    Item,
    Menu,
    Option,
    Page,
    Result,
    State,
)
from rules.kernel.state import Run

SEATS = {"elf": "Elf", "dwarf": "Dwarf", "man": "Man"}
UMPIRE, ROADS, DAYS_TO_TARRY = "umpire", 130, 3


class Council(State):
    votes: dict[str, str] = field(default_factory=dict)
    cargo: tuple[str, ...] = ()
    thrown: int = 0

    def clone(self):
        return structs.replace(self, stack=list(self.stack), votes=dict(self.votes))


class Seen(Struct):
    vote: str | None


class Cast(Do[Council]):
    seat: str
    vote: str

    def run(self, game):
        game.votes[self.seat] = self.vote
        game.tell("vote", f"{SEATS[self.seat]} voted {self.vote}.")


class Vote(AskTogether[Council]):
    def questions(self, game):
        return {
            seat: Menu(
                "vote",
                "How do you vote?",
                [Option(vote, vote.title(), [Cast(seat, vote)]) for vote in ("aye", "nay")],
                waiting_for="vote",
            )
            for seat in SEATS
        }


class Road(AskOne[Council]):
    def question(self, game):
        options = [
            Option(
                f"road-{n}", f"Road {n}", group=f"Land {n % 7}", detail=f"Lore {n} " * 60 if n < 12 else ""
            )
            for n in range(ROADS)
        ]
        return "elf", Menu("road", "Which road?", options, opens_move=True, waiting_for="choose a road")


class Gate(AskOne[Council]):
    def question(self, game):
        return "elf", Menu("gate", "Which gate?", [Option("west", "West gate")], always_ask=True)


class Load(Do[Council]):
    cargo: tuple[str, ...]

    def run(self, game):
        game.cargo, game.thrown = self.cargo, game.roll(1)[0]
        for line in range(120):
            game.tell("mile", f"The ponies walk mile {line} of a very long road.")
        game.tell("load", f"They carry {' '.join(self.cargo)}.")


class Pack(AskOne[Council]):
    def question(self, game):
        fields = [
            Field("food", "Food", (Item("loaf", "Loaf", 25, "Loaves"),)),
            Field("rope", "Rope", (Item("rope", "Rope", 2, "Ropes"), Item("cord", "Cord", 3, "Cords"))),
            Field("pony", "Pony", (Item("bill", "Bill"), Item("fatty", "Fatty Lumpkin"))),
            Field("map", "Maps", (Item("map", "Map", 1, "Maps"),)),
        ]
        return "elf", Form(
            "pack",
            "What do you pack?",
            fields,
            lambda picks: [Load(picks)],
            check=lambda picks: None if "loaf" in picks else "Take some food.",
            suggested=("loaf", "rope"),
            warn=lambda picks: "" if "map" in picks else "You may get lost.",
        )


class Tarry(Ask[Council]):
    """The Elf may go on at once, the umpire may say so, and after three days it happens anyway."""

    def prompts(self, game):
        go = [Option("go", "Go on", [Load(())])]
        return {
            "elf": Menu("tarry", "Go on?", go, always_ask=True, pictured=True, waiting_for="go on"),
            UMPIRE: Menu("tarry", "Send them on?", go, always_ask=True, optional=True),
            DEADLINE: Menu(
                "tarry", "Time is up.", go, always_ask=True, optional=True, after_days=DAYS_TO_TARRY
            ),
        }


class Leave(Do[Council]):
    seat: str

    def run(self, game):
        game.tell("leave", f"{SEATS[self.seat]} goes home.")


class CouncilGame(Game[Council, Seen]):
    def _set_up(self, options):
        stack = [Tarry()] if options.get("tarry") else [Pack(), Gate(), Road(), Vote()]
        return Council(stack=stack, cause="The council")

    def seats(self, state):
        return tuple(SEATS)

    def resign(self, state, seat, chance):
        """The others can do without the Dwarf."""
        if seat != "dwarf":
            return None
        after = state.clone()
        after.stack.append(Leave(seat))
        return self._play_on(after, Run(chance))

    def _winner(self, state):
        return Result(("elf", "man"), "arrived") if state.thrown else None

    def view(self, state, seat):
        return Seen(state.votes.get(seat))

    def redeal(self, state, seat, rng):
        return state

    def turn(self, state):
        return 1

    def headline(self, view):
        return "The council sits."

    def hand(self, view):
        return []

    def look_up(self, view):
        return [Page(f"tale-{n}", f"Tale {n}", "Once. " * (1100 if n == 0 else 1)) for n in range(30)]

    def ending(self, result):
        return "They arrive."


GAME = CouncilGame("council", "The Council", SEATS | {UMPIRE: "Umpire"}, Council, 1)
