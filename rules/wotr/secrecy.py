"""What each seat can see, and dealing afresh what it cannot (section 19)."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.wotr.battle.effects import can_fight_with
from rules.wotr.battle.rounds import ready_on_table
from rules.wotr.battle.strength import adjust, fighters
from rules.wotr.cards.playing import why_unplayable
from rules.wotr.catalog import CARDS, CHARACTER_DECK, DECKS, of_deck
from rules.wotr.pieces import SHADOW, SIDES, Side
from rules.wotr.position import besieged, victory_points
from rules.wotr.state import Game
from rules.wotr.view import Backs, BattleView, PlayerView, View

if TYPE_CHECKING:
    from random import Random


def view(game: Game, seat: Side | None, waiting: tuple[Side, ...]) -> View:
    own = game.players[seat] if seat else None
    return View(
        seat=seat,
        turn=game.turn,
        phase=game.phase,
        waiting=waiting,
        result=game.result,
        figures={side: dict(sorted(game.figures[side].items())) for side in SIDES},
        captured=game.captured,
        sieges={
            region: inside for region in sorted(game.figures[SHADOW]) if (inside := besieged(game, region))
        },
        reinforcements=game.reinforcements.copy(),
        casualties=game.casualties,
        eliminated=game.eliminated,
        politics=game.politics.copy(),
        fellowship=replace(game.fellowship),
        hunt=replace(game.hunt),
        players={side: _player(game, side) for side in SIDES},
        messenger_used=game.messenger_used,
        battle=_battle(game, seat),
        hand=own.hand if own else (),
        buried=own.buried if own else (),
        unplayable=tuple(card for card in own.hand if why_unplayable(game, card)) if own else (),
    )


def _backs(cards: tuple[str, ...]) -> Backs:
    character = len(of_deck(cards, CHARACTER_DECK))
    return Backs(character, len(cards) - character)


def _player(game: Game, side: Side) -> PlayerView:
    player = game.players[side]
    return PlayerView(
        victory_points=victory_points(game, side),
        pool=player.pool,
        dice=player.dice,
        hunting=player.hunting,
        rings=player.rings,
        ring_used=player.ring_used,
        tokens=player.tokens,
        endless_tokens=player.endless_tokens,
        token_used=player.token_used,
        hand=_backs(player.hand),
        deck=_backs(player.deck),
        buried=_backs(player.buried),
        table=player.table,
        played=player.played,
    )


def _battle(game: Game, seat: Side | None) -> BattleView | None:
    if not (battle := game.battle):
        return None
    cards = {side: card for side in SIDES if (card := battle.fighter(side).card)}
    return BattleView(
        attacker=battle.attacker,
        origin=battle.origin,
        site=battle.site,
        kind=battle.kind,
        round=battle.round,
        armies={side: fighters(game, side) for side in SIDES},
        rearguard=battle.rearguard,
        white_rider=battle.white_rider,
        backs={side: CARDS[card].deck for side, card in cards.items()},
        cards={side: card for side, card in cards.items() if battle.revealed or side == seat},
    )


def redeal(game: Game, seat: Side | None, rng: "Random") -> Game:
    twin = game.clone()
    for side in SIDES:
        if side != seat:
            _deal_afresh(twin, side, rng)
    return twin


def _deal_afresh(game: Game, side: Side, rng: "Random") -> None:
    """Deal the side's hidden cards again. The deal uses only their backs, so it gives nothing away."""
    player, battle = game.players[side], game.battle
    committed = battle.fighter(side).card if battle and not battle.revealed else None
    hand: list[str] = []
    buried: list[str] = []
    deck: list[str] = []
    for kind in DECKS:
        held, lost = len(of_deck(player.hand, kind)), len(of_deck(player.buried, kind))
        cards = sorted(of_deck(player.hand + player.buried + player.deck, kind))
        rng.shuffle(cards)
        if committed and CARDS[committed].deck == kind:
            from_hand = [card for card in cards if held and can_fight_with(game, card)]
            card = rng.choice([*from_hand, *of_deck(tuple(ready_on_table(game, side)), kind)])
            adjust(game, side, card=card)
            cards.sort(key=lambda other: other != card)
        hand += cards[:held]
        buried += cards[held : held + lost]
        deck += cards[held + lost :]
    player.hand, player.buried, player.deck = (tuple(sorted(pile)) for pile in (hand, buried, deck))
