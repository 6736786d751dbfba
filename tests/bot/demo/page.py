"""The requests that the demo's page makes."""

from urllib.parse import urlsplit

import aiohttp


class Page:
    def __init__(self, session, secret):
        self.session, self.headers = session, {"X-Simcord-Capability": secret}

    async def sidebar(self, **query):
        return await (await self.session.get("/sidebar", params=query, headers=self.headers)).json()

    async def channel(self):
        return await (await self.session.post("/api/pages", json={}, headers=self.headers)).json()


def sides(sidebar):
    return [player["side"] for player in sidebar["players"]]


def connect(url):
    return aiohttp.ClientSession(f"http://{urlsplit(url).netloc}")
