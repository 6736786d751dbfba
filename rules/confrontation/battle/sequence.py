"""An attack, and each of its battles in rulebook order (CF-3.2 to CF-3.4, CF-4)."""

from rules.confrontation.battle.abilities import FellowshipAbility, OfferGandalf, OfferGwaihir, SauronAbility
from rules.confrontation.battle.card_play import PlayCards, put_cards_away
from rules.confrontation.battle.outcomes import BATTLE, DefeatUnlessWormtongueEscapes
from rules.confrontation.board_changes import draw_hidden, hide, reveal
from rules.confrontation.components.board import ENEMY, FELLOWSHIP, REGIONS, SAURON, SIDES
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.position import fighter, hidden_at, pieces_at, strength, total
from rules.confrontation.questions import Ask
from rules.confrontation.state import Battle, Do, Fighter, Question, RevealedUntil, State, Steps
from rules.kernel import Marker, Menu, Option


class Attack(Ask):
    """While both sides are in the region, the attacker fights a face-up defender or a drawn one."""

    region: str
    is_first: bool = True

    def question(self, state: State) -> Question:
        side, region = state.go, self.region
        defenders = pieces_at(state, ENEMY[side], region)
        if not defenders or not pieces_at(state, side, region):
            return None
        again = Attack(region, is_first=False)
        options = [
            Option(id, f"Fight {CHARACTERS[id].phrase}", [Fight(region, self.is_first, id), again])
            for id in defenders
            if id in state.revealed
        ]
        if hidden := hidden_at(state, ENEMY[side], region):
            label = "Fight the hidden piece" if len(hidden) == 1 else "Draw one of the hidden pieces"
            options.append(Option("hidden", label, [Fight(region, self.is_first), again]))
        text = f"Whom do you fight in {REGIONS[region].phrase}?"
        return side, Menu("defender", text, options, waiting_for="choose whom to fight")


class Fight(Do):
    region: str
    is_first: bool
    defender: str | None = None

    def run(self, state: State) -> Steps:
        side, attacker = state.go, state.mover
        assert attacker
        state.cause = f"{'Battle' if self.is_first else 'Next battle'} in {REGIONS[self.region].phrase}"
        is_drawn = not self.defender and len(hidden_at(state, ENEMY[side], self.region)) > 1
        defender = self.defender or draw_hidden(state, ENEMY[side], self.region)
        fighters = {side: Fighter(attacker), ENEMY[side]: Fighter(defender)}
        state.battle = Battle(region=self.region, is_first=self.is_first, fighters=fighters)
        for role, verb in ((side, "attacks"), (ENEMY[side], "defends")):
            lot = ", drawn by lot" * (is_drawn and role != side)
            shown = fighter(state, role)
            text = f"{shown.does(verb)} with strength {strength(state, role)}{lot}."
            reveal(state, shown.id, text=text, role=verb, strength=strength(state, role))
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

    def run(self, state: State) -> Steps:
        totals = {side: total(state, side) for side in SIDES}
        sums = []
        for side in (state.go, ENEMY[state.go]):
            own = strength(state, side)
            card = f"{own} + {totals[side] - own} = " if totals[side] != own else ""
            sums.append(f"{fighter(state, side).name} {card}{totals[side]}")
        state.tell(
            "totals",
            f"{', '.join(sums)}.",
            fellowship=totals[FELLOWSHIP],
            sauron=totals[SAURON],
            strengths={side: strength(state, side) for side in SIDES},
        )
        return [
            DefeatUnlessWormtongueEscapes(
                tuple(side for side in SIDES if totals[side] <= totals[ENEMY[side]])
            )
        ]


class EndBattle(Do):
    tidies = True

    def run(self, state: State) -> None:
        put_cards_away(state)
        state.battle = None
        if not state.result:
            hide(state, RevealedUntil.BATTLE_ENDS)
