"""What each seat can see, and dealing afresh what it cannot (section 19)."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.wotr.battle.effects import can_fight_with
from rules.wotr.battle.rounds import ready_on_table
from rules.wotr.battle.strength import adjust, fighters
from rules.wotr.cards.playing import why_unplayable
from rules.wotr.components.card_catalog import CARDS, CHARACTER_DECK, DECKS, of_deck
from rules.wotr.components.pieces import SHADOW, SIDES, Side
from rules.wotr.position import besieged, victory_points
from rules.wotr.state import State
from rules.wotr.view import BattleView, CardBacks, PlayerView, View

if TYPE_CHECKING:
    from random import Random


def view(state: State, seat: Side | None, waiting: tuple[Side, ...]) -> View:
    own = state.players[seat] if seat else None
    return View(
        seat=seat,
        turn=state.turn,
        phase=state.phase,
        waiting=waiting,
        result=state.result,
        figures={side: dict(sorted(state.figures[side].items())) for side in SIDES},
        captured=state.captured,
        sieges={
            region: inside for region in sorted(state.figures[SHADOW]) if (inside := besieged(state, region))
        },
        reinforcements=state.reinforcements.copy(),
        casualties=state.casualties,
        eliminated=state.eliminated,
        politics=state.politics.copy(),
        fellowship=replace(state.fellowship),
        hunt=replace(state.hunt),
        players={side: _player(state, side) for side in SIDES},
        messenger_used=state.messenger_used,
        battle=_battle(state, seat),
        hand=own.hand if own else (),
        buried=own.buried if own else (),
        unplayable=tuple(card for card in own.hand if why_unplayable(state, card)) if own else (),
    )


def _backs(cards: tuple[str, ...]) -> CardBacks:
    character = len(of_deck(cards, CHARACTER_DECK))
    return CardBacks(character, len(cards) - character)


def _player(state: State, side: Side) -> PlayerView:
    player = state.players[side]
    return PlayerView(
        victory_points=victory_points(state, side),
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


def _battle(state: State, seat: Side | None) -> BattleView | None:
    if not (battle := state.battle):
        return None
    cards = {side: card for side in SIDES if (card := battle.fighter(side).card)}
    return BattleView(
        attacker=battle.attacker,
        origin=battle.origin,
        site=battle.site,
        kind=battle.kind,
        round=battle.round,
        armies={side: fighters(state, side) for side in SIDES},
        rearguard=battle.rearguard,
        white_rider=battle.white_rider,
        backs={side: CARDS[card].deck for side, card in cards.items()},
        cards={side: card for side, card in cards.items() if battle.revealed or side == seat},
    )


def redeal(state: State, seat: Side | None, rng: "Random") -> State:
    twin = state.clone()
    for side in SIDES:
        if side != seat:
            _deal_afresh(twin, side, rng)
    return twin


def _deal_afresh(state: State, side: Side, rng: "Random") -> None:
    """Deal the side's hidden cards again. The deal uses only their backs, so it gives nothing away."""
    player, battle = state.players[side], state.battle
    committed = battle.fighter(side).card if battle and not battle.revealed else None
    hand: list[str] = []
    buried: list[str] = []
    deck: list[str] = []
    for kind in DECKS:
        held, lost = len(of_deck(player.hand, kind)), len(of_deck(player.buried, kind))
        cards = sorted(of_deck(player.hand + player.buried + player.deck, kind))
        rng.shuffle(cards)
        if committed and CARDS[committed].deck == kind:
            from_hand = [card for card in cards if held and can_fight_with(state, card)]
            card = rng.choice([*from_hand, *of_deck(tuple(ready_on_table(state, side)), kind)])
            adjust(state, side, card=card)
            cards.sort(key=lambda other: other != card)
        hand += cards[:held]
        buried += cards[held : held + lost]
        deck += cards[held + lost :]
    player.hand, player.buried, player.deck = (tuple(sorted(pile)) for pile in (hand, buried, deck))
