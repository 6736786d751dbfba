"""The thirty-six characters: a classic and a variant face for each of eighteen tiles (CF-6, CF-8)."""

from typing import NamedTuple

from rules.confrontation.components.board import FANGORN, FELLOWSHIP, GONDOR, ROHAN, SAURON, SIDES, Side
from rules.kernel.words import capital


class Character(NamedTuple):
    id: str
    rule: str
    side: Side
    tile: str
    """The id of the classic character on the same tile."""
    name: str
    strength: int
    gist: str
    """The ability in a few words, for the board."""
    ability: str

    @property
    def is_variant(self) -> bool:
        return self.id != self.tile

    @property
    def person(self) -> str:
        """The same for both versions of a character, since an ability that names one applies to either."""
        return self.id.removeprefix("variant-")

    @property
    def title(self) -> str:
        """A name that tells the two versions apart."""
        return self.name if self.id == self.person else f"{self.name} (variant)"

    @property
    def phrase(self) -> str:
        """The name in the middle of a sentence."""
        return f"the {self.name}" if self.person in _WITH_ARTICLE else self.name

    @property
    def subject(self) -> str:
        return capital(self.phrase)

    def strength_in(self, region: str, *, attacking: bool = False) -> int:
        """The character's strength, with any bonus for the region of the battle or for attacking."""
        match self.id:
            case "theoden" if region in (ROHAN, GONDOR):
                return 4
            case "treebeard" if region == FANGORN:
                return 6
            case "variant-orcs" if attacking:
                return 6
        return self.strength

    def does(self, verb: str, plural: str = "") -> str:
        """The character with a verb that agrees: "Frodo retreats", but "The Orcs retreat"."""
        is_plural = self.person in ("orcs", "uruk-hai")
        return f"{self.subject} {(plural or verb.removesuffix('s')) if is_plural else verb}"


_WITH_ARTICLE = frozenset(
    ("balrog", "witch-king", "flying-nazgul", "black-rider", "orcs", "warg", "cave-troll")
) | {"uruk-hai", "mouth-of-sauron", "watcher"}

# fmt: off
_ALL = (
    Character("frodo", "CF-6.1", FELLOWSHIP, "frodo", "Frodo", 1, "Attacked: may flee sideways",
              "The Ringbearer. As defender, he may retreat sideways before cards."),
    Character("sam", "CF-6.2", FELLOWSHIP, "sam", "Sam", 2, "Beside Frodo: 5, may fight for him",
              "If Frodo is the first one attacked in his region, Sam may be revealed and fight instead. "
              "In Frodo’s region he has strength 5 if Frodo is shown too. Neither works against the Warg."),
    Character("pippin", "CF-6.3", FELLOWSHIP, "pippin", "Pippin", 1, "Attacking: may retreat backward",
              "As attacker, he may retreat backward before cards."),
    Character("merry", "CF-6.4", FELLOWSHIP, "merry", "Merry", 2, "Defeats the Witch King",
              "He instantly defeats the Witch King."),
    Character("legolas", "CF-6.5", FELLOWSHIP, "legolas", "Legolas", 3, "Defeats the Flying Nazgûl",
              "He instantly defeats the Flying Nazgûl."),
    Character("gimli", "CF-6.6", FELLOWSHIP, "gimli", "Gimli", 3, "Defeats the Orcs",
              "He instantly defeats the Orcs, even when they attack."),
    Character("aragorn", "CF-6.7", FELLOWSHIP, "aragorn", "Aragorn", 4, "May attack sideways or backward",
              "He may move sideways or backward to an adjacent region, if that is an attack."),
    Character("gandalf", "CF-6.8", FELLOWSHIP, "gandalf", "Gandalf", 5, "Sauron shows his card first",
              "Sauron shows his card first, with any Magic already replaced. The Fellowship must then still "
              "play one."),
    Character("boromir", "CF-6.9", FELLOWSHIP, "boromir", "Boromir", 0, "Both fighters fall",
              "He and his opponent are both instantly defeated."),
    Character("balrog", "CF-6.10", SAURON, "balrog", "Balrog", 5, "In Caradhras: guards the tunnel",
              "In Caradhras, it may be revealed to defeat a character who takes the tunnel, with no battle."),
    Character("shelob", "CF-6.11", SAURON, "shelob", "Shelob", 5, "After a win, returns to Gondor",
              "After defeating a character outside Gondor, she is placed in Gondor. If it holds a Fellowship "
              "piece or two of Sauron’s, she is defeated instead."),
    Character("witch-king", "CF-6.12", SAURON, "witch-king", "Witch King", 5, "May attack sideways",
              "He may move sideways, if that is an attack."),
    Character("flying-nazgul", "CF-6.13", SAURON, "flying-nazgul", "Flying Nazgûl", 3,
              "May attack any lone piece",
              "It may attack any region that holds exactly one Fellowship piece."),
    Character("black-rider", "CF-6.14", SAURON, "black-rider", "Black Rider", 3,
              "May charge forward to attack",
              "He may go any number of regions forward to attack, through regions that are not full and "
              "hold no Fellowship piece."),
    Character("saruman", "CF-6.15", SAURON, "saruman", "Saruman", 4, "May forbid cards",
              "He may rule that no cards are played."),
    Character("orcs", "CF-6.16", SAURON, "orcs", "Orcs", 2, "Attacking: win the first battle",
              "As attacker, they instantly defeat the opponent in their first battle of the turn. The "
              "Fellowship’s ability comes first."),
    Character("warg", "CF-6.17", SAURON, "warg", "Warg", 2, "Voids the opponent’s ability",
              "The opposing character’s ability is void in this battle."),
    Character("cave-troll", "CF-6.18", SAURON, "cave-troll", "Cave Troll", 9, "Sauron’s card has no effect",
              "Sauron must play a card, but it has no value or effect."),
    Character("variant-frodo", "CF-8.1", FELLOWSHIP, "frodo", "Frodo", 1, "Ignores text cards; Sam inherits",
              "The Ringbearer. Sauron’s text card is ignored. If he is defeated, other than by the Warg, "
              "while Sam is on the board, Sam is revealed and becomes the Ringbearer."),
    Character("variant-sam", "CF-8.2", FELLOWSHIP, "sam", "Sam", 1, "Attacked: equals the attacker",
              "As defender, his strength equals the attacker’s."),
    Character("smeagol", "CF-8.3", FELLOWSHIP, "pippin", "Sméagol", 0, "Attacked alone: may swap places",
              "Attacked while alone, he may swap places with a Fellowship character in an adjacent region, "
              "who fights instead."),
    Character("faramir", "CF-8.4", FELLOWSHIP, "merry", "Faramir", 3, "Attacking: may retreat sideways",
              "As attacker, he may retreat sideways before cards."),
    Character("elrond", "CF-8.5", FELLOWSHIP, "legolas", "Elrond", 3, "Ignores Sauron’s Eye and Magic",
              "Sauron’s Eye and Magic are ignored."),
    Character("theoden", "CF-8.6", FELLOWSHIP, "gimli", "Théoden", 2, "Strength 4 in Rohan or Gondor",
              "He has strength 4 in a battle in Rohan or Gondor."),
    Character("variant-aragorn", "CF-8.7", FELLOWSHIP, "aragorn", "Aragorn", 4, "Attacked: may forbid cards",
              "As defender, he may rule that no cards are played."),
    Character("variant-gandalf", "CF-8.8", FELLOWSHIP, "gandalf", "Gandalf", 5, "May give +1 to a neighbour",
              "Just before strengths are compared, he may be revealed to give +1 to another character who "
              "fights in his region, an adjacent one or the next mountain. Not against the Warg."),
    Character("treebeard", "CF-8.9", FELLOWSHIP, "boromir", "Treebeard", 4, "6 in Fangorn; may strike there",
              "He has strength 6 in Fangorn, and may attack it from anywhere if exactly one Sauron piece is "
              "there."),
    Character("uruk-hai", "CF-8.10", SAURON, "balrog", "Uruk-hai", 4, "May run to an empty region",
              "They may be revealed to go any number of regions forward to an empty region, through regions "
              "that are not full and hold no Fellowship piece."),
    Character("wormtongue", "CF-8.11", SAURON, "shelob", "Wormtongue", -1, "Defeated: may slip backward",
              "When defeated, he may instead retreat backward to an empty region."),
    Character("variant-witch-king", "CF-8.12", SAURON, "witch-king", "Witch King", 2,
              "Wins by entering the Shire",
              "Sauron wins the moment he enters the Shire, defended or not."),
    Character("variant-flying-nazgul", "CF-8.13", SAURON, "flying-nazgul", "Flying Nazgûl", 5,
              "May attack two regions ahead",
              "It may attack a region exactly two forward links away, whatever lies between."),
    Character("mouth-of-sauron", "CF-8.14", SAURON, "black-rider", "Mouth of Sauron", 3,
              "May change his card for the 4",
              "After cards are shown, he may change his card for the 4. If the 4 was in hand, the first card "
              "returns to hand; otherwise both end up discarded."),
    Character("variant-saruman", "CF-8.15", SAURON, "saruman", "Saruman", 3,
              "Defeats Gandalf; refuses a card",
              "He instantly defeats Gandalf. Otherwise, after cards are shown, he may once make the "
              "Fellowship take its card back and play another."),
    Character("variant-orcs", "CF-8.16", SAURON, "orcs", "Orcs", 3, "Strength 6 when attacking",
              "They have strength 6 as attacker, in every battle of that turn."),
    Character("gollum", "CF-8.17", SAURON, "warg", "Gollum", 1, "May retreat forward",
              "As attacker or defender, he may retreat forward before cards."),
    Character("watcher", "CF-8.18", SAURON, "cave-troll", "Watcher", 6, "Once revealed, cannot advance",
              "Once revealed, it stays revealed and cannot move forward."),
)
# fmt: on

CHARACTERS = {character.id: character for character in _ALL}
TILES = {side: tuple(c.id for c in _ALL if c.side == side and not c.is_variant) for side in SIDES}
VARIANT = {character.tile: character.id for character in _ALL if character.is_variant}
"""The other face of each tile."""
