"""Plays every duel of the drill while the faults happen."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count, cycle

from benchmarks.clients import LiveDuel, http_client
from benchmarks.drill.faults import Fault
from benchmarks.drill.players import WRITING, Player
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
        async with asyncio.TaskGroup() as writing:  # beside the play, and never holding it up
            for step in count(1):
                is_last = all_clear.is_set()
                await asyncio.gather(*(take_turn(player, step) for player in pair))
                writing.create_task(write_after(step, pair))
                if is_last:
                    break
                await asyncio.sleep(pause)
        await asyncio.gather(*(each.reads(pair[0].posted + pair[1].posted) for each in pair))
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
        ended = datetime.now(UTC).isoformat()
        await asyncio.to_thread(site.wait_until_ready)
        await asyncio.to_thread(site.run, "duelarcane", "age_submissions", ended)
        all_clear.set()
    return [player for pair in pairs for player in pair]


async def take_turn(player: Player, step: int) -> None:
    await player.sees(step - 1)
    await player.seal(step)
    await player.sees(step)


async def write_after(step: int, pair: list[Player]) -> None:
    """A narration or a comment. The players take turns, and each writes both kinds."""
    number = step + pair[0].duel.id
    writer, text = pair[number // 2 % 2], f"{WRITING} {step}."
    if number % 2:
        await writer.post("narration/", {"step": step, "text": text})
    else:
        await writer.post("talk/", {"text": text})
