"""Typed moves. A name is matched against all there are, so that it is the rules that refuse, and say why."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.games.entry import CommandOption, Shortcut, Typed
from bot.games.typed_moves import MissingOption, some
from bot.games.wotr.command_options import Lead, Offer, die, offer, open_topic, pay, region
from bot.games.wotr.fellowship import FELLOWSHIP
from bot.games.wotr.names import CARDS, CHARACTERS, DECKS, FIGURES, NATIONS, REGIONS
from bot.play.drafts.typed_choices import answers_to, questions_ahead
from bot.play.moves import PlayerContext
from bot.play.names import Names, candidates, resolve
from bot.store.records import TypedChoice
from rules import Refused
from rules.wotr.cards.playing import ChooseCard, playable
from rules.wotr.components import board, card_catalog, forces, pieces
from rules.wotr.components.pieces import MOUTH
from rules.wotr.view import View

CARD_TOPICS = ("card", "combat-card", "extra-card")

_ARMY, _COMPANIONS, _NAZGUL = "move", "companions", "nazgul"
_MOVERS: Names = {_ARMY: ("Army",), _COMPANIONS: ("Companions",), _NAZGUL: ("Nazgûl",)}
_WHAT: Names = {**_MOVERS, MOUTH: CHARACTERS[MOUTH]}
_MOVE_TOPICS = {
    _ARMY: ("move-from", "move-to", "move-figures"),
    _COMPANIONS: ("companions-from", "companions-to", "companions"),
    _NAZGUL: ("fly-from", "fly-to", "fly-figures"),
}
_RIDE_TOPIC = "mouth-to"

_DRAWS: Names = {**DECKS, "none": ("None",)}

_KINDS: Names = {
    forces.REGULAR: ("Regular", "Reg"),
    forces.ELITE: ("Elite",),
    forces.LEADER: ("Leader", "Leader or Nazgûl"),
    forces.NAZGUL: ("Nazgûl",),
}
_ENTRANTS = (pieces.SARUMAN, pieces.WITCH_KING, pieces.MOUTH, pieces.GANDALF_WHITE, pieces.ARAGORN)
_RECRUITS: Names = {**_KINDS, **{id: CHARACTERS[id] for id in _ENTRANTS}}
_OF_A_NATION: Names = {id: FIGURES[id] for id in forces.NATION_OF}


def _names_the_mouth(words: str) -> bool:
    """The word "Sauron" alone does not, since it is also a Nation."""
    return candidates(words, FIGURES) == [MOUTH]


def _move(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    words = typed.get("what", _ARMY)
    what = MOUTH if _names_the_mouth(words) else resolve(words, _MOVERS, "kind of move")
    # The Mouth rides as part of the action that moves Nazgûl, so any second group is of them (CMOVE-5).
    mover = _NAZGUL if what == MOUTH else what
    choices = [pay(context, typed, mover), *_group(context, typed, what, "")]
    if any(f"{name}2" in typed for name in ("from", "to", "figures")):
        choices += _group(context, typed, mover, "2")
    return choices


def _group(context: PlayerContext, typed: Typed, mover: str, number: str) -> list[TypedChoice]:
    if number and "from2" not in typed:
        raise MissingOption("from2", "Say where the second group starts, with “from2”.")
    figures = typed.get(f"figures{number}", "")
    if mover == MOUTH and figures and not _names_the_mouth(figures):
        raise Refused(
            "The Mouth of Sauron rides alone (CMOVE-5). Move Nazgûl as well with “from2” and “to2”."
        )
    if mover == MOUTH or (mover == _NAZGUL and _names_the_mouth(figures)):
        return _ride(context, typed, number)
    source, destination, party = _MOVE_TOPICS[mover]
    start = region(source, typed, f"from{number}")
    if start and mover != _ARMY:
        _check_presence(context.view, mover, start[0].ids[0])
    who = TypedChoice((party,), words=figures, optional=not figures, option=f"figures{number}")
    end = region(destination, typed, f"to{number}")
    # An Army is asked where before who, and the others who before where.
    return [*start, *end, who] if mover == _ARMY else [*start, who, *end]


def _ride(context: PlayerContext, typed: Typed, number: str) -> list[TypedChoice]:
    """The rules ask for the Mouth by name, and not by his region."""
    source, option = _MOVE_TOPICS[_NAZGUL][0], f"from{number}"
    for start in region(source, typed, option):
        if start.ids[0] not in _mouths_region(context.view):
            raise Refused(f"You have no Mouth of Sauron in {board.NAME[start.ids[0]]} (CMOVE-5).")
    return [TypedChoice((source,), (MOUTH,), option=option), *region(_RIDE_TOPIC, typed, f"to{number}")]


def _mouths_region(view: View) -> Names:
    return {id: REGIONS[id] for id, there in view.figures[view.side or ""].items() if MOUTH in there}


def _check_presence(view: View, mover: str, place: str) -> None:
    kinds = pieces.COMPANIONS if mover == _COMPANIONS else forces.RINGWRAITHS
    if kinds.isdisjoint(view.figures[view.side or ""].get(place, ())):
        hint = " To move the Mouth of Sauron, name him in “figures”." * (place in _mouths_region(view))
        raise Refused(f"You have no {_MOVERS[mover][0]} in {board.NAME[place]} (CMOVE-1, CMOVE-4).{hint}")


def _with_the_mouth(others: Offer, his: Callable[[View], Names]) -> Offer:
    """The Mouth is asked neither where from nor with whom, so no question supplies those suggestions."""

    def answers(context: PlayerContext, typed: Typed) -> Names:
        found = {}
        with suppress(Refused):
            found = dict(others(context, typed))
        return some({**found, **(his(context.view) if _mouths_region(context.view) else {})})

    return answers


def _move_options(number: str, whose: str) -> list[CommandOption]:
    sources, destinations, parties = zip(*_MOVE_TOPICS.values(), strict=True)
    first = ("from", "to", "figures") if number else ()

    def lead(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
        """The move's choices, without the one that says who goes."""
        return [choice for choice in _move(context, typed) if choice.option != f"figures{number}"]

    def places(topics: Sequence[str], *earlier: str) -> Offer:
        answers = offer(_move, topics, *first, *(f"{name}{number}" for name in earlier))
        return lambda context, typed: some(
            {id: REGIONS[id] for id in answers(context, typed) if id in REGIONS}
        )

    starts = _with_the_mouth(places(sources), _mouths_region)
    ends = places((*destinations, _RIDE_TOPIC), "from", "figures")
    groups = offer(lead, parties, *first, f"from{number}", f"to{number}")
    return [
        CommandOption(f"from{number}", f"Where {whose} starts", starts, required=not number),
        CommandOption(f"to{number}", f"Where {whose} goes", ends, required=not number),
        CommandOption(
            f"figures{number}",
            "Who goes, such as “3R 1E”. All, unless you say",
            _with_the_mouth(groups, lambda _: {CHARACTERS[MOUTH][0]: CHARACTERS[MOUTH]}),
        ),
    ]


def _attack_on(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    regions = region("attack-from", typed, "from") + region("attack-to", typed, "to")
    return [pay(context, typed, "attack"), *regions]


def _attack(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    return [*_attack_on(context, typed), TypedChoice(("attack-figures",), words=typed.get("figures", ""))]


def _recruit(words: str, kinds: Names) -> str:
    """One of the kinds, or a Nation's own figure such as "Gondor Elite"."""
    known = {**kinds, **_OF_A_NATION}
    found = candidates(words, known)
    plain_kinds = [id for id in found if id in _KINDS]
    return plain_kinds[0] if len(plain_kinds) == 1 else resolve(words, known if found else kinds, "figure")


def _kind(recruit: str) -> str:
    return forces.FIGURES[recruit].kind if recruit in _OF_A_NATION else recruit


def _muster(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    first = _kind(_recruit(typed["figure"], _RECRUITS)) if "figure" in typed else None
    if first in _ENTRANTS:
        return [pay(context, typed, first), *region("enter", typed, "region")]
    is_pair = "region2" in typed or "figure2" in typed
    if is_pair and first == forces.ELITE:
        raise Refused("An Elite takes a whole Muster result (MUS-1).")
    choices = [pay(context, typed, "recruit")]
    for number in ("", "2") if is_pair else ("",):
        place = resolve(typed[f"region{number}"], REGIONS, "region")
        named = typed.get(f"figure{number}", forces.REGULAR if is_pair else "")
        kinds = [_recruit(named, _KINDS)] if named else _KINDS
        nation = board.REGIONS[place].nation or pieces.NATIONS_OF[context.view.side][0]
        ids = dict.fromkeys(kind if kind in FIGURES else forces.figure(nation, kind) for kind in kinds)
        choices.append(
            TypedChoice(("recruit",), tuple(f"{id}:{place}" for id in ids), option=f"region{number}")
        )
    return choices


def _recruits(context: PlayerContext, typed: Typed) -> list[tuple[str, str]]:
    """Each kind of figure that can be recruited or brought in, with where."""

    def ids(action: str, topic: str) -> list[str]:
        choices = [pay(context, typed, action)]
        menus = questions_ahead(context.starting_point(choices), choices, [topic])
        return [id for menu in menus for id in answers_to(menu)]

    figures = [id.split(":") for id in ids("recruit", "recruit") if ":" in id]
    return [
        *((forces.FIGURES[id].kind, place) for id, place in figures),
        *((entrant, place) for entrant in _ENTRANTS for place in ids(entrant, "enter")),
    ]


def _muster_options(number: str, where: str, what: str) -> list[CommandOption]:
    def regions(context: PlayerContext, typed: Typed) -> Names:
        named = typed.get(f"figure{number}")
        kind = named and _kind(_recruit(named, _RECRUITS))
        fitting = (kind, forces.NAZGUL) if kind == forces.LEADER else (kind,)
        return some({r: REGIONS[r] for k, r in _recruits(context, typed) if not kind or k in fitting})

    def figures(context: PlayerContext, typed: Typed) -> Names:
        return {kind: _RECRUITS[kind] for kind, _ in _recruits(context, typed)}

    return [
        CommandOption(f"region{number}", where, regions, not number),
        CommandOption(f"figure{number}", what, figures),
    ]


def _diplomacy(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    nation = (
        [TypedChoice(("diplomacy",), (resolve(typed["nation"], NATIONS, "Nation"),))]
        if "nation" in typed
        else []
    )
    return [pay(context, typed, "diplomacy", "politics"), *nation]


def _draw(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    deck = [TypedChoice(("draw",), (resolve(typed["deck"], _DRAWS, "deck"),))] if "deck" in typed else []
    return [pay(context, typed, "draw", "draw"), *deck]


def _named_card(context: PlayerContext, words: str) -> str:
    """A card of the player's own is preferred, but never to one that the words fit better."""
    named = {id: tuple(known) for id, known in CARDS.items()}
    if open_topic(context) == "combat-card":
        named = {
            id: (*CARDS[id], card_catalog.COMBAT[card.combat].title)
            for id, card in card_catalog.CARDS.items()
            if card.combat
        }
    if open_topic(context) != "action":
        named["none"] = ("No card", "None")
    own = (*context.view.hand, *context.view.players[context.view.side].table, "none")
    held = {id: named[id] for id in own if id in named}
    is_another = len(candidates(words, named)) == 1 or not candidates(words, held)
    return resolve(words, named if is_another else held, "card")


def _card(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    card = _named_card(context, typed["name"])
    choices = [pay(context, typed, "card"), TypedChoice(CARD_TOPICS, (card,), option="name")]
    start, side = context.starting_point(choices), context.view.side
    if start.prompt is None or start.prompt.topic != "action":
        return choices
    # The rules would refuse a die that can play nothing, and so never come to this card's own reason.
    by_face = {face: playable(start.state, side, face) for face in start.state.teams[side].dice}
    faces = [face for face in by_face if f"{face}:card" in choices[0].ids]
    if faces and not any(card in by_face[face] for face in faces):
        reason = ChooseCard(side, faces[0]).why_not(start.state, card)
        titles = dict.fromkeys(CARDS[id][0] for cards in by_face.values() for id in cards)
        raise Refused(f"{reason} With your dice you can play: {'; '.join(titles) or 'no Event'}.")
    return choices


def _hunt(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    count = re.fullmatch(r"([0-9]+)( ?(die|dice))?", typed["dice"].lower())
    if count is None:
        raise Refused(f"“{typed['dice']}” is not a number of dice. Type a figure, such as 1.")
    return [TypedChoice(("hunt-allocation",), (str(int(count[1])),))]


def _pass(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    if "skip" in typed:
        return [pay(context, {"die": typed["skip"]}, "skip")]
    return [TypedChoice(("action",), ("pass",))]


def _paying(action: str, token: str = "") -> Lead:
    return lambda context, typed: [pay(context, typed, action, token)]


SHORTCUTS = (
    Shortcut(
        "move",
        "Move an Army, or other pieces",
        [
            *_move_options("", "it"),
            die(*_MOVERS),
            CommandOption(
                "what", "An Army, unless you say Companions, Nazgûl or the Mouth", lambda *_: _WHAT
            ),
            *_move_options("2", "a second Army"),
        ],
        _move,
    ),
    Shortcut(
        "attack",
        "Attack, assault a Stronghold or make a sortie",
        [
            CommandOption("from", "Where your Army is", offer(_attack_on, ["attack-from"]), required=True),
            CommandOption(
                "to", "Where the enemy is", offer(_attack_on, ["attack-to"], "from"), required=True
            ),
            CommandOption(
                "figures",
                "Who attacks, such as “3R 1E”. All, unless you say",
                offer(_attack_on, ["attack-figures"], "from", "to"),
            ),
            die("attack"),
        ],
        _attack,
        at_once=False,  # The confirmation has the odds and the battle plan.
    ),
    Shortcut(
        "muster",
        "Recruit figures, or bring a Character into play",
        [
            *_muster_options("", "Where", "A Regular, Elite, Leader, Nazgûl or Character"),
            *_muster_options(
                "2", "Where a second figure goes", "The second figure. A Regular, unless you say"
            ),
            die("recruit", *_ENTRANTS),
        ],
        _muster,
        finishes=False,
    ),
    Shortcut(
        "diplomacy",
        "Advance a Nation toward war",
        [
            CommandOption("nation", "Which Nation", offer(_diplomacy, ["diplomacy"]), True),
            die("diplomacy", "politics"),
        ],
        _diplomacy,
    ),
    Shortcut(
        "card",
        "Play an Event, or in a battle a Combat card",
        [
            CommandOption("name", "Which card. Only you see this", offer(_paying("card"), CARD_TOPICS), True),
            die("card"),
        ],
        _card,
        finishes=False,
    ),
    Shortcut(
        "draw",
        "Draw a card",
        [CommandOption("deck", "Character or Strategy", offer(_draw, ["draw"]), required=True), die("draw")],
        _draw,
    ),
    FELLOWSHIP,
    Shortcut(
        "hunt",
        "Put dice into the Hunt Box",
        [CommandOption("dice", "How many", offer(lambda *_: [], ["hunt-allocation"]), required=True)],
        _hunt,
    ),
    Shortcut(
        "pass", "Pass, or skip a die", [die("skip", name="skip", help="A die to discard unused")], _pass
    ),
)
