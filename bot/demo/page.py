"""SimCord's preview page, with our sidebar in place of its workbench.

A preview shows one channel and has no way to change it, so this reaches into SimCord's private parts.
That is why its version is pinned.
"""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any, ClassVar

from aiohttp import web
from simcord import Env, SetupError
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.demo.pictures import show_pictures
from bot.demo.selects import identify_selects_by_custom_id
from bot.demo.server import PLAYERS, DemoServer, ViewerAndChannel
from bot.games import GAMES
from bot.settings import HostError

_OUR_FILES = {"/demo.js": "application/javascript", "/demo.css": "text/css"}
_SIDEBAR = "/sidebar"
_PEOPLE = {str(count): count for count in range(1, len(PLAYERS) + 1)}
_OUR_HEAD = """<title>Red Arrow demo</title>
<link rel="stylesheet" href="/demo.css"><script type="module" src="/demo.js"></script></head>"""


class _DemoPageServer(PreviewServer):
    """Our routes keep SimCord's own checks on the host, the origin and the secret in the address."""

    _STATIC_FILES: ClassVar[dict[str, str]] = PreviewServer._STATIC_FILES | dict.fromkeys(
        (*_OUR_FILES, _SIDEBAR), ""
    )

    def __init__(self, preview: Preview, port: int, club: DemoServer) -> None:
        super().__init__(preview, port)
        self._club, self._is_busy = club, False

    async def _index(self, request: web.Request) -> Any:
        page = await super()._index(request)
        page.text = page.text.replace("<title>SimCord Preview</title>", "").replace("</head>", _OUR_HEAD)
        return page

    async def _static(self, request: web.Request) -> Any:
        if request.path == _SIDEBAR:
            return await self._sidebar(request)
        if request.path in _OUR_FILES:
            text = files("bot.demo").joinpath("static", request.path[1:]).read_text(encoding="utf-8")
            return web.Response(
                text=text, content_type=_OUR_FILES[request.path], headers=self._SECURITY_HEADERS
            )
        response = await super()._static(request)
        if request.path.startswith("/fonts/"):
            # They are large, and every switch loads the page again.
            response.headers["Cache-Control"] = "max-age=86400"
            del response.headers["Pragma"]
        return response

    async def _sidebar(self, request: web.Request) -> web.Response:
        if not self._authorized(request):
            raise web.HTTPUnauthorized
        if request.query:
            if self.preview._active_action or self._is_busy:
                raise web.HTTPConflict(text="The bot is still answering.")
            self._is_busy = True
            try:
                self._show(await self._go(request.query))
            finally:
                self._is_busy = False
        return web.json_response(await self._club.sidebar(), headers=self._SECURITY_HEADERS)

    async def _go(self, query: Mapping[str, str]) -> ViewerAndChannel:
        if room := self._club.rooms().get(query.get("open", "")):
            return room
        if query.get("start") in GAMES and (people := _PEOPLE.get(query.get("people", ""))):
            return await self._club.start_game(
                query["start"], people=people, rated="rated" in query, lome="lome" in query
            )
        if "skip" in query:
            await self._club.skip_a_day()
            await self.preview.refresh()
            return self._club.room
        raise web.HTTPNotFound(text="There is no such room or game.")

    def _show(self, room: ViewerAndChannel) -> None:
        preview = self.preview
        # A page left open on the old room would send its commands to the new one.
        for page in [page for page in preview._pages.values() if page is not preview._python]:
            preview._close_page(page.id)
        preview.channel, preview.viewers = room.channel, (room.viewer,)
        self._club.enter(room)
        _follow_latest(preview)


def _follow_latest(preview: Preview) -> None:
    """New pages copy this one's place in the history. With none, they stay at the end."""
    assert preview._python
    preview._python.target_id = preview._python.window_end_id = None


@asynccontextmanager
async def open_window(env: Env, club: DemoServer, port: int) -> AsyncIterator[str]:
    preview = env.preview(club.room.channel, viewers=[club.room.viewer], layout="channel")
    preview._server = _DemoPageServer(preview, port, club)
    show_pictures(env, preview)
    identify_selects_by_custom_id()
    try:
        await preview.__aenter__()
    except SetupError as error:
        if isinstance(error.__cause__, OSError):
            raise HostError(f"Port {port} is in use or not allowed. Choose another with --port.") from error
        raise HostError(str(error)) from error
    try:
        _follow_latest(preview)
        yield preview.url
    finally:
        await preview.close()
