"""A coach may see one player's hand, in a game at which nothing is at stake. They make no moves."""

from bot.play.service import TableTransaction
from bot.store import name_tags
from bot.store.coaches import Coach, CoachStore
from bot.store.records import Player, Table, TableStatus
from rules import Refused

MOST_COACHES = 5
"""For one seat in the course of a game. Each is pinged the first time, so this also limits the pings."""


async def active(txn: TableTransaction) -> list[tuple[Coach, Player]]:
    """Each coach with their player. A game that has since been made to count has none."""
    if txn.table.rated or txn.table.event:
        return []
    coaches = await CoachStore(txn.store).of_table(txn.table.id)
    return [(c, p) for c in coaches for p in txn.table.players if c.is_active and p.seat == c.seat]


async def coached_by(txn: TableTransaction, user_id: int | None) -> Player | None:
    return next((player for coach, player in await active(txn) if coach.user_id == user_id), None)


def check_allowed(table: Table, player: Player) -> None:
    if table.event:
        raise Refused(f"Game {table.id} is part of {table.event}, so nobody may have a coach.")
    if table.rated:
        raise Refused(f"Game {table.id} is rated, so nobody may have a coach.")
    if table.status is not TableStatus.LIVE:
        raise Refused(f"Game {table.id} is not being played. A coach is named once it has begun.")
    if player not in table.contenders:
        raise Refused("An umpire has no hand for a coach to see.")


async def name_coach(txn: TableTransaction, player: Player, coach_id: int, name: str) -> None:
    table, store = txn.table, CoachStore(txn.store)
    check_allowed(table, player)
    assert player.seat
    if table.player(coach_id):
        raise Refused(f"{name} is in this game, so cannot be a coach in it.")
    known = await store.of_table(table.id)
    _check_has_seen_no_other_hand(known, coach_id, name, player)
    own = [coach for coach in known if coach.seat == player.seat]
    if any(coach.is_active for coach in own):
        raise Refused("You have a coach already. To change, use /coach dismiss first.")
    is_new = all(coach.user_id != coach_id for coach in own)
    if is_new and len(own) >= MOST_COACHES:
        raise Refused(f"You have had {MOST_COACHES} coaches in this game, the limit.")
    await store.save(Coach(table_id=table.id, user_id=coach_id, seat=player.seat))
    others = [other for other in table.players if other is not player]
    await txn.note(
        f"{player.tag} has named {name_tags.of_user(coach_id, name)} as coach. "
        "“My hand” shows the coach what that player holds. Either can end it with /coach dismiss.",
        pings=[*others, Player(place=-1, user_id=coach_id)] if is_new else (),
    )


async def dismiss(txn: TableTransaction, user_id: int) -> None:
    """By the player, or by the coach."""
    for coach, player in await active(txn):
        if user_id in (coach.user_id, player.user_id):
            await _end(txn, coach, f"{player.tag} no longer has a coach.")
            return
    raise Refused(f"You neither have a coach nor are one in game {txn.table.id}.")


async def before_substitution(txn: TableTransaction, player: Player, user_id: int | None, name: str) -> None:
    """A coach can take over only the seat that they coached. The newcomer has no coach."""
    known = await CoachStore(txn.store).of_table(txn.table.id)
    _check_has_seen_no_other_hand(known, user_id, name, player)
    for coach in known:
        if coach.is_active and coach.seat == player.seat:
            await _end(txn, coach, f"{player.tag} is leaving the game, so that seat no longer has a coach.")


def _check_has_seen_no_other_hand(known: list[Coach], user_id: int | None, name: str, player: Player) -> None:
    if any(coach.user_id == user_id and coach.seat != player.seat for coach in known):
        raise Refused(f"{name} has coached another player in this game, and may have seen their hand.")


async def _end(txn: TableTransaction, coach: Coach, news: str) -> None:
    coach.is_active = False
    await CoachStore(txn.store).save(coach)
    await txn.note(news)
