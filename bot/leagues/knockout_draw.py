"""The knockout that follows groups or a Swiss.

Its draw follows the standings until one of its games is begun. From then on, only an organiser changes it.
"""

from collections.abc import Callable, Sequence

from bot.leagues import alerts
from bot.leagues.progress import SeasonProgress
from bot.leagues.service import CommandAuthor, LeagueTransaction
from bot.leagues.store.records import LadderMember, SeasonStatus
from rules import Refused

_NAMES_LISTED = 8


async def move_on(league_txn: LeagueTransaction, progress: SeasonProgress) -> bool:
    """True if the draw has changed, so that `progress` is out of date. The caller saves the season."""
    season = progress.season
    was_asked, season.needs_ruling = season.needs_ruling, False
    earned = progress.qualifiers if progress.is_first_stage_over else []
    if earned == progress.accepted_qualifiers:
        return False
    if await _has_begun(league_txn, progress):
        # While a game of the first stage is being played again, it is too soon to ask.
        season.needs_ruling = progress.is_first_stage_over
        if season.needs_ruling and not was_asked:
            await alerts.ask_to_decide(league_txn, season, question(progress, lambda member: member.tag))
        return False
    await _save_draw(league_txn, progress, earned, earned)
    if not earned:
        news = "the knockout is put off until the games before it are settled. None of its own had begun."
    elif progress.bracket:
        news = "the standings have changed, and no game of the knockout had begun, so it is drawn again."
    else:
        news = f"the knockout is drawn: {_listed(progress, earned, lambda member: member.tag)}."
    await league_txn.post_news(season, news, (progress.members[id] for id in earned))
    return True


async def _has_begun(league_txn: LeagueTransaction, progress: SeasonProgress) -> bool:
    if progress.bracket is None:
        return False
    if any(match.games for match in progress.bracket.matches):
        return True
    for game in progress.season_games.values():
        if progress.season.settings.is_knockout_leg(game.leg):
            txn = await league_txn.table_if_readable(game.table_id)
            if txn is None or any(player.last_move for player in txn.table.players):
                return True
    return False


async def _save_draw(
    league_txn: LeagueTransaction, progress: SeasonProgress, drawn: Sequence[int], earned: Sequence[int]
) -> None:
    for id, entrant in progress.entrants.items():
        seeds = [order.index(id) + 1 if id in order else None for order in (drawn, earned)]
        if seeds != [entrant.knockout_seed, entrant.earned_seed]:
            entrant.knockout_seed, entrant.earned_seed = seeds
            await league_txn.league_store.save_entrant(entrant)


def _listed(progress: SeasonProgress, ids: Sequence[int], named: Callable[[LadderMember], str]) -> str:
    names = ", ".join(named(progress.members[id]) for id in ids[:_NAMES_LISTED])
    return names + f" and {len(ids) - _NAMES_LISTED} more" * (len(ids) > _NAMES_LISTED)


def question(progress: SeasonProgress, named: Callable[[LadderMember], str]) -> str:
    """What an organiser must decide, as the rest of a sentence."""
    drawn, earned = progress.drawn, progress.qualifiers
    coming, going = [id for id in earned if id not in drawn], [id for id in drawn if id not in earned]
    changes = [
        f"{_listed(progress, ids, named)} would be {where}"
        for ids, where in ((coming, "in"), (going, "out"))
        if ids
    ]
    change = " and ".join(changes) or "the seeds would differ"
    return (
        f"the standings have changed since the knockout began: {change}. "
        "An organiser must decide, with /league bracket, whether to keep the draw or make it again. "
        "Until then it goes on as drawn."
    )


async def rule(
    league_txn: LeagueTransaction,
    progress: SeasonProgress,
    author: CommandAuthor,
    reason: str,
    *,
    redraws: bool,
) -> str:
    """Two who meet again in a new draw keep their games. Others no longer count in the season."""
    season = progress.season
    if season.stage is SeasonStatus.CANCELLED or not progress.drawn:
        raise Refused(f"{season.name} has no knockout that was drawn from standings.")
    if not progress.is_first_stage_over:
        raise Refused(
            f"A game before the knockout of {season.name} is still to be played. Decide after that."
        )
    if progress.qualifiers == (progress.drawn if redraws else progress.accepted_qualifiers):
        raise Refused(f"There is nothing to decide: the knockout of {season.name} stands as it is.")
    if redraws and season.has_ended_by(league_txn.now):
        raise Refused(
            f"{season.name} has ended, so a new draw would not be played. Give it a later end first."
        )
    await _save_draw(
        league_txn, progress, progress.qualifiers if redraws else progress.drawn, progress.qualifiers
    )
    season.needs_ruling = False
    what = "is drawn again from the standings" if redraws else "stays as it was drawn"
    concerned = {*progress.drawn, *progress.qualifiers} if redraws else set()
    await league_txn.post_news(
        season,
        f"the knockout {what}. By {author.tag}: {reason}",
        (progress.members[id] for id in sorted(concerned)),
    )
    await league_txn.mark_changed(season)
    await league_txn.audit(author, what := f"The knockout of {season.name} {what}.", reason)
    return what
