"""The files and the position that cost the bot most, within its limits."""

import io
import zipfile
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from random import Random

from bot.leagues.csv import sheets, unpacking

CROWDED = (
    "wpn1 base-2e t9 A:S b=osgiliath:go2.2.1,ro1.1,el1.2,no0.1/druadan-forest:go2.1.1,ro1.2,el1.2,dw0.1"
    "/pelargir:go3.2.1,no1.2,el0.2/western-emyn-muil:no2.2.1,dw1.2,el1.2/dead-marshes:sa2.2.0.1,se2.1,is2.1"
    "/north-ithilien:sa2.1.0.1,se2.2,is2.1/west-harondor:sa2.1.0.1,se2.2,is1.2"
    "/eastemnet:sa3.2.0.1,se1.1,is1.2 k=- p=0a,0a,0a,0a,0a,0a,0a,0a "
    "f=rivendell,p0,c0,h,gtg,str,bor,leg,gim,mer,per c=- d=CMXE/+?CAXME__ h=- cf=- cs=- r=3/0 fl=-"
)
"""Shadow is to act, and has nine attacks between Armies of many Nations."""

_HEADER = "timestamp,winner_name,loser_name,side,victory,match,turns,corruption,comment\n"
_FIRST_GAME = datetime(2020, 1, 1, tzinfo=UTC)
_RESULTS_A_PLAYER = 10


def _report(number: int, pair: Sequence[int], comment: str) -> str:
    at = f"{_FIRST_GAME + timedelta(minutes=5 * number):%Y-%m-%d %H:%M:%S} UTC"
    side = ("Free", "Shadow")[number % 2]
    return f'{at},Player {pair[0]},Player {pair[1]},{side},Concession,Rated,9,3,"{comment}"\n'


def _csv(header: str, rows: Iterable[str]) -> bytes:
    return (header + "".join(rows)).encode()


def comment_of_line_breaks(breaks: int) -> bytes:
    return _csv(_HEADER, [_report(0, (1, 2), "Good" + "\n" * breaks + "game")])


def blank_lines(count: int) -> bytes:
    return _csv(_HEADER, ["\n" * count, _report(1, (1, 2), "")])


def one_tier(players: int) -> bytes:
    rows = (f"GeneralLeague,Tier1,2020,Entrant {number}\n" for number in range(players))
    return _csv("league,tier,year,player_name\n", rows)


def largest_ladder(rows: int) -> bytes:
    """A zip. With the most rows that an import may have, it has the most players and bytes too."""
    rng, players = Random(rows), range(max(2, rows // _RESULTS_A_PLAYER))
    room = unpacking.MOST_UNPACKED // sheets.MOST_ROWS - len(_report(1, players[-2:], "")) - 1
    reports = (
        _report(number, rng.sample(players, 2), f"Game {number} was close".ljust(room, "!"))
        for number in range(rows)
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(sheets.REPORTS, _csv(_HEADER, reports))
    return file.getvalue()
