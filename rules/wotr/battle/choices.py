"""The Combat effects that leave their owner a choice."""

from collections.abc import Container, Iterable

from rules.kernel import Menu, Option
from rules.kernel.words import counted
from rules.wotr.armies.casualties import SufferLosses, can_absorb
from rules.wotr.armies.figures import Eliminate
from rules.wotr.battle.ground import retreats, withdrawals
from rules.wotr.battle.strength import (
    adjust,
    battle_of,
    combat_dice,
    fighters,
    free_leaders,
    leading_companions,
    nazgul_leadership,
    take_hits,
)
from rules.wotr.battle.throws import AdditionalAttack
from rules.wotr.characters import abilities
from rules.wotr.components.card_catalog import CARDS, COMBAT
from rules.wotr.components.forces import ELITES, FIGURES, NAZGUL, brief, only
from rules.wotr.components.pieces import CHARACTERS, COMPANIONS, FREE, MINIONS, SHADOW, Side
from rules.wotr.questions import Ask, Question
from rules.wotr.state import Do, State, Step, Steps
from rules.wotr.words import citing


def title(state: State, side: Side) -> str:
    card = battle_of(state).fighter(side).card
    assert card
    return COMBAT[CARDS[card].combat].title


def announce(state: State, side: Side, what: str) -> None:
    state.tell("combat-effect", f"{title(state, side)} {what}.", side=side)


def ask(state: State, side: Side, topic: str, text: str, options: list[Option]) -> Question:
    card = title(state, side)
    excuse = citing(f"{card} does not allow that (CC-4).")
    return side, Menu(topic, f"{card}: {text}", options, excuse, waiting_for=f"resolve {card}")


def _nobody(side: Side, what: str) -> Option:
    """The option to affect nobody. `what` gives the log the reason."""
    return Option("none", "Nobody", [CardRemark(side, what)])


def _slay(state: State, side: Side, figures: Iterable[str], *first: Step) -> list[Option]:
    """An option to eliminate each of these figures of `side`."""
    return [Option(id, FIGURES[id].name, [*first, _death(state, side, id)]) for id in dict.fromkeys(figures)]


def _death(state: State, side: Side, id: str) -> Step:
    """An Elite that dies as a Leader is lost whole, and may be its Army's last unit (KEEP-4, CAS-4)."""
    hit = take_hits(state, side, 0)
    if id in ELITES:
        return SufferLosses(side, hit.region, (id,), (), hit.spared, leaders_fall=True)
    return Eliminate(side, hit.region, (id,))


def _heroes(state: State) -> dict[str, int]:
    """Each kind of Free Peoples Leader in the battle and each Companion, with the Level that cards read."""
    army = fighters(state, FREE)
    leaders = dict.fromkeys(free_leaders(state, battle_of(state), army), 1)
    return leaders | {id: abilities.combat_level(state, id) for id in only(army, COMPANIONS)}


class Scouts(Ask):
    def question(self, state: State) -> Question:
        options = withdrawals(state) + retreats(state, FREE, battle_of(state).site)
        nowhere = Option("none", "Stay", [CardRemark(FREE, "fails: there is nowhere to go")])
        return ask(state, FREE, "scouts", "your Army leaves before the roll. Where to?", options or [nowhere])


class CardRemark(Do):
    side: Side
    what: str

    def run(self, state: State) -> None:
        announce(state, self.side, self.what)


class WordsOfPower(Ask):
    def question(self, state: State) -> Question:
        companions = only(fighters(state, FREE), COMPANIONS)
        options = [Option(id, CHARACTERS[id].name, [ApplyWordsOfPower(id)]) for id in companions]
        options = options or [_nobody(SHADOW, "does nothing: no Companion is in the battle")]
        return ask(
            state, SHADOW, "words-of-power", "who loses his Leadership and abilities this round?", options
        )


class ApplyWordsOfPower(Do, tag="Silence"):
    companion: str

    def run(self, state: State) -> None:
        adjust(state, FREE, silenced=self.companion)
        announce(
            state, SHADOW, f"leaves {CHARACTERS[self.companion].name} no Leadership or abilities this round"
        )


class DreadAndDespair(Ask):
    def question(self, state: State) -> Question:
        most = nazgul_leadership(state, battle_of(state), fighters(state, SHADOW))
        dice = combat_dice(state, battle_of(state), FREE, fighters(state, FREE))
        options = [
            Option(
                str(n),
                f"Forfeit {n}",
                [ApplyDreadAndDespair(n)],
                f"Leaves them {counted(max(1, dice - n), 'die', 'dice')}",
            )
            for n in range(1, most + 1)
        ]
        text = f"forfeit how much of your {most} Nazgûl Leadership? The enemy rolls {dice}."
        return ask(state, SHADOW, "dread-and-despair", text, options)


class ApplyDreadAndDespair(Do, tag="Dread"):
    points: int

    def run(self, state: State) -> None:
        adjust(state, SHADOW, nazgul_forfeited=self.points)
        adjust(state, FREE, fewer_dice=self.points)
        announce(
            state,
            SHADOW,
            f"forfeits {self.points} Nazgûl Leadership to take away as many dice, leaving at least 1",
        )


def _sacrifices(
    state: State, most: int, reward: "type[ApplyRelentlessAssault] | type[ApplyOnslaught]"
) -> list[Option]:
    fatal = can_absorb(fighters(state, SHADOW))
    warning = "That destroys your Army, with any Nazgûl and Minions in it (CAS-4)."
    return [
        Option("0", "Take no hits", [CardRemark(SHADOW, "is not used")]),
        *(
            Option(str(n), f"Take {counted(n, 'hit')}", [reward(n)], warning=warning if n == fatal else "")
            for n in range(1, min(most, fatal) + 1)
        ),
    ]


class RelentlessAssault(Ask):
    def question(self, state: State) -> Question:
        text = f"each hit on your own {brief(fighters(state, SHADOW))} gives your Combat roll +1."
        return ask(state, SHADOW, "relentless-assault", text, _sacrifices(state, 2, ApplyRelentlessAssault))


class ApplyRelentlessAssault(Do, tag="Relentless"):
    hits: int

    def run(self, state: State) -> Steps:
        adjust(state, SHADOW, roll_bonus=battle_of(state).shadow.roll_bonus + self.hits)
        announce(state, SHADOW, f"costs Shadow {counted(self.hits, 'hit')}, for +{self.hits}")
        return [take_hits(state, SHADOW, self.hits)]


class Onslaught(Ask):
    def question(self, state: State) -> Question:
        text = (
            f"each hit on your own {brief(fighters(state, SHADOW))} buys a die, "
            f"hitting on 4+, against {brief(fighters(state, FREE))}."
        )
        return ask(state, SHADOW, "onslaught", text, _sacrifices(state, 4, ApplyOnslaught))


class ApplyOnslaught(Do, tag="Overrun"):
    hits: int

    def run(self, state: State) -> Steps:
        announce(state, SHADOW, f"costs Shadow {counted(self.hits, 'hit')}")
        return [take_hits(state, SHADOW, self.hits), AdditionalAttack(SHADOW, self.hits, 4)]


def turn_misses(state: State, heroes: Container[str], *, by_leadership: bool) -> Steps:
    """Andúril and Mighty Attack turn misses into hits. They do nothing if the re-roll is cancelled."""
    battle = battle_of(state)
    able = only(leading_companions(battle, fighters(state, FREE)), heroes)
    if battle.free.no_reroll:
        return [CardRemark(FREE, "does nothing: the re-roll is cancelled")]
    if not able:
        return [CardRemark(FREE, "does nothing: there is no Leadership to forfeit")]
    if not battle.free.misses:
        return [CardRemark(FREE, "does nothing: no die has missed")]
    return [ChooseHero(able, by_leadership)]


class ChooseHero(Ask):
    heroes: tuple[str, ...]
    by_leadership: bool
    """If true, the hero may turn as many misses as he has Leadership. If false, he turns one."""

    def question(self, state: State) -> Question:
        # Companions with equal Leadership have the same effect, so only one of them is offered.
        heroes = {CHARACTERS[id].leadership: id for id in reversed(self.heroes)}
        options = [
            Option(
                f"{id}:{count}",
                f"{CHARACTERS[id].name} turns {counted(count, 'miss', 'misses')}",
                [TurnMissesIntoHits(id, count)],
                f"Forfeits {points} Leadership",
            )
            for points, id in sorted(heroes.items())
            for count in range(min(battle_of(state).free.misses, points if self.by_leadership else 1), 0, -1)
        ]
        return ask(state, FREE, "forfeit", "forfeit Leadership to turn misses into hits.", options)


class TurnMissesIntoHits(Do, tag="TurnMisses"):
    hero: str
    count: int

    def run(self, state: State) -> None:
        free = battle_of(state).free
        adjust(
            state, FREE, forfeited=(self.hero,), misses=free.misses - self.count, hits=free.hits + self.count
        )
        announce(
            state, FREE, f"adds {counted(self.count, 'hit')} for {CHARACTERS[self.hero].name}'s Leadership"
        )


class LoseHits(Do):
    """`side` scores fewer hits, because of the Free Peoples' card."""

    side: Side
    hits: int

    def run(self, state: State) -> None:
        adjust(state, self.side, hits=battle_of(state).fighter(self.side).hits - self.hits)
        what = "turns 1 hit on a Minion" if self.side == FREE else f"cancels {counted(self.hits, 'hit')}"
        announce(state, FREE, what)


class HeroicDeath(Ask):
    def question(self, state: State) -> Question:
        battle, options = battle_of(state), []
        hits = battle.shadow.hits
        for id, level in _heroes(state).items() if hits else ():
            saved = min(hits, level)
            then = [LoseHits(SHADOW, saved), _death(state, FREE, id)]
            options.append(Option(id, FIGURES[id].name, then, f"Cancels {counted(saved, 'hit')}"))
        text = (
            f"Shadow has {counted(hits, 'hit')} on {brief(fighters(state, FREE))}. Who dies to cancel some?"
        )
        return ask(
            state,
            FREE,
            "heroic-death",
            text,
            [*options, _nobody(FREE, "is not used" if hits else "has no hit to cancel")],
        )


def _no_victim(side: Side, reroll_hits: int) -> Option:
    return _nobody(side, "eliminates nobody" + ("" if reroll_hits else ": the re-roll made no hit"))


class BladeOfWesternesse(Ask):
    def question(self, state: State) -> Question:
        hits = battle_of(state).free.reroll_hits
        options = _slay(
            state, SHADOW, only(fighters(state, SHADOW), MINIONS) if hits else (), LoseHits(FREE, 1)
        )
        return ask(state, FREE, "slay", "which Minion falls?", options or [_no_victim(FREE, hits)])


class FatefulStrike(Ask):
    def question(self, state: State) -> Question:
        hits, enemies = battle_of(state).free.reroll_hits, fighters(state, SHADOW)
        strike = CardRemark(FREE, "finds its mark")
        nazgul = _slay(state, SHADOW, only(enemies, (NAZGUL,)) if hits else (), strike)
        minions = _slay(state, SHADOW, only(enemies, MINIONS) if hits >= 2 else (), strike)
        return ask(state, FREE, "slay", "who falls?", minions + (nazgul or [_no_victim(FREE, hits)]))


class BlackBreath(Ask):
    def question(self, state: State) -> Question:
        hits = battle_of(state).shadow.reroll_hits
        victims = [id for id, level in _heroes(state).items() if hits >= level]
        options = _slay(state, FREE, victims, CardRemark(SHADOW, "claims a victim"))
        return ask(
            state,
            SHADOW,
            "slay",
            "you may eliminate one of these. Who?",
            [*options, _no_victim(SHADOW, hits)],
        )
