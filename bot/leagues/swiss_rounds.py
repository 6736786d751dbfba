"""A Swiss season's rounds: when each is paired, and its deadline."""

from typing import NamedTuple

from msgspec import structs

from bot import workers
from bot.leagues import alerts
from bot.leagues.progress import SeasonProgress
from bot.leagues.service import LeagueTransaction
from bot.leagues.store.records import LAST_DAY, NoticeKind
from bot.store.records import DAY
from rules.kernel.words import counted
from rules.league import swiss

OVERDUE = (
    "They go on by their clocks, and the Swiss waits for them. To end one sooner, an organiser must decide "
    "it with /dispute award, or enter a forfeit with /results add."
)


class ProposedRound(NamedTuple):
    """A round that was paired with no transaction open, and is yet to be saved."""

    inputs: object
    """Those of the progress that it was paired from."""
    round: swiss.SwissRound | None


def _is_due(progress: SeasonProgress, now: float) -> bool:
    return progress.rounds_to_pair > 0 and (not progress.owed or (progress.season.round_ends_at or 0) <= now)


async def propose_if_due(progress: SeasonProgress, now: float) -> ProposedRound | None:
    if not _is_due(progress, now):
        return None
    seeds = [id for id in progress.seeds if not progress.entrants[id].withdrawn]
    round = await workers.LONG.run(
        swiss.next_round, seeds, progress.swiss_rounds, progress.swiss_games, progress.rounds_to_pair - 1
    )
    return ProposedRound(progress.inputs, round)


async def move_on(
    league_txn: LeagueTransaction, progress: SeasonProgress, proposed: ProposedRound | None
) -> bool:
    """True if a round was due, so that another pass is needed. The caller saves the season."""
    if not _is_due(progress, league_txn.now):
        await _keep_deadline(league_txn, progress)
        return False
    if proposed and proposed.inputs == progress.inputs:
        if proposed.round:
            await _begin(league_txn, progress, proposed.round)
        else:
            await _end_early(league_txn, progress)
        if progress.takes_late_entries:
            await league_txn.post_page(progress.season, NoticeKind.SIGN_UP)
    return True


async def _begin(league_txn: LeagueTransaction, progress: SeasonProgress, round: swiss.SwissRound) -> None:
    season, settings, number = progress.season, progress.season.settings, len(progress.swiss_rounds) + 1
    await league_txn.league_store.add_swiss_round(season, number, round)
    season.round_ends_at = league_txn.now + settings.round_days * DAY
    season.is_round_end_announced = settings.round_days * DAY <= LAST_DAY
    news = [
        f"round {number} of {settings.rounds} is paired, and lasts {counted(settings.round_days, 'day')}."
    ]
    if progress.owed:
        news.append(
            f"The deadline passed with {counted(len(progress.owed), 'game')} unfinished. Such a game goes "
            "on, and counts as a draw for pairing until it ends."
        )
    resting = [progress.members[round.bye]] if round.bye else []
    news += [f"{member.tag} has the bye, which scores a point." for member in resting]
    await league_txn.post_news(season, " ".join(news), resting)


async def _end_early(league_txn: LeagueTransaction, progress: SeasonProgress) -> None:
    season, paired = progress.season, len(progress.swiss_rounds)
    season.settings = structs.replace(season.settings, rounds=paired)
    await league_txn.post_news(
        season,
        f"the Swiss ends after {counted(paired, 'round')}. Too few players are left to pair another "
        "without a rematch or a second bye.",
    )


async def _keep_deadline(league_txn: LeagueTransaction, progress: SeasonProgress) -> None:
    """Warn of the present round's end, and say what is to be done if the last round runs over."""
    season, number = progress.season, len(progress.swiss_rounds)
    if season.round_ends_at is None:
        return
    if not progress.owed_counts:
        season.round_ends_at = None
    elif season.round_ends_at <= league_txn.now:
        season.round_ends_at = None
        unfinished = counted(len(progress.owed), "game")
        await alerts.ask_to_decide(
            league_txn, season, f"the last deadline has passed with {unfinished} unfinished. {OVERDUE}"
        )
    elif season.round_ends_at - LAST_DAY <= league_txn.now and not season.is_round_end_announced:
        season.is_round_end_announced = True
        await league_txn.post_news(
            season,
            f"round {number} ends within 24 hours, and your game is not finished.",
            (progress.members[id] for id in sorted(progress.owed_counts)),
        )
