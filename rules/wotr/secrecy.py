"""What each seat can see, and dealing afresh what it cannot (section 19)."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.kernel import Seat
from rules.wotr import ranking
from rules.wotr.armies.mixed import separate_armies
from rules.wotr.battle.effects import can_fight_with
from rules.wotr.battle.rounds import ready_on_table
from rules.wotr.battle.strength import adjust, fighters
from rules.wotr.cards.hands import LookAtHand
from rules.wotr.cards.playing import why_unplayable
from rules.wotr.characters import abilities, versions
from rules.wotr.components.card_catalog import CARDS, CHARACTER_DECK, DECKS, of_deck
from rules.wotr.components.pieces import FREE, SHADOW, SIDES, Side
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.position import besieged, victory_points
from rules.wotr.questions import decider
from rules.wotr.ring.fellowship import possible_guides
from rules.wotr.state import ACTION_PHASE, Hand, State
from rules.wotr.teams import acting_player, all_seats, army_controller, is_shared, leading_player
from rules.wotr.turn.draw_phase import DrawDiscardAndExchange
from rules.wotr.view import BattleView, CardBacks, PlayerView, SeatView, View

if TYPE_CHECKING:
    from random import Random


def view(state: State, seat: Seat | None, waiting: tuple[Seat, ...]) -> View:
    own = state.hands[seat] if seat else Hand()
    return View(
        seat=seat,
        side=SIDE_OF[seat] if seat else None,
        turn=state.turn,
        phase=state.phase,
        acting=acting_player(state, state.go) if state.phase == ACTION_PHASE and not state.result else None,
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
        seats={one: _seat(state, one) for one in all_seats(state)},
        last_used=state.last_used,
        messenger_used=state.messenger_used,
        ruleset=state.ruleset,
        versions=state.versions if seat in state.teams[FREE].seats else versions.public(state),
        unrevealed=state.unrevealed,
        guide_level=abilities.level(state, state.fellowship.guide),
        special_dice=state.special_dice,
        named_rings=state.named_rings,
        marks=state.marks | state.turn_marks,
        battle=_battle(state, seat),
        hand=own.cards,
        buried=own.buried,
        unplayable=tuple(card for card in own.cards if why_unplayable(state, card, seat)),
    )


def _backs(cards: tuple[str, ...]) -> CardBacks:
    character = len(of_deck(cards, CHARACTER_DECK))
    return CardBacks(character, len(cards) - character)


def _seat(state: State, seat: Seat) -> SeatView:
    return SeatView(
        side=SIDE_OF[seat],
        hand=_backs(state.hands[seat].cards),
        buried=_backs(state.hands[seat].buried),
        points_taken=ranking.points_taken(state, seat),
        points_lost=ranking.points_lost(state, seat),
    )


def _player(state: State, side: Side) -> PlayerView:
    player, figures = state.teams[side], state.figures[side]
    hands = [state.hands[seat] for seat in player.seats]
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
        dwarven_rings=player.dwarven_rings,
        hand=_backs(tuple(card for hand in hands for card in hand.cards)),
        deck=_backs(player.deck),
        buried=_backs(tuple(card for hand in hands for card in hand.buried)),
        table=player.table,
        played=player.played,
        seats=player.seats,
        leader=leading_player(state, side),
        next_seat=player.next_seat,
        mixed={region: army_controller(state, side, figures[region]) for region in sorted(player.mixed)},
        separate=tuple(separate_armies(state, side)) if is_shared(state, side) else (),
        offers_to_mix=dict(player.offers_to_mix),
    )


def _battle(state: State, seat: Seat | None) -> BattleView | None:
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
        controllers={side: decider(state, side) for side in SIDES},
        rearguard=battle.rearguard,
        white_rider=battle.white_rider,
        backs={side: CARDS[card].deck for side, card in cards.items()},
        cards={side: card for side, card in cards.items() if battle.revealed or decider(state, side) == seat},
    )


def without_secret_versions(state: State) -> State:
    """The position as if each Companion whose version is secret were his first (LOME-7)."""
    return replace(state, versions=versions.public(state)) if state.unrevealed else state


def redeal(state: State, seat: Seat | None, rng: "Random") -> State:
    twin, top = state.clone(), state.stack[-1] if state.stack else None
    seen = top.seat if isinstance(top, LookAtHand) and seat in top.prompts(state) else None
    if seen:
        twin.hands[seen] = Hand(buried=state.hands[seen].buried)
    for side in SIDES:
        if others := [other for other in state.teams[side].seats if other != seat]:
            _deal_afresh(twin, side, others, rng)
    if seen:
        twin.hands[seen] = replace(twin.hands[seen], cards=state.hands[seen].cards)
    if state.unrevealed and seat not in state.teams[FREE].seats:
        _pick_versions_afresh(twin, rng)
    if twin.stack and isinstance(step := twin.stack[-1], DrawDiscardAndExchange):
        twin.stack[-1] = step.redealt(twin, seat, rng)
    return twin


def _pick_versions_afresh(state: State, rng: "Random") -> None:
    """Pick the secret versions again, among those that fit who guides and any Level that was announced."""
    party = state.fellowship
    level = abilities.level(state, party.guide)
    while True:
        for figure in state.unrevealed:
            versions.turn_to(state, rng.choice(versions.possible(state, figure)))
        if party.guide not in party.companions:
            return
        if party.guide in possible_guides(state) and abilities.level(state, party.guide) == level:
            return


def _deal_afresh(state: State, side: Side, seats: list[Seat], rng: "Random") -> None:
    """Deal the decks and these seats' cards again. It uses only their backs, so it gives nothing away."""
    team, battle = state.teams[side], state.battle
    # No loss is taken while a card lies face down, so the Army's controller is the one who laid it.
    fighter = decider(state, side)
    committed = battle.fighter(side).card if battle and not battle.revealed and fighter in seats else None
    seats = sorted(seats, key=lambda seat: seat != fighter)
    piles = [pile for seat in seats for pile in (state.hands[seat].cards, state.hands[seat].buried)]
    piles.append(team.deck)
    dealt: list[list[str]] = [[] for _ in piles]
    for kind in DECKS:
        sizes = [len(of_deck(pile, kind)) for pile in piles]
        cards = sorted(card for pile in piles for card in of_deck(pile, kind))
        rng.shuffle(cards)
        if committed and CARDS[committed].deck == kind:
            from_hand = [card for card in cards if sizes[0] and can_fight_with(state, card)]
            card = rng.choice([*from_hand, *of_deck(tuple(ready_on_table(state, side)), kind)])
            adjust(state, side, card=card)
            cards.sort(key=lambda other: other != card)
        for pile, size in zip(dealt, sizes, strict=True):
            pile += cards[:size]
            del cards[:size]
    *held, team.deck = (tuple(sorted(pile)) for pile in dealt)
    for seat, hand, buried in zip(seats, held[::2], held[1::2], strict=True):
        state.hands[seat] = Hand(hand, buried)
