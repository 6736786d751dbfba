"""The Hunt (section 15), and the reveal that it can cause (FEL-7, FEL-8). Each can lead to the other."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.kernel import Because, Menu, Option
from rules.kernel.words import counted, listed, needing, thrown
from rules.wotr import hooks
from rules.wotr.cards import on_table
from rules.wotr.cards.on_table import DiscardFromTable
from rules.wotr.characters import abilities, versions
from rules.wotr.characters.travel import CompanionMoveBonus
from rules.wotr.components.board import NAME
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import RINGWRAITHS, Force, force
from rules.wotr.components.pieces import CHARACTERS, FREE, MOST_DICE, SHADOW, TILES
from rules.wotr.position import army, fellowship_region, figures_at, holds_stronghold
from rules.wotr.questions import FOR_THE_LEADER, Ask, MatterToDecide, Question
from rules.wotr.ring import fellowship, paths, tiles
from rules.wotr.ring.fellowship import AddCorruption, ChooseGuide
from rules.wotr.state import Do, State, Step, Steps
from rules.wotr.words import citing

HUNT_TARGET = 6
_NO_SUCH_CARD = citing("No card on the table allows that now (CARD-6).")
_DAMAGE_RULES = {
    "guide": "A tile takes one casualty at most, never Gollum, and a card may force a random one (HUNT-9).",
    "random": "A tile takes one casualty at most, and a random one needs Companions to pick from (HUNT-9).",
    "hobbit": "Only a Hobbit who is the Guide can draw off the Hunt, before any casualty (CHAR-9, HUNT-8).",
    "gollum": "Gollum must be the Guide, of a Hidden Fellowship that the tile will not reveal, "
    "and that can end outside its own Cities and Strongholds (CHAR-12).",
}


def hunt_dice(shadow_dice_in_box: int) -> int:
    return min(MOST_DICE, shadow_dice_in_box)


def is_success(die: int, bonus: int) -> bool:
    """A Hunt die succeeds if it makes 6 or more with its bonus, but a 1 always fails (HUNT-2)."""
    return die > 1 and die + bonus >= HUNT_TARGET


def rerolls(state: State) -> int:
    return len(watchers(state, state.fellowship.region))


def watchers(state: State, region: str) -> list[str]:
    """What would earn Shadow a Hunt re-roll if the Fellowship were in this region (HUNT-3).

    It earns one each for a Stronghold that it controls, for any units and for any Nazgûl.
    """
    found = {
        "a Stronghold": holds_stronghold(state, SHADOW, region),
        "an Army": bool(army(state, SHADOW, region)),
        "Nazgûl": not RINGWRAITHS.isdisjoint(figures_at(state, SHADOW, region)),
    }
    return [watcher for watcher, is_there in found.items() if is_there]


def tile_reveals(tile: str, guide: str) -> bool:
    """Whether the tile reveals. Gollum as Guide ignores the icon on standard numbered tiles (CHAR-11)."""
    facts = TILES[tile]
    return facts.reveals and (
        not abilities.of_version(guide).ignores_reveal or facts.is_eye or facts.special is not None
    )


class TileDrawTerms(Struct, frozen=True, kw_only=True):
    """The terms on which a tile is drawn."""

    eye: int | None = None
    """An Eye's damage. None for a card's draw, where Eyes and Free Peoples tiles do nothing (HUNT-7)."""
    may_reveal: bool = True
    irreducible: bool = False
    forces_casualty: bool = False
    instead: Step | None = None
    """A step to run in place of the damage. Its `value` field is set to what the tile is worth."""
    unless_stopped: Step | None = None
    on_eye: Step | None = None
    """A step to run for an Eye, in place of all else."""


class Hunt(Ask):
    """Shadow may give up a card to improve the roll."""

    def question(self, state: State) -> Question:
        options = [Option("roll", "Roll as it is", [HuntRoll()])]
        for card, rule in on_table.in_force(state) if state.teams[SHADOW].hunting else ():
            if rule.hunt_roll_bonus:
                then = [DiscardFromTable(card), HuntRoll(rule.hunt_roll_bonus)]
                options.append(Option(card, f"Give up {CARDS[card].title} for +{rule.hunt_roll_bonus}", then))
        dice, bonus = hunt_dice(state.teams[SHADOW].hunting), state.teams[FREE].hunting
        text = f"You hunt with {counted(dice, 'die', 'dice')}, and succeed on {_needed(bonus)}."
        return SHADOW, Menu("hunt-roll", text, options, _NO_SUCH_CARD, waiting_for="make the Hunt roll")


def _needed(bonus: int) -> str:
    return needing(max(2, HUNT_TARGET - bonus))


class HuntRoll(Do):
    card_bonus: int = 0

    def run(self, state: State) -> Steps:
        count = hunt_dice(state.teams[SHADOW].hunting)
        if not count:
            state.tell("no-effect", "Shadow has no dice in the Hunt Box, so there is no Hunt.")
            return []
        bonus = state.teams[FREE].hunting + self.card_bonus
        dice = state.roll(count)
        misses = sum(not is_success(die, bonus) for die in dice)
        again = state.roll(min(misses, rerolls(state)))
        successes = sum(is_success(die, bonus) for die in dice + again)
        region = state.fellowship.region
        watching = f"{listed(watchers(state, region))} in {NAME[region]}"
        shares = (("earlier moves", state.teams[FREE].hunting), ("a card", self.card_bonus))
        why = f" ({', '.join(f'{source} +{share}' for source, share in shares if share)})" if bonus else ""
        state.tell(
            "hunt-roll",
            f"Shadow hunts with {thrown(dice)}"
            + (f" and re-rolls {thrown(again)} (for {watching})" if again else "")
            + f", succeeds on {_needed(bonus)}{why}: "
            + f"{counted(successes, 'success', 'successes') if successes else 'the Hunt fails'}.",
            dice=dice + again,
            rerolled=len(again),
            needed=max(2, HUNT_TARGET - bonus),
            successes=successes,
            region=region,
        )
        return [DrawTile(TileDrawTerms(eye=successes))] if successes else []


class HuntChoice(Ask):
    """In a Hunt the Free Peoples' Leading Player chooses, whoever moved the Fellowship (TEAM-22)."""

    def matter(self, state: State) -> MatterToDecide:
        return FOR_THE_LEADER


class DrawTile(HuntChoice):
    """The Free Peoples may give up a card to prevent the draw."""

    draw: TileDrawTerms

    def question(self, state: State) -> Question:
        onward = [self.draw.unless_stopped] if self.draw.unless_stopped else []
        if not tiles.can_draw(state):
            return FREE, Menu("before-tile", "No tile is left.", [Option("draw", "Go on", onward)])
        options = [Option("draw", "Let it be drawn", [TakeTile(self.draw)])]
        for card, rule in on_table.in_force(state):
            if rule.prevents_draw:
                options.append(
                    Option(
                        card,
                        f"Give up {CARDS[card].title}",
                        [DiscardFromTable(card, "is given up, so no tile is drawn"), *onward],
                    )
                )
        text = "Shadow is about to draw a Hunt tile."
        return FREE, Menu(
            "before-tile", text, options, _NO_SUCH_CARD, waiting_for="allow or prevent a Hunt tile"
        )


class TakeTile(Do):
    draw: TileDrawTerms

    def run(self, state: State) -> Steps:
        return _take(state, self.draw)


def _take(state: State, draw: TileDrawTerms) -> Steps:
    """Draw a tile, which Shadow and then the Free Peoples may be able to replace (TILE-1)."""
    tile, rules = tiles.draw(state, tiles.DRAWN), [rule for _, rule in on_table.in_force(state)]
    if hooks.tile_rule(state, tile):
        cards = [
            step for rule in rules if rule.after_harmless_tile for step in rule.after_harmless_tile(draw)
        ]
        return [*cards, tiles.RefillHuntPool(), *filter(None, [draw.unless_stopped])]
    return [
        OfferRedraw(draw, tile) if any(rule.redraws_tile for rule in rules) else KeepOrReplaceTile(draw, tile)
    ]


class Redraw(Do):
    """A replacement is drawn on the same terms, and can be replaced in its turn (TILE-2)."""

    draw: TileDrawTerms

    def run(self, state: State) -> Steps:
        return _take(state, self.draw)


def _tile_news(draw: TileDrawTerms, tile: str) -> str:
    text = f"The Hunt tile is {TILES[tile].name}."
    if TILES[tile].is_eye and not draw.on_eye:
        text += " It does nothing here." if draw.eye is None else f" It would deal {draw.eye}."
    return text


def _for_another(card: str, draw: TileDrawTerms, tile: str) -> Option:
    then = [DiscardFromTable(card), ReplaceTile(draw, tile)]
    return Option(card, f"Give up {CARDS[card].title} for another", then)


class OfferRedraw(Ask):
    draw: TileDrawTerms
    tile: str

    def question(self, state: State) -> Question:
        options = [Option("keep", "Keep this tile", [KeepOrReplaceTile(self.draw, self.tile)])]
        for card, rule in on_table.in_force(state) if tiles.can_draw(state, besides=self.tile) else ():
            if rule.redraws_tile and rule.redraws_tile(state, self.draw):
                options.append(_for_another(card, self.draw, self.tile))
        text = _tile_news(self.draw, self.tile)
        return SHADOW, Menu(
            "redraw-tile", text, options, _NO_SUCH_CARD, waiting_for="keep or replace the Hunt tile"
        )


class KeepOrReplaceTile(HuntChoice):
    draw: TileDrawTerms
    tile: str

    def question(self, state: State) -> Question:
        options = [Option("keep", "Keep this tile", [ResolveTile(self.draw, self.tile)])]
        for card, rule in on_table.in_force(state):
            if rule.replaces_tile and tiles.can_draw(state, besides=self.tile):
                options.append(_for_another(card, self.draw, self.tile))
        for _, _, replacements in abilities.on_the_map(state, "replaces_tile"):
            options += replacements(state, self.draw, self.tile)
        text = _tile_news(self.draw, self.tile)
        excuse = hooks.excusing(state, "after-tile", _NO_SUCH_CARD)
        return FREE, Menu("after-tile", text, options, excuse, waiting_for="keep or replace the Hunt tile")


class ReplaceTile(Do):
    draw: TileDrawTerms
    tile: str

    def run(self, state: State) -> Steps:
        tiles.shift(state, (self.tile,), tiles.DRAWN, tiles.HELD, "That tile is set aside.")
        return _take(state, self.draw)


class ResolveTile(Do):
    """Work out a drawn tile's damage (HUNT-7), then let the Free Peoples reduce it if they may (HUNT-8)."""

    draw: TileDrawTerms
    tile: str

    def run(self, state: State) -> Steps:
        draw, tile = self.draw, TILES[self.tile]
        if draw.on_eye and tile.is_eye:
            return [tiles.RefillHuntPool(), draw.on_eye]
        if draw.eye is None and (tile.is_eye or tile.special == FREE):
            state.tell("no-effect", "Drawn for a card, that tile does nothing (HUNT-7).")
            return [tiles.RefillHuntPool()]
        value = self._value(state)
        steps: list[Step] = [tiles.RefillHuntPool()]
        if draw.instead:
            effect: Any = draw.instead
            return [*steps, replace(effect, value=value)]
        damage = HuntDamage(
            tile=self.tile, amount=value, may_reveal=draw.may_reveal, forced=draw.forces_casualty
        )
        is_settled = draw.irreducible or (value <= 0 and not abilities.of_guide(state).meets_harmless_tiles)
        steps.append(TakeCorruption(damage) if is_settled else AnswerDamage(damage))
        if draw.unless_stopped:
            steps.append(ReportStopIcon() if tile.stops else draw.unless_stopped)
        return steps

    def _value(self, state: State) -> int:
        tile = TILES[self.tile]
        if tile.value is not None:
            return tile.value
        value = (self.draw.eye or 0) if tile.is_eye else state.roll(1)[0]
        state.tell(
            "tile-value", f"{'The Eye is worth' if tile.is_eye else 'The die shows'} {value}.", value=value
        )
        return value


class ReportStopIcon(Do, tag="Stopped"):
    def run(self, state: State) -> None:
        state.tell("no-effect", "The tile has a Stop icon: the Fellowship does not advance (MOR-5).")


class HuntDamage(Struct, frozen=True, kw_only=True):
    """The damage of a Hunt tile, with the ways of reducing it that are still open (HUNT-8)."""

    tile: str
    amount: int
    may_reveal: bool
    forced: bool
    """The Free Peoples must take a random casualty, if any Companion is left."""
    may_use_card: bool = True
    may_use_guide: bool = True
    may_take_casualty: bool = True
    gollum_reveals: bool = False
    leaving: Force = ()
    """Companions who have left on this tile, and have yet to move (HUNT-10)."""


def will_reveal(state: State, damage: HuntDamage) -> bool:
    return damage.gollum_reveals or (damage.may_reveal and tile_reveals(damage.tile, state.fellowship.guide))


class AnswerDamage(HuntChoice):
    """The Free Peoples meet Hunt damage with a table card, the Guide, a casualty, then Corruption (HUNT-8).

    All four are offered in one question. Choosing a later one gives up the earlier ones.
    """

    damage: HuntDamage

    def question(self, state: State) -> Question:
        damage, party = self.damage, state.fellowship
        guide, hurts = abilities.of_guide(state), damage.amount > 0
        may_use_guide = damage.may_use_guide and (hurts or guide.meets_harmless_tiles)
        options = guide.meets_damage(state, damage) if guide.meets_damage and may_use_guide else []
        if hurts:
            options = [*self._cards(state), *options, *self._casualties(state)]
        if not (hurts and damage.forced and damage.may_take_casualty and party.companions):
            label = (
                f"Take {damage.amount} Corruption"
                if damage.amount >= 0
                else f"Heal {-damage.amount} Corruption"
            )
            warning = fellowship.doom(state, damage.amount)
            options.append(Option("corruption", label, [TakeCorruption(damage)], warning=warning))
        text = (
            f"The Hunt tile is {TILES[damage.tile].name}, with {max(0, damage.amount)} damage to take. "
            f"Corruption is {party.corruption}, and {CHARACTERS[party.guide].name} is the Guide."
        )
        order = (
            "Damage is met by one table card, then the Guide, then one casualty, then Corruption (HUNT-8)."
        )
        return FREE, Menu(
            "hunt-damage",
            text,
            options,
            hooks.excusing(state, "hunt-damage", lambda id: _DAMAGE_RULES.get(id, order)),
            secret=bool(
                may_use_guide and guide.meets_damage_secretly and guide.meets_damage_secretly(state, damage)
            ),
            waiting_for="take Hunt damage",
        )

    def _cards(self, state: State) -> list[Option]:
        options = []
        for card, rule in on_table.in_force(state) if self.damage.may_use_card else ():
            if rule.absorbs_damage:
                less = replace(
                    self.damage, amount=max(0, self.damage.amount - rule.absorbs_damage), may_use_card=False
                )
                label = f"Give up {CARDS[card].title} (−{rule.absorbs_damage})"
                spend = DiscardFromTable(card, f"is given up: {rule.absorbs_damage} less damage")
                options.append(Option(card, label, [spend, AnswerDamage(less)]))
        return options

    def _casualties(self, state: State) -> list[Option]:
        """The casualty is the Guide or a random Companion, and absorbs damage up to his Level (HUNT-9)."""
        party, options = state.fellowship, []
        if party.companions and self.damage.may_take_casualty:
            name, level = CHARACTERS[party.guide].name, abilities.level(state, party.guide)
            if not self.damage.forced:
                options.append(
                    Option("guide", f"Lose {name} (−{level})", [Casualty(self.damage, party.guide)])
                )
            if self.damage.forced or len(party.companions) > 1:
                options.append(Option("random", "Lose a random Companion", [Casualty(self.damage)]))
        return options


def guide_leaves(state: State, damage: HuntDamage, id: str, rule: str) -> Option:
    """The Guide separates, to take 1 off any damage."""
    share = int(damage.amount > 0)
    less = replace(damage, amount=damage.amount - share, may_use_card=False)
    fate = "separates" if fellowship_region(state) else "is eliminated"
    label = f"{CHARACTERS[state.fellowship.guide].name} {fate}{' (−1)' * share}"
    return Option(
        id, label, [GuideLeaves(less, rule, share)], "His ability: a casualty may still follow" * share
    )


class GuideLeaves(Do, tag="HobbitLeaves"):
    damage: HuntDamage
    rule: str = "CHAR-9"
    share: int = 1

    def run(self, state: State) -> Steps:
        name = CHARACTERS[state.fellowship.guide].name
        state.tell("ability", f"{name} draws off the Hunt{': 1 less damage' * self.share} ({self.rule}).")
        alive = fellowship.leave(state, (state.fellowship.guide,))
        return [ChooseGuide(), AnswerDamage(replace(self.damage, leaving=force(self.damage.leaving + alive)))]


class Casualty(Do):
    damage: HuntDamage
    companion: str | None = None
    """The Companion who is lost, or None to pick one at random."""

    def run(self, state: State) -> Steps:
        guide, victim = state.fellowship.guide, self.companion or state.pick(state.fellowship.companions)
        versions.reveal(state, (victim,))
        name, level = CHARACTERS[victim].name, abilities.level(state, victim)
        absorbed = min(level, self.damage.amount)
        state.tell(
            "casualty",
            f"{name} is the {'' if self.companion else 'random '}casualty, and absorbs {absorbed}.",
        )
        alive = fellowship.leave(state, (victim,), dying=True)
        rest = replace(
            self.damage,
            amount=self.damage.amount - absorbed,
            may_use_card=False,
            may_take_casualty=False,
            leaving=force(self.damage.leaving + alive),
        )
        reactions = [rule.after_casualty for _, rule in on_table.in_force(state) if rule.after_casualty]
        return [ChooseGuide(), *reactions, AfterCasualty(rest, guide)]


class AfterCasualty(Do):
    """After a casualty, a Guide's ability can be used on the same tile only if the Guide is new (HUNT-10)."""

    damage: HuntDamage
    old_guide: str

    def run(self, state: State) -> Steps:
        return [AnswerDamage(replace(self.damage, may_use_guide=state.fellowship.guide != self.old_guide))]


class TakeCorruption(Do, tag="Suffer"):
    """The damage that is left becomes Corruption, and then the tile may reveal the Fellowship (HUNT-8)."""

    damage: HuntDamage

    def run(self, state: State) -> Steps:
        damage = self.damage
        if damage.gollum_reveals:
            state.tell("ability", "Gollum gives the Fellowship away: 1 less damage (CHAR-12).")
        elif damage.may_reveal and TILES[damage.tile].reveals and not will_reveal(state, damage):
            state.tell("ability", "Gollum ignores the Reveal icon (CHAR-11).")
        hobbits = fellowship.set_out(state, damage.leaving, CompanionMoveBonus(), from_hunt=True)
        steps = [*hobbits, AddCorruption(damage.amount)]
        return [*steps, Reveal()] if will_reveal(state, damage) else steps


class Reveal(Do):
    """A Hidden Fellowship is revealed and its figure must be placed (FEL-7), except in Mordor (MOR-3)."""

    def run(self, state: State) -> Steps:
        if not state.fellowship.hidden:
            return []
        fellowship.change(state, "reveal", "The Fellowship is revealed.", {"hidden": False})
        on_table.notice(state, on_table.REVEALED)
        return [PlaceRevealed()] if fellowship_region(state) else []


class PlaceRevealed(paths.ChoosePath):
    revealed = True

    def matter(self, state: State) -> MatterToDecide:
        return FOR_THE_LEADER

    def arrive(self, destination: str, touched: tuple[str, ...]) -> Step:
        return MoveRevealedFellowship(destination, touched)


class MoveRevealedFellowship(Do, tag="Revealed"):
    """Move the revealed Fellowship, and draw a tile for each Shadow Stronghold on its path (FEL-8).

    The Balrog's tile comes before those of the Strongholds (HUNT-11).
    """

    destination: str
    touched: tuple[str, ...]

    def run(self, state: State) -> Steps:
        paths.travel(state, self.destination, "The Fellowship's figure")
        steps = paths.ambushes(state, self.touched, may_reveal=True)
        for region in paths.strongholds(state, self.touched):
            steps += [Because(f"The Fellowship is seen at {NAME[region]}"), DrawTile(TileDrawTerms(eye=0))]
        return steps
