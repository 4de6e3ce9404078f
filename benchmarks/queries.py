"""How many queries lie between the last order and its result."""

import asyncio
import statistics
from collections.abc import Iterator

from benchmarks import latency
from benchmarks.checkouts import HERE, MODES
from benchmarks.clients import create_duels, http_client
from benchmarks.figures import Figure
from benchmarks.scale import Scale
from rig.sites import Site

LOG = "queries.log"  # in the site's folder
ROUNDS = 9
TARGET = 20
# Only SQLite's driver sends some of these as statements, so they would set the modes apart.
TRANSACTIONS = ("BEGIN", "COMMIT", "PRAGMA")


def figures(scale: Scale) -> Iterator[Figure]:
    for mode in MODES:
        with HERE.site(mode, QUERY_LOG=LOG) as site:
            count = statistics.median(map(len, asyncio.run(queries_of_rounds(site))))
        what = f"{mode.title()}: queries from the last order to the result"
        yield Figure(what, f"{count}", f"{TARGET}", count <= TARGET)


async def queries_of_rounds(site: Site) -> list[list[str]]:
    """What all of the site's processes asked of the database in each round."""
    [duel], log, rounds = create_duels(site, 1), site.folder / LOG, []
    async with http_client(site.url) as http, latency.connected(http, duel) as players:
        for _ in range(ROUNDS):
            await players.seal_first()
            await asyncio.sleep(0.2)  # for the tasks that the first order queued
            log.write_text("")
            await players.seal_last()
            lines = log.read_text().splitlines()
            rounds.append([line for line in lines if not line.startswith(TRANSACTIONS)])
    return rounds
