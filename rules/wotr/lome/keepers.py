"""Elrond, Galadriel and the Keeper of Narya, and the powers of their Rings (KEEP-1 to KEEP-11)."""

from rules.kernel import Option
from rules.wotr.cards import on_table
from rules.wotr.cards.vocabulary import nation_of
from rules.wotr.characters.abilities import Abilities, Entrance
from rules.wotr.characters.character_actions import unconquered
from rules.wotr.components.board import NAME, OWNER
from rules.wotr.components.pieces import CHARACTERS, FREE, GANDALF_GREY, NATIONS
from rules.wotr.lome import vilya
from rules.wotr.lome.names import ELROND, GALADRIEL, KEEPER, NARYA, NENYA
from rules.wotr.politics import GoToWar
from rules.wotr.position import is_at_war, is_unconquered, where
from rules.wotr.ring import tiles
from rules.wotr.ring.hunt import Redraw, TileDrawTerms
from rules.wotr.state import Do, State, Steps
from rules.wotr.turn import elven_rings, repeats
from rules.wotr.turn.action import ANY_FACE, DieAction
from rules.wotr.turn.elven_rings import UseRingPower


def _entrance(keeper: str, home: str) -> Entrance:
    def places(state: State) -> list[str]:
        return unconquered(state, (home,)) if is_at_war(state, "sauron") or is_at_war(state, "elves") else []

    name = CHARACTERS[keeper].name
    return Entrance(
        places,
        f"{name} needs Sauron or the Elves At War, and {NAME[home]} unconquered (KEEP-1).",
        f"{name} enters in {NAME[home]} (KEEP-1).",
    )


def _nenya(state: State, draw: TileDrawTerms, tile: str) -> list[Option]:
    """Nenya removes a standard Eye from the game, and another tile is drawn in its place (KEEP-10)."""
    if tile != "eye" or elven_rings.holder(state, NENYA) != FREE or not tiles.can_draw(state, besides=tile):
        return []
    then: Steps = [UseRingPower(NENYA), CancelEyeTile(), Redraw(draw)]
    return [Option(NENYA, "Give up Nenya for another", then, "This Eye leaves the game")]


class CancelEyeTile(Do, tag="CancelEye"):
    def run(self, state: State) -> None:
        tiles.shift(state, ("eye",), tiles.DRAWN, tiles.REMOVED, "The Eye tile leaves the game (KEEP-10).")


def _why_not_narya(state: State) -> str | None:
    region = where(state, GANDALF_GREY)
    if elven_rings.holder(state, NARYA) != FREE:
        return "You do not hold Narya (KEEP-8)."
    if not (region and OWNER.get(region) == FREE and is_unconquered(state, region)):
        return (
            "The Keeper of Narya must stand on the map, in an unconquered Free Peoples Settlement (KEEP-11)."
        )
    nation = nation_of(region)
    assert nation
    if is_at_war(state, nation):
        return f"{NATIONS[nation].name}: already At War (POL-1)."
    return repeats.why_barred(state, nation)


class NaryaSendsNationToWar(Do, tag="KindleWar"):
    """Narya sends the Nation where its Keeper stands straight to war (KEEP-11)."""

    def run(self, state: State) -> Steps:
        nation = nation_of(where(state, GANDALF_GREY))
        assert nation
        on_table.notice(state, on_table.STEP_FROM_COMPANION)
        return [GoToWar(nation)]


_NARYA = DieAction(
    NARYA,
    "Narya: send a Nation to war",
    ANY_FACE,
    (UseRingPower(NARYA), NaryaSendsNationToWar()),
    _why_not_narya,
    "The Ring passes to Shadow",
)

ABILITIES = {
    ELROND: Abilities(
        entrance=_entrance(ELROND, "rivendell"),
        falls_with_settlement=True,
        elites_lead_beside_him="elves-elite",
        amends_action=vilya.offer_afterwards,
        on_event=vilya.note_card,
        on_army_action=vilya.note_army,
    ),
    GALADRIEL: Abilities(
        entrance=_entrance(GALADRIEL, "lorien"),
        falls_with_settlement=True,
        musters_under_siege=True,
        replaces_tile=_nenya,
    ),
    KEEPER: Abilities(actions=(_NARYA,)),
}
