"""How the end of a game is told."""

from tests.bot.club import words
from tests.bot.positions import at_war


async def test_the_winning_sentence_is_said_once_in_the_thread_the_panel_and_the_log(club):
    two_strongholds = at_war(dice="/+?E_", go="S").replace("orthanc:is4.1", "orthanc!F")
    await club.begin(position=two_strongholds.replace("moria:sa2", "moria!F"))

    panel = await club.bob.type("pass", skip="event")

    [(ending,)] = club.rows("SELECT ending FROM tables")
    assert "Free Peoples win" in ending
    log = await club.public()[-1].attachments[0].read()
    for text in (words(panel), "\n".join(map(words, club.public())), log.decode()):
        assert text.count(ending) == 1, text
