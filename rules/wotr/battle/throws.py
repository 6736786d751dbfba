"""The dice of a battle: the Combat roll, the Leader re-roll and additional attacks (BAT-7 to BAT-9, CC-6)."""

from rules.kernel import Menu, Option
from rules.kernel.words import counted, needing, thrown
from rules.wotr.battle.strength import (
    ENEMY_BONUS,
    adjust,
    battle_of,
    combat_dice,
    fighters,
    in_order,
    is_hit,
    leadership,
    take_hits,
    target,
)
from rules.wotr.components.card_catalog import CARDS, COMBAT
from rules.wotr.components.pieces import ENEMY, MOST_DICE, Side
from rules.wotr.questions import Ask, Question
from rules.wotr.state import Battle, Do, State, Steps
from rules.wotr.words import citing, does

ROLL, REROLL, ADDITIONAL = "roll", "re-roll", "additional"
_VERBS = {ROLL: "roll", REROLL: "re-roll", ADDITIONAL: "make an additional attack with"}


def throw(
    state: State, side: Side, which: str, count: int, base: int, bonus: int = 0
) -> tuple[list[int], int]:
    """Roll and report the dice. Returns their faces and the number of hits."""
    dice = state.roll(count)
    hits = sum([is_hit(die, bonus, base) for die in dice])
    lowest = next(die for die in range(1, 7) if is_hit(die, bonus, base))
    aim = needing(lowest)
    if which != ADDITIONAL and (sources := _bonus_sources(battle_of(state), side, which, bonus)):
        aim += f" ({', '.join(sources)})"
    text = f"{does(side, _VERBS[which])} {thrown(dice)}, hits on {aim}: {counted(hits, 'hit')}."
    state.tell("throw", text, side=side, which=which, dice=dice, needed=lowest, hits=hits)
    return dice, hits


def _bonus_sources(battle: Battle, side: Side, which: str, bonus: int) -> list[str]:
    """The Combat cards that make up a bonus, each with its share, such as "Desperate Battle +1"."""
    own, enemy = battle.fighter(side), battle.fighter(ENEMY[side])
    theirs = 0
    if enemy.card and not enemy.cancelled:
        theirs = ENEMY_BONUS.get(CARDS[enemy.card].combat, (0, 0))[which == REROLL]
    return [
        COMBAT[CARDS[card].combat].title + f" {share:+}".replace("-", "−")
        for card, share in ((own.card, bonus - theirs), (enemy.card, theirs))
        if card and share
    ]


class CombatRoll(Do):
    def run(self, state: State) -> None:
        battle = battle_of(state)
        for side in in_order(battle):
            count = combat_dice(state, battle, side, fighters(state, side))
            dice, hits = throw(
                state, side, ROLL, count, target(battle, side), battle.fighter(side).roll_bonus
            )
            adjust(
                state, side, dice=tuple(dice), hits=hits + _doubled(state, side, dice), misses=count - hits
            )


def _doubled(state: State, side: Side, dice: list[int]) -> int:
    """The further hits that a card gives for the sixes of a roll or re-roll."""
    if extra := dice.count(6) * battle_of(state).fighter(side).sixes_hit_twice:
        state.tell(
            "combat-effect", f"{does(side, 'score')} {counted(extra, 'more hit')} for sixes.", side=side
        )
    return extra


def _rerolls(state: State, side: Side) -> int:
    battle = battle_of(state)
    fighter = battle.fighter(side)
    if fighter.no_reroll:
        return 0
    return min(fighter.misses, MOST_DICE, leadership(state, battle, side, fighters(state, side)))


class OfferReroll(Ask):
    """A player may decline the whole Leader re-roll, but is asked only if that option is set (BAT-8)."""

    side: Side

    def question(self, state: State) -> Question:
        if not (count := _rerolls(state, self.side)):
            return None
        options = [Option("re-roll", "Re-roll"), Option("decline", "Decline", [DeclineReroll(self.side)])]
        text = f"Your Leadership lets you re-roll {counted(count, 'miss', 'misses')}."
        return self.side, Menu(
            "re-roll",
            text,
            options,
            citing("The whole re-roll is thrown, or declined (BAT-8)."),
            waiting_for="decide on the Leader re-roll",
        )


class DeclineReroll(Do):
    side: Side

    def run(self, state: State) -> None:
        adjust(state, self.side, no_reroll=True)
        state.tell("no-effect", f"{does(self.side, 'decline')} the Leader re-roll.")


class LeaderReroll(Do):
    def run(self, state: State) -> None:
        battle = battle_of(state)
        for side in in_order(battle):
            if count := _rerolls(state, side):
                fighter = battle.fighter(side)
                dice, hits = throw(state, side, REROLL, count, target(battle, side), fighter.reroll_bonus)
                adjust(
                    state,
                    side,
                    hits=fighter.hits + hits + _doubled(state, side, dice),
                    reroll_hits=hits,
                    misses=0,
                )


class AdditionalAttack(Do):
    """A card's extra attack has no re-roll, and its casualties are taken at once (CC-6)."""

    side: Side
    dice: int
    target: int

    def run(self, state: State) -> Steps:
        if not self.dice:
            state.tell("no-effect", "The additional attack has no dice.")
            return []
        _, hits = throw(state, self.side, ADDITIONAL, min(MOST_DICE, self.dice), self.target)
        adjust(state, self.side, early_hits=hits)
        return [take_hits(state, ENEMY[self.side], hits)]


class Casualties(Do):
    """Each side takes its hits, the attacker first (CAS-1).

    Both totals are fixed beforehand, so an Army that is wiped out still inflicts its hits (CAS-2).
    """

    def run(self, state: State) -> Steps:
        battle = battle_of(state)
        scored = {side: battle.fighter(side).hits for side in in_order(battle)}
        text = " ".join(f"{does(side, 'score')} {counted(hits, 'hit')}." for side, hits in scored.items())
        state.tell("hits", text, scored=scored)
        return [take_hits(state, side, scored[ENEMY[side]]) for side in scored if scored[ENEMY[side]]]
