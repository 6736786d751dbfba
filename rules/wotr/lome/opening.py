"""Picking the Companions' versions, and who starts outside the Fellowship (LOME-5, COUN-1 to COUN-4)."""

from rules.kernel import Field, Form, Item, Menu, Option
from rules.kernel.words import listed
from rules.wotr import politics
from rules.wotr.characters import versions
from rules.wotr.characters.travel import Fly, can_move_minions
from rules.wotr.components.board import NAME
from rules.wotr.components.forces import Force, force
from rules.wotr.components.pieces import (
    BOROMIR,
    CHARACTERS,
    FELLOWSHIP,
    FREE,
    GANDALF_GREY,
    GIMLI,
    LEGOLAS,
    MERIADOC,
    PEREGRIN,
    SHADOW,
    VERSIONS,
)
from rules.wotr.hooks import TokenRule
from rules.wotr.lome.names import KEEPER, MOVE_TOKEN, POLITICS_TOKEN
from rules.wotr.questions import Ask, Question
from rules.wotr.ring import fellowship
from rules.wotr.rulebook import RULES, about
from rules.wotr.state import Do, State, Steps
from rules.wotr.turn.phases import TakeToken
from rules.wotr.words import citing

HOMES = {
    BOROMIR: "minas-tirith",
    LEGOLAS: "woodland-realm",
    GIMLI: "erebor",
    MERIADOC: "the-shire",
    PEREGRIN: "the-shire",
}
_TOKEN_NOTES = {MOVE_TOKEN: "Moves all Nazgûl and Minions", POLITICS_TOKEN: "Advances a Nation"}


def _summary(version: str) -> str:
    return "\n".join(RULES[rule] for rule in about(version))


class ChooseVersions(Ask):
    """The Free Peoples secretly pick a version of each Companion who has two (LOME-5, COUN-1)."""

    def question(self, state: State) -> Question:
        seconds = [version for id in FELLOWSHIP if (version := versions.second(state.ruleset, id))]
        excuse = citing("You pick one version of each Companion who has two (LOME-5, COUN-1).")
        waiting_for = "pick the Companions' versions"
        if seconds == [KEEPER]:
            options = [
                Option(id, VERSIONS[id].name, [TakeVersions(picked)], detail=_summary(id))
                for id, picked in ((GANDALF_GREY, ()), (KEEPER, (KEEPER,)))
            ]
            text = "Which Gandalf sets out? It is secret until he guides or leaves the Fellowship."
            return FREE, Menu(
                "version", text, options, excuse, secret=True, opens_move=True, waiting_for=waiting_for
            )
        return FREE, Form(
            "versions",
            "Pick any second versions. The rest are the base game's. "
            "Each is secret until he guides, leaves the Fellowship or is picked at random.",
            [
                Field(
                    "versions",
                    "Second versions",
                    tuple(Item(id, VERSIONS[id].name, detail=VERSIONS[id].summary) for id in seconds),
                )
            ],
            lambda picked: [TakeVersions(picked)],
            excuse=excuse,
            secret=True,
            opens_move=True,
            waiting_for=waiting_for,
        )


class TakeVersions(Do):
    picked: tuple[str, ...]

    def run(self, state: State) -> None:
        state.versions = tuple(sorted(self.picked))
        state.unrevealed = tuple(id for id in FELLOWSHIP if versions.second(state.ruleset, id))
        state.tell("versions", "The Free Peoples pick their versions in secret.")
        names = "; ".join(VERSIONS[id].name for id in self.picked) or "no second version"
        state.tell(
            "versions-picked",
            f"You picked {names}.",
            audience=state.teams[FREE].seats,
            versions=list(self.picked),
        )


class StartOutside(Ask):
    """On turn 1, Council versions may start at home. It is asked even if there are none (COUN-2)."""

    def question(self, state: State) -> Question:
        if state.turn > 1:
            return None
        able = [id for id in state.fellowship.companions if id in HOMES and versions.of(state, id) != id]
        waiting_for = "say who starts outside the Fellowship"
        if not able:
            text = "None of your Companions can start outside the Fellowship. Shadow is not told why."
            nobody = [Option("none", "All set out together", [LeaveForHome(())], finishes=True)]
            return FREE, Menu(
                "start-outside", text, nobody, secret=True, opens_move=True, waiting_for=waiting_for
            )
        items = tuple(Item(id, f"{CHARACTERS[id].name} in {NAME[HOMES[id]]}") for id in able)
        return FREE, Form(
            "start-outside",
            "Who starts outside the Fellowship, if anyone? "
            "Shadow gets one Council token for one, and both for more.",
            [Field("characters", "Characters", items)],
            lambda picked: [LeaveForHome(force(picked))],
            excuse=citing("Only a Council version with a starting region can start outside (COUN-2)."),
            secret=True,
            opens_move=True,
            waiting_for=waiting_for,
        )


class LeaveForHome(Do):
    """Shadow picks one Council token if one Companion starts outside, and gets both for more (COUN-3)."""

    group: Force

    def run(self, state: State) -> Steps:
        state.cause = "The Council of Rivendell"
        if not self.group:
            state.tell("no-effect", "All the Companions set out together.")
            return []
        names = listed([CHARACTERS[id].name for id in self.group])
        state.tell(
            "ability",
            f"Starting outside the Fellowship: {names} (COUN-2).",
            reveals_to=state.teams[SHADOW].seats,
        )
        for id in self.group:
            fellowship.leave(state, (id,), to=HOMES[id])
        return [ChooseCouncilToken()] if len(self.group) == 1 else [TakeToken(SHADOW, id) for id in TOKENS]


class ChooseCouncilToken(Ask):
    def question(self, state: State) -> Question:
        return SHADOW, Menu(
            "council-token",
            "One Companion starts outside the Fellowship, so you get one Council token. Which?",
            [Option(id, note, [TakeToken(SHADOW, id)]) for id, note in _TOKEN_NOTES.items()],
            citing("One token moves Nazgûl and Minions, and the other advances a Nation (COUN-3)."),
            opens_move=True,
            waiting_for="choose a Council token",
        )


TOKENS = {
    MOVE_TOKEN: TokenRule(
        [Fly(mouth_too=True, required=True)],
        lambda state: None if can_move_minions(state) else "No Nazgûl or Minion can move (CMOVE-4, CMOVE-5).",
    ),
    POLITICS_TOKEN: TokenRule(
        [politics.Diplomacy(SHADOW, by_die=False)],
        lambda state: (
            None
            if politics.open_to_diplomacy(state, SHADOW, by_die=False)
            else "No Nation can take a step (POL-2)."
        ),
    ),
}
