"""Discord's objects as JSON, after the tables in its documentation, and ways to read a message."""

import itertools
import re
import time
from datetime import UTC, datetime

TEXT, DM, VOICE, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 1, 2, 11, 12, 15
EPHEMERAL, LOADING, SILENT = 1 << 6, 1 << 7, 1 << 12
_DISCORD_EPOCH = 1420070400000

_ids = itertools.count()
_BEGAN = int(time.time() * 1000) - _DISCORD_EPOCH


def snowflake():
    """Each is greater than the last, so one can mark a moment."""
    return str((_BEGAN << 22) + next(_ids))


def stamp():
    return datetime.now(UTC).isoformat()


def user(name, **more):
    return {
        "id": snowflake(),
        "username": name,
        "global_name": None,
        "discriminator": "0",
        "avatar": None,
        **more,
    }


def member(who, roles=()):
    return {
        "user": who, "roles": [role["id"] for role in roles], "joined_at": stamp(), "avatar": None,
        "nick": None, "deaf": False, "mute": False, "flags": 0, "pending": False, "premium_since": None,
    }  # fmt: skip


def role(name, id=None):
    return {
        "id": id or snowflake(), "name": name, "color": 0, "hoist": False, "position": 0, "flags": 0,
        "colors": {"primary_color": 0, "secondary_color": None, "tertiary_color": None},
        "permissions": "0", "managed": False, "mentionable": False,
    }  # fmt: skip


def channel(guild_id, kind, name, **more):
    made = {"id": snowflake(), "guild_id": guild_id, "type": kind, "name": name, "flags": 0}
    made |= {"last_message_id": None, "rate_limit_per_user": 0, "parent_id": None}
    if kind in (PUBLIC_THREAD, PRIVATE_THREAD):
        metadata = {"archived": False, "locked": False, "auto_archive_duration": 10080}
        made |= {"thread_metadata": metadata | {"archive_timestamp": stamp()}}
        made |= {"message_count": 0, "member_count": 1, "total_message_sent": 0}
    else:
        made |= {"position": 0, "permission_overwrites": [], "nsfw": False}
    return made | more


def guild(id, owner, **contents):
    return {
        "id": id, "name": "Wire", "icon": None, "owner_id": owner["id"], "features": [], "emojis": [],
        "afk_channel_id": None, "afk_timeout": 300, "verification_level": 0, "mfa_level": 0,
        "default_message_notifications": 1, "explicit_content_filter": 0, "premium_tier": 0,
        "system_channel_flags": 0, "preferred_locale": "en-US", "nsfw_level": 0, "joined_at": stamp(),
        "large": False, "unavailable": False, "member_count": 3, "voice_states": [], "presences": [],
        "stage_instances": [], "guild_scheduled_events": [], "soundboard_sounds": [], "stickers": [],
        **contents,
    }  # fmt: skip


def application(bot, owner):
    return {
        "id": bot["id"], "name": "Red Arrow", "icon": None, "description": "", "bot_public": True,
        "bot_require_code_grant": False, "flags": 0, "owner": owner, "team": None, "verify_key": "0" * 64,
        "interactions_endpoint_url": None,
    }  # fmt: skip


def message(channel_id, author, flags):
    return {
        "id": snowflake(), "type": 0, "channel_id": channel_id, "author": author, "content": "",
        "timestamp": stamp(), "edited_timestamp": None, "tts": False, "mention_everyone": False,
        "mentions": [], "mention_roles": [], "attachments": [], "embeds": [], "components": [],
        "pinned": False, "flags": flags,
    }  # fmt: skip


def command(sent, application_id):
    """As Discord gives one back: with ids, with permissions as text, and without what is false or empty."""

    def trimmed(node):
        kept = {key: value for key, value in node.items() if value is not False and value != []}
        return kept | ({"options": list(map(trimmed, kept["options"]))} if "options" in kept else {})

    rights = sent.get("default_member_permissions")
    return trimmed(sent) | {
        "id": snowflake(), "application_id": application_id, "version": "1", "nsfw": False,
        "default_member_permissions": None if rights is None else str(rights),
    }  # fmt: skip


def controls(message):
    return [control for row in message.get("components") or () for control in row["components"]]


def labelled(message, label):
    """The usable button whose label fits the pattern, if any."""
    usable = (control for control in controls(message) if not control.get("disabled"))
    return next((control for control in usable if re.fullmatch(label, control.get("label") or "")), None)


def words(message):
    embeds = [embed.get(key) for embed in message.get("embeds") or () for key in ("title", "description")]
    return "\n".join(filter(None, [message.get("content"), *embeds]))
