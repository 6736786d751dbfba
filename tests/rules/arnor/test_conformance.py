from itertools import combinations, islice
from random import Random

import rules
from rules.arnor.game import GAME
from rules.arnor.position import besiegers, has_refuge, in_field, is_friendly, is_pending
from rules.arnor.realm import NAME, NATION_OF, NATIONS
from tests.conformance.suite import Conformance
from tests.rules.skirmish.test_conformance import check_table


class TestArnor(Conformance):
    game = GAME
    setups = (
        {},
        {"players": 3, "umpire": True, "battles": "table"},
        {"players": 4, "rivals": True},
        {"players": 3, "rivals": True, "battles": "skirmish", "turns": 4},
    )
    games = 3

    def check(self, state):
        characters = [id for army in state.armies for id in army.characters] + [
            loner.id for loner in state.loners
        ]
        assert len(set(characters)) == len(characters) and {NATION_OF[id] for id in characters} <= set(
            state.nations
        )
        assert [army.id for army in state.armies] == sorted({army.id for army in state.armies})
        assert {*state.control.values(), *state.holders.values()} <= set(state.nations)
        for army in state.armies:
            assert army.points > 0 and all(NATION_OF[id] == army.nation for id in army.characters)
            assert not army.inside or has_refuge(state, army.region, army.nation)
        for id, treasury in state.nations.items():
            fielded = sum(army.points for army in state.armies if army.nation == id)
            mustered = NATIONS[id].reinforcements - treasury.reinforcements
            assert (
                treasury.reinforcements >= 0
                and fielded <= NATIONS[id].points * len(NATIONS[id].core) + mustered
            )
        for region in (region for region in NAME if not is_pending(state, region)):
            present = [army.nation for army in in_field(state, region)]
            assert all(is_friendly(state, *pair) for pair in combinations(present, 2))
            assert all(is_friendly(state, nation, state.control[region]) for nation in present)
            if region in state.holders and not besiegers(state, region):
                assert state.control[region] == state.holders[region]
        if state.skirmish:
            check_table(state.skirmish)

    def test_a_player_may_resign_at_any_question(self):
        rng, chance = Random(0), rules.Seeded(b"resigning")
        for number, options in enumerate(
            [{"players": 4, "battles": "table"}, {"players": 4, "rivals": True}] * 2
        ):
            for outcome in islice(self._outcomes(options, number), 0, None, 3):
                if outcome.state.result:
                    break
                seat = outcome.state.seats[rng.choice(sorted(outcome.state.nations))]
                state = GAME.resign(outcome.state, seat, chance).state
                for _ in range(6):
                    self.check(state)
                    if waiting := GAME.waiting(state):
                        assert seat not in waiting
                        state = GAME.apply(
                            state, waiting[0], GAME.prompts(state)[waiting[0]].sample(rng), chance
                        ).state
