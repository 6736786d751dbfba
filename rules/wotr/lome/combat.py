"""The expansion's four Combat effects."""

from rules.kernel import Menu, Option
from rules.kernel.words import counted
from rules.wotr.battle import choices, effects, rounds
from rules.wotr.battle.choices import CardRemark, LoseHits, announce
from rules.wotr.battle.effects import CombatCardEffect
from rules.wotr.battle.ground import retreats, withdrawals
from rules.wotr.battle.strength import adjust, battle_of, fighters, is_white_rider_abroad
from rules.wotr.characters import versions
from rules.wotr.components.forces import RINGWRAITHS, only
from rules.wotr.components.pieces import CHARACTERS, FREE, MINIONS, SHADOW, WITCH_KING, Side
from rules.wotr.lome.names import BALROG
from rules.wotr.questions import Ask, Question
from rules.wotr.state import ASSAULT, Do, State, Steps
from rules.wotr.words import citing


class OrderlyWithdrawal(Ask):
    def question(self, state: State) -> Question:
        battle = battle_of(state)
        if not battle.shadow.hits:
            options = [Option("none", "Cancel nothing", [CardRemark(FREE, "has no hit to cancel")])]
        else:
            price = "You then cease the attack" if battle.attacker == FREE else "You then leave, if you can"
            options = [
                Option("cancel", "Cancel 1 hit", [LoseHits(SHADOW, 1), LeaveAfterRound()], price),
                Option("none", "Cancel nothing", [CardRemark(FREE, "is not used")]),
            ]
        text = f"Shadow has {counted(battle.shadow.hits, 'hit')}. Cancel one, and leave the battle?"
        return choices.ask(state, FREE, "orderly-withdrawal", text, options)


class LeaveAfterRound(Do, tag="PromiseToLeave"):
    def run(self, state: State) -> None:
        adjust(state, FREE, after_round=LeaveInGoodOrder())


class LeaveInGoodOrder(Ask):
    """An attacker ceases. A defender retreats or withdraws, and with nowhere to go the battle goes on."""

    def question(self, state: State) -> Question:
        battle = battle_of(state)
        options = [rounds.CEASE]
        if battle.attacker != FREE:
            options = withdrawals(state, rounds.END) + retreats(state, FREE, battle.site, rounds.END)
        return FREE, Menu(
            "orderly-retreat",
            "Orderly Withdrawal: your Army leaves the battle. Where to?",
            options or [Option("none", "Stay", rounds.between_rounds(battle))],
            citing(
                "The Army retreats to a free neighbouring region, or withdraws into its Stronghold (BAT-11)."
            ),
            waiting_for="retreat or withdraw",
        )


def _fear_of_their_masters(state: State, side: Side) -> None:
    battle = battle_of(state)
    adjust(state, FREE, sixes_hit_twice=True)
    if is_white_rider_abroad(battle) and not RINGWRAITHS.isdisjoint(fighters(state, side)):
        announce(state, side, "gives no +2 under the White Rider, but each Free Peoples 6 is two hits")
    else:
        adjust(state, side, no_reroll=True, roll_bonus=battle.shadow.roll_bonus + 2)
        announce(state, side, "forfeits all Shadow's Leadership for +2, and each Free Peoples 6 is two hits")


class ServantOfTheShadow(Ask):
    def question(self, state: State) -> Question:
        is_cancelled = is_white_rider_abroad(battle_of(state))
        options = [
            Option(
                id,
                CHARACTERS[id].name,
                [ApplyServantOfTheShadow(id)],
                f"Forfeits {versions.character(state, id).leadership}",
            )
            for id in only(fighters(state, SHADOW), MINIONS)
            if not (id == WITCH_KING and is_cancelled)
        ]
        nobody = Option(
            "none", "Nobody", [CardRemark(SHADOW, "does nothing: there is no Leadership to forfeit")]
        )
        text = "which Minion forfeits his Leadership?"
        return choices.ask(state, SHADOW, "servant-of-the-shadow", text, options or [nobody])


class ApplyServantOfTheShadow(Do, tag="Serve"):
    minion: str

    def run(self, state: State) -> None:
        points = versions.character(state, self.minion).leadership
        if self.minion == WITCH_KING:
            adjust(state, SHADOW, nazgul_forfeited=points)
        else:
            adjust(state, SHADOW, forfeited=(self.minion,))
        adjust(state, FREE, fewer_dice=points)
        announce(state, SHADOW, f"forfeits {points} Leadership to take away as many dice, leaving at least 1")


def _led_in_the_open(state: State, side: Side) -> bool:
    return battle_of(state).kind != ASSAULT and effects.has_leader(state, side)


def _withdrawal(state: State, side: Side) -> Steps:
    return [OrderlyWithdrawal()]


def _servant(state: State, side: Side) -> Steps:
    return [ServantOfTheShadow()]


_A_MINION = effects.with_any(MINIONS)

EFFECTS = {
    "orderly-withdrawal": CombatCardEffect((_withdrawal,), _led_in_the_open),
    "durins-bane-balrog": CombatCardEffect(
        effects.EFFECTS["durins-bane"].parts,
        lambda state, side: effects.is_near_moria(state, side) or BALROG in fighters(state, side),
    ),
    "fear-of-their-masters": CombatCardEffect((_fear_of_their_masters,), _A_MINION),
    "servant-of-the-shadow": CombatCardEffect((_servant,), _A_MINION),
}
