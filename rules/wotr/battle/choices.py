"""The Combat effects that leave their owner a choice."""

from collections.abc import Container, Iterable

from rules.kernel import Menu, Option
from rules.kernel.words import counted
from rules.wotr.battle.ground import retreats, withdrawals
from rules.wotr.battle.strength import (
    adjust,
    battle_of,
    combat_dice,
    fighters,
    ground,
    leading_companions,
    nazgul_leadership,
    take_hits,
)
from rules.wotr.battle.throws import AdditionalAttack
from rules.wotr.casualties import can_absorb
from rules.wotr.catalog import CARDS, COMBAT
from rules.wotr.figures import Eliminate
from rules.wotr.forces import FIGURES, LEADERS, NAZGUL, brief, only
from rules.wotr.pieces import CHARACTERS, COMPANIONS, FREE, MINIONS, SHADOW, Side
from rules.wotr.state import Ask, Do, Game, Question, Step, Steps
from rules.wotr.words import citing


def title(game: Game, side: Side) -> str:
    card = battle_of(game).fighter(side).card
    assert card
    return COMBAT[CARDS[card].combat].title


def announce(game: Game, side: Side, what: str) -> None:
    game.tell("combat-effect", f"{title(game, side)} {what}.", side=side)


def _ask(game: Game, side: Side, topic: str, text: str, options: list[Option]) -> Question:
    card = title(game, side)
    excuse = citing(f"{card} does not allow that (CC-4).")
    return side, Menu(topic, f"{card}: {text}", options, excuse, waiting_for=f"resolve {card}")


def _nobody(side: Side, what: str) -> Option:
    """The option to affect nobody. `what` gives the log the reason."""
    return Option("none", "Nobody", [CardRemark(side, what)])


def _slay(game: Game, side: Side, figures: Iterable[str], *first: Step) -> list[Option]:
    """An option to eliminate each of these figures of `side`."""
    region = ground(battle_of(game), side)
    return [
        Option(id, FIGURES[id].name, [*first, Eliminate(side, region, (id,))])
        for id in dict.fromkeys(figures)
    ]


class Scouts(Ask):
    def question(self, game: Game) -> Question:
        options = withdrawals(game) + retreats(game, FREE, battle_of(game).site)
        nowhere = Option("none", "Stay", [CardRemark(FREE, "fails: there is nowhere to go")])
        return _ask(game, FREE, "scouts", "your Army leaves before the roll. Where to?", options or [nowhere])


class CardRemark(Do):
    side: Side
    what: str

    def run(self, game: Game) -> None:
        announce(game, self.side, self.what)


class WordsOfPower(Ask):
    def question(self, game: Game) -> Question:
        companions = only(fighters(game, FREE), COMPANIONS)
        options = [Option(id, CHARACTERS[id].name, [Silence(id)]) for id in companions]
        options = options or [_nobody(SHADOW, "does nothing: no Companion is in the battle")]
        return _ask(
            game, SHADOW, "words-of-power", "who loses his Leadership and abilities this round?", options
        )


class Silence(Do):
    companion: str

    def run(self, game: Game) -> None:
        adjust(game, FREE, silenced=self.companion)
        announce(
            game, SHADOW, f"leaves {CHARACTERS[self.companion].name} no Leadership or abilities this round"
        )


class DreadAndDespair(Ask):
    def question(self, game: Game) -> Question:
        most = nazgul_leadership(battle_of(game), fighters(game, SHADOW))
        dice = combat_dice(game, battle_of(game), FREE, fighters(game, FREE))
        options = [
            Option(
                str(n), f"Forfeit {n}", [Dread(n)], f"Leaves them {counted(max(1, dice - n), 'die', 'dice')}"
            )
            for n in range(1, most + 1)
        ]
        text = f"forfeit how much of your {most} Nazgûl Leadership? The enemy rolls {dice}."
        return _ask(game, SHADOW, "dread-and-despair", text, options)


class Dread(Do):
    points: int

    def run(self, game: Game) -> None:
        adjust(game, SHADOW, nazgul_forfeited=self.points)
        adjust(game, FREE, fewer_dice=self.points)
        announce(
            game,
            SHADOW,
            f"forfeits {self.points} Nazgûl Leadership to take away as many dice, leaving at least 1",
        )


def _sacrifices(game: Game, most: int, reward: "type[Relentless] | type[Overrun]") -> list[Option]:
    fatal = can_absorb(fighters(game, SHADOW))
    warning = "That destroys your Army, with any Nazgûl and Minions in it (CAS-4)."
    return [
        Option("0", "Take no hits", [CardRemark(SHADOW, "is not used")]),
        *(
            Option(str(n), f"Take {counted(n, 'hit')}", [reward(n)], warning=warning if n == fatal else "")
            for n in range(1, min(most, fatal) + 1)
        ),
    ]


class RelentlessAssault(Ask):
    def question(self, game: Game) -> Question:
        text = f"each hit on your own {brief(fighters(game, SHADOW))} gives your Combat roll +1."
        return _ask(game, SHADOW, "relentless-assault", text, _sacrifices(game, 2, Relentless))


class Relentless(Do):
    hits: int

    def run(self, game: Game) -> Steps:
        adjust(game, SHADOW, roll_bonus=battle_of(game).shadow.roll_bonus + self.hits)
        announce(game, SHADOW, f"costs Shadow {counted(self.hits, 'hit')}, for +{self.hits}")
        return [take_hits(game, SHADOW, self.hits)]


class Onslaught(Ask):
    def question(self, game: Game) -> Question:
        text = (
            f"each hit on your own {brief(fighters(game, SHADOW))} buys a die, "
            f"hitting on 4+, against {brief(fighters(game, FREE))}."
        )
        return _ask(game, SHADOW, "onslaught", text, _sacrifices(game, 4, Overrun))


class Overrun(Do):
    hits: int

    def run(self, game: Game) -> Steps:
        announce(game, SHADOW, f"costs Shadow {counted(self.hits, 'hit')}")
        return [take_hits(game, SHADOW, self.hits), AdditionalAttack(SHADOW, self.hits, 4)]


def turn_misses(game: Game, heroes: Container[str], *, by_leadership: bool) -> Steps:
    """Andúril and Mighty Attack turn misses into hits. They do nothing if the re-roll is cancelled."""
    battle = battle_of(game)
    able = only(leading_companions(battle, fighters(game, FREE)), heroes)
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

    def question(self, game: Game) -> Question:
        # Companions with equal Leadership have the same effect, so only one of them is offered.
        heroes = {CHARACTERS[id].leadership: id for id in reversed(self.heroes)}
        options = [
            Option(
                f"{id}:{count}",
                f"{CHARACTERS[id].name} turns {counted(count, 'miss', 'misses')}",
                [TurnMisses(id, count)],
                f"Forfeits {points} Leadership",
            )
            for points, id in sorted(heroes.items())
            for count in range(min(battle_of(game).free.misses, points if self.by_leadership else 1), 0, -1)
        ]
        return _ask(game, FREE, "forfeit", "forfeit Leadership to turn misses into hits.", options)


class TurnMisses(Do):
    hero: str
    count: int

    def run(self, game: Game) -> None:
        free = battle_of(game).free
        adjust(
            game, FREE, forfeited=(self.hero,), misses=free.misses - self.count, hits=free.hits + self.count
        )
        announce(
            game, FREE, f"adds {counted(self.count, 'hit')} for {CHARACTERS[self.hero].name}'s Leadership"
        )


class LoseHits(Do):
    """`side` scores fewer hits, because of the Free Peoples' card."""

    side: Side
    hits: int

    def run(self, game: Game) -> None:
        adjust(game, self.side, hits=battle_of(game).fighter(self.side).hits - self.hits)
        what = "turns 1 hit on a Minion" if self.side == FREE else f"cancels {counted(self.hits, 'hit')}"
        announce(game, FREE, what)


class HeroicDeath(Ask):
    def question(self, game: Game) -> Question:
        battle, options = battle_of(game), []
        hits = battle.shadow.hits
        for id in dict.fromkeys(only(fighters(game, FREE), LEADERS | COMPANIONS)) if hits else ():
            saved = min(hits, CHARACTERS[id].level if id in COMPANIONS else 1)
            then = [LoseHits(SHADOW, saved), Eliminate(FREE, ground(battle, FREE), (id,))]
            options.append(Option(id, FIGURES[id].name, then, f"Cancels {counted(saved, 'hit')}"))
        text = f"Shadow has {counted(hits, 'hit')} on {brief(fighters(game, FREE))}. Who dies to cancel some?"
        return _ask(
            game,
            FREE,
            "heroic-death",
            text,
            [*options, _nobody(FREE, "is not used" if hits else "has no hit to cancel")],
        )


def _no_victim(side: Side, reroll_hits: int) -> Option:
    return _nobody(side, "eliminates nobody" + ("" if reroll_hits else ": the re-roll made no hit"))


class BladeOfWesternesse(Ask):
    def question(self, game: Game) -> Question:
        hits = battle_of(game).free.reroll_hits
        options = _slay(
            game, SHADOW, only(fighters(game, SHADOW), MINIONS) if hits else (), LoseHits(FREE, 1)
        )
        return _ask(game, FREE, "slay", "which Minion falls?", options or [_no_victim(FREE, hits)])


class FatefulStrike(Ask):
    def question(self, game: Game) -> Question:
        hits, enemies = battle_of(game).free.reroll_hits, fighters(game, SHADOW)
        strike = CardRemark(FREE, "finds its mark")
        nazgul = _slay(game, SHADOW, only(enemies, (NAZGUL,)) if hits else (), strike)
        minions = _slay(game, SHADOW, only(enemies, MINIONS) if hits >= 2 else (), strike)
        return _ask(game, FREE, "slay", "who falls?", minions + (nazgul or [_no_victim(FREE, hits)]))


class BlackBreath(Ask):
    def question(self, game: Game) -> Question:
        hits = battle_of(game).shadow.reroll_hits
        victims = [
            id
            for id in only(fighters(game, FREE), LEADERS | COMPANIONS)
            if hits >= (CHARACTERS[id].level if id in COMPANIONS else 1)
        ]
        options = _slay(game, FREE, victims, CardRemark(SHADOW, "claims a victim"))
        return _ask(
            game, SHADOW, "slay", "you may eliminate one of these. Who?", [*options, _no_victim(SHADOW, hits)]
        )
