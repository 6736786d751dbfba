"""The real process uploads its emoji once, and plays on whatever becomes of them."""

from bot import render
from tests.bot.positions import at_war
from tests.wire.marks import slow
from tests.wire.payloads import controls
from tests.wire.server import Refusal

UPLOAD = r"POST /applications/\d+/emojis"
_NO_SUCH_EMOJI = {"code": "BUTTON_COMPONENT_INVALID_EMOJI", "message": "Invalid emoji"}


def emoji_of(panel):
    parts = [part for control in controls(panel) for part in control.get("options", [control])]
    return {part["emoji"]["name"] for part in parts if part.get("emoji")}


@slow
async def test_a_failed_upload_is_made_good_at_the_next_start_and_a_deleted_emoji_stops_nobody(
    unstarted, tmp_path
):
    discord, bot, people = unstarted
    (tmp_path / ".env").write_text("REDARROW_EMOJI=on\n", "ascii")
    discord.fail(UPLOAD, Refusal(429, retry_after=0.05, **{"global": False}))
    discord.fail(UPLOAD, Refusal(403, 50013), after_doing=True)
    await bot.start()
    await bot.until(lambda: "emoji could not be uploaded" in bot.said)
    assert len(discord.emoji) == 1 and await people.get_help()

    await bot.start()
    await bot.until(lambda: f"Uploaded {len(render.icon_names()) - 1} emoji" in bot.said)
    assert [emoji["name"] for emoji in discord.emoji] == render.icon_names()

    post, _ = await people.new_game(discord.bob, side="(?i)free", position=at_war())
    panel = await people.press(discord.bob, await people.press(discord.bob, post, "Play"), "Recruit")
    assert "nation_sauron" in emoji_of(panel)

    errors = {"components": {"0": {"components": {"0": {"emoji": {"id": {"_errors": [_NO_SUCH_EMOJI]}}}}}}}
    refusal = discord.fail(r"PATCH /webhooks/.*", Refusal(400, 50035, "Invalid Form Body", errors=errors))
    plain = await people.press(discord.bob, post, "Play")
    assert refusal.met and controls(plain) and not emoji_of(plain)
