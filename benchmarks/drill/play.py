"""Plays every duel of the drill while the faults happen."""

import asyncio
from collections.abc import Sequence
from itertools import count, cycle

from benchmarks.clients import LiveDuel, http_client
from benchmarks.drill.faults import Fault
from benchmarks.drill.players import Player
from rig.sites import Site

ROUNDS_A_SECOND = 15  # in all
SHORTEST_ROUND = 1  # second
BETWEEN_FAULTS = 3  # seconds of play before each fault


async def play_through(faults: Sequence[Fault], site: Site, duels: list[LiveDuel]) -> list[Player]:
    """Every duel plays for as long as the faults last, then one more round, then is conceded."""
    servers, all_clear = cycle(site.urls), asyncio.Event()
    pause = max(len(duels) / ROUNDS_A_SECOND, SHORTEST_ROUND)

    async def play(pair: list[Player], delay: float) -> None:
        await asyncio.sleep(delay)
        listeners = [group.create_task(player.listen()) for player in pair]
        for step in count(1):
            is_last = all_clear.is_set()
            await asyncio.gather(*(take_turn(player, step) for player in pair))
            if is_last:
                break
            await asyncio.sleep(pause)
        await pair[0].concede(step + 1)
        await asyncio.gather(*(player.sees(step + 1) for player in pair))
        for listener in listeners:
            listener.cancel()

    async with http_client() as http, asyncio.TaskGroup() as group:
        pairs = [[Player(http, servers, duel, token) for token in duel.tokens] for duel in duels]
        for number, pair in enumerate(pairs):
            group.create_task(play(pair, pause * number / len(pairs)))
        await asyncio.sleep(pause)
        for fault in faults:
            await asyncio.sleep(BETWEEN_FAULTS)
            print(f"  {fault.__name__.replace('_', ' ')}", flush=True)
            await asyncio.to_thread(fault, site)
        await asyncio.to_thread(site.wait_until_ready)
        all_clear.set()
    return [player for pair in pairs for player in pair]


async def take_turn(player: Player, step: int) -> None:
    await player.sees(step - 1)
    await player.seal(step)
    await player.sees(step)
