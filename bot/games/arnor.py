"""The Fall of Arnor."""

from collections.abc import Sequence
from typing import Any

from bot.games import skirmish
from bot.games.entry import CommandOption, Entry, GameRequest, Setting, Shortcut, Terms, Typed
from bot.games.typed_moves import some
from bot.play.drafts.panel_shortcuts import PanelShortcuts
from bot.play.drafts.typed_choices import answers_to, questions_ahead
from bot.play.moves import PlayerContext
from bot.play.names import Names, candidates, resolve, with_nicknames
from bot.store.records import TypedChoice
from rules import Answer, Menu, Prompt, Refused, Seeded
from rules.arnor import reference
from rules.arnor.battle.methods import METHOD_NAME
from rules.arnor.battle.reports import ROLES
from rules.arnor.battle.sides import sides
from rules.arnor.game import DAYS, GAME, PLAYERS, TURNS
from rules.arnor.realm import CHARACTER_NAME, NAME, NATIONS, STRONGHOLDS, UMPIRE
from rules.arnor.rulebook import RULES
from rules.arnor.state import AUTO, TABLE, State
from rules.arnor.turn.action_menu import MARCH, TRAVEL
from rules.arnor.turn.actions import whereabouts
from rules.arnor.words import label, led, nation_name
from rules.kernel import Option, Page
from rules.kernel.words import capital
from rules.wotr.components.pieces import ARMY, CHARACTER, FACE_NAME, MUSTER, MUSTER_ARMY

_REGIONS: Names = {id: (name, STRONGHOLDS.get(id, name)) for id, name in NAME.items()}
_CHARACTERS = with_nicknames({id: (name,) for id, name in CHARACTER_NAME.items()}, GAME.nicknames)
_DICE: Names = {face: (FACE_NAME[face],) for face in (CHARACTER, ARMY, MUSTER_ARMY)}
_GO = ("go",)

_SETTINGS = (
    Setting(
        "players",
        "How many play. You and those you name, unless you say",
        int,
        span=(PLAYERS[0], PLAYERS[-1]),
    ),
    Setting("rivals", "With three or four players, the kingdoms start hostile", bool, in_seasons=False),
    Setting(
        "battles",
        "How battles are settled, unless both agree otherwise",
        choices={id: capital(words) for id, words in METHOD_NAME.items()},
        usual=capital(METHOD_NAME[AUTO]),
    ),
    Setting("turns", "How many turns. 12, unless you say", int, span=(TURNS[0], TURNS[-1]), usual="12"),
    Setting(
        "days",
        "Days until a stalled battle may go to the dice. 14, unless you say",
        int,
        span=(DAYS[0], DAYS[-1]),
        usual="14",
    ),
)


def _opening(options: dict[str, Any]) -> State:
    return GAME.start(options, Seeded(b"any opening")).state


def _terms(request: GameRequest) -> Terms:
    options = {
        "players": max(request.opponents + 1, PLAYERS[0]),
        "umpire": request.has_umpire,
        **request.settings,
    }
    game = _opening(options)
    words = (
        f"{game.last_turn} turns, with the kingdoms {'as rivals' if game.rivals else 'allied'}. "
        f"Battles are settled {METHOD_NAME[game.method]}."
    )
    return Terms(GAME.seats(game), options, (words,), umpire=UMPIRE)


def _go(context: PlayerContext) -> tuple[State, str]:
    """The campaign, and the nation whose go this player is taking."""
    game: State = context.view.campaign
    prompt = context.start and context.start.prompt
    if prompt and (prompt.topic not in _GO or game.go is None):
        raise Refused(f"That cannot be done now. First: {prompt.text} Press Play, or use /act.")
    assert game.go
    return game, game.go


def _movers(context: PlayerContext, typed: Typed) -> Names:
    """The nation's armies and characters in the region, by their options in the go's menu."""
    (game, nation), region = _go(context), resolve(typed["from"], _REGIONS, "region")
    armies = [army for army in game.armies if (army.nation, army.region) == (nation, region)]
    # Armies that are alike need no choosing between.
    unlike = {led(army) + ", inside" * army.inside: army for army in armies}
    found: dict[str, tuple[str, ...]] = {
        f"{MARCH}:{army.id}": (words, str(army.points)) for words, army in unlike.items()
    }
    for id in NATIONS[nation].characters:
        if (at := whereabouts(game, id)) and at.region == region:
            found[f"{TRAVEL}:{id}"] = (f"{CHARACTER_NAME[id]} alone", *_CHARACTERS[id])
    if not found:
        raise Refused(f"It is {nation_name(nation)}’s go, and it has nothing in {NAME[region]} (AR-4.6).")
    return found


def _who(context: PlayerContext, typed: Typed) -> TypedChoice:
    movers = _movers(context, typed)
    if "figures" not in typed:
        ids = [id for id in movers if id.startswith(MARCH)] or list(movers)
    else:
        ids = candidates(typed["figures"], movers) or [
            resolve(typed["figures"], movers, "army or character there")
        ]
        # A character's name also fits his army, but it means him alone.
        ids = [id for id in ids if id.startswith(TRAVEL)] or ids
    return TypedChoice(_GO, tuple(ids))


def _move(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    choices = [
        _who(context, typed),
        TypedChoice(("destination",), (resolve(typed["to"], _REGIONS, "region"),)),
    ]
    if "die" not in typed:
        return choices
    # With Muster left out, "muster" would be taken for the Muster/Army die.
    (game, nation), face = _go(context), resolve(typed["die"], {**_DICE, MUSTER: (FACE_NAME[MUSTER],)}, "die")
    if face == MUSTER:
        raise Refused("A Muster die moves nothing (AR-5.1).")
    if face not in game.nations[nation].dice:
        raise Refused(f"{nation_name(nation)} has no unspent {FACE_NAME[face]} die.")
    if choices[0].ids[0].startswith(TRAVEL):
        if face != CHARACTER:
            raise Refused("A character needs a Character die to move alone (AR-5.1).")
        return choices
    armies = [game.army(int(id.partition(":")[2])) for id in choices[0].ids]
    if face == CHARACTER and not any(army and army.characters for army in armies):
        raise Refused("A Character die moves an army only with a character attached (AR-5.1).")
    if face == MUSTER_ARMY and ARMY in game.nations[nation].dice:
        raise Refused(
            "A plain Army die is spent before a Muster/Army die, which can do more. Use “die:army”."
        )
    return [*choices, TypedChoice(("die",), (face,), option="die")]


def _on_offer(context: PlayerContext, action: str) -> list[str]:
    menu = context.start and context.start.prompt
    ids = [option.id.partition(":") for option in menu.options] if isinstance(menu, Menu) else []
    return [what for verb, _, what in ids if verb == action]


def _sources(context: PlayerContext, typed: Typed) -> Names:
    game = _go(context)[0]
    movers = [game.army(int(id)) for id in _on_offer(context, MARCH)]
    travellers = [whereabouts(game, id) for id in _on_offer(context, TRAVEL)]
    return some({at.region: _REGIONS[at.region] for at in (*movers, *travellers) if at})


def _destinations(context: PlayerContext, typed: Typed) -> Names:
    assert context.start
    prompts = questions_ahead(context.start, [_who(context, typed)], ("destination",))
    return some({region: _REGIONS[region] for prompt in prompts for region in answers_to(prompt)})


def _dice(context: PlayerContext, typed: Typed) -> Names:
    game, nation = _go(context)
    return {face: names for face, names in _DICE.items() if face in game.nations[nation].dice}


def _muster(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    return [TypedChoice(_GO, (f"{MUSTER}:{resolve(typed['region'], _REGIONS, 'region')}",))]


def _sides(context: PlayerContext, typed: Typed) -> Names:
    game = context.view.campaign
    if not game.battles or game.battle.method != TABLE:
        raise Refused("No battle is being fought on a real table now.")
    return {
        role: (f"{side.name} ({role})", role)
        for role, side in zip(ROLES, sides(game, game.battle), strict=True)
    }


def _survivors_option(role: str) -> CommandOption:
    def offer(context: PlayerContext, typed: Typed) -> Names:
        game = context.view.campaign
        points = sides(game, game.battle)[ROLES.index(role)].points if _sides(context, typed) else 0
        return {str(points): (f"{points:,} (no loss)", str(points)), "0": ("0 (wiped out)",)}

    return CommandOption(f"{role}_left", f"The points that the {role} has left", offer, required=True)


def _characters_in_battle(context: PlayerContext, typed: Typed) -> Names:
    game = context.view.campaign
    both = sides(game, game.battle) if _sides(context, typed) else ()
    return {id: _CHARACTERS[id] for side in both for id in side.characters}


def _report(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    choices = [TypedChoice(("result",), (resolve(typed["winner"], _sides(context, typed), "side"),))]
    choices += [TypedChoice((f"{role}-survivors",), words=typed[f"{role}_left"]) for role in ROLES]
    slain = typed.get("slain", "none")
    if not _characters_in_battle(context, typed) and candidates(slain, {"none": ("nobody",)}) != ["none"]:
        raise Refused("No character is in this battle.")
    return [*choices, TypedChoice(("slain",), words=slain, optional=True)]


_SHORTCUTS = (
    Shortcut(
        "move",
        "March an army, or move a character",
        [
            CommandOption("from", "Where it starts", _sources, required=True),
            CommandOption("to", "Where it goes", _destinations, required=True),
            CommandOption("figures", "Which army, by its points, or which character alone", _movers),
            CommandOption("die", "Which die, if more than one would do", _dice),
        ],
        _move,
    ),
    Shortcut(
        "muster",
        "Raise 500 points",
        [
            CommandOption(
                "region",
                "Where",
                lambda context, _: {id: _REGIONS[id] for id in _on_offer(context, MUSTER)},
                required=True,
            )
        ],
        _muster,
    ),
    Shortcut(
        "fought",
        "Report a Fall of Arnor battle that was fought on a real table",
        [
            CommandOption("winner", "Who won", _sides, required=True),
            *map(_survivors_option, ROLES),
            CommandOption("slain", "The characters slain. None, unless you say", _characters_in_battle),
        ],
        _report,
    ),
    skirmish.ORDER,
)


def _why_candidates(context: PlayerContext, menu: Menu) -> Names:
    if menu.topic not in _GO:
        return _REGIONS
    game, nation = _go(context)
    return {
        **{f"{MARCH}:{army.id}": (f"March {label(army)}",) for army in game.armies if army.nation == nation},
        **{f"{TRAVEL}:{id}": (f"Move the {CHARACTER_NAME[id]}",) for id in NATIONS[nation].characters},
        **{f"{MUSTER}:{id}": (f"Muster in {name}",) for id, name in NAME.items()},
        **{f"assault:{id}": (f"Assault {name}",) for id, name in STRONGHOLDS.items()},
        **{f"sally:{id}": (f"Sally from {name}",) for id, name in STRONGHOLDS.items()},
    }


def _page(topic: str, view: Any) -> Page:
    game = view.campaign if view else _opening({})
    kind, _, id = topic.partition("/")
    pages = {
        "region": reference.region_page,
        "nation": reference.nation_page,
        "character": reference.character_page,
    }
    return pages[kind](game, id)


class _ArnorPanelShortcuts(PanelShortcuts):
    """A march spends a Character die if it can, since only an Army die can avoid a battle later."""

    def default(self, prompt: Prompt) -> Answer | None:
        return next(prompt.answers()) if prompt.topic == "die" else None

    def payments(self, state: object, seat: str, menu: Menu, chosen: Option) -> Sequence[Option]:
        return menu.options if menu.topic == "die" else ()


ENTRY = Entry(
    terms=_terms,
    settings=_SETTINGS,
    shortcuts=_SHORTCUTS,
    panel=_ArnorPanelShortcuts(),
    places=_REGIONS,
    topics={
        f"{kind}/{id}": (f"{known[0]} ({kind})", *known)
        for kind, named in (
            ("nation", {id: (nation.name,) for id, nation in NATIONS.items()}),
            ("character", _CHARACTERS),
            ("region", _REGIONS),
        )
        for id, known in named.items()
    },
    page=_page,
    rulebook={**RULES, **skirmish.ENTRY.rulebook},
    why_candidates=_why_candidates,
    inner=lambda view: view.skirmish and ("skirmish", view.skirmish),
)
