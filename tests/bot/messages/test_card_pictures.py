"""Where a player meets their cards as pictures, always with the text beside them."""

from rules.wotr.components.card_catalog import CARDS
from tests.bot.club import words
from tests.bot.positions import at_war


def cards(message):
    """The alt text of the message's picture of cards."""
    (file,) = (file for file in message.attachments if file.filename == "cards.jpg")
    return file.description


async def test_my_hand_is_a_picture_and_then_the_text(game):
    for hand in (await game.ann.press(game.post, "My hand"), await game.ann.type("hand")):
        assert cards(hand).startswith("Your hand: Athelas (Character), with Andúril; ")
        assert "### Athelas" in hand.embeds[0].description


async def test_a_combat_card_is_asked_for_by_dm_with_the_combat_halves(club, real_pictures):
    await club.begin(position=at_war(shadow_hand="SS01,SS20"))
    panel = await club.bob.type("attack", **{"from": "North Ithilien"}, to="Osgiliath", die="army")
    panel = await club.bob.press(panel, "Confirm")
    assert cards(panel) == cards(club.bob.dms[-1])
    assert cards(panel).startswith("Your Combat cards: ") and cards(panel).count("which gives up") == 2
    assert "Gives up" in words(panel)
    assert words(panel).count("** (initiative ") == 2
    assert not any(file.filename == "cards.jpg" for post in club.public() for file in post.attachments)


async def test_a_card_that_is_drawn_is_shown_and_a_seventh_brings_the_whole_hand(club, real_pictures):
    await club.begin(position=at_war(go="F", dice="EE__/+?E______", free_hand="FC01,FC02,FC03,FC04,FC09"))
    assert cards(await club.ann.type("draw", deck="strategy")).startswith("You drew: ")
    await club.bob.type("draw", deck="strategy")
    discarding = await club.ann.type("draw", deck="strategy")
    assert "Discard 1" in words(discarding) and cards(discarding).count("), with ") == 7


async def test_cards_dealt_by_another_players_move_come_by_dm_to_their_owner_alone(club, real_pictures):
    await club.begin()
    for person, side in ((club.ann, "free"), (club.bob, "shadow")):
        shown = cards(person.dms[0])
        for owner, hand in club.state().hands.items():
            assert [CARDS[card].title in shown for card in hand.cards] == [owner == side] * 2
