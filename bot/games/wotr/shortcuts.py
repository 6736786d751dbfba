"""Typed moves. A name is matched against all there are, so that it is the rules that refuse, and say why."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.games.entry import CommandOption, Shortcut, Typed
from bot.games.typed_moves import MissingOption, some
from bot.games.wotr import names
from bot.games.wotr.command_options import Lead, Offer, die, offer, open_topic, pay, pay_to_march, region
from bot.games.wotr.fellowship import FELLOWSHIP
from bot.games.wotr.names import CARDS, CHARACTERS, DECKS, FIGURES, NATIONS, REGIONS
from bot.play.drafts.typed_choices import answers_to, questions_ahead
from bot.play.moves import PlayerContext
from bot.play.names import Names, candidates, resolve
from bot.store.records import TypedChoice
from rules import Refused
from rules.wotr.cards.playing import ChooseCard, playable
from rules.wotr.characters import abilities
from rules.wotr.components import board, card_catalog, forces, pieces
from rules.wotr.components.pieces import MOUTH
from rules.wotr.components.rulesets import OPTIONS, Ruleset
from rules.wotr.view import View

CARD_TOPICS = ("card", "combat-card", "extra-card")

_ARMY, _COMPANIONS, _NAZGUL = "move", "companions", "nazgul"
_MOVERS: Names = {_ARMY: ("Army",), _COMPANIONS: ("Companions",), _NAZGUL: ("Nazgûl",)}
_RIDERS = pieces.MINIONS - forces.RINGWRAITHS - {pieces.SARUMAN}
"""The Minions who can move alone, up to their Level (CMOVE-5)."""
_MOVE_TOPICS = {
    _ARMY: ("move-from", "move-to", "move-figures"),
    _COMPANIONS: ("companions-from", "companions-to", "companions"),
    _NAZGUL: ("fly-from", "fly-to", "fly-figures"),
}
_MOUTH_TO, _MINION_TO = "mouth-to", "minion-to"

_DRAWS: Names = {**DECKS, "none": ("None",)}

_KINDS: Names = {
    forces.REGULAR: ("Regular", "Reg"),
    forces.ELITE: ("Elite",),
    forces.LEADER: ("Leader", "Leader or Nazgûl"),
    forces.NAZGUL: ("Nazgûl",),
}
_OF_A_NATION: Names = {id: FIGURES[id] for id in forces.NATION_OF}


def _entrants(ruleset: Ruleset) -> Names:
    """The Characters that a die can bring into play, in each of their versions."""
    return {id: names.characters(ruleset)[id] for id, one in abilities.in_the_game(ruleset) if one.entrance}


def _recruitable(view: View) -> Names:
    return {**_KINDS, **_entrants(view.ruleset)}


def _riders(view: View) -> Names:
    return {id: known for id, known in names.figures(view.ruleset).items() if id in _RIDERS}


def _rider_named(view: View, words: str) -> str | None:
    """The word "Sauron" alone does not name the Mouth, since it is also a Nation."""
    found = candidates(words, names.figures(view.ruleset))
    return found[0] if len(found) == 1 and found[0] in _RIDERS else None


def _move(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    words = typed.get("what", _ARMY)
    what = _rider_named(context.view, words) or resolve(words, _MOVERS, "kind of move")
    # A Minion rides as part of the action that moves Nazgûl, so any second group is of them (CMOVE-5).
    mover = _NAZGUL if what in _RIDERS else what
    choices = [*pay_to_march(context, typed, mover), *_group(context, typed, what, "")]
    if any(f"{name}2" in typed for name in ("from", "to", "figures")):
        choices += _group(context, typed, mover, "2")
    return choices


def _group(context: PlayerContext, typed: Typed, mover: str, number: str) -> list[TypedChoice]:
    if number and "from2" not in typed:
        raise MissingOption("from2", "Say where the second group starts, with “from2”.")
    figures = typed.get(f"figures{number}", "")
    named = _rider_named(context.view, figures)
    if mover in _RIDERS and figures and named != mover:
        raise Refused(
            f"{CHARACTERS[mover][0]} rides alone (CMOVE-5). Move Nazgûl as well with “from2” and “to2”."
        )
    if mover in _RIDERS or (mover == _NAZGUL and named):
        return _ride(context, typed, named or mover, number)
    source, destination, party = _MOVE_TOPICS[mover]
    start = region(source, typed, f"from{number}")
    if start and mover != _ARMY:
        _check_presence(context.view, mover, start[0].ids[0])
    who = TypedChoice((party,), words=figures, optional=not figures, option=f"figures{number}")
    end = region(destination, typed, f"to{number}")
    # An Army is asked where before who, and the others who before where.
    return [*start, *end, who] if mover == _ARMY else [*start, who, *end]


def _ride(context: PlayerContext, typed: Typed, rider: str, number: str) -> list[TypedChoice]:
    """The rules ask for a Minion by name, and not by his region. The Balrog's own die does not ask at all."""
    source, option = _MOVE_TOPICS[_NAZGUL][0], f"from{number}"
    for start in region(source, typed, option):
        if start.ids[0] != _places_of_riders(context.view).get(rider):
            name = CHARACTERS[rider][0].removeprefix("The ")
            raise Refused(f"You have no {name} in {board.NAME[start.ids[0]]} (CMOVE-5).")
    who = TypedChoice((source,), (rider,), option=option, optional=rider in pieces.ROOTED)
    return [who, *region(_MOUTH_TO if rider == MOUTH else _MINION_TO, typed, f"to{number}")]


def _places_of_riders(view: View) -> dict[str, str]:
    return {
        id: place for place, there in view.figures[view.side or ""].items() for id in there if id in _RIDERS
    }


def _check_presence(view: View, mover: str, place: str) -> None:
    kinds = pieces.COMPANIONS if mover == _COMPANIONS else forces.RINGWRAITHS
    if kinds.isdisjoint(view.figures[view.side or ""].get(place, ())):
        here = [CHARACTERS[id][0] for id, there in _places_of_riders(view).items() if there == place]
        hint = f" To move {here[0].replace('The ', 'the ')}, name him in “figures”." if here else ""
        raise Refused(f"You have no {_MOVERS[mover][0]} in {board.NAME[place]} (CMOVE-1, CMOVE-4).{hint}")


def _with_riders(others: Offer, his: Callable[[str, str], Names]) -> Offer:
    """A Minion is asked neither where from nor with whom, so no question supplies those suggestions."""

    def answers(context: PlayerContext, typed: Typed) -> Names:
        found: dict[str, Sequence[str]] = {}
        with suppress(Refused):
            found = dict(others(context, typed))
        for rider, place in _places_of_riders(context.view).items():
            found.update(his(rider, place))
        return some(found)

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

    starts = _with_riders(places(sources), lambda _, place: {place: REGIONS[place]})
    ends = places((*destinations, _MOUTH_TO, _MINION_TO), "from", "figures")
    groups = offer(lead, parties, *first, f"from{number}", f"to{number}")
    return [
        CommandOption(f"from{number}", f"Where {whose} starts", starts, required=not number),
        CommandOption(f"to{number}", f"Where {whose} goes", ends, required=not number),
        CommandOption(
            f"figures{number}",
            "Who goes, such as “3R 1E”. All, unless you say",
            _with_riders(groups, lambda rider, _: {CHARACTERS[rider][0]: CHARACTERS[rider]}),
        ),
    ]


def _attack_on(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    regions = region("attack-from", typed, "from") + region("attack-to", typed, "to")
    return [*pay_to_march(context, typed, "attack"), *regions]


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
    first = _kind(_recruit(typed["figure"], _recruitable(context.view))) if "figure" in typed else None
    if first and first in CHARACTERS:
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
        *((entrant, place) for entrant in _entrants(context.view.ruleset) for place in ids(entrant, "enter")),
    ]


def _muster_options(number: str, where: str, what: str) -> list[CommandOption]:
    def regions(context: PlayerContext, typed: Typed) -> Names:
        named = typed.get(f"figure{number}")
        kind = named and _kind(_recruit(named, _recruitable(context.view)))
        fitting = (kind, forces.NAZGUL) if kind == forces.LEADER else (kind,)
        return some({r: REGIONS[r] for k, r in _recruits(context, typed) if not kind or k in fitting})

    def figures(context: PlayerContext, typed: Typed) -> Names:
        return {kind: _recruitable(context.view)[kind] for kind, _ in _recruits(context, typed)}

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
    named = {id: tuple(known) for id, known in names.cards(context.view.ruleset).items()}
    if open_topic(context) == "combat-card":
        named = {
            id: (*CARDS[id], card_catalog.COMBAT[card.combat].title)
            for id, card in card_catalog.CARDS.items()
            if card.combat and id in named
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
                "what",
                "An Army, unless you say Companions, Nazgûl or a Minion",
                lambda context, _: {**_MOVERS, **_riders(context.view)},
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
            die("recruit", *_entrants(tuple(OPTIONS))),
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
