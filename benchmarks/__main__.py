"""The benchmarks, as a Markdown table. Run them on a machine that is doing nothing else."""

import argparse
import os
import platform
import resource
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from benchmarks import (
    bots,
    browsers,
    costly,
    engine,
    pairing,
    parsers,
    portraits,
    queries,
    rates,
    serving,
    starting,
)
from benchmarks.checkouts import checked_out
from benchmarks.figures import HEADER, Figure
from benchmarks.scale import QUICK, TINY, Scale

PARTS: dict[str, Callable[[Scale], Iterator[Figure]]] = {
    "browsers": browsers.figures,
    "rates": rates.figures,
    "queries": queries.figures,
    "costly": costly.figures,
    "portraits": portraits.figures,
    "embedded": partial(serving.figures, "embedded"),
    "production": partial(serving.figures, "production"),
    "bots": bots.figures,
    "engine": engine.figures,
    "pairing": pairing.figures,
    "parsers": parsers.figures,
    "start": starting.figures,
}
OPEN_FILES = 20_000  # each socket takes one


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--tiny", action="store_true", help="only shows that the benchmarks run")
    parser.add_argument("--quick", action="store_true", help="fewer bots' duels and spectators")
    parser.add_argument("--bot-duels", type=int, metavar="N", help="in each game")
    parser.add_argument("--against", metavar="COMMIT", help="measures it too, to give ratios")
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]}; choose from {', '.join(PARTS)}")
    scale = TINY if options.tiny else QUICK if options.quick else Scale()
    scale = replace(scale, bot_duels=options.bot_duels or scale.bot_duels)

    _, max_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(max_files, OPEN_FILES), max_files))
    print(f"On {os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}:\n")
    with checked_out(options.against) if options.against else nullcontext() as other:
        failed = run_parts(options.parts or PARTS, replace(scale, against=other))
    if failed:
        sys.exit(f"These parts failed: {', '.join(failed)}")


def run_parts(names: Iterable[str], scale: Scale) -> list[str]:
    """Print the table, and return the parts that failed. One failure does not stop the rest."""
    print(HEADER)
    failed = []
    for name in names:
        try:
            for figure in PARTS[name](scale):
                print(figure, flush=True)
        except Exception:
            traceback.print_exc()
            failed.append(name)
    return failed


if __name__ == "__main__":
    main()
