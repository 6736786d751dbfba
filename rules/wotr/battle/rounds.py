"""A battle from its first round to its end (BAT-4, BAT-6, BAT-10, CC-1 to CC-7, SIEGE-7)."""

from rules.kernel import Marker, Menu, Option, UnwindTo
from rules.kernel.words import a
from rules.wotr import hooks, politics
from rules.wotr.armies import casualties, figures, mixed
from rules.wotr.armies.marching import mobile
from rules.wotr.battle.effects import can_fight_with, effect_of
from rules.wotr.battle.ground import BeginSiege, OfferAdvance, retreats, withdrawals
from rules.wotr.battle.strength import adjust, battle_of, fighters, free_round, in_order, is_over
from rules.wotr.battle.throws import Casualties, CombatRoll, LeaderReroll, OfferReroll
from rules.wotr.cards import hands, on_table
from rules.wotr.cards.hands import ChooseDeck
from rules.wotr.characters import abilities
from rules.wotr.components.board import NAME
from rules.wotr.components.card_catalog import CARDS, COMBAT, battle_text
from rules.wotr.components.forces import (
    ELITES,
    FIGURES,
    RINGWRAITHS,
    Force,
    brief,
    describe,
    has_units,
    only,
    units,
)
from rules.wotr.components.pieces import (
    COMPANIONS,
    ENEMY,
    FREE,
    GANDALF_WHITE,
    MINIONS,
    SHADOW,
    SIDE_NAME,
    WITCH_KING,
    Side,
)
from rules.wotr.position import army, where
from rules.wotr.questions import Ask, Question, decider, hand_in_use
from rules.wotr.state import ASSAULT, FIELD, SORTIE, Battle, BattleTerms, Do, Fighter, State, Step, Steps
from rules.wotr.turn import repeats
from rules.wotr.words import Remark, citing, does

_ROUND = "round"
FREE_ROUND = "free-round"
_ONE_ROUND = "An assault goes on only if an Elite that fought is reduced, and a unit is left (SIEGE-7)."
BATTLE_NAMES = {FIELD: "Battle at", ASSAULT: "Assault on", SORTIE: "Sortie from"}


def title(battle: Battle) -> str:
    return f"{BATTLE_NAMES[battle.kind]} {NAME[battle.site]}"


def situation(state: State) -> str:
    battle = battle_of(state)
    armies = " against ".join(
        f"{SIDE_NAME[side]} {brief(fighters(state, side))}" for side in in_order(battle)
    )
    return f"{title(battle)}, round {battle.round}: {armies}."


class BeginBattle(Do):
    attacker: Side
    origin: str
    site: str
    kind: str
    rearguard: Force
    terms: BattleTerms

    def battle(self) -> Battle:
        return Battle(
            attacker=self.attacker,
            origin=self.origin,
            site=self.site,
            kind=self.kind,
            rearguard=self.rearguard,
            terms=self.terms,
        )

    def run(self, state: State) -> Steps:
        state.battle = self.battle()
        side, defenders = self.attacker, fighters(state, ENEMY[self.attacker])
        deed = {FIELD: "attack", ASSAULT: "assault", SORTIE: "make a sortie from"}[self.kind]
        text = f"{does(side, deed)} {NAME[self.site]}"
        if self.origin != self.site:
            text += f" from {NAME[self.origin]}"
        text += f" with {describe(fighters(state, side))}, against {describe(defenders)}."
        if self.rearguard:
            text += f" Rearguard: {describe(self.rearguard)}."
        armies = {one: list(fighters(state, one)) for one in (side, ENEMY[side])}
        state.tell(
            "attack",
            text,
            side=side,
            seat=decider(state, side),
            source=self.origin,
            destination=self.site,
            battle=self.kind,
            armies=armies,
        )
        mixed.mix(state, ENEMY[side], self.site)
        repeats.note_army(state, side, fighters(state, side), self.origin)
        abilities.army_acts(state, fighters(state, side))
        politics.attacked(state, defenders, self.site)
        return [Round()]


class Round(Do):
    """A round: field or siege, the White Rider, Combat cards, dice, losses, then cease or retreat (BAT-6)."""

    def run(self, state: State) -> Steps:
        battle = battle_of(state)
        battle.round += 1
        state.cause = f"{title(battle)}, round {battle.round}"
        return [
            FieldOrSiege(),
            *(step for _, _, step in abilities.on_the_map(state, "opens_round")),
            *(ChooseCombatCard(side) for side in in_order(battle)),
            Fight(),
            Marker(_ROUND),
            EndRound(),
        ]


class FieldOrSiege(Ask):
    """Before each round, a defender at its own Stronghold fights in the field or withdraws (SIEGE-1)."""

    def question(self, state: State) -> Question:
        if not (withdraw := withdrawals(state, [UnwindTo(_ROUND)])):
            return None
        options = [*withdraw, Option("field", "Fight in the field", [AnnounceChoice("fight in the field")])]
        defender = ENEMY[battle_of(state).attacker]
        return defender, Menu(
            "field-or-siege",
            f"{situation(state)} Fight in the field, or withdraw?",
            options,
            citing("An Army attacked at its Stronghold fights in the field or withdraws (SIEGE-1)."),
            waiting_for="fight in the field or withdraw",
        )


class AnnounceChoice(Do, tag="Announce"):
    """Reports a player's choice that changes nothing on the board."""

    deed: str
    by_attacker: bool = False

    def run(self, state: State) -> None:
        attacker, defender = in_order(battle_of(state))
        seat = decider(state, attacker if self.by_attacker else defender)
        state.tell("battle-choice", f"{does(seat, self.deed)}.")


class OfferWhiteRider(Ask):
    """Gandalf the White may forfeit his Leadership to cancel the Nazgûl's for the battle (CHAR-4).

    It is offered in the first round, and only if Nazgûl are fighting.
    """

    def question(self, state: State) -> Question:
        if battle_of(state).round > 1 or GANDALF_WHITE not in fighters(state, FREE):
            return None
        if RINGWRAITHS.isdisjoint(fighters(state, SHADOW)):
            return None
        options = [
            Option("use", "Use the White Rider", [WhiteRider()]),
            Option(
                "keep", "Keep his Leadership", [Remark("Gandalf the White keeps his Leadership (CHAR-4).")]
            ),
        ]
        text = (
            f"{situation(state)} Gandalf may forfeit his Leadership to "
            "cancel the Nazgûl's, for the whole battle."
        )
        return FREE, Menu(
            "white-rider",
            text,
            options,
            citing("The White Rider is used for the whole battle, or not at all (CHAR-4)."),
            waiting_for="decide on the White Rider",
        )


class WhiteRider(Do):
    def run(self, state: State) -> None:
        battle_of(state).white_rider = True
        state.tell(
            "ability", "The White Rider: Gandalf and the Nazgûl give no Leadership in this battle (CHAR-4)."
        )


def _why_no_card(state: State, side: Side) -> str | None:
    battle = battle_of(state)
    if side == SHADOW:
        return None
    for card, rule in on_table.in_force(state):
        if rule.bars_free_cards_at == battle.site:
            return f"{CARDS[card].title} allows the Free Peoples no Combat card."
    is_alone = COMPANIONS.isdisjoint(fighters(state, FREE))
    if battle.terms.companion_needed_for_first_card and battle.round == 1 and is_alone:
        return "With no Companion in the battle, the Free Peoples can play no Combat card in this round."
    return None


def ready_on_table(state: State, side: Side) -> list[str]:
    cards = state.teams[side].table
    return [
        card for card in cards if on_table.rule_of(card).fights_from_table and can_fight_with(state, card)
    ]


class ChooseCombatCard(Do):
    """Each side may play one Combat card a round (CC-1).

    The question is skipped only for a reason that both players can see, such as an empty hand (INFO-5).
    """

    side: Side

    def run(self, state: State) -> Steps:
        if reason := _why_no_card(state, self.side):
            state.tell("no-effect", reason)
            return []
        return (
            [AskForCombatCard(self.side)]
            if hand_in_use(state, self.side) or ready_on_table(state, self.side)
            else []
        )


class AskForCombatCard(Ask, tag="CombatCard"):
    side: Side

    def question(self, state: State) -> Question:
        side, battle = self.side, battle_of(state)
        hand = hand_in_use(state, side)
        cards = [*(card for card in hand if can_fight_with(state, card)), *ready_on_table(state, side)]
        options = [_combat_option(side, card, cards) for card in cards]
        options.append(Option("none", "Play no card", [CommitCombatCard(side, None)]))
        text = situation(state)
        if side != battle.attacker:
            theirs = battle.fighter(battle.attacker).card
            text += f" The attacker has played {f'a {CARDS[theirs].deck.title()}' if theirs else 'no'} card."

        def excuse(card: str) -> str:
            if card not in hand:
                return "That card is not in your hand (CC-1)."
            half = COMBAT[CARDS[card].combat]
            return f"{half.title} can be played only if {half.needs} (CC-1)."

        return side, Menu(
            "combat-card",
            f"{text} Play a Combat card?",
            options,
            excuse,
            secret=True,
            opens_move=True,
            waiting_for="choose a Combat card",
        )


def _combat_option(side: Side, card: str, offered: list[str]) -> Option:
    """Cards that share a Combat half are told apart by their Events."""
    half, event = CARDS[card].combat, CARDS[card].title
    is_shared = sum(CARDS[other].combat == half for other in offered) > 1
    label = f"{COMBAT[half].title} ({event})" if is_shared else COMBAT[half].title
    return Option(card, label, [CommitCombatCard(side, card)], f"Gives up {event}", battle_text(card))


class CommitCombatCard(Do, tag="Commit"):
    """A side lays its Combat card face down, showing only its back, or declines to play one (CC-2)."""

    side: Side
    card: str | None

    def run(self, state: State) -> None:
        side, card, seat = self.side, self.card, decider(state, self.side)
        if card is None:
            state.tell("commit", f"{does(seat, 'play')} no Combat card.", side=side, seat=seat)
            return
        adjust(state, side, card=card)
        deck = CARDS[card].deck
        text = f"{does(seat, 'lay')} a {deck.title()} card face down."
        state.tell("commit", text, side=side, seat=seat, deck=deck)


class Fight(Do):
    """Reveal the Combat cards, roll, re-roll and take casualties (steps 1 to 4 of BAT-6).

    Card effects happen in order of initiative, and the defender's comes first on a tie (CC-4).
    """

    def run(self, state: State) -> Steps:
        battle = battle_of(state)
        battle.revealed = True
        order = in_order(battle)
        played = {side: card for side in order if (card := battle.fighter(side).card)}
        for side, card in played.items():
            text = f"{does(side, 'reveal')} {COMBAT[CARDS[card].combat].title} ({CARDS[card].title})."
            hands.show(state, card, "combat-card", text)
        has_sorcerer = any(abilities.of(state, id).sorcerer for id in only(fighters(state, SHADOW), MINIONS))
        if SHADOW in played and battle.round == 1 and has_sorcerer:
            battle.sorcerer_deck, battle.sorcerer_seat = CARDS[played[SHADOW]].deck, decider(state, SHADOW)

        def effects(*initiatives: int) -> list[Step]:
            return [
                CombatEffect(side, initiative)
                for initiative in initiatives
                for side in reversed(played)
                if initiative in COMBAT[CARDS[played[side]].combat].initiative
            ]

        return [
            *(step for effect in effects(0, 1, 2, 3) for step in (effect, StopIfOver())),
            CombatRoll(),
            *effects(4),
            *(OfferReroll(side) for side in order if state.teams[side].asks_before_reroll),
            LeaderReroll(),
            *effects(5, 6),
            Casualties(),
            StopIfOver(),
            *effects(7),
        ]


class CombatEffect(Do):
    side: Side
    initiative: int

    def run(self, state: State) -> Steps | None:
        fighter = battle_of(state).fighter(self.side)
        if fighter.cancelled or not fighter.card:
            return None
        half = CARDS[fighter.card].combat
        return effect_of(state, half).parts[COMBAT[half].initiative.index(self.initiative)](state, self.side)


class StopIfOver(Do):
    """Skip the rest of the round once an Army is destroyed or has left the battle (CC-7, BAT-12)."""

    def run(self, state: State) -> Steps:
        return [UnwindTo(_ROUND)] if is_over(state) else []


class EndRound(Do):
    """Card effects end with the round (CC-3).

    If the battle is not over, the next questions are whether to cease or retreat (BAT-10), or in an assault
    whether to pay for another round (SIEGE-7).
    """

    def run(self, state: State) -> Steps:
        battle = battle_of(state)
        instead = battle.free.after_round or battle.shadow.after_round
        battle.free, battle.shadow, battle.revealed = Fighter(), Fighter(), False
        if is_over(state):
            return END
        return [instead] if instead else between_rounds(battle)


def between_rounds(battle: Battle) -> Steps:
    if battle.kind == ASSAULT:
        return _NEXT if battle.round < battle.terms.forced_rounds else [OfferToExtendAssault()]
    return [StandOrRetreat()] if battle.terms.landed else [CeaseOrGoOn()]


class CeaseOrGoOn(Ask):
    def question(self, state: State) -> Question:
        options = [Option("go-on", "Fight on", [AnnounceChoice("fight on", True), StandOrRetreat()]), CEASE]
        text = f"{situation(state)} Fight another round?"
        return battle_of(state).attacker, Menu(
            "cease",
            text,
            options,
            citing("The attacker fights on or ceases, and never retreats (BAT-10)."),
            waiting_for="fight on or cease",
        )


class StandOrRetreat(Ask):
    def question(self, state: State) -> Question:
        battle = battle_of(state)
        defender = ENEMY[battle.attacker]
        options = [Option("stand", "Stand", [AnnounceChoice("stand"), *_NEXT])]
        return defender, Menu(
            "retreat",
            f"{situation(state)} The attack goes on. Stand, or retreat?",
            options + retreats(state, defender, battle.site, END),
            citing("An Army retreats only to a neighbouring region that is free for it (BAT-11)."),
            waiting_for="stand or retreat",
        )


class OfferToExtendAssault(Ask, tag="PressAssault"):
    """The attacker may buy another round of an assault by reducing an Elite (SIEGE-7).

    An Elite with no Regular to replace it can still pay, unless it is the last unit.
    """

    def question(self, state: State) -> Question:
        side = battle_of(state).attacker
        attackers, options = fighters(state, side), []
        for elite in dict.fromkeys(only(attackers, ELITES)):
            is_replaced = casualties.regular_for(state, side, elite)
            if is_replaced or len(units(attackers)) > 1:
                warning = "" if is_replaced else "No Regular is left to replace it, so it is lost (CAS-3)."
                label = f"Reduce {a(FIGURES[elite].name)} to fight on"
                options.append(Option(elite, label, [PayForRound(elite), *_NEXT], warning=warning))
        text = f"{situation(state)} Another round costs an Elite."
        if ability := free_round(state, battle_of(state), attackers):
            options.append(Option(FREE_ROUND, f"Fight on by {ability}", [TakeFreeRound(ability), *_NEXT]))
            text = f"{situation(state)} {ability} gives one more round without costing an Elite."
        # With no Elite to pay, the attacker has made no choice to report.
        end = CEASE if options else Option("cease", "End the assault", [Remark(_ONE_ROUND), *END])
        excuse = hooks.excusing(state, "extend", citing(_ONE_ROUND))
        return side, Menu("extend", text, [*options, end], excuse, waiting_for="extend or end the assault")


class TakeFreeRound(Do):
    ability: str

    def run(self, state: State) -> None:
        battle = battle_of(state)
        battle.had_free_round = True
        state.tell("battle-choice", f"{does(battle.attacker, 'press')} the assault, by {self.ability}.")


class PayForRound(Do):
    elite: str

    def run(self, state: State) -> None:
        battle = battle_of(state)
        state.tell("battle-choice", f"{does(battle.attacker, 'press')} the assault.")
        side, before = battle.attacker, fighters(state, battle.attacker)
        casualties.reduce(state, side, battle.origin, self.elite)
        mixed.report_control(state, side, battle.origin, before, fighters(state, side))


class WitchKingDraws(Do, tag="Sorcerer"):
    """Shadow may draw a card after playing a Combat card in the Witch-king's first round (CHAR-17).

    The card comes from the same deck, and he must still be in play.
    """

    def run(self, state: State) -> Steps:
        battle = battle_of(state)
        deck, battle.sorcerer_deck = battle.sorcerer_deck, None
        if not (deck and where(state, WITCH_KING)):
            return []
        state.cause = "The Witch-king is a Sorcerer"
        return [ChooseDeck(SHADOW, (deck,), state.cause, seat=battle.sorcerer_seat)]


class EndBattle(Do):
    """A besieged Stronghold with no defender left falls (CAP-1), and a winner may advance (BAT-13)."""

    def run(self, state: State) -> Steps:
        battle = battle_of(state)
        side, site = battle.attacker, battle.site
        victors, is_held = mobile(state, fighters(state, side)), bool(army(state, ENEMY[side], site))
        state.battle, state.cause = None, f"{title(battle)} ends"
        state.tell("battle-end", "The battle is over.", region=site)
        figures.take_control(state, site, victors)
        if not has_units(victors):
            repeats.note_gone(state, side, battle.origin)
        on_table.review(state)
        steps: list[Step] = []
        if battle.origin != site and has_units(victors) and (battle.gave_ground or not is_held):
            able = mixed.free_to_leave(state, side, army(state, side, battle.origin), victors)
            steps.append(OfferAdvance(side, battle.origin, site, able))
        return [*steps, BeginSiege(site)] if battle.gave_ground and is_held else steps


_NEXT: Steps = (WitchKingDraws(), Round())
END: Steps = (WitchKingDraws(), EndBattle())
CEASE = Option("cease", "Cease the attack", [AnnounceChoice("cease the attack", True), *END])
