"""The Confrontation: its start options, its names, and /move."""

from dataclasses import replace
from typing import Any

from msgspec import structs

from bot.games.entry import CommandOption, Entry, GameRequest, Setting, Shortcut, Terms, Typed
from bot.play.drafts.panel_shortcuts import PanelShortcuts
from bot.play.drafts.preview import DraftPreview
from bot.play.moves import PlayerContext
from bot.play.names import Names, resolve, with_nicknames
from bot.store.records import TypedChoice
from rules import Menu, Refused
from rules.confrontation import reference
from rules.confrontation.components import board
from rules.confrontation.components.cards import COMBAT, PALANTIR, SPECIALS
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.game import GAME
from rules.confrontation.movement.legal_moves import Move
from rules.confrontation.rulebook import RULES
from rules.confrontation.view import View
from rules.kernel import Option, Page

_CASTS = {"classic": "Classic", "variant": "Variant", "draft": "Draft", "secret-draft": "Secret draft"}
_SPECIAL_CARDS = {"off": "Off", "two": "Two each", "handicap": "Handicap, picked by the opponent"}
_MOVE_TOPICS = ("move", "advance")

_REGIONS: Names = {id: (region.name, *region.aliases) for id, region in board.REGIONS.items()}
_CHARACTERS = with_nicknames({id: (known.name,) for id, known in CHARACTERS.items()}, GAME.nicknames)
_TOPICS: Names = {
    **{f"character/{known.person}": _CHARACTERS[id] for id, known in CHARACTERS.items()},
    **{
        f"version/{id}": (title,)
        for id, known in CHARACTERS.items()
        if (title := reference.versions(id)[id]) != known.name
    },
    **{f"card/{id}": (card.name,) for cards in COMBAT.values() for id, card in cards.items() if card.text},
    **{f"special/{id}": (card.name,) for id, card in SPECIALS.items()},
    **{f"region/{id}": names for id, names in _REGIONS.items()},
}


def _terms(request: GameRequest) -> Terms:
    cast = request.settings.get("characters", "classic")
    specials = request.settings.get("special_cards", "off")
    options = {
        "characters": cast.removeprefix("secret-"),
        "secret_draft": cast == "secret-draft",
        "special_cards": specials,
    }
    public = f"Characters: {_CASTS[cast].lower()}. Special cards: {_SPECIAL_CARDS[specials].lower()}."
    return Terms(board.SIDES, options, (public,), match=bool(request.settings.get("match")))


def _page(topic: str, view: Any) -> Page:
    kind, _, id = topic.partition("/")
    if kind == "character":
        return reference.named_page(id, view)
    if kind == "version":
        return reference.character_page(id, view)
    if kind == "region":
        return reference.region_page(id, view)
    return reference.card_page(id) if kind == "card" else reference.special_page(id)


def _own_characters(view: View) -> Names:
    return {id: _CHARACTERS[id] for id in view.players[view.seat or ""].characters}


def _named(context: PlayerContext, typed: Typed) -> tuple[str | None, ...]:
    """The character, the source and the destination, as far as they were typed."""
    options = (
        ("piece", _own_characters(context.view), "piece of yours"),
        ("from", _REGIONS, "region"),
        ("to", _REGIONS, "region"),
    )
    return tuple(
        resolve(typed[option], names, what) if option in typed else None for option, names, what in options
    )


def _fitting(context: PlayerContext, typed: Typed) -> list[Move]:
    """The legal moves that agree with the options."""
    menu, named = context.starting_point([TypedChoice(_MOVE_TOPICS)]).prompt, _named(context, typed)
    moves = filter(None, (Move.read(option.id) for option in menu.options)) if isinstance(menu, Menu) else ()
    return [
        move for move in moves if all(part in (None, has) for part, has in zip(named, move, strict=False))
    ]


def _move(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    if moves := _fitting(context, typed):
        return [TypedChoice(_MOVE_TOPICS, tuple(move.id for move in moves))]
    character, source, destination = _named(context, typed)
    groups = context.view.players[context.view.seat].pieces
    if character is None and source in groups:
        character = groups[source].named[0]
    prompt = context.starting_point([TypedChoice(_MOVE_TOPICS)]).prompt
    if character is None and prompt and prompt.topic in _MOVE_TOPICS:
        where = f"from {board.REGIONS[source].phrase}" if source else "there"
        raise Refused(
            f"None of your pieces can move {where} now. Leave out “to” and “from” to see every move."
        )
    # The rules say why this is not on offer.
    source = source or next((at for at, group in groups.items() if character in group.named), board.SHIRE)
    return [TypedChoice(_MOVE_TOPICS, (Move(character or "", source, destination or source).id,))]


def _option(name: str, help: str, part: int) -> CommandOption:
    def offer(context: PlayerContext, typed: Typed) -> Names:
        moves = _fitting(context, {option: words for option, words in typed.items() if option != name})
        names = _REGIONS if part else _own_characters(context.view)
        return {id: known for id, known in names.items() if any(move[part] == id for move in moves)}

    return CommandOption(name, help, offer)


def _why_candidates(context: PlayerContext, menu: Menu) -> Names:
    """Any piece to any region, and the special cards."""
    if menu.topic not in _MOVE_TOPICS or context.preview is None:
        return {}
    seat = context.preview.seat
    player = context.game.view(context.preview.state, seat).players[seat]
    legal = {move[:3]: move for option in menu.options if (move := Move.read(option.id))}
    moves = [
        legal.get((id, source, destination), Move(id, source, destination))
        for source, group in player.pieces.items()
        for id in group.named
        for destination in _REGIONS
        if destination != source
    ]
    return {
        **{id: (SPECIALS[id].name,) for id in player.specials if id != PALANTIR},
        **{m.id: (f"{CHARACTERS[m.character].name} to {_REGIONS[m.destination][0]}",) for m in moves},
    }


class _ConfrontationPanelShortcuts(PanelShortcuts):
    """Both pieces of a swap in the set-up can be picked at once."""

    def menu(self, preview: DraftPreview, menu: Menu) -> Menu:
        if menu.topic != "set-up":
            return menu
        options = [o if o.finishes else structs.replace(o, group="Swap two pieces") for o in menu.options]
        return replace(menu, options=options)

    def takes_two(self, menu: Menu, option: Option) -> bool:
        return menu.topic == "set-up"


ENTRY = Entry(
    terms=_terms,
    panel=_ConfrontationPanelShortcuts(),
    settings=(
        Setting("characters", "Which characters. Classic, unless you say", choices=_CASTS, usual="Classic"),
        Setting("special_cards", "Play with special cards", choices=_SPECIAL_CARDS, usual="Off"),
        Setting("match", "Two games, swapping sides, for the higher total score", bool),
    ),
    shortcuts=(
        Shortcut(
            "move",
            "Move one of your pieces",
            (
                _option("piece", "The character to move", 0),
                _option("from", "Where it stands", 1),
                _option("to", "Where it goes", 2),
            ),
            _move,
        ),
    ),
    places=_REGIONS,
    topics=_TOPICS,
    page=_page,
    rulebook=RULES,
    why_candidates=_why_candidates,
    private_board=True,
)
