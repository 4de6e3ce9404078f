"""How much the costliest requests that anyone may make slow down another duel's rounds."""

import asyncio
import statistics
from collections.abc import Iterator, Mapping
from typing import Any

import httpx

from benchmarks import latency
from benchmarks.checkouts import HERE
from benchmarks.clients import bearer, create_duels, http_client
from benchmarks.figures import Figure, at_most
from benchmarks.scale import Scale
from rig.sites import Site

AT_ONCE = 4
FULL_PROSE = 1_600  # words, which come to nearly the most characters that a post may have
BETWEEN_ROUNDS = 0.1  # seconds, so that each round begins in the middle of costly work
TIMEOUT = 300  # seconds
TARGET = 2  # times

Request = Mapping[str, Any]  # the arguments of `httpx.request`


def figures(scale: Scale) -> Iterator[Figure]:
    with HERE.site() as site:
        requests = costliest_requests(site, scale)
        slowdowns = asyncio.run(slowdowns_by(requests, site, scale.disturbed_rounds))
    worst = max(slowdowns, key=slowdowns.__getitem__)
    what = f"Embedded: another duel's rounds, under the worst of {len(requests)} costly requests"
    yield at_most(what, slowdowns[worst], TARGET, "times", f" ({worst})")
    each = ", ".join(f"{name} {times:.1f}" for name, times in slowdowns.items())
    yield Figure("Embedded: the same, under each", each)


def costliest_requests(site: Site, scale: Scale) -> dict[str, Request]:
    [long] = create_duels(site, 1, rounds=scale.long_duel_rounds, words=FULL_PROSE)
    [melee] = create_duels(site, 1, rounds=scale.melee_rounds, words=FULL_PROSE, fighters=20)
    with httpx.Client(base_url=site.url, timeout=TIMEOUT, trust_env=False) as http:
        http.post(f"{long.api}concede/", headers=bearer(long.tokens[0])).raise_for_status()
        script = http.get(f"{long.page}script.json").raise_for_status().content
        csrf = http.get("/verify/").cookies["csrftoken"]
    paths = {
        "the API's whole post": f"{long.api}post/",
        "the copy page": f"{melee.page}post/",
        "the API's steps": f"{melee.api}steps/",
        "a script": f"{melee.page}script.json",
        "verifying": f"{long.page}verify/",
        "a replay": f"{melee.page}replay/1/",
        "the print page": f"{melee.page}history/1/",
        "a spectator's page": f"{melee.page}?from=0&on",
        "a widget": f"/embed{melee.page}",
        "a feed": f"{melee.page}feed.atom",
    }
    upload = {
        "method": "POST",
        "url": "/verify/",
        "files": {"file": script},
        "headers": {"Cookie": f"csrftoken={csrf}", "X-CSRFToken": csrf},
    }
    return {name: {"method": "GET", "url": url} for name, url in paths.items()} | {
        "verifying a file": upload
    }


async def slowdowns_by(requests: dict[str, Request], site: Site, rounds: int) -> dict[str, float]:
    duels, slowdowns = create_duels(site, len(requests)), {}
    async with http_client(site.url) as http:
        for duel, (name, request) in zip(duels, requests.items(), strict=True):
            async with latency.connected(http, duel) as players:
                at_rest = await median_round(players, rounds)
                slowdowns[name] = await median_round_beside(request, players, rounds) / at_rest
    return slowdowns


async def median_round(players: latency.Players, rounds: int) -> float:
    times = []
    for _ in range(rounds):
        await players.seal_first()
        await asyncio.sleep(BETWEEN_ROUNDS)
        times.append(await players.seal_last())
    return statistics.median(times)


async def median_round_beside(request: Request, players: latency.Players, rounds: int) -> float:
    """While a visitor keeps several of the request going. A refusal fails the benchmark."""
    is_over = asyncio.Event()

    async def repeat() -> None:
        while not is_over.is_set():
            async with players.http.stream(**request, timeout=TIMEOUT) as response:
                async for _ in response.raise_for_status().aiter_raw():  # left compressed
                    pass

    async with asyncio.TaskGroup() as group:
        for _ in range(AT_ONCE):
            group.create_task(repeat())
        seconds = await median_round(players, rounds)
        is_over.set()
    return seconds
