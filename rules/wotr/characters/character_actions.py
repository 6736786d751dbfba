"""Bringing Characters into play, and the Voice of Saruman (section 17)."""

from rules.kernel import Menu, Option
from rules.kernel.words import listed
from rules.wotr import politics
from rules.wotr.armies import figures
from rules.wotr.armies.mustering import CardRecruitment, ChooseRegularToUpgrade, Recruit, upgradable
from rules.wotr.characters import abilities, versions
from rules.wotr.characters.abilities import Entrance
from rules.wotr.components.board import NAME, settlements
from rules.wotr.components.forces import REGULAR, brief
from rules.wotr.components.pieces import (
    CHARACTERS,
    FREE,
    SARUMAN,
    SHADOW,
    VERSIONS,
)
from rules.wotr.position import (
    besieged,
    figures_at,
    has_entered,
    is_free,
    is_unconquered,
    where,
)
from rules.wotr.questions import Ask, Question
from rules.wotr.state import Do, State, Steps
from rules.wotr.teams import why_not_own
from rules.wotr.words import citing

ORTHANC = "orthanc"
THRONES = ("minas-tirith", "dol-amroth", "pelargir")
"""The regions where Strider can become Aragorn (CHAR-7)."""


def unconquered(state: State, regions: tuple[str, ...]) -> list[str]:
    return [region for region in regions if is_unconquered(state, region)]


def why_not_at(state: State, companion: str, places: tuple[str, ...], rule: str) -> str | None:
    if is_unconquered(state, where(state, companion), places):
        return None
    choice = listed([NAME[region] for region in places], "or")
    return f"{CHARACTERS[companion].name} must stand in an unconquered {choice} ({rule})."


def _entrance(version: str) -> Entrance:
    entrance = abilities.of_version(version).entrance
    assert entrance
    return entrance


def why_not_enter(state: State, version: str) -> str | None:
    figure, entrance = versions.figure_of(version), _entrance(version)
    if has_entered(state, figure):
        return f"{CHARACTERS[figure].name} has already entered play, and does so only once (MUS-5)."
    if reason := why_not_own(state, CHARACTERS[figure].side, figure):
        return reason
    return None if entrance.places(state) else entrance.needs


class ChooseEntrance(Ask):
    character: str
    """The version that enters."""

    def question(self, state: State) -> Question:
        character, entrance = VERSIONS[self.character], _entrance(self.character)
        options = [
            Option(
                region,
                NAME[region],
                [EnterPlay(self.character, region)],
                brief(there) if (there := figures_at(state, character.side, region)) else "",
            )
            for region in entrance.places(state)
        ]
        text = f"{character.name}{',' * (',' in character.name)} enters play. Where?"
        return character.side, Menu("enter", text, options, citing(entrance.where), always_ask=True)


class EnterPlay(Do, tag="Enter"):
    character: str
    region: str

    def run(self, state: State) -> Steps | None:
        id, region = versions.figure_of(self.character), self.region
        character, entrance = VERSIONS[self.character], _entrance(self.character)
        versions.turn_to(state, self.character)
        if entrance.replaces and where(state, entrance.replaces):
            figures.swap(state, FREE, region, entrance.replaces, id, figures.OUTSIDE, figures.REPLACED)
        else:
            text = f"{character.name}{',' * (',' in character.name)} enters play in {NAME[region]}."
            figures.add(state, character.side, region, (id,), text, figures.OUTSIDE)
        politics.companions_arrive(state, (id,), region)
        return entrance.then(state) if entrance.then else None


def _why_no_voice(state: State) -> str | None:
    if not where(state, SARUMAN) or not is_unconquered(state, ORTHANC) or besieged(state, ORTHANC):
        return "The Voice needs Saruman in play, and Orthanc held and not besieged (CHAR-14)."
    return why_not_own(state, SHADOW, SARUMAN)


def why_no_voice_recruits(state: State) -> str | None:
    empty = None if state.reinforcements["isengard-regular"] else "No Isengard Regulars are left (CHAR-14)."
    return _why_no_voice(state) or empty


def why_no_voice_elites(state: State) -> str | None:
    if reason := _why_no_voice(state):
        return reason
    if "isengard-regular" not in upgradable(state, SHADOW, ORTHANC):
        return "That needs an Isengard Regular in Orthanc, and an Elite in the reinforcements (CHAR-14)."
    return None


class VoiceRecruits(Do):
    """The Voice of Saruman recruits a Regular in each Isengard Settlement that is free (CHAR-14)."""

    def run(self, state: State) -> Steps:
        regions = [region for region in settlements("isengard") if is_free(state, SHADOW, region)]
        return [Recruit(SHADOW, tuple(CardRecruitment("isengard", region, (REGULAR,)) for region in regions))]


VOICE_ELITES = (ChooseRegularToUpgrade(SHADOW, (ORTHANC,), "isengard"),) * 2
