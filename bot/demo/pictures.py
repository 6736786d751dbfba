"""Makes SimCord's preview show all of the bot's pictures and emoji."""

from base64 import b64decode
from io import BytesIO

from PIL import Image
from simcord import Env
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker

_TYPES = {b"\xff\xd8\xff": "image/jpeg", b"\x89PN": "image/png"}
_EMOJI_URL = f"{CDN_BASE}/emojis/"


class _PassThroughMediaWorker(MediaWorker):
    """SimCord re-encodes each picture in a new process, and shows none beyond the eighth that is waiting."""

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        content_type = _TYPES.get(blob[:3])
        if content_type is None:
            return await super().validate(key, blob, media_time=media_time)
        with Image.open(BytesIO(blob)) as image:
            width, height = image.size
            return MediaInfo(str(image.format), width, height, 1, width * height * 4, blob, content_type)


def _emoji_image(env: Env, url: str) -> bytes | None:
    """SimCord discards an application emoji's image, which is then only in its log of requests."""
    id = url.removeprefix(_EMOJI_URL).removesuffix(".png")
    emoji = env.backend.application_emojis.get(int(id)) if id.isdecimal() else None
    for request in reversed(env.http_requests) if emoji else ():
        is_upload = request.method == "POST" and request.path.endswith("/emojis")
        if is_upload and emoji and request.json and request.json["name"] == emoji.name:
            return b64decode(request.json["image"].partition(",")[2])
    return None


def show_pictures(env: Env, preview: Preview) -> None:
    preview._media_worker = _PassThroughMediaWorker()
    stored = env.backend.cdn._blobs

    def get(url: str) -> bytes | None:
        if url not in stored and (image := _emoji_image(env, url)):
            stored[url] = image
        return stored.get(url)

    vars(env.backend.cdn)["get"] = get
