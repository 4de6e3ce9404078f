"""Play duels on real processes while those are killed, then check that nothing was lost."""

import argparse
import asyncio
import json
import sys
import time
from collections import Counter

from benchmarks.checkouts import HERE
from benchmarks.clients import create_duels
from benchmarks.drill.audit import failures, failures_in_logs
from benchmarks.drill.faults import FAULTS
from benchmarks.drill.play import play_through
from rig.sites import embedded_site, production_site

TIMEOUT = 900  # seconds for each mode


def drill(mode: str, duels: int) -> list[str]:
    print(f"{mode.title()}, {duels} duels:", flush=True)
    env = {**HERE.env, "LOG_FORMAT": "json", "LOG_LEVEL": "info"}
    starting = embedded_site(env) if mode == "embedded" else production_site(env, webs=2, workers=2)
    with starting as site:
        live, began = create_duels(site, duels), time.monotonic()
        players = asyncio.run(asyncio.wait_for(play_through(FAULTS[mode], site, live), TIMEOUT))
        seconds = time.monotonic() - began
        stored = json.loads(site.run("duelarcane", "dump_steps"))
        found = [*failures(players, stored), *failures_in_logs(site.logs)]
        found += [f"{each.log.stem} has exited:\n{each.output[-2000:]}" for each in site.exited]
    retries = sum((player.retries for player in players), Counter())
    print(
        f"  {sum(len(duel['steps']) - 2 for duel in stored.values())} rounds in {seconds:.0f} s,"
        f" {sum(len(player.receipts) for player in players)} orders and"
        f" {sum(len(player.posted) for player in players)} narrations and comments acknowledged,"
        f" {sum(player.refetches for player in players)} catch-ups,"
        f" {retries.total()} requests retried",
        *(f"\n    {count} after {cause}" for cause, count in retries.most_common()),
        sep="",
    )
    return found


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.drill", description=__doc__)
    parser.add_argument("--only", choices=list(FAULTS))
    parser.add_argument("--duels", type=int, default=200)
    options = parser.parse_args()
    modes = [options.only] if options.only else FAULTS
    if found := [failure for mode in modes for failure in drill(mode, options.duels)]:
        sys.exit("\n".join(found))
    print("No order, step, narration or talk lost or doubled. All caught up, and all verified.")


if __name__ == "__main__":
    main()
