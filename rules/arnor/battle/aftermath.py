"""What a result does, however it was reached (AR-6.3, AR-6.4, AR-7.5, AR-7.7, AR-8.2)."""

from collections.abc import Iterable

from rules.arnor.battle.sides import BattleSide, leading_nation, shares, sides
from rules.arnor.control import change, fall
from rules.arnor.position import is_city, is_friendly
from rules.arnor.realm import FIRST_OWNER, LEVY, STRONGHOLDS
from rules.arnor.state import ASSAULT, ATTACKER, Army, Do, State
from rules.arnor.words import nation_name, people, where
from rules.kernel.words import capital


class ApplyBattleResult(Do, tag="Conclude"):
    winner: int
    losses: tuple[int, ...]
    slain: tuple[str, ...] = ()

    def run(self, state: State) -> None:
        battle, both = state.battle, sides(state, state.battle)
        battle.winner, battle.victor = self.winner, leading_nation(state, both[self.winner])
        is_stormed = battle.kind == ASSAULT and self.winner == ATTACKER
        losses = [f"{side.name} {loss:,}" for side, loss in zip(both, self.losses, strict=True)]
        text = f"Victory for {both[self.winner].name}. Points lost: {'; '.join(losses)}."
        state.tell(
            "victory",
            text,
            region=battle.region,
            winner=self.winner,
            losses=list(self.losses),
            battle=battle.kind,
            armies=[side.by_nation for side in both],
            strengths=[side.strength for side in both],
        )
        mourn(state, self.slain)
        for number, (side, loss) in enumerate(zip(both, self.losses, strict=True)):
            least = 1 if number == self.winner else LEVY
            self._bleed(state, side, loss, None if is_stormed and number != ATTACKER else least)
        if is_stormed:
            _capture(state, battle.region, battle.leader if battle.leader in state.nations else battle.victor)

    def _bleed(self, state: State, side: BattleSide, loss: int, least: int | None) -> None:
        """Share out the side's loss.

        An army left with under `least` points is destroyed, and with None all are.
        """
        paid = shares(loss, [*(army.points for army in side.armies), side.garrison])
        for army, share in zip(side.armies, paid, strict=False):
            living = tuple(id for id in army.characters if id not in self.slain)
            left = change(state, army, points=army.points - share, characters=living)
            if least is None or left.points < least:
                destroy(state, left, "are destroyed" if least is None else "disband")


def mourn(state: State, characters: Iterable[str]) -> None:
    if dead := list(characters):
        state.tell(
            "slain", f"{capital(people(dead))} {'is' if len(dead) == 1 else 'are'} dead.", characters=dead
        )


def destroy(state: State, army: Army, fate: str) -> None:
    """Remove an army. The characters attached to it die with it (AR-2.5)."""
    state.armies.remove(army)
    name = nation_name(army.nation)
    text = (
        f"{name}’s last {army.points:,} {where(army)} {fate}."
        if army.points
        else f"An army of {name} is wiped out."
    )
    state.tell("destroyed", text, region=army.region)
    mourn(state, army.characters)


def _capture(state: State, region: str, nation: str) -> None:
    """A stronghold is taken and the characters inside die (AR-7.5).

    If it is a city, its nation falls (AR-7.8). The captor holds the stronghold, unless its first owner is a
    standing ally.
    """
    trapped = [loner for loner in state.loners if loner.region == region and loner.inside]
    state.loners = [loner for loner in state.loners if loner not in trapped]
    mourn(state, (loner.id for loner in trapped))
    owner = FIRST_OWNER[region]
    state.holders[region] = owner if owner in state.nations and is_friendly(state, nation, owner) else nation
    state.tell(
        "stronghold",
        f"{capital(STRONGHOLDS[region])} is taken, and {nation_name(state.holders[region])} holds it.",
        region=region,
    )
    if is_city(state, region):
        fall(state, owner)
