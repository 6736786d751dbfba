"""Typed moves. A name is matched against all there are, so that it is the rules that refuse, and say why."""

from collections.abc import Callable, Sequence

from bot.games.entry import Blank, Shortcut, Typed
from bot.games.wotr.names import CARDS, CHARACTERS, DECKS, FACES, NATIONS, REGIONS
from bot.play.moves import Sitting
from bot.play.names import Names, resolve
from bot.play.wishes import answers_to, questions_ahead
from bot.store.records import Wish
from rules import Menu, Refused
from rules.wotr import board, catalog, forces, pieces
from rules.wotr.cards.playing import ChooseCard
from rules.wotr.turn import actions_of
from rules.wotr.view import View

Offer = Callable[[Sitting, Typed], Names]
Lead = Callable[[Sitting, Typed], Sequence[Wish]]

CARD_TOPICS = ("card", "combat-card", "extra-card")

_TOKEN = "token"
_PAYMENTS: Names = {**FACES, _TOKEN: ("Action Token",)}

_ARMY, _COMPANIONS, _NAZGUL = "move", "companions", "nazgul"
_MOVERS: Names = {_ARMY: ("Army",), _COMPANIONS: ("Companions",), _NAZGUL: ("Nazgûl",)}
_MOVE_TOPICS = {
    _ARMY: ("move-from", "move-to", "move-figures"),
    _COMPANIONS: ("companions-from", "companions-to", "companions"),
    _NAZGUL: ("fly-from", "fly-to", "fly-figures"),
}

_KINDS: Names = {
    forces.REGULAR: ("Regular",),
    forces.ELITE: ("Elite",),
    forces.LEADER: ("Leader or Nazgûl", "Leader", "Nazgûl"),
}
_ENTRANTS = (pieces.SARUMAN, pieces.WITCH_KING, pieces.MOUTH, pieces.GANDALF_WHITE, pieces.ARAGORN)
_RECRUITS: Names = {**_KINDS, **{id: CHARACTERS[id] for id in _ENTRANTS}}

_BY_DIE = ("fellowship", "hide", "separate")
_DEEDS: Names = {
    "fellowship": ("Move",),
    "hide": ("Hide",),
    "separate": ("Separate Companions",),
    "done": ("Stay undeclared", "Leave it", "None"),
    "declare": ("Declare",),
    "guide": ("Change the Guide",),
    "enter-mordor": ("Enter Mordor",),
}


def ways_to_buy(sitting: Sitting, action: str) -> tuple[str, ...]:
    """The action with each die. If none is on offer the rules explain the first, so it is the likeliest."""
    side = sitting.view.seat
    held = sitting.view.players[side].dice
    usual = [
        face for a in actions_of(sitting.state, side) if a.id == action and not a.note for face in a.faces
    ]
    faces = sorted(dict.fromkeys((*usual, *FACES)), key=lambda face: (face not in usual, face not in held))
    return tuple(f"{face}:{action}" for face in faces)


def _pay(sitting: Sitting, typed: Typed, action: str, token: str = "") -> Wish:
    """Buy the action with the die that was named, or with any that will do."""
    if "die" in typed:
        face = resolve(typed["die"], _PAYMENTS if token else FACES, "die")
        return Wish(("action",), (f"{_TOKEN}:{token}" if face == _TOKEN else f"{face}:{action}",))
    # A card may already be asking what this command answers, and then no die is spent.
    return Wish(("action",), ways_to_buy(sitting, action), optional=True)


def _region(topic: str, typed: Typed, blank: str, *, optional: bool = False) -> list[Wish]:
    if blank not in typed:
        return []
    return [Wish((topic,), (resolve(typed[blank], REGIONS, "region"),), optional=optional)]


def _offer(lead: Lead, topics: Sequence[str], *earlier: str) -> Offer:
    """The legal answers to a question, given the `earlier` blanks."""

    def offer(sitting: Sitting, typed: Typed) -> Names:
        wishes = lead(sitting, {name: typed[name] for name in ("die", "what", *earlier) if name in typed})
        found: dict[str, Sequence[str]] = {}
        for prompt in questions_ahead(sitting.resumed(wishes), wishes, topics):
            found |= {id: REGIONS.get(id, known) for id, known in answers_to(prompt).items()}
        return found

    return offer


def _actions(sitting: Sitting) -> list[tuple[str, str]]:
    """Each die and action on offer."""
    menu = sitting.start and sitting.start.prompt
    if not isinstance(menu, Menu) or menu.topic != "action":
        return []
    return [option.id.partition(":")[::2] for option in menu.options]


def _die(*actions: str, name: str = "die", help: str = "Which die, if more than one would do") -> Blank:
    def offer(sitting: Sitting, typed: Typed) -> Names:
        return {face: _PAYMENTS[face] for face, action in _actions(sitting) if action in actions}

    return Blank(name, help, offer)


def _move(sitting: Sitting, typed: Typed) -> list[Wish]:
    mover = resolve(typed.get("what", _ARMY), _MOVERS, "kind of move")
    source, destination, party = _MOVE_TOPICS[mover]
    wishes = [_pay(sitting, typed, mover)]
    for group in ("", "2"):
        wishes += _region(source, typed, f"from{group}", optional=mover != _ARMY)
        if f"from{group}" in typed and mover != _ARMY:
            _check_presence(sitting.view, mover, wishes[-1].ids[0])
        wishes += _region(destination, typed, f"to{group}")
        if f"to{group}" in typed:
            wishes.append(Wish((party,), words=typed.get(f"figures{group}", ""), optional=True))
    if ("to2" in typed or "figures2" in typed) and "from2" not in typed:
        raise Refused("Say where the second Army starts, with “from2”.")
    return wishes


def _check_presence(view: View, mover: str, region: str) -> None:
    """The rules do not ask where from when there is only one place, so they could not refuse another."""
    kinds = pieces.COMPANIONS if mover == _COMPANIONS else forces.RINGWRAITHS
    if kinds.isdisjoint(view.figures[view.seat or ""].get(region, ())):
        raise Refused(f"You have no {_MOVERS[mover][0]} in {board.NAME[region]} (CMOVE-1, CMOVE-4).")


def _move_blanks(group: str, whose: str) -> list[Blank]:
    sources, destinations, parties = zip(*_MOVE_TOPICS.values(), strict=True)
    first = ("from", "to", "figures") if group else ()

    def offer(topics: Sequence[str], *earlier: str) -> Offer:
        def lead(sitting: Sitting, typed: Typed) -> list[Wish]:
            wishes = _move(sitting, typed)
            return wishes[:-1] if topics is parties and f"to{group}" in typed else wishes

        return _offer(lead, topics, *first, *(f"{name}{group}" for name in earlier))

    return [
        Blank(f"from{group}", f"Where {whose} starts", offer(sources), required=not group),
        Blank(f"to{group}", f"Where {whose} goes", offer(destinations, "from"), required=not group),
        Blank(
            f"figures{group}", "Who goes, such as “3R 1E”. All, unless you say", offer(parties, "from", "to")
        ),
    ]


def _movers(sitting: Sitting, typed: Typed) -> Names:
    return {action: _MOVERS[action] for _, action in _actions(sitting) if action in _MOVERS}


def _attack_on(sitting: Sitting, typed: Typed) -> list[Wish]:
    regions = _region("attack-from", typed, "from") + _region("attack-to", typed, "to")
    return [_pay(sitting, typed, "attack"), *regions]


def _attack(sitting: Sitting, typed: Typed) -> list[Wish]:
    return [*_attack_on(sitting, typed), Wish(("attack-figures",), words=typed.get("figures", ""))]


def _muster(sitting: Sitting, typed: Typed) -> list[Wish]:
    first = resolve(typed["figure"], _RECRUITS, "figure") if "figure" in typed else None
    if first in _ENTRANTS:
        return [_pay(sitting, typed, first), *_region("enter", typed, "region")]
    if "figure2" in typed and "region2" not in typed:
        raise Refused("Say where the second figure goes, with “region2”.")
    is_pair = "region2" in typed
    wishes = [_pay(sitting, typed, "recruit")]
    for number in ("", "2"):
        if f"region{number}" in typed:
            region = resolve(typed[f"region{number}"], REGIONS, "region")
            named = typed.get(f"figure{number}", forces.REGULAR if is_pair else "")
            kinds = [resolve(named, _KINDS, "figure")] if named else _KINDS
            own = pieces.NATIONS_OF[sitting.view.seat]
            nation = board.REGIONS[region].nation
            nation = nation if nation in own else own[0]
            wishes.append(Wish(("recruit",), tuple(f"{forces.figure(nation, k)}:{region}" for k in kinds)))
    if is_pair and first == forces.ELITE:
        raise Refused("An Elite takes a whole Muster result (MUS-1).")
    return wishes


def _recruits(sitting: Sitting, typed: Typed, number: str) -> list[tuple[str, str]]:
    """Each kind of figure that can be the first or the second recruit, with where."""
    lead = {name: typed[name] for name in ("die", "region", "figure")[: 3 if number else 1] if name in typed}
    wishes = _muster(sitting, {"figure": forces.REGULAR} | lead)
    menus = questions_ahead(sitting.resumed(wishes), wishes, ["recruit"])
    ids = [id.split(":") for menu in menus for id in answers_to(menu) if ":" in id]
    found = [
        (forces.LEADER if id == forces.NAZGUL else forces.FIGURES[id].kind, region) for id, region in ids
    ]
    for entrant in {action for _, action in _actions(sitting) if not number}.intersection(_ENTRANTS):
        wishes = [_pay(sitting, lead, entrant)]
        menus = questions_ahead(sitting.resumed(wishes), wishes, ["enter"])
        found += [(entrant, region) for menu in menus for region in answers_to(menu)]
    return found


def _muster_blanks(number: str, where: str, what: str) -> list[Blank]:
    def regions(sitting: Sitting, typed: Typed) -> Names:
        named = typed.get(f"figure{number}")
        kind = named and resolve(named, _RECRUITS, "figure")
        return {r: REGIONS[r] for k, r in _recruits(sitting, typed, number) if kind in (None, k)}

    def figures(sitting: Sitting, typed: Typed) -> Names:
        named = typed.get(f"region{number}")
        region = named and resolve(named, REGIONS, "region")
        return {k: _RECRUITS[k] for k, r in _recruits(sitting, typed, number) if region in (None, r)}

    return [Blank(f"region{number}", where, regions, not number), Blank(f"figure{number}", what, figures)]


def _diplomacy(sitting: Sitting, typed: Typed) -> list[Wish]:
    nation = (
        [Wish(("diplomacy",), (resolve(typed["nation"], NATIONS, "Nation"),))] if "nation" in typed else []
    )
    return [_pay(sitting, typed, "diplomacy", "politics"), *nation]


def _draw(sitting: Sitting, typed: Typed) -> list[Wish]:
    deck = [Wish(("draw",), (resolve(typed["deck"], DECKS, "deck"),))] if "deck" in typed else []
    return [_pay(sitting, typed, "draw", "draw"), *deck]


def _is_in_battle(sitting: Sitting) -> bool:
    return bool(sitting.start and sitting.start.prompt and sitting.start.prompt.topic == "combat-card")


def _card(sitting: Sitting, typed: Typed) -> list[Wish]:
    if _is_in_battle(sitting):
        named = {id: (*CARDS[id], catalog.COMBAT[catalog.CARDS[id].combat].title) for id in CARDS}
        named["none"] = ("No card", "None")
    else:
        named = {id: tuple(known) for id, known in CARDS.items()}
    held = {id: named[id] for id in (*sitting.view.hand, "none") if id in named}
    try:
        card = resolve(typed["name"], held, "card")
    except Refused:
        card = resolve(typed["name"], named, "card")
    wishes = [_pay(sitting, typed, "card"), Wish(CARD_TOPICS, (card,))]
    menu, side = sitting.resumed(wishes).prompt, sitting.view.seat
    faces = [id.partition(":")[0] for id in wishes[0].ids]
    faces = [face for face in faces if face in sitting.view.players[side].dice]
    is_choosing_an_action = isinstance(menu, Menu) and menu.topic == "action"
    if is_choosing_an_action and faces and not any((face, "card") in _actions(sitting) for face in faces):
        # The rules would refuse the die, and so never come to this card's own reason.
        cards = ChooseCard(side, faces[0]).prompts(sitting.state)[side]
        raise Refused(cards.objection((card,)) or "")
    return wishes


def _fellowship(sitting: Sitting, typed: Typed) -> list[Wish]:
    deed = resolve(typed["action"], _DEEDS, "action")
    if deed == "separate":
        who = [Wish(("separate",), words=typed["who"])] if "who" in typed else []
        return [_pay(sitting, typed, deed), *who, *_region("companions-to", typed, "region")]
    if deed in _BY_DIE:
        return [_pay(sitting, typed, deed)]
    ids = [deed]
    if deed == "guide":
        company = {id: CHARACTERS[id] for id in sitting.view.fellowship.companions}
        named = [resolve(typed["who"], company, "Companion")] if "who" in typed else company or ["nobody"]
        ids = [f"guide:{id}" for id in named]
    return [
        Wish(("fellowship-phase",), tuple(ids)),
        *_region("fellowship-to", typed, "region", optional=True),
    ]


def _deeds(sitting: Sitting, typed: Typed) -> Names:
    ids = [action for _, action in _actions(sitting)]
    if sitting.start and sitting.start.prompt and sitting.start.prompt.topic == "fellowship-phase":
        ids = [id.partition(":")[0] for id in answers_to(sitting.start.prompt)]
    return {id: known for id, known in _DEEDS.items() if id in ids}


def _hunt(sitting: Sitting, typed: Typed) -> list[Wish]:
    count = typed["dice"].split()[0]
    if not (count.isascii() and count.isdigit()):
        raise Refused(f"“{typed['dice']}” is not a number of dice. Type a figure, such as 1.")
    return [Wish(("hunt-allocation",), (str(int(count)),))]


def _pass(sitting: Sitting, typed: Typed) -> list[Wish]:
    if "skip" in typed:
        return [_pay(sitting, {"die": typed["skip"]}, "skip")]
    return [Wish(("action",), ("pass",))]


def _paying(action: str, token: str = "") -> Lead:
    return lambda sitting, typed: [_pay(sitting, typed, action, token)]


SHORTCUTS = (
    Shortcut(
        "move",
        "Move an Army, or other pieces",
        [
            *_move_blanks("", "it"),
            _die(*_MOVERS),
            Blank("what", "An Army, unless you say Companions or Nazgûl", _movers),
            *_move_blanks("2", "a second Army"),
        ],
        _move,
    ),
    Shortcut(
        "attack",
        "Attack, assault a Stronghold or make a sortie",
        [
            Blank("from", "Where your Army is", _offer(_attack_on, ["attack-from"]), required=True),
            Blank("to", "Where the enemy is", _offer(_attack_on, ["attack-to"], "from"), required=True),
            Blank(
                "figures",
                "Who attacks, such as “3R 1E”. All, unless you say",
                _offer(_attack_on, ["attack-figures"], "from", "to"),
            ),
            _die("attack"),
        ],
        _attack,
        at_once=False,  # The confirmation has the odds and the battle plan.
    ),
    Shortcut(
        "muster",
        "Recruit figures, or bring a Character into play",
        [
            *_muster_blanks("", "Where", "A Regular, Elite, Leader, Nazgûl or Character"),
            *_muster_blanks(
                "2", "Where a second figure goes", "The second figure. A Regular, unless you say"
            ),
            _die("recruit", *_ENTRANTS),
        ],
        _muster,
        finishes=False,
    ),
    Shortcut(
        "diplomacy",
        "Advance a Nation toward war",
        [
            Blank("nation", "Which Nation", _offer(_diplomacy, ["diplomacy"]), True),
            _die("diplomacy", "politics"),
        ],
        _diplomacy,
    ),
    Shortcut(
        "card",
        "Play an Event, or in a battle a Combat card",
        [
            Blank("name", "Which card. Only you see this", _offer(_paying("card"), CARD_TOPICS), True),
            _die("card"),
        ],
        _card,
        finishes=False,
    ),
    Shortcut(
        "draw",
        "Draw a card",
        [Blank("deck", "Character or Strategy", _offer(_draw, ["draw"]), required=True), _die("draw")],
        _draw,
    ),
    Shortcut(
        "fellowship",
        "Move, hide or declare the Fellowship, or change who is in it",
        [
            Blank("action", "What the Fellowship does", _deeds, required=True),
            Blank(
                "region",
                "Where it is declared, or where the Companions go",
                _offer(_fellowship, ["fellowship-to", "companions-to"], "action", "who"),
            ),
            Blank(
                "who",
                "The new Guide, or the Companions who leave",
                lambda sitting, _: {
                    CHARACTERS[id][0]: CHARACTERS[id] for id in sitting.view.fellowship.companions
                },
            ),
            _die(*_BY_DIE),
        ],
        _fellowship,
    ),
    Shortcut(
        "hunt",
        "Put dice into the Hunt Box",
        [Blank("dice", "How many", _offer(lambda *_: [], ["hunt-allocation"]), required=True)],
        _hunt,
    ),
    Shortcut(
        "pass", "Pass, or skip a die", [_die("skip", name="skip", help="A die to discard unused")], _pass
    ),
)
