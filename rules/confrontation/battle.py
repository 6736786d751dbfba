"""An attack, and each of its battles in rulebook order (CF-3.2 to CF-3.4, CF-4)."""

from rules.confrontation.abilities import FellowshipAbility, OfferGandalf, OfferGwaihir, SauronAbility
from rules.confrontation.asking import Ask
from rules.confrontation.board import ENEMY, FELLOWSHIP, REGIONS, SAURON, SIDES
from rules.confrontation.card_play import PlayCards, put_cards_away
from rules.confrontation.characters import CHARACTERS
from rules.confrontation.outcomes import BATTLE, Fall
from rules.confrontation.position import fighter, hidden_at, pieces_at, strength, total
from rules.confrontation.state import Battle, Do, Fighter, Game, Question, Steps, Until
from rules.confrontation.table import draw_hidden, hide, reveal
from rules.kernel import Marker, Menu, Option


class Attack(Ask):
    """While both sides are in the region, the attacker fights a face-up defender or a drawn one."""

    region: str
    is_first: bool = True

    def question(self, game: Game) -> Question:
        side, region = game.go, self.region
        defenders = pieces_at(game, ENEMY[side], region)
        if not defenders or not pieces_at(game, side, region):
            return None
        again = Attack(region, is_first=False)
        options = [
            Option(id, f"Fight {CHARACTERS[id].phrase}", [Fight(region, self.is_first, id), again])
            for id in defenders
            if id in game.revealed
        ]
        if hidden := hidden_at(game, ENEMY[side], region):
            label = "Fight the hidden piece" if len(hidden) == 1 else "Draw one of the hidden pieces"
            options.append(Option("hidden", label, [Fight(region, self.is_first), again]))
        text = f"Whom do you fight in {REGIONS[region].phrase}?"
        return side, Menu("defender", text, options, waiting_for="choose whom to fight")


class Fight(Do):
    region: str
    is_first: bool
    defender: str | None = None

    def run(self, game: Game) -> Steps:
        side, attacker = game.go, game.mover
        assert attacker
        game.cause = f"{'Battle' if self.is_first else 'Next battle'} in {REGIONS[self.region].phrase}"
        is_drawn = not self.defender and len(hidden_at(game, ENEMY[side], self.region)) > 1
        defender = self.defender or draw_hidden(game, ENEMY[side], self.region)
        fighters = {side: Fighter(attacker), ENEMY[side]: Fighter(defender)}
        game.battle = Battle(region=self.region, is_first=self.is_first, fighters=fighters)
        for role, verb in ((side, "attacks"), (ENEMY[side], "defends")):
            lot = ", drawn by lot" * (is_drawn and role != side)
            shown = fighter(game, role)
            reveal(game, shown.id, text=f"{shown.does(verb)} with strength {strength(game, role)}{lot}.")
        return [
            OfferGwaihir(),
            FellowshipAbility(),
            SauronAbility(),
            PlayCards(),
            OfferGandalf(),
            CompareStrengths(),
            Marker(BATTLE),
            EndBattle(),
        ]


class CompareStrengths(Do):
    """Compare the fighters' totals. The lower is defeated, and on a tie both are (CF-4.6)."""

    def run(self, game: Game) -> Steps:
        totals = {side: total(game, side) for side in SIDES}
        sums = []
        for side in (game.go, ENEMY[game.go]):
            own = strength(game, side)
            card = f"{own} + {totals[side] - own} = " if totals[side] != own else ""
            sums.append(f"{fighter(game, side).name} {card}{totals[side]}")
        game.tell("totals", f"{', '.join(sums)}.", fellowship=totals[FELLOWSHIP], sauron=totals[SAURON])
        return [Fall(tuple(side for side in SIDES if totals[side] <= totals[ENEMY[side]]))]


class EndBattle(Do):
    tidies = True

    def run(self, game: Game) -> None:
        put_cards_away(game)
        game.battle = None
        if not game.result:
            hide(game, Until.BATTLE_ENDS)
