"""Compares what the players were told with what the database holds."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from benchmarks.clients import ORDER, Json
from benchmarks.drill.players import WRITING, Player

MAX_UNPUSHED = 1 / 8  # on a busy machine, catching up can overtake a push
OUTAGE = re.compile(r"(BrokenPipe|Connection\w*|Interface|Operational|Timeout)Error\b")


def failures(players: Sequence[Player], stored: Mapping[str, Json]) -> Iterator[str]:
    for player in players:
        duel = stored[str(player.duel.id)]
        for failure in *_failures_of(player, duel), *_failures_in_writing(player, duel["writings"]):
            yield f"Duel {player.duel.id}: {failure}"
    # Catching up would hide a web server whose pushes never came back.
    unpushed = sum(max(player.steps) not in player.pushed for player in players)
    if unpushed > len(players) * MAX_UNPUSHED:
        yield f"After the faults, the last step was not pushed to {unpushed} clients"


def failures_in_logs(logs: str) -> Iterator[str]:
    if "Ember Bolt" in logs or ORDER["prose"][:30] in logs:
        yield "An order is in the logs"
    if WRITING in logs:
        yield "Narration or talk is in the logs"
    # Clients retry after any server error, which would otherwise hide a bug.
    traces = re.findall(r'^\{.*"error": (\[.*\])\}$', logs, re.MULTILINE)
    for trace in map(json.loads, set(traces)):
        if not any(map(OUTAGE.match, trace)):
            yield "\n".join(["An error that no outage explains:", *trace])


def _failures_of(player: Player, duel: Json) -> Iterator[str]:
    steps = duel["steps"]
    played = {step["number"]: step["commitments"] for step in steps}
    for number, commitment in player.receipts.items():
        if commitment not in played.get(number, ()):
            yield f"an acknowledged order for step {number} was lost"
    if [step["number"] for step in steps] != list(range(len(steps))):
        yield "a step is missing or doubled"
    if any(len(step["commitments"]) != 2 for step in steps[1:-1]):
        yield "a round was not played with one order from each seat"
    if steps[-1]["commitments"]:
        yield "the concession was not its last step"
    if player.steps != {step["number"]: step["fingerprint"] for step in steps}:
        yield "a client has not caught up, or saw a step that was not kept"
    if duel["flaw"]:
        yield f"it does not verify: {duel['flaw']}"


def _failures_in_writing(player: Player, stored: list[str]) -> Iterator[str]:
    for text in player.posted:
        if (times := stored.count(text)) != 1:
            yield f"“{text}” was acknowledged, and is stored {times} times"
    if player.writings != set(stored):
        yield "a client does not have the narration and talk that the database has"
