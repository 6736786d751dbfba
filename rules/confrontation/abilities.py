"""What characters do in a battle, apart from what they do to the cards (CF-4.2, CF-4.3)."""

from collections.abc import Sequence

from rules.confrontation.asking import PASS, Ask
from rules.confrontation.board import (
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
from rules.confrontation.cards import GWAIHIR, SPECIALS
from rules.confrontation.characters import CHARACTERS, VARIANT
from rules.confrontation.outcomes import STOP, Fall, Retreat, retreat_options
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
from rules.confrontation.state import Do, Fighter, Game, Question, Steps
from rules.confrontation.table import exchange, reveal, spend
from rules.confrontation.whereabouts import could_be
from rules.confrontation.words import matchup
from rules.kernel import Menu, Option

PREY = {"merry": "witch-king", "legolas": "flying-nazgul", "gimli": "orcs", "variant-saruman": "gandalf"}
"""Who instantly defeats whom."""
_BLUFF = "You are asked so that Sauron cannot tell."


class FellowshipAbility(Do):
    def run(self, game: Game) -> Steps:
        own, foe, is_defender = fighter(game, FELLOWSHIP), fighter(game, SAURON), game.go == SAURON
        if ability(game, FELLOWSHIP) is None:
            game.tell("ability", f"{own.name}’s ability is void against the Warg.")
            return []
        if PREY.get(own.id) == foe.person:
            return _instantly(game, f"{own.name} instantly defeats {foe.phrase}.", SAURON)
        match own.id:
            case "boromir":
                return _instantly(game, f"Boromir takes {foe.phrase} with him.", *SIDES)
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
    def run(self, game: Game) -> Steps:
        own, foe = fighter(game, SAURON), fighter(game, FELLOWSHIP)
        is_ambush = own.id == "orcs" and game.go == SAURON and game.fight.is_first
        if is_ambush or PREY.get(own.id) == foe.person:
            text = f"{own.does('instantly defeats')} {foe.phrase}."
            return _instantly(game, text, FELLOWSHIP)
        if own.id == "saruman" and not game.fight.no_cards:
            return [OfferNoCards(SAURON)]
        return [OfferEscape(SAURON)]


def _instantly(game: Game, text: str, *losers: Side) -> Steps:
    game.tell("ability", text)
    return [Fall(losers)]


def _escapes(game: Game, side: Side) -> Sequence[str]:
    region = game.fight.region
    match fighter(game, side).id:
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

    def question(self, game: Game) -> Question:
        if not (ways := retreats(game, self.side, _escapes(game, self.side))):
            return None
        name = fighter(game, self.side).name
        return self.side, Menu(
            "escape",
            f"{name} may retreat before cards are played.\n{matchup(game)}",
            [*retreat_options(self.side, ways, STOP), Option("fight", "Stay and fight")],
            waiting_for=f"decide whether {name} retreats",
        )


class OfferGwaihir(Ask):
    """Gwaihir lets the Fellowship's fighter retreat sideways or backward, but not from the Warg (CF-9.5)."""

    def question(self, game: Game) -> Question:
        if GWAIHIR not in game.players[FELLOWSHIP].specials or ability(game, FELLOWSHIP) is None:
            return None
        region = game.fight.region
        ways = retreats(game, FELLOWSHIP, (*SIDEWAYS[region], *BACKWARD[FELLOWSHIP][region]))
        options = [
            Option(way, f"Fly to {REGIONS[way].phrase}", [CallGwaihir(), Retreat(FELLOWSHIP, way), STOP])
            for way in ways
        ]
        return FELLOWSHIP, Menu(
            "gwaihir",
            f"{SPECIALS[GWAIHIR].name} can carry {fighter(game, FELLOWSHIP).name} away.\n{matchup(game)}",
            [*options, Option(PASS, "Keep the card")],
            waiting_for="decide whether to call Gwaihir",
        )


class CallGwaihir(Do):
    def run(self, game: Game) -> None:
        spend(game, GWAIHIR)


class OfferSam(Ask):
    """Sam may fight in Frodo's place (CF-6.2). This is asked whenever he could be there (CF-2.5)."""

    def question(self, game: Game) -> Question:
        region = game.fight.region
        if not game.fight.is_first or not could_be(game, "sam", region):
            return None
        text, options = f"Frodo is attacked.\n{matchup(game)}", [Option(PASS, "Frodo faces it himself")]
        if "sam" in pieces_at(game, FELLOWSHIP, region):
            options.insert(0, Option("sam", "Sam fights instead, at strength 5", [SamStepsIn()]))
        else:
            text += f"\nNobody there can take his place. {_BLUFF}"
        return FELLOWSHIP, Menu("sam", text, options, secret=True, waiting_for="say whether Sam steps in")


class SamStepsIn(Do):
    def run(self, game: Game) -> None:
        game.fight.fighters[FELLOWSHIP], game.fight.frodo_shown = Fighter("sam"), True
        reveal(game, "sam", text="Sam steps in for Frodo, with strength 5.")


class OfferToShowFrodo(Ask):
    """Sam has strength 5 if Frodo is shown beside him (CF-6.2).

    This is asked whenever Frodo could be there, so that the question gives nothing away (CF-2.5).
    """

    def question(self, game: Game) -> Question:
        region, frodo = game.fight.region, face_of(game, "frodo")
        if not any(could_be(game, face, region) for face in ("frodo", VARIANT["frodo"])):
            return None
        text, options = f"Sam has strength 5 if you show Frodo.\n{matchup(game)}", []
        if where(game, frodo) == region:
            options.append(Option("show", "Show Frodo", [ShowFrodo()]))
        else:
            text += f"\nFrodo is not there. {_BLUFF}"
        if is_hidden := frodo not in game.revealed:
            options.append(Option(PASS, "Show nobody"))
        waiting_for = "say whether Frodo is with Sam"
        return FELLOWSHIP, Menu("show-frodo", text, options, secret=is_hidden, waiting_for=waiting_for)


class ShowFrodo(Do):
    def run(self, game: Game) -> None:
        game.fight.frodo_shown = True
        reveal(game, face_of(game, "frodo"), text="Frodo is with him, so Sam has strength 5.")


class OfferSwap(Ask):
    """Attacked while alone, Sméagol may swap with an adjacent friend, who fights instead (CF-8.3)."""

    def question(self, game: Game) -> Question:
        region = game.fight.region
        options = [
            Option(
                f"{id}:{near}",
                f"Swap with {CHARACTERS[id].name} in {REGIONS[near].phrase}",
                [SwapWithSmeagol(id), FellowshipAbility()],
                f"Strength {CHARACTERS[id].strength_in(region)} · {CHARACTERS[id].gist}",
            )
            for near in ADJACENT[region]
            for id in pieces_at(game, FELLOWSHIP, near)
        ]
        if not options or len(pieces_at(game, FELLOWSHIP, region)) > 1:
            return None
        return FELLOWSHIP, Menu(
            "smeagol",
            f"Sméagol may swap places with a neighbour, who then fights.\n{matchup(game)}",
            [*options, Option("fight", "Stay and fight")],
            secret=True,
            waiting_for="decide whether Sméagol swaps places",
        )


class SwapWithSmeagol(Do):
    newcomer: str

    def run(self, game: Game) -> None:
        reveal(game, self.newcomer)
        exchange(game, "smeagol", self.newcomer)
        game.fight.fighters[FELLOWSHIP] = Fighter(self.newcomer)


class OfferNoCards(Ask):
    """Saruman, or variant Aragorn as defender, may rule that no cards are played (CF-6.15, CF-8.7)."""

    side: Side

    def question(self, game: Game) -> Question:
        name = fighter(game, self.side).name
        return self.side, Menu(
            "no-cards",
            f"{name} may rule that no cards are played.\n{matchup(game)}",
            [Option("no-cards", "No cards", [ForbidCards(self.side)]), Option("cards", "Play cards")],
            waiting_for=f"decide whether {name} allows cards",
        )


class ForbidCards(Do):
    side: Side

    def run(self, game: Game) -> None:
        game.fight.no_cards = True
        game.tell("ability", f"{fighter(game, self.side).name} rules that no cards are played.")


class OfferGandalf(Ask):
    """Variant Gandalf may be revealed to give +1 to a fighter near him (CF-8.8).

    This is asked whenever he could be near enough, so that the question gives nothing away (CF-2.5).
    """

    def question(self, game: Game) -> Question:
        gandalf, region = VARIANT["gandalf"], game.fight.region
        near = (region, *ADJACENT[region], *BESIDE[region])
        if ability(game, FELLOWSHIP) in (None, gandalf) or not any(could_be(game, gandalf, r) for r in near):
            return None
        own, foe = (f"{fighter(game, side).name} {total(game, side)}" for side in SIDES)
        text, options = f"The totals stand at {own}, {foe}.", [Option(PASS, "Leave them so")]
        if where(game, gandalf) in near:
            options.insert(0, Option("gandalf", "Reveal Gandalf for +1", [GandalfHelps()]))
        else:
            text += f"\nGandalf cannot help here. {_BLUFF}"
        return FELLOWSHIP, Menu(
            "gandalf", text, options, secret=True, waiting_for="say whether Gandalf helps"
        )


class GandalfHelps(Do):
    def run(self, game: Game) -> None:
        gandalf = VARIANT["gandalf"]
        game.fight.aided = True
        region = REGIONS[region_of(game, gandalf)].phrase
        reveal(game, gandalf, text=f"Gandalf, in {region}, gives {fighter(game, FELLOWSHIP).name} +1.")
