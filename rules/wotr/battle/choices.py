"""The Combat effects that leave their owner a choice."""

from collections.abc import Container, Iterable

from rules.kernel import Menu, Option
from rules.kernel.words import counted
from rules.wotr.battle.ground import retreats, withdrawals
from rules.wotr.battle.strength import (
    adjust,
    battle_of,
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

_NOBODY = Option("none", "Nobody")


def _title(game: Game, side: Side) -> str:
    card = battle_of(game).fighter(side).card
    assert card
    return COMBAT[CARDS[card].combat].title


def announce(game: Game, side: Side, what: str) -> None:
    game.tell("combat-effect", f"{_title(game, side)} {what}.", side=side)


def _ask(game: Game, side: Side, topic: str, text: str, options: list[Option]) -> Question:
    if not options:
        return None
    title = _title(game, side)
    return side, Menu(topic, f"{title}: {text}", options, waiting_for=f"resolve {title}")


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
        options = [Option(str(n), f"Forfeit {n}", [Dread(n)]) for n in range(1, most + 1)]
        text = f"each point of your {most} Nazgûl Leadership takes a die from {brief(fighters(game, FREE))}."
        return _ask(game, SHADOW, "dread-and-despair", text, options)


class Dread(Do):
    points: int

    def run(self, game: Game) -> None:
        adjust(game, SHADOW, nazgul_forfeited=self.points)
        adjust(game, FREE, fewer_dice=self.points)
        announce(game, SHADOW, f"forfeits {self.points} Nazgûl Leadership to take away as many dice")


def _sacrifices(game: Game, most: int, reward: "type[Relentless] | type[Overrun]") -> list[Option]:
    return [
        Option(str(n), f"Take {counted(n, 'hit')}", [reward(n)] if n else [CardRemark(SHADOW, "is not used")])
        for n in range(min(most, can_absorb(fighters(game, SHADOW))) + 1)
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
    """Andúril and Mighty Attack. Both belong to the re-roll, and fail without one."""
    battle = battle_of(game)
    able = only(leading_companions(battle, fighters(game, FREE)), heroes)
    if battle.free.no_reroll or not (able and battle.free.misses):
        return [CardRemark(FREE, "has no effect")]
    return [ChooseHero(able, by_leadership)]


class ChooseHero(Ask):
    heroes: tuple[str, ...]
    by_leadership: bool
    """He turns up to as many misses as his Leadership, and otherwise one."""

    def question(self, game: Game) -> Question:
        # Companions of equal Leadership leave the same position, so one stands for all.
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
        return _ask(game, FREE, "heroic-death", text, [*options, _NOBODY])


class BladeOfWesternesse(Ask):
    def question(self, game: Game) -> Question:
        minions = only(fighters(game, SHADOW), MINIONS) if battle_of(game).free.reroll_hits else ()
        return _ask(
            game, FREE, "slay", "which Minion falls?", _slay(game, SHADOW, minions, LoseHits(FREE, 1))
        )


class FatefulStrike(Ask):
    def question(self, game: Game) -> Question:
        hits, enemies = battle_of(game).free.reroll_hits, fighters(game, SHADOW)
        strike = CardRemark(FREE, "finds its mark")
        nazgul = _slay(game, SHADOW, only(enemies, (NAZGUL,)) if hits else (), strike)
        minions = _slay(game, SHADOW, only(enemies, MINIONS) if hits >= 2 else (), strike)
        return _ask(game, FREE, "slay", "who falls?", minions + (nazgul or [_NOBODY]))


class BlackBreath(Ask):
    def question(self, game: Game) -> Question:
        hits = battle_of(game).shadow.reroll_hits
        victims = [
            id
            for id in only(fighters(game, FREE), LEADERS | COMPANIONS)
            if hits >= (CHARACTERS[id].level if id in COMPANIONS else 1)
        ]
        options = _slay(game, FREE, victims, CardRemark(SHADOW, "claims a victim"))
        return _ask(game, SHADOW, "slay", "who falls?", [*options, _NOBODY])
