"""Starting a game with /new, and bidding for a side."""

from tests.bot.club import controls


async def begin(club, **options):
    await club.ann.type("new wotr", club.lobby, opponent=club.bob.member, **options)
    await club.bob.press(club.latest("Accept", club.lobby), "Accept")


async def bid(person, post, label):
    done = await person.press(await person.pick(await person.press(post, "Play"), label), "Confirm")
    assert not controls(done)
