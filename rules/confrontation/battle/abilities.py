"""What characters do in a battle, apart from what they do to the cards (CF-4.2, CF-4.3)."""

from collections.abc import Sequence

from rules.confrontation.battle.outcomes import STOP, DefeatUnlessWormtongueEscapes, Retreat, retreat_options
from rules.confrontation.board_changes import exchange, reveal, spend
from rules.confrontation.components.board import (
    ADJACENT,
    BACKWARD,
    BESIDE,
    FELLOWSHIP,
    FORWARD,
    REGIONS,
    SAURON,
    SIDES,
    SIDEWAYS,
    Side,
)
from rules.confrontation.components.cards import GWAIHIR, SPECIALS
from rules.confrontation.components.characters import CHARACTERS, VARIANT
from rules.confrontation.position import (
    ability,
    face_of,
    fighter,
    pieces_at,
    region_of,
    retreats,
    total,
    where,
)
from rules.confrontation.questions import PASS, Ask
from rules.confrontation.secrecy.whereabouts import could_be
from rules.confrontation.state import Do, Fighter, Question, State, Steps
from rules.confrontation.words import matchup
from rules.kernel import Menu, Option

PREY = {"merry": "witch-king", "legolas": "flying-nazgul", "gimli": "orcs", "variant-saruman": "gandalf"}
"""Who instantly defeats whom."""
_BLUFF = "You are asked so that Sauron cannot tell."


class FellowshipAbility(Do):
    def run(self, state: State) -> Steps:
        own, foe, is_defender = fighter(state, FELLOWSHIP), fighter(state, SAURON), state.go == SAURON
        if ability(state, FELLOWSHIP) is None:
            state.tell("ability", f"{own.name}’s ability is void against the Warg.")
            return []
        if PREY.get(own.id) == foe.person:
            return _instantly(state, f"{own.name} instantly defeats {foe.phrase}.", SAURON)
        match own.id:
            case "boromir":
                return _instantly(state, f"Boromir takes {foe.phrase} with him.", *SIDES)
            case "frodo" | "variant-frodo" if is_defender:
                return [OfferSam(), OfferEscape(FELLOWSHIP)]
            case "pippin" | "faramir" if not is_defender:
                return [OfferEscape(FELLOWSHIP)]
            case "sam":
                return [OfferToShowFrodo()]
            case "smeagol" if is_defender:
                return [OfferSwap()]
            case "variant-aragorn" if is_defender:
                return [OfferNoCards(FELLOWSHIP)]
        return []


class SauronAbility(Do):
    def run(self, state: State) -> Steps:
        own, foe = fighter(state, SAURON), fighter(state, FELLOWSHIP)
        is_ambush = own.id == "orcs" and state.go == SAURON and state.fight.is_first
        if is_ambush or PREY.get(own.id) == foe.person:
            text = f"{own.does('instantly defeats')} {foe.phrase}."
            return _instantly(state, text, FELLOWSHIP)
        if own.id == "saruman" and not state.fight.no_cards:
            return [OfferNoCards(SAURON)]
        return [OfferEscape(SAURON)]


def _instantly(state: State, text: str, *losers: Side) -> Steps:
    state.tell("ability", text)
    return [DefeatUnlessWormtongueEscapes(losers)]


def _escapes(state: State, side: Side) -> Sequence[str]:
    region = state.fight.region
    match fighter(state, side).id:
        case "frodo" | "faramir":
            return SIDEWAYS[region]
        case "pippin":
            return BACKWARD[side][region]
        case "gollum":
            return FORWARD[side][region]
    return ()


class OfferEscape(Ask):
    """Frodo, Pippin, Faramir and Gollum may retreat before cards (CF-6.1, CF-6.3, CF-8.4, CF-8.17)."""

    side: Side

    def question(self, state: State) -> Question:
        if not (ways := retreats(state, self.side, _escapes(state, self.side))):
            return None
        name = fighter(state, self.side).name
        return self.side, Menu(
            "escape",
            f"{name} may retreat before cards are played.\n{matchup(state)}",
            [*retreat_options(self.side, ways, STOP), Option("fight", "Stay and fight")],
            waiting_for=f"decide whether {name} retreats",
        )


class OfferGwaihir(Ask):
    """Gwaihir lets the Fellowship's fighter retreat sideways or backward, but not from the Warg (CF-9.5)."""

    def question(self, state: State) -> Question:
        if GWAIHIR not in state.players[FELLOWSHIP].specials or ability(state, FELLOWSHIP) is None:
            return None
        region = state.fight.region
        ways = retreats(state, FELLOWSHIP, (*SIDEWAYS[region], *BACKWARD[FELLOWSHIP][region]))
        options = [
            Option(way, f"Fly to {REGIONS[way].phrase}", [CallGwaihir(), Retreat(FELLOWSHIP, way), STOP])
            for way in ways
        ]
        return FELLOWSHIP, Menu(
            "gwaihir",
            f"{SPECIALS[GWAIHIR].name} can carry {fighter(state, FELLOWSHIP).name} away.\n{matchup(state)}",
            [*options, Option(PASS, "Keep the card")],
            waiting_for="decide whether to call Gwaihir",
        )


class CallGwaihir(Do):
    def run(self, state: State) -> None:
        spend(state, GWAIHIR)


class OfferSam(Ask):
    """Sam may fight in Frodo's place (CF-6.2). This is asked whenever he could be there (CF-2.5)."""

    def question(self, state: State) -> Question:
        region = state.fight.region
        if not state.fight.is_first or not could_be(state, "sam", region):
            return None
        text, options = f"Frodo is attacked.\n{matchup(state)}", [Option(PASS, "Frodo faces it himself")]
        if "sam" in pieces_at(state, FELLOWSHIP, region):
            options.insert(0, Option("sam", "Sam fights instead, at strength 5", [SamStepsIn()]))
        else:
            text += f"\nNobody there can take his place. {_BLUFF}"
        return FELLOWSHIP, Menu("sam", text, options, secret=True, waiting_for="say whether Sam steps in")


class SamStepsIn(Do):
    def run(self, state: State) -> None:
        state.fight.fighters[FELLOWSHIP], state.fight.frodo_shown = Fighter("sam"), True
        reveal(state, "sam", text="Sam steps in for Frodo, with strength 5.")


class OfferToShowFrodo(Ask):
    """Sam has strength 5 if Frodo is shown beside him (CF-6.2).

    This is asked whenever Frodo could be there, so that the question gives nothing away (CF-2.5).
    """

    def question(self, state: State) -> Question:
        region, frodo = state.fight.region, face_of(state, "frodo")
        if not any(could_be(state, face, region) for face in ("frodo", VARIANT["frodo"])):
            return None
        text, options = f"Sam has strength 5 if you show Frodo.\n{matchup(state)}", []
        if where(state, frodo) == region:
            options.append(Option("show", "Show Frodo", [ShowFrodo()]))
        else:
            text += f"\nFrodo is not there. {_BLUFF}"
        if is_hidden := frodo not in state.revealed:
            options.append(Option(PASS, "Show nobody"))
        waiting_for = "say whether Frodo is with Sam"
        return FELLOWSHIP, Menu("show-frodo", text, options, secret=is_hidden, waiting_for=waiting_for)


class ShowFrodo(Do):
    def run(self, state: State) -> None:
        state.fight.frodo_shown = True
        reveal(state, face_of(state, "frodo"), text="Frodo is with him, so Sam has strength 5.")


class OfferSwap(Ask):
    """Attacked while alone, Sméagol may swap with an adjacent friend, who fights instead (CF-8.3)."""

    def question(self, state: State) -> Question:
        region = state.fight.region
        options = [
            Option(
                f"{id}:{near}",
                f"Swap with {CHARACTERS[id].name} in {REGIONS[near].phrase}",
                [SwapWithSmeagol(id), FellowshipAbility()],
                f"Strength {CHARACTERS[id].strength_in(region)} · {CHARACTERS[id].gist}",
            )
            for near in ADJACENT[region]
            for id in pieces_at(state, FELLOWSHIP, near)
        ]
        if not options or len(pieces_at(state, FELLOWSHIP, region)) > 1:
            return None
        return FELLOWSHIP, Menu(
            "smeagol",
            f"Sméagol may swap places with a neighbour, who then fights.\n{matchup(state)}",
            [*options, Option("fight", "Stay and fight")],
            secret=True,
            waiting_for="decide whether Sméagol swaps places",
        )


class SwapWithSmeagol(Do):
    newcomer: str

    def run(self, state: State) -> None:
        reveal(state, self.newcomer)
        exchange(state, "smeagol", self.newcomer)
        state.fight.fighters[FELLOWSHIP] = Fighter(self.newcomer)


class OfferNoCards(Ask):
    """Saruman, or variant Aragorn as defender, may rule that no cards are played (CF-6.15, CF-8.7)."""

    side: Side

    def question(self, state: State) -> Question:
        name = fighter(state, self.side).name
        return self.side, Menu(
            "no-cards",
            f"{name} may rule that no cards are played.\n{matchup(state)}",
            [Option("no-cards", "No cards", [ForbidCards(self.side)]), Option("cards", "Play cards")],
            waiting_for=f"decide whether {name} allows cards",
        )


class ForbidCards(Do):
    side: Side

    def run(self, state: State) -> None:
        state.fight.no_cards = True
        state.tell("ability", f"{fighter(state, self.side).name} rules that no cards are played.")


class OfferGandalf(Ask):
    """Variant Gandalf may be revealed to give +1 to a fighter near him (CF-8.8).

    This is asked whenever he could be near enough, so that the question gives nothing away (CF-2.5).
    """

    def question(self, state: State) -> Question:
        gandalf, region = VARIANT["gandalf"], state.fight.region
        near = (region, *ADJACENT[region], *BESIDE[region])
        if ability(state, FELLOWSHIP) in (None, gandalf) or not any(
            could_be(state, gandalf, r) for r in near
        ):
            return None
        own, foe = (f"{fighter(state, side).name} {total(state, side)}" for side in SIDES)
        text, options = f"The totals stand at {own}, {foe}.", [Option(PASS, "Leave them so")]
        if where(state, gandalf) in near:
            options.insert(0, Option("gandalf", "Reveal Gandalf for +1", [GandalfHelps()]))
        else:
            text += f"\nGandalf cannot help here. {_BLUFF}"
        return FELLOWSHIP, Menu(
            "gandalf", text, options, secret=True, waiting_for="say whether Gandalf helps"
        )


class GandalfHelps(Do):
    def run(self, state: State) -> None:
        gandalf = VARIANT["gandalf"]
        state.fight.aided = True
        region = REGIONS[region_of(state, gandalf)].phrase
        reveal(state, gandalf, text=f"Gandalf, in {region}, gives {fighter(state, FELLOWSHIP).name} +1.")
