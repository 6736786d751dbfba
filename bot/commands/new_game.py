"""/new, with a subcommand for each game, and /game new, which has the options of them all."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands
from msgspec import structs

import rules
from bot import games
from bot.commands.support.builder import CommandParameter, build, ranged
from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import person, reachable_place
from bot.games.entry import GameRequest, Setting, Terms
from bot.messages import text
from bot.play import lobby
from bot.play.service import TableService
from bot.play.timers import clocks
from bot.store.records import Table, TimeControl, TwoGameMatch
from rules import Refused
from rules.kernel import EASY, HARD, NORMAL

OPPONENTS = ("opponent", "opponent2", "opponent3")
_MOST_OPTIONS = 25
_STRICT = "-strict"
_CLOCKS = {
    name + strict: f"{clock.bank} h, plus {clock.increment} h a go, up to {clock.cap} h; then {fate}"
    for strict, fate in (("", "a claim"), (_STRICT, "a loss"))
    for name, clock in clocks.PRESETS.items()
}
_OPPONENT = CommandParameter(
    "opponent",
    "Who may accept. Anyone, unless you say. Name me for the computer, or yourself for both sides",
    discord.User,
)
_MORE_OPPONENTS = [
    CommandParameter(name, "Another player, in a game for more than two", discord.User)
    for name in OPPONENTS[1:]
]
LEVEL_LABELS = {
    EASY: "Easy: it makes mistakes",
    NORMAL: "Normal",
    HARD: "Hard: it looks ahead, and takes a few seconds",
}
_RATED = CommandParameter("rated", "Count the result on this server’s ladder", bool)
_CLOCK = CommandParameter("clock", "A time bank. None, unless you say", choices=_CLOCKS)


def new_commands(table_service: TableService) -> app_commands.Group:
    group = app_commands.Group(name="new", description="Invite someone to a game")
    for id in games.GAMES:
        # A game's id may have letters that Discord does not allow in a command's name.
        name = re.sub(r"[^\w-]", "-", id.lower())[:32]
        help = text.clip(f"Start a game of {rules.load(id).title}", 100)
        group.add_command(build(name, help, _own_parameters(id), partial(invite_to, id, table_service)))
    return group


def _own_parameters(id: str) -> list[CommandParameter]:
    entry, umpire = games.GAMES[id], _umpire_seat(id)
    sides, levels = _sides(id), rules.load(id).levels
    return [
        _OPPONENT,
        *_MORE_OPPONENTS[: max(len(sides) - 2, 0)],
        CommandParameter("side", "The side you play. Drawn by lot, unless you say", choices=sides),
        *(
            CommandParameter(
                name, f"Who plays {sides[seat]} in a team game. Name me for the computer", discord.User
            )
            for name, seat in _seat_options(id).items()
        ),
        *([_level_parameter(levels)] if len(levels) > 1 else []),
        *(
            CommandParameter(
                each.name, text.clip(each.help, 100), ranged(each.kind, each.span), choices=each.choices
            )
            for each in entry.settings
        ),
        _CLOCK,
        _RATED,
        *([CommandParameter("umpire", "Who settles disputes", discord.User)] if umpire else []),
    ]


def _level_parameter(levels: Sequence[str]) -> CommandParameter:
    choices = {level: LEVEL_LABELS[level] for level in levels}
    return CommandParameter(
        "level", "Play the computer, at this level. It takes every place that is open", choices=choices
    )


def _terms_of_each_size(id: str) -> Iterator[Terms]:
    for opponents in range(1, len(OPPONENTS) + 1):
        with suppress(Refused):
            yield games.GAMES[id].terms(GameRequest(opponents=opponents))


def _sides(id: str) -> dict[str, str]:
    """The seats that an invitation to this game can have, with their names."""
    offered = {seat for terms in _terms_of_each_size(id) for seat in terms.seats}
    return {seat: name for seat, name in rules.load(id).seat_names.items() if seat in offered}


def _seat_options(id: str) -> dict[str, str]:
    """In a game of teams it matters who sits where, so each seat has an option. These are by its name."""
    offered = {seat for terms in _terms_of_each_size(id) if terms.teams for seat in terms.seats}
    return {re.sub(r"\W", "_", name.lower()): seat for seat, name in _sides(id).items() if seat in offered}


def _umpire_seat(id: str) -> str | None:
    try:
        return games.GAMES[id].terms(GameRequest(has_umpire=True)).umpire
    except Refused:
        return None


def new_game(table_service: TableService) -> app_commands.Command[Any, ..., None]:
    known = [rules.load(id) for id in games.GAMES]
    sides = {seat: name for game in known for seat, name in game.seat_names.items()}
    first = [
        CommandParameter(
            "game",
            f"Which game. {known[0].title}, unless you say",
            choices={game.id: game.title for game in known},
        ),
        _OPPONENT,
        CommandParameter(
            "side", "The side you play, or bid for. Drawn by lot, unless you say", choices=sides
        ),
        _RATED,
        _CLOCK,
    ]
    last = [
        *_MORE_OPPONENTS,
        CommandParameter("umpire", "Who settles disputes, in a game that can have an umpire", discord.User),
    ]
    # One option too many would make Discord refuse every command. What does not fit is still in /new.
    parameters = [*first, *_settings()[: _MOST_OPTIONS - len(first) - len(last)], *last]
    return build("new", "Invite someone to a game", parameters, partial(_invite, table_service))


def _settings() -> list[CommandParameter]:
    owners: dict[str, list[tuple[str, Setting]]] = {}
    for id, entry in games.GAMES.items():
        for setting in entry.settings:
            if setting.in_game_new:
                owners.setdefault(setting.name, []).append((rules.load(id).title, setting))
    return [
        CommandParameter(
            name,
            text.clip(" ".join(f"{title}: {setting.help}." for title, setting in alike), 100),
            ranged(alike[0][1].kind, alike[0][1].span),
            choices={id: label for _, setting in alike for id, label in setting.choices.items()},
        )
        for name, alike in owners.items()
    ]


def _check_settings(id: str, settings: dict[str, Any]) -> None:
    own, title = {setting.name: setting for setting in games.GAMES[id].settings}, rules.load(id).title
    for name, value in settings.items():
        if name not in own:
            raise Refused(f"{title} has no “{name}”. Its options are: {', '.join(own) or 'none'}.")
        if own[name].choices and value not in own[name].choices:
            raise Refused(f"In {title}, “{name}” is one of: {', '.join(own[name].choices.values())}.")


def _clock(chosen: str | None) -> TimeControl | None:
    if chosen is None:
        return None
    return structs.replace(clocks.PRESETS[chosen.removesuffix(_STRICT)], claim=not chosen.endswith(_STRICT))


async def invite_to(
    id: str, table_service: TableService, interaction: discord.Interaction, given: dict[str, Any]
) -> None:
    await _invite(table_service, interaction, given | {"game": id})


def _take_named_seats(
    interaction: discord.Interaction, id: str, given: dict[str, Any]
) -> tuple[str | None, dict[str, lobby.DiscordPerson]]:
    """The host's seat, and whoever else was named for one. Those options are taken out of `given`."""
    named = {
        s: person(interaction, given.pop(name)) for name, s in _seat_options(id).items() if name in given
    }
    others = {seat: guest for seat, guest in named.items() if guest.id != interaction.user.id}
    own = {*named.keys() - others.keys(), *filter(None, [given.pop("side", None)])}
    if len(own) > 1:
        raise Refused("You can choose only one seat. To play them all, name yourself as the only “opponent”.")
    if shared := own & others.keys():
        raise Refused(f"You have named two players for {rules.load(id).seat_names[shared.pop()]}.")
    return next(iter(own), None), others


async def _invite(
    table_service: TableService, interaction: discord.Interaction, given: dict[str, Any]
) -> None:
    # The reply is private because Discord shows a public reply's options, and a position holds hands.
    async with answering(interaction):
        guild_id, channel_id = await reachable_place(interaction)
        id = given.pop("game", next(iter(games.GAMES)))
        side, placed = _take_named_seats(interaction, id, given)
        unplaced = [person(interaction, given.pop(name)) for name in OPPONENTS if name in given]
        opponents = [*placed.values(), *unplaced]
        umpire = person(interaction, given.pop("umpire")) if "umpire" in given else None
        rated, clock = given.pop("rated", False), _clock(given.pop("clock", None))
        level = given.pop("level", None)
        _check_settings(id, given)
        game, terms = (
            rules.load(id),
            games.GAMES[id].terms(GameRequest(side, given, len(opponents), bool(umpire), tuple(placed))),
        )
        if not {*filter(None, [side]), *placed} <= set(terms.seats):
            sides = ", ".join(game.seat_names[seat] for seat in terms.seats)
            raise Refused(f"The sides in this game of {game.title} are: {sides}.")
        if len(opponents) >= len(terms.seats):
            raise Refused(f"This game of {game.title} is for {len(terms.seats)} players, you included.")
        if level:
            opponents += [lobby.COMPUTER] * (len(terms.seats) - 1 - len(opponents))
            if lobby.COMPUTER not in opponents:
                raise Refused(
                    "“level” is for a game against the computer. Name me as an opponent, or nobody."
                )
        if umpire and not terms.umpire:
            raise Refused(f"{game.title} has no umpire.")
        if umpire == lobby.COMPUTER:
            raise Refused("The umpire has to be a person.")
        if rated and len(terms.seats) != 2:
            raise Refused("Only a game between two players can be rated.")
        table = Table(
            game=id,
            seats=terms.seats,
            teams=dict(terms.teams),
            options=terms.options,
            terms=terms.public,
            practice=terms.practice,
            rated=rated,
            level=level or NORMAL,
            auction=terms.auction,
            clock=clock,
            match=TwoGameMatch() if terms.match else None,
            guild_id=guild_id,
            channel_id=channel_id,
            thread_id=channel_id if isinstance(interaction.channel, discord.Thread) else None,
        )
        await lobby.invite(
            table_service,
            table,
            person(interaction, interaction.user),
            opponents,
            seat=None if terms.auction else side,
            guests_seats=tuple(placed),
            acceptance=str(interaction.id),
            umpire=(terms.umpire, umpire) if terms.umpire and umpire else None,
        )
        begun = f"Game {table.id} has begun. I will call you to it in a moment."
        await show(
            interaction,
            begun if table.move else f"Game {table.id} is open. Its invitation is posted in this channel.",
        )
