"""Things that go wrong on a server, or on the host's machine."""

from datetime import timedelta

import discord
from simcord.backend.models import Overwrite

from tests.bot.club import words


def refuse_posts(club, channel, **fault):
    club.env.inject_error("POST", f"/channels/{channel.id}/messages", **{"times": None} | fault)


async def hide(club, channel, person, permission="view_channel"):
    denied = discord.Permissions(**{permission: True}).value
    club.env.backend.set_overwrite(channel.id, Overwrite(target_id=person.id, type=1, allow=0, deny=denied))
    await club.env.settle()


async def unhide(club, channel, person):
    club.env.backend.delete_overwrite(channel.id, person.id)
    await club.env.settle()


def move_the_date(club, seconds):
    """As when the machine wakes, or its date is set. The event loop's own clock does not move."""
    before = club.env.now
    club.env.now = lambda: before() + timedelta(seconds=seconds)


async def time_left(club, where=None):
    status = words(await club.ann.type("game status", where))
    return next(line for line in status.splitlines() if "Time left" in line).removeprefix("Time left: ")
