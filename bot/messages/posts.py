"""What everyone reads: the invitation, each move and the end."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import discord

import rules
from bot.messages import bidding, text
from bot.messages.controls import GREY, ControlId, ControlKind, UnsentMessage, button, in_rows, play_buttons
from bot.messages.text import safe, small
from bot.play import dice
from bot.play.announcements import REWOUND
from bot.play.lobby import open_seats
from bot.play.queries import UNSEALED, TableHistory
from bot.store.name_tags import readable
from bot.store.records import DiceEpoch, Player, Table, TableStatus
from rules import Event
from rules.kernel.words import counted, listed

if TYPE_CHECKING:
    from bot.render import Picture

_SECRETS_SHOWN = 3
_WHO_IS_NEXT = 150
"""Room to mention one player with their clock. A mention that is cut off pings nobody."""


def invitation(table: Table, epoch: DiceEpoch) -> UnsentMessage:
    host, *guests = table.players
    lines = [f"## {rules.load(table.game).title}, game {table.id}"]
    if table.status is TableStatus.INVITED and table.teams:
        lines += _seating(table)
    elif table.status is TableStatus.INVITED:
        invited = " and ".join(text.mention(guest) for guest in guests if guest in table.contenders)
        lines.append(f"{text.mention(host)} invites {invited} to play.")
        lines += [
            f"{text.mention(guest)} is asked to umpire." for guest in guests if guest not in table.contenders
        ]
        if auction := table.auction:
            lines.append(f"Players bid {auction.currency} {bidding.prize(table)}.")
        elif host.seat:
            lines.append(f"{safe(host.name)} plays {text.seat_name(table, host.seat)}.")
        else:
            lines.append("Sides are drawn by lot.")
    else:
        lines.append(safe(table.ending) or text.versus(table))
    lines += text.conditions(table)
    lines.append(small(f"Dice seal, opened when the game ends: `{dice.commitment(epoch.secret)}`"))
    row = [
        button("Accept", ControlId(ControlKind.ACCEPT, table.id), discord.ButtonStyle.success),
        button(
            "Decline" if any(g.user_id for g in guests) else "Withdraw",
            ControlId(ControlKind.WITHDRAW, table.id),
        ),
    ]
    if table.teams and not all(guest.name for guest in guests):
        row.append(button("Fill with the computer", ControlId(ControlKind.ADD_COMPUTER, table.id)))
    rows = [*in_rows(_seat_buttons(table), 2), row] if table.status is TableStatus.INVITED else []
    return UnsentMessage("\n".join(lines), rows=rows)


def _seating(table: Table) -> list[str]:
    """A line for each seat, and one for those who have no seat yet."""

    def named(player: Player) -> str:
        return text.mention(player) + " (invited)" * (not player.acceptance)

    seated = {player.seat: named(player) for player in table.players}
    lines = [f"{text.mention(table.players[0])} invites you to a game for {len(table.seats)}."]
    for team, seats in table.teams.items():
        lines += [f"**{text.seat_name(table, team)}**"]
        lines += [
            f"{text.seat_name(table, seat)}: " * (seat != team) + seated.get(seat, "open") for seat in seats
        ]
    if unseated := [named(player) for player in table.players if player.name and not player.seat]:
        lines.append(f"Seated by lot: {listed(unseated)}.")
    if places_left := sum(not player.name for player in table.players):
        lines.append(f"Anyone may join: {counted(places_left, 'place')} left.")
    return lines + [small("Choose a seat, or press Accept to be given one.")] * bool(_seat_buttons(table))


def _seat_buttons(table: Table) -> list[discord.ui.Button[Any]]:
    seats = open_seats(table)
    may_choose = table.teams and len(seats) > 1 and any(not (p.acceptance or p.seat) for p in table.players)
    return [
        button(f"Play {text.seat_name(table, seat)}", ControlId(ControlKind.ACCEPT, table.id, seat))
        for seat in (seats if may_choose else ())
    ]


def opening(table: Table, epoch: DiceEpoch) -> list[str]:
    can_confer = not table.is_solo and any(
        player.is_present and other.is_present
        for player in table.players
        for other in table.teammates(player)
    )
    return [
        text.versus(table),
        small(
            "**Play** opens your private panel. Nothing counts until you confirm it. `/help` has the rest."
        ),
        *[small("`/game confer` opens a private thread for you and your teammate.")] * can_confer,
        small(f"Acceptances mixed into the dice: `{','.join(epoch.acceptances)}`"),
    ]


def without_ending(table: Table, events: Sequence[Event]) -> list[Event]:
    """For a story that is followed by the game's ending, which its last event would say too."""
    return [event for event in events if not table.ending or event.text != table.ending]


def story(
    table: Table, events: Sequence[Event], view: Any, *, before: Sequence[str] = (), after: Sequence[str] = ()
) -> list[UnsentMessage]:
    """Public events, in as many messages as they need. Their number does not depend on `after`."""
    room = _WHO_IS_NEXT * len(table.players)
    # An emoji counts as some thirty characters, so words take their place before a second message does.
    for emoji in (True, False):
        parts = text.split([*before, *_lines(table, events, view, emoji)], text.MESSAGE_LIMIT - room) or [""]
        if len(parts) == 1:
            break
    parts[-1] = "\n\n".join(filter(None, [parts[-1], text.clip("\n".join(after), room - 2)]))
    return [UnsentMessage(part) for part in parts]


def _lines(table: Table, events: Sequence[Event], view: Any, emoji: bool) -> list[str]:
    news, events = rules.load(table.game).news, without_ending(table, events)
    kinds = [event.kind for event in events if event.kind != UNSEALED]
    lines = [
        _in_small_print(line) if kind in news.bookkeeping else line
        for kind, line in zip(kinds, text.told(events, details=brief_detail, emoji=emoji), strict=True)
    ]
    # What was taken back is no longer news, and a line or two need no heading.
    start = max((place for place, event in enumerate(events) if event.kind == REWOUND), default=0)
    lead = news.lead(events[start:], view) if len(lines) > 2 else ""
    return [f"### {safe(lead)}", *lines] if lead else lines


def brief_detail(detail: str) -> str:
    """Its first line, such as the half of a card that was played. `/lookup` has the rest."""
    return small(detail.partition("\n")[0])


def _in_small_print(told: str) -> str:
    """All but its heading."""
    return "\n".join(line if line.startswith(("**", "-# ")) else small(line) for line in told.splitlines())


def add_position(
    message: UnsentMessage, table: Table, move: int, headline: str, pictures: Sequence["Picture"]
) -> None:
    """The whole board, any close-up, the score and the buttons, under the last message of a post."""
    for picture in pictures[:1]:
        message.attach(picture)
    for picture in pictures[1:]:
        message.show(picture)
    if not message.embeds:
        message.embeds.append(discord.Embed())
    message.embeds[-1].description = text.clip(safe(headline), 1000)
    message.embeds[-1].set_footer(text=f"Move {move}")
    message.rows = [play_buttons(table.id)]


def ended(
    table: Table, epochs: Sequence[DiceEpoch], luck: Sequence[str], ranking: Mapping[str, int]
) -> UnsentMessage:
    """`ranking` has the winners' scores by seat, the best first."""
    message = UnsentMessage(
        "\n".join([f"## Game {table.id} is {table.status}", safe(table.ending), text.versus(table)])
    )
    if len(ranking) > 1:
        by_seat = {player.seat: text.who(table, player) for player in table.players}
        scores = [f"{by_seat[seat]} {str(score).replace('-', '−')}" for seat, score in ranking.items()]
        order = "The winners rank equal" if len(set(ranking.values())) == 1 else "The winners, best first"
        message.content += f"\n{order}: {', '.join(scores)}."
    for epoch in epochs[-_SECRETS_SHOWN:]:
        message.content += "\n" + small(
            f"Dice secret `{epoch.secret.hex()}`, whose SHA-256 is the seal "
            f"`{dice.commitment(epoch.secret)}`. Acceptances `{','.join(epoch.acceptances)}`."
        )
    if table.move:
        message.content += "\n" + small("`redarrow verify` checks every throw and draw in the record.")
    if luck:
        summary = text.clip(safe("\n".join(luck)), text.EMBED_LIMIT)
        message.embeds.append(discord.Embed(title="Luck", description=summary, colour=GREY))
    return message


def transcript(history: TableHistory) -> str:
    """The whole log, as plain text."""
    lines = [text.title(history.table)]
    for number, events in history.told():
        lines += ["", f"Move {number}", *(event.text for event in events)]
    ending = [] if history.table.ending in lines else ["", history.table.ending]
    return readable("\n".join([*lines, *ending, ""]))
