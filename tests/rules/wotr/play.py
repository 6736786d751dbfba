"""Sets up a position in WPN, loads the dice, and answers prompts as a player would.

play = position("osgiliath:go2/north-ithilien:sa5.0.0.1", go="S", shadow_hand=["orc-patrol"])
play.rolls(5, 5, 6, 1, 2)
play.shadow.attacks("north-ithilien", "osgiliath")
assert play.at("osgiliath") == "go1"
"""

import re

import pytest

import rules
from rules import Refused
from rules.wotr.components.pieces import FREE, NATIONS_OF
from rules.wotr.wpn import names

GAME = rules.load("wotr")
ALL_AT_WAR = "0a,0a,0a,0a,0a,0a,0a,0a"
AT_THE_START = "3,3a,2,3,3,1a,1a,2a"
_SEVEN = ("gtg", "str", "bor", "leg", "gim", "mer", "per")
_FACES = ("army", "muster", "character", "event", "muster-army", "will")


class LoadedDice:
    """Dice must be given in advance.

    A pick takes the next one given if it is on offer, and else the first.
    """

    def __init__(self):
        self.dice, self.picks = [], []

    def roll(self, count):
        assert len(self.dice) >= count, f"{count} dice are thrown, and {self.dice} are loaded."
        thrown, self.dice = self.dice[:count], self.dice[count:]
        return thrown

    def pick(self, ids):
        return self.picks.pop(0) if self.picks and self.picks[0] in ids else ids[0]


def line(
    board="-",
    *,
    turn=3,
    go="F",
    phase=None,
    dice=None,
    casualties="-",
    politics=ALL_AT_WAR,
    fellowship="rivendell,p0,c0,h",
    companions=None,
    gone=None,
    tiles="-",
    free_hand=(),
    shadow_hand=(),
    table=(),
    played=(),
    rings="3/0",
    flags="-",
):
    """A WPN line. Cards are given by our ids.

    `companions` is such as "str,bor", the Guide first. By default it is all who are not on the board.
    Those who are nowhere are eliminated or replaced.
    """
    phase = phase or f"A:{go}"
    dice = dice or ("CMXEW_/CAMXE__" if phase[0] == "A" else "????/???????")
    on_board = set(board.replace(":", ",").replace("/", ",").split(","))
    heirs = {old for old, new in (("gtg", "gtw"), ("str", "ara")) if new in on_board}
    if companions is None:
        companions = ",".join(name for name in _SEVEN if name not in on_board | heirs)
    if gone is None:
        dead = [name for name in _SEVEN if name not in on_board | heirs | set(companions.split(","))]
        gone = _groups(x=dead, r=sorted(heirs))

    def cards(side, hand):
        def own(ids):
            return [name for name, id in names.CARDS.items() if id in ids and name[0] == side]

        assert len(own(hand)) == len(hand), hand
        return _groups(h=own(hand), t=own(table), d=own(played))

    return (
        f"wpn1 base-2e t{turn} {phase} b={board} k={casualties} "
        f"p={politics} f={fellowship},{companions or 'gol'} "
        f"c={gone} d={dice} h={tiles} cf={cards('F', free_hand)} "
        f"cs={cards('S', shadow_hand)} r={rings} fl={flags}"
    )


def _groups(**groups):
    return ";".join(f"{letter}:{','.join(members)}" for letter, members in groups.items() if members) or "-"


def position(board="-", *, options=None, **parts):
    return Play({"position": line(board, **parts), **(options or {})})


class Play:
    def __init__(self, options):
        self.chance = LoadedDice()
        outcome = GAME.start(options, self.chance)
        self.state, self.events = outcome.state, list(outcome.events)
        self.free, self.shadow = Seat(self, "free"), Seat(self, "shadow")

    def rolls(self, *dice):
        """The next dice. In a round: the attacker's roll, the defender's, then the re-rolls in that order."""
        self.chance.dice += dice

    def picks(self, *ids):
        """The next tiles, cards, Companions or die faces."""
        self.chance.picks += ids

    @property
    def view(self):
        return GAME.view(self.state, None)

    @property
    def fellowship(self):
        return self.view.fellowship

    @property
    def asked(self):
        """Such as "shadow casualties"."""
        return ", ".join(f"{seat} {prompt.topic}" for seat, prompt in GAME.prompts(self.state).items())

    @property
    def log(self):
        return "\n".join(event.text for event in self.events if event.is_for(None))

    @property
    def wpn(self):
        return GAME.to_position(self.state)

    @property
    def result(self):
        """Such as "shadow corruption", or None."""
        result = GAME.result(self.state)
        return result and f"{result.winners[0]} {result.how}"

    def points(self, side):
        return self.view.players[side].victory_points

    def ends_turn(self):
        """Both sides skip the dice that they have left."""
        turn = self.view.turn
        while self.view.turn == turn and self.asked.endswith(" action"):
            Seat(self, self.view.waiting[0]).does("skip")

    def rolls_action_dice(self):
        """From the start of a turn to its first action, with no declaration and the fewest Hunt dice."""
        while not self.asked.endswith(" action"):
            seat = Seat(self, self.view.waiting[0])
            seat.chooses("done" if seat.prompt.topic == "fellowship-phase" else next(seat.prompt.answers()))

    def at(self, region):
        """Both sides' figures there, in WPN: "go3.1.1,sa5,bor"."""
        there = [id for side in self.view.figures.values() for id in side.get(region, ())]
        parts = []
        for name, nation in names.NATIONS.items():
            counts = ".".join(str(there.count(id)) for id in names.counted_figures(nation))
            while counts.endswith(".0"):
                counts = counts[:-2]
            parts += [name + counts] * (counts != "0")
        characters = names.of(self.view.ruleset).characters
        return ",".join(parts + [name for name, id in characters.items() if id in there])

    def standing(self, nation):
        """As in WPN: "2a"."""
        standing = self.view.politics[nation]
        return f"{standing.steps}{'a' * standing.active}"

    def throws(self):
        """Each battle throw so far: (side, number of dice, the lowest die that hits, hits)."""
        facts = [event.facts for event in self.events if event.kind == "throw"]
        return [(throw["side"], len(throw["dice"]), throw["needed"], throw["hits"]) for throw in facts]


class Seat:
    def __init__(self, play, seat):
        self.play, self.seat = play, seat

    @property
    def view(self):
        return GAME.view(self.play.state, self.seat)

    @property
    def prompt(self):
        return GAME.question(self.play.state, self.seat)

    @property
    def choices(self):
        return [option.id for option in self.prompt.options]

    def chooses(self, *answers):
        """Each is an option's id, or for a form a list of ids."""
        for answer in answers:
            play = self.play
            outcome = GAME.apply(play.state, self.seat, _answer(answer), play.chance)
            play.state = outcome.state
            play.events += outcome.events

    def is_refused(self, answer):
        """The reason."""
        with pytest.raises(Refused) as refusal:
            GAME.apply(self.play.state, self.seat, _answer(answer), self.play.chance)
        return refusal.value.reason

    def is_refused_as(self, answer, rule):
        return rule in re.findall(r"[A-Z]+-\d+", self.is_refused(answer))

    def does(self, action, die=None):
        faces = [face for face in _FACES if f"{face}:{action}" in self.choices]
        self.chooses(f"{die or (faces or _FACES)[0]}:{action}")

    def plays(self, card, die="event"):
        self.chooses(f"{die}:card", card)

    def can_play(self, card, die="event"):
        if f"{die}:card" not in self.choices:
            return False
        state = GAME.preview(self.play.state, self.seat, (f"{die}:card",)).state
        return GAME.question(state, self.seat).objection((card,)) is None

    def sends(self, source, destination, figures=None):
        """Answers the three questions of a move or an attack. By default everyone goes."""
        self.chooses(source, destination)
        self.chooses(figures or self.prompt.suggested)

    def moves(self, source, destination, figures=None, die=None):
        """Moves one Army, and no second."""
        self.does("move", die)
        self.sends(source, destination, figures)
        if self.play.asked == f"{self.seat} move-from":
            self.chooses("done")

    def attacks(self, origin, site, figures=None, die=None):
        self.does("attack", die)
        self.sends(origin, site, figures)


def figures(nation, regulars=0, elites=0, leaders=0):
    """An answer to a form."""
    leader = f"{nation}-leader" if nation in NATIONS_OF[FREE] else "nazgul"
    return [f"{nation}-regular"] * regulars + [f"{nation}-elite"] * elites + [leader] * leaders


def _answer(answer):
    return (answer,) if isinstance(answer, str) else tuple(answer)
