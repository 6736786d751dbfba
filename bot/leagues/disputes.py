"""Calling a referee, and what a referee may read. Rulings themselves are in play/refereeing."""

from collections import defaultdict

from bot.leagues.files import moments
from bot.leagues.office import Author, Desk
from bot.play import refereeing
from bot.play.hall import Visit
from bot.store import name_tags
from bot.store.leagues.records import Notice
from bot.store.records import Player
from rules import Refused
from rules.kernel import Page
from rules.league.results import SECOND


async def call(desk: Desk, visit: Visit, author: Author, reason: str, owner_id: int | None) -> None:
    """The game is paused until a referee resumes it. With no role named, the server's owner is called."""
    table, server = visit.table, await desk.books.server()
    visit.player(author.user_id or 0)
    if not (table.rated or table.event):
        raise Refused(
            "Referees are for rated games and seasons. In a friendly game, try /undo or /game cancel."
        )
    await refereeing.pause(visit, author.tag)
    await visit.note(f"{author.tag} has called a referee: {reason}")
    role = server.referee_role or server.organiser_role
    names = " v ".join(player.tag for player in table.contenders)
    notice = Notice(
        guild_id=desk.guild_id,
        channel_id=table.channel_id,
        text=f"{author.tag} calls a referee to game {table.id} ({names}), which is paused: {reason}\n"
        "Read it with /dispute record, and end with /dispute resume or /dispute award.",
        pings=(owner_id,) if owner_id and not role else (),
        role=role,
    )
    await desk.post(notice)
    await desk.log(author, f"Called a referee to game {table.id}.", reason)


def check_impartial(visit: Visit, author: Author) -> None:
    if visit.table.player(author.user_id):
        raise Refused(f"You are playing in game {visit.table.id}, so another referee must do that.")


async def record(visit: Visit) -> str:
    """Every move's public events, with its number and time, and all that was done from outside the rules."""
    table, notes, lines = visit.table, defaultdict(list), []
    for note in await visit.store.notes(table.id):
        notes[note.move].append(f"{_when(note.made_at)}: {note.text}")
    names = {player.seat: player.name for player in table.players}
    lines += notes[0]
    for move in await visit.store.moves(table.id):
        lines.append(
            f"\nMove {move.number}, {_when(move.made_at)}" + f", by {names.get(move.seat)}" * bool(move.seat)
        )
        lines += [f"  {event.text} {event.detail}".rstrip() for event in move.events if event.is_for(None)]
        lines += notes[move.number]
    return name_tags.readable("\n".join([*lines, "", table.ending])).strip() + "\n"


def _when(at: float) -> str:
    return moments.write(int(at) * SECOND)


async def hand(desk: Desk, visit: Visit, player: Player, author: Author, reason: str) -> list[Page]:
    """The look is logged and announced in the same transaction, so it cannot be had in secret."""
    check_impartial(visit, author)
    pages = visit.game.hand(visit.game.view(await visit.state(), player.seat))
    await visit.note(f"{author.tag}, as referee, looked at {player.tag}’s hand: {reason}")
    await desk.log(author, f"Looked at {player.tag}’s hand in game {visit.table.id}.", reason)
    return pages
