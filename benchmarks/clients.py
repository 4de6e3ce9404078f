"""Duels on a running site, and the clients that play them through the API."""

import asyncio
import json
from dataclasses import dataclass
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

from rig.sites import Site

SYSTEM = "taom"
OPTIONS = {"round_limit": 500}
# Both seats send the same. The bolts clash, so the duel lasts as long as their mana.
ORDER: dict[str, Any] = {
    "respond": {"cast": "Ember Bolt(1%)"},
    "prose": "A spark leaps from one raised hand and hisses across the wet flagstones. " * 4,
}
TIMEOUT = 30  # seconds

Json = dict[str, Any]


@dataclass(frozen=True)
class LiveDuel:
    """A duel on a running site, and an API token for each of its players."""

    id: int
    tokens: list[str]

    @property
    def page(self) -> str:
        return f"/duels/{self.id}/"

    @property
    def api(self) -> str:
        return f"/api/v1/duels/{self.id}/"

    @property
    def socket(self) -> str:
        return f"/ws/duels/{self.id}/"


def order_for(step: int) -> Json:
    """The order for a step. Only one in three casts, so the mana lasts 300 rounds."""
    return ORDER if step % 3 == 1 else {"prose": ORDER["prose"]}


def create_duels(site: Site, count: int, **options: int) -> list[LiveDuel]:
    """New duels on the site. The options are those of the command `create_duels`."""
    flags = (f"--{name}={value}" for name, value in options.items())
    said = site.run("duelarcane", "create_duels", str(count), *flags)
    return [LiveDuel(**each) for each in json.loads(said)]


def bearer(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


def http_client(url: str = "") -> httpx.AsyncClient:
    # Idle connections are dropped before the server would drop them in the middle of a request.
    limits = httpx.Limits(max_connections=None, keepalive_expiry=2)
    return httpx.AsyncClient(base_url=url, timeout=TIMEOUT, limits=limits, trust_env=False)


def open_socket(url: str, token: str | None = None) -> connect:
    return connect(
        url.replace("http", "ws", 1),
        additional_headers=bearer(token),
        proxy=None,
        ping_interval=None,
        open_timeout=TIMEOUT,
    )


async def receive(socket: ClientConnection, kind: str) -> str:
    """The next message of a kind. It is left unparsed, to spare the cores that the site runs on."""
    async with asyncio.timeout(TIMEOUT):
        while not (text := str(await socket.recv())).startswith(f'{{"type": "{kind}"'):
            pass
    return text
