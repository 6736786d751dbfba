from rules.confrontation.components.board import ENEMY, REGIONS
from rules.confrontation.components.cards import COMBAT
from rules.confrontation.components.characters import CHARACTERS, TILES
from rules.confrontation.game import GAME
from tests.conformance.suite import Conformance


class TestConfrontation(Conformance):
    game = GAME
    setups = (
        {},
        {"characters": "variant"},
        {"special_cards": "two"},
        {"characters": "draft", "special_cards": "handicap"},
        {"characters": "draft", "secret_draft": True, "special_cards": "two"},
    )
    games = 5
    stride = 3

    def check(self, state):
        for side, player in state.players.items():
            placed = {id: region for region, ids in player.pieces.items() for id in ids}
            if placed:
                assert sum(map(len, player.pieces.values())) == len(placed)
                assert sorted([*placed, *player.defeated]) == sorted(player.drafted)
                assert tuple(CHARACTERS[id].tile for id in player.drafted) == TILES[side]
            for id, region in placed.items():
                assert id in player.faces and region in player.whereabouts[CHARACTERS[id].tile]
            for region, ids in player.pieces.items():
                assert 0 < len(ids) <= REGIONS[region].limit and list(ids) == sorted(ids)
                if region in state.players[ENEMY[side]].pieces and not state.result:
                    assert state.mover in state.players[state.go].pieces[region]
            played = state.battle and state.battle.fighters[side].played
            cards = [*player.hand, *player.discards, *filter(None, [played])]
            assert sorted(cards) == sorted(COMBAT[side])
        if not state.battle:
            assert len({len(player.hand) for player in state.players.values()}) == 1
        assert not {*state.revealed} & {id for player in state.players.values() for id in player.defeated}
