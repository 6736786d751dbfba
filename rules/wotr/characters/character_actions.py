"""Bringing Characters into play, and the abilities that are actions (section 17)."""

from msgspec.structs import replace

from rules.kernel import Menu, Option
from rules.kernel.words import listed
from rules.wotr import politics
from rules.wotr.armies import figures
from rules.wotr.armies.mustering import CardRecruitment, Recruit, Upgrade, upgradable
from rules.wotr.components.board import CITY, NAME, STRONGHOLD, settlements
from rules.wotr.components.forces import REGULAR, brief, nations
from rules.wotr.components.pieces import (
    ARAGORN,
    BOROMIR,
    CHARACTERS,
    FREE,
    GANDALF_GREY,
    GANDALF_WHITE,
    GIMLI,
    LEGOLAS,
    MINIONS,
    MOUTH,
    NATIONS_OF,
    SARUMAN,
    SHADOW,
    STRIDER,
    WITCH_KING,
)
from rules.wotr.position import (
    armies,
    army,
    besieged,
    figures_at,
    has_entered,
    is_at_war,
    is_free,
    is_unconquered,
    where,
)
from rules.wotr.questions import Ask, Question
from rules.wotr.state import Do, State, Steps
from rules.wotr.teams import why_not_own
from rules.wotr.turn import repeats
from rules.wotr.words import citing

ORTHANC = "orthanc"
THRONES = ("minas-tirith", "dol-amroth", "pelargir")
"""The regions where Strider can become Aragorn (CHAR-7)."""
ENVOYS = {
    BOROMIR: ("gondor", settlements("gondor", CITY, STRONGHOLD)),
    LEGOLAS: ("elves", settlements("elves", STRONGHOLD)),
    GIMLI: ("dwarves", ("erebor",)),
}
"""For each of these Companions, the Nation that he can advance and where he must stand to do it (CHAR-8)."""
_REPLACES = {GANDALF_WHITE: GANDALF_GREY, ARAGORN: STRIDER}
ENTRY_RULES = {
    GANDALF_WHITE: (
        "Gandalf the White needs the Grey to have left the Fellowship, "
        "and a Minion to have entered play (CHAR-3)."
    ),
    ARAGORN: (
        "Aragorn needs Strider to stand in an unconquered Minas Tirith, Dol Amroth or Pelargir (CHAR-7)."
    ),
    SARUMAN: "Saruman needs Isengard At War and Orthanc unconquered (CHAR-13).",
    WITCH_KING: (
        "The Witch-king needs Sauron and a Free Peoples Nation At War, "
        "and an Army with a Sauron unit (CHAR-16)."
    ),
    MOUTH: "The Mouth needs all five Free Peoples Nations At War or the Fellowship in Mordor, "
    "and an unconquered Sauron Stronghold (CHAR-18).",
}
_PLACES = {
    GANDALF_WHITE: "He replaces the Grey on the map, and otherwise enters in Fangorn "
    "or an unconquered Elven Stronghold (CHAR-3).",
    ARAGORN: "He replaces Strider, where Strider stands (CHAR-7).",
    SARUMAN: "He enters in Orthanc (CHAR-13).",
    WITCH_KING: "He joins a Shadow Army that has a Sauron unit (CHAR-16).",
    MOUTH: "He enters in an unconquered Sauron Stronghold (CHAR-18).",
}


def entrances(state: State, character: str) -> list[str]:
    """Where a Character who is not yet in play could enter now."""

    def unconquered(regions: tuple[str, ...]) -> list[str]:
        return [region for region in regions if is_unconquered(state, region)]

    if character == GANDALF_WHITE:
        if GANDALF_GREY in state.fellowship.companions or not any(has_entered(state, id) for id in MINIONS):
            return []
        grey = where(state, GANDALF_GREY)
        return [grey] if grey else ["fangorn", *unconquered(settlements("elves", STRONGHOLD))]
    if character == ARAGORN:
        strider = where(state, STRIDER)
        return unconquered((strider,)) if strider in THRONES else []
    if character == SARUMAN:
        return unconquered((ORTHANC,)) if is_at_war(state, "isengard") else []
    free_at_war = [is_at_war(state, nation) for nation in NATIONS_OF[FREE]]
    if character == WITCH_KING:
        if not (is_at_war(state, "sauron") and any(free_at_war)):
            return []
        return [
            region for region in armies(state, SHADOW) if "sauron" in nations(army(state, SHADOW, region))
        ]
    if all(free_at_war) or state.fellowship.mordor_step is not None:
        return unconquered(settlements("sauron", STRONGHOLD))
    return []


def why_not_enter(state: State, character: str) -> str | None:
    if has_entered(state, character):
        return f"{CHARACTERS[character].name} has already entered play, and does so only once (MUS-5)."
    if reason := why_not_own(state, CHARACTERS[character].side, character):
        return reason
    return None if entrances(state, character) else ENTRY_RULES[character]


class ChooseEntrance(Ask):
    character: str

    def question(self, state: State) -> Question:
        character = CHARACTERS[self.character]
        options = [
            Option(
                region,
                NAME[region],
                [Enter(self.character, region)],
                brief(there) if (there := figures_at(state, character.side, region)) else "",
            )
            for region in entrances(state, self.character)
        ]
        text = f"{character.name} enters play. Where?"
        return character.side, Menu("enter", text, options, citing(_PLACES[self.character]), always_ask=True)


class Enter(Do):
    character: str
    region: str

    def run(self, state: State) -> None:
        id, region, character = self.character, self.region, CHARACTERS[self.character]
        if id in _REPLACES and where(state, _REPLACES[id]):
            figures.swap(state, FREE, region, _REPLACES[id], id, figures.OUTSIDE, figures.REPLACED)
        else:
            text = f"{character.name} enters play in {NAME[region]}."
            figures.add(state, character.side, region, (id,), text, figures.OUTSIDE)
        if id == ARAGORN:
            state.milestones = replace(state.milestones, crowned=state.turn)
        politics.companions_arrive(state, (id,), region)
        for nation in NATIONS_OF[FREE] if id == WITCH_KING else ():
            politics.activate(state, nation, politics.DECREE, why="the Witch-king is abroad")


def why_no_envoy(state: State, companion: str) -> str | None:
    nation, places = ENVOYS[companion]
    if not is_unconquered(state, where(state, companion), places):
        choice = listed([NAME[region] for region in places], "or")
        return f"{CHARACTERS[companion].name} must stand in an unconquered {choice} (CHAR-8)."
    return repeats.why_barred(state, nation) or politics.why_no_step(state, nation, by_die=False)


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


VOICE_ELITES = (Upgrade(SHADOW, (ORTHANC,), "isengard"),) * 2
