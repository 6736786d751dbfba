"""The abilities of the base game's Characters (section 17)."""

from msgspec.structs import replace

from rules.kernel import Option
from rules.wotr import politics
from rules.wotr.battle.rounds import OfferWhiteRider
from rules.wotr.characters import abilities, character_actions
from rules.wotr.characters.abilities import Abilities, Entrance
from rules.wotr.characters.character_actions import ORTHANC, THRONES, unconquered, why_not_at
from rules.wotr.components.board import CITY, STRONGHOLD, settlements
from rules.wotr.components.forces import Force, nations, without
from rules.wotr.components.pieces import (
    ARAGORN,
    BOROMIR,
    CHARACTERS,
    FREE,
    GANDALF_GREY,
    GANDALF_WHITE,
    GIMLI,
    GOLLUM,
    HOBBITS,
    LEGOLAS,
    MERIADOC,
    MINIONS,
    MOUTH,
    MUSTER,
    NATIONS,
    NATIONS_OF,
    PEREGRIN,
    SARUMAN,
    SHADOW,
    STRIDER,
    WILL,
    WITCH_KING,
)
from rules.wotr.politics import AdvanceNation
from rules.wotr.position import armies, army, fellowship_region, has_entered, is_at_war, is_haven, where
from rules.wotr.ring import hunt
from rules.wotr.ring.hunt import HuntDamage
from rules.wotr.state import State
from rules.wotr.teams import is_team_game
from rules.wotr.turn import action_menu, dice, repeats
from rules.wotr.turn.action import ANY_FACE, AS_MUSTER, DieAction

ENVOY_POSTS = {
    BOROMIR: ("gondor", settlements("gondor", CITY, STRONGHOLD)),
    LEGOLAS: ("elves", settlements("elves", STRONGHOLD)),
    GIMLI: ("dwarves", ("erebor",)),
}
"""For each of these Companions, the Nation that he can advance and where he must stand to do it (CHAR-8)."""
_SHADOWFAX_LEVEL = 4


def _where_the_white_enters(state: State) -> list[str]:
    summons = (abilities.of(state, id).summons_the_white for id in MINIONS if has_entered(state, id))
    if GANDALF_GREY in state.fellowship.companions or not any(one and one(state) for one in summons):
        return []
    grey = where(state, GANDALF_GREY)
    return [grey] if grey else ["fangorn", *unconquered(state, settlements("elves", STRONGHOLD))]


def _shadowfax(group: Force) -> int:
    """Gandalf the White counts as Level 4 when he is alone or with one Hobbit (CHAR-5)."""
    is_light = len(group) <= 2 and HOBBITS.issuperset(without(group, [GANDALF_WHITE]))
    return _SHADOWFAX_LEVEL if is_light else CHARACTERS[GANDALF_WHITE].level


def _where_aragorn_enters(state: State) -> list[str]:
    strider = where(state, STRIDER)
    return unconquered(state, (strider,)) if strider in THRONES else []


def _crown(state: State) -> None:
    state.milestones = replace(state.milestones, crowned=state.turn)


def _envoy(companion: str) -> Abilities:
    nation, posts = ENVOY_POSTS[companion]
    action = DieAction(
        companion,
        f"{CHARACTERS[companion].name} advances {NATIONS[nation].name}",
        ANY_FACE,
        (AdvanceNation(nation, by_companion=True),),
        lambda state: (
            why_not_at(state, companion, posts, "CHAR-8")
            or repeats.why_barred(state, nation)
            or politics.why_no_step(state, nation, by_die=False)
        ),
    )
    return Abilities(actions=(action,))


def _gollum_reveals(state: State, damage: HuntDamage) -> list[Option]:
    """Gollum may reveal the Fellowship to take 1 off the damage (CHAR-12)."""
    party, region = state.fellowship, fellowship_region(state)
    stays_in_haven = region and party.progress == 0 and is_haven(state, region)
    if not party.hidden or hunt.will_reveal(state, damage) or stays_in_haven:
        return []
    less = replace(damage, amount=damage.amount - 1, may_use_card=False, gollum_reveals=True)
    return [Option("gollum", "Gollum reveals the Fellowship (−1)", [hunt.TakeCorruption(less)])]


def _servants_of_the_white_hand(state: State) -> tuple[str, ...]:
    """Isengard's Elites are Leaders (CHAR-15), and with three or four players the Southrons' (MULTI-11)."""
    return ("isengard-elite", "southrons-elite") if is_team_game(state) else ("isengard-elite",)


def is_war_declared(state: State) -> bool:
    """The Witch-king needs Sauron and a Free Peoples Nation At War (CHAR-16)."""
    return is_at_war(state, "sauron") and any(is_at_war(state, nation) for nation in NATIONS_OF[FREE])


def _where_the_witch_king_enters(state: State) -> list[str]:
    regions = armies(state, SHADOW) if is_war_declared(state) else []
    return [region for region in regions if "sauron" in nations(army(state, SHADOW, region))]


def alarm_the_free_peoples(state: State) -> None:
    for nation in NATIONS_OF[FREE]:
        politics.activate(state, nation, politics.DECREE, why="the Witch-king is abroad")


def _where_the_mouth_enters(state: State) -> list[str]:
    is_time = is_at_war(state, *NATIONS_OF[FREE]) or state.fellowship.mordor_step is not None
    return unconquered(state, settlements("sauron", STRONGHOLD)) if is_time else []


def _by_messenger(action: DieAction) -> DieAction:
    """An Army action paid with a Muster result, which the Mouth of Sauron allows once a turn (CHAR-19)."""
    return DieAction(
        action.id,
        action.label,
        action.faces,
        (dice.UseMessenger(), *action.steps),
        lambda state: dice.why_no_messenger(state) or action.why_not(state),
        "Uses the Messenger of the Dark Tower",
    )


_HOBBIT = Abilities(
    taken_alive=True,
    meets_damage=lambda state, damage: [hunt.guide_leaves(state, damage, "hobbit", "CHAR-9")],
)

ABILITIES = {
    GANDALF_GREY: Abilities(draws_after_event=True),
    GANDALF_WHITE: Abilities(
        entrance=Entrance(
            _where_the_white_enters,
            "Gandalf the White needs the Grey to have left the Fellowship, "
            "and a Minion to have entered play (CHAR-3).",
            "He replaces the Grey on the map, and otherwise enters in Fangorn "
            "or an unconquered Elven Stronghold (CHAR-3).",
            (WILL,),
            replaces=GANDALF_GREY,
        ),
        pace=_shadowfax,
        opens_round=OfferWhiteRider(),
    ),
    STRIDER: Abilities(hides_with_any_die=True),
    ARAGORN: Abilities(
        entrance=Entrance(
            _where_aragorn_enters,
            "Aragorn needs Strider to stand in an unconquered Minas Tirith, Dol Amroth or Pelargir (CHAR-7).",
            "He replaces Strider, where Strider stands (CHAR-7).",
            (WILL,),
            replaces=STRIDER,
            then=_crown,
        )
    ),
    **{companion: _envoy(companion) for companion in ENVOY_POSTS},
    MERIADOC: _HOBBIT,
    PEREGRIN: _HOBBIT,
    GOLLUM: Abilities(ignores_reveal=True, meets_damage=_gollum_reveals),
    MOUTH: Abilities(
        entrance=Entrance(
            _where_the_mouth_enters,
            "The Mouth needs all five Free Peoples Nations At War or the Fellowship in Mordor, "
            "and an unconquered Sauron Stronghold (CHAR-18).",
            "He enters in an unconquered Sauron Stronghold (CHAR-18).",
        ),
        actions=(
            _by_messenger(action_menu.move(SHADOW, (MUSTER,))),
            _by_messenger(action_menu.attack(SHADOW, (MUSTER,))),
        ),
        summons_the_white=lambda _: True,
        messenger=True,
    ),
    SARUMAN: Abilities(
        entrance=Entrance(
            lambda state: unconquered(state, (ORTHANC,)) if is_at_war(state, "isengard") else [],
            "Saruman needs Isengard At War and Orthanc unconquered (CHAR-13).",
            "He enters in Orthanc (CHAR-13).",
        ),
        actions=(
            DieAction(
                "voice-recruit",
                "Voice of Saruman: recruit Regulars",
                AS_MUSTER,
                (character_actions.VoiceRecruits(),),
                character_actions.why_no_voice_recruits,
            ),
            DieAction(
                "voice-upgrade",
                "Voice of Saruman: make two Elites",
                AS_MUSTER,
                character_actions.VOICE_ELITES,
                character_actions.why_no_voice_elites,
            ),
        ),
        summons_the_white=lambda _: True,
        elites_lead_anywhere=_servants_of_the_white_hand,
    ),
    WITCH_KING: Abilities(
        entrance=Entrance(
            _where_the_witch_king_enters,
            "The Witch-king needs Sauron and a Free Peoples Nation At War, "
            "and an Army with a Sauron unit (CHAR-16).",
            "He joins a Shadow Army that has a Sauron unit (CHAR-16).",
            then=alarm_the_free_peoples,
        ),
        summons_the_white=lambda _: True,
        sorcerer=True,
    ),
}
"""The actions are offered in this order."""
