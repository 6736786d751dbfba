"""Commands that run the bot."""

import os
from importlib.util import find_spec
from typing import Annotated

import typer

from bot import settings
from bot.cli.options import DatabasePath
from bot.settings import HostError

Port = Annotated[
    int, typer.Option(min=0, max=65535, help="The demo's port on 127.0.0.1. 0 picks a free one.")
]
Browser = Annotated[bool, typer.Option(help="Open the demo in your browser.")]


def run(database: DatabasePath = None) -> None:
    """Run the bot on Discord, with DISCORD_TOKEN from the environment or a .env file."""
    from bot.hosting import logs, serve

    token = serve.checked_token()
    logs.set_up(token)
    os.umask(0o077)  # The database holds every hand.
    serve.until_stopped(serve.serve(token, database or settings.database(), typer.echo))


def demo(port: Port = 0, browser: Browser = True) -> None:
    """Play on a simulated Discord in your browser. It needs no token, and keeps nothing."""
    if not find_spec("simcord"):
        raise HostError('The demo is an extra. In the checkout, run: pip install ".[demo]"')
    from bot.demo import host
    from bot.hosting import serve

    serve.until_stopped(host(port, browser, typer.echo))


def start(database: DatabasePath = None, port: Port = 0, browser: Browser = True) -> None:
    """What deploy/start does: `run` if there is a token, and otherwise `demo`."""
    if settings.token():
        run(database)
    else:
        typer.echo("DISCORD_TOKEN is not set, so this is the demo.")
        demo(port, browser)
