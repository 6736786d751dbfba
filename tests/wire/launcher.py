"""Runs the `redarrow` command with discord.py pointed at the stand-in, and every other address forbidden."""

import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

HOST = "127.0.0.1"
FORBIDDEN = 97


def forbid_other_hosts(event, details):
    if event in ("socket.connect", "socket.sendto"):
        host = details[1][0] if isinstance(details[1], tuple) else details[1]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = details[0]
    else:
        return
    if host != HOST:
        os.write(2, f"The bot was stopped before it reached {host!r}\n".encode())
        os._exit(FORBIDDEN)


def point_at(port, assign=setattr):
    import discord
    import yarl

    assign(discord.http.Route, "BASE", f"http://{HOST}:{port}/api/v10")
    assign(discord.Asset, "BASE", f"http://{HOST}:{port}/cdn")
    assign(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{HOST}:{port}/gateway"))


def main():
    """Takes the stand-in's port, a file with the seconds by which the clock is ahead, and the arguments."""
    port, skew = int(sys.argv.pop(1)), Path(sys.argv.pop(1))
    sys.addaudithook(forbid_other_hosts)
    point_at(port)

    import discord

    from bot.cli import app
    from bot.hosting import health

    health.BEAT_SECONDS = 0.2
    discord.utils.utcnow = lambda: datetime.now(UTC) + timedelta(seconds=float(skew.read_text("ascii")))
    app(prog_name="redarrow")


if __name__ == "__main__":
    main()
