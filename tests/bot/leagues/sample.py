"""A small export of our own making, with totals worked out from the ladder's table."""

import io
import zipfile
from collections.abc import Mapping

HEADER = (
    "timestamp,winner_name,loser_name,side,victory,match,competition,league,expansions,treebeard,"
    "action_tokens,dwarven_rings,turns,corruption,mordor,initial_eyes,aragorn_turn,strongholds,"
    "interest_rating,comment,log_file\n"
)
REPORTS = HEADER + (
    "2026-01-05 06:14:30.5 UTC,éowyn,b,Free,Ring,Rated,League,GeneralLeague,,,0,0,12,7,5,1,4,"
    '"HelmsDeep,Dale",8,"Close, ""very"" close",\n'
    '2026-02-03 18:00:00 UTC,b,éowyn,Shadow,Military,Rated,"League,Tournament",LoMELeague,"LoME,Treebeard",'
    'true,1,0,9,3,,1,,"Rivendell,Lorien,HelmsDeep,MinasTirith,Dale,Pelargir",5,,a.log\n'
    "2026-02-15 09:30:12 UTC,éowyn,b,Shadow,Ring,Rated,League,GeneralLeague,,,0,0,14,13,4,0,6,,10,,\n"
    "2026-03-01 21:45:00 UTC,b,éowyn,Free,Concession,Unrated,League,GeneralLeague,,,2,0,3,0,,2,,,1,gg,\n"
)
TOTALS = "player_name,rating_free,rating_shadow,game_count\néowyn,499,516,4\nb,484,501,4\n"
EXPORT = {
    "gameReports.csv": REPORTS,
    "players.csv": (
        "name,display_name,country,is_active\nb,B,,Inactive\nc,C,Norway,Inactive\néowyn,Éowyn,Rohan,Inactive\n"
    ),
    "playerStatsInits.csv": "player_name,rating_free,rating_shadow,game_count\nc,620,480,30\n",
    "playerStatsTotals.csv": TOTALS.replace("count\n", "count\nc,620,480,30\n"),
    "playerStatsYears.csv": (
        "player_name,year,wins_free,wins_shadow,losses_free,losses_shadow\n"
        "b,2026,1,1,1,1\néowyn,2026,1,1,1,1\n"
    ),
    "leaguePlayers.csv": "league,tier,year,player_name\n"
    + "".join(f"GeneralLeague,Tier1,2026,{name}\n" for name in ("b", "c", "éowyn")),
}


def many_reports(count, players):
    rows = (
        f"{1_700_000_000 + 60 * n},p{n % players},p{(n + 1 + n // players % (players - 1)) % players},"
        f"{('Free', 'Shadow')[n % 3 % 2]},Concession,Rated,League,GeneralLeague,,,0,0,9,3,,1,,Dale,5,,\n"
        for n in range(count)
    )
    return HEADER + "".join(rows)


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


SHORT = "timestamp,winner_name,loser_name,side,victory,match"


def results(*rows):
    return {"gameReports.csv": "".join([f"{SHORT}\n", *(f"{row},Concession,Rated\n" for row in rows)])}
