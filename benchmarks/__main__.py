"""The benchmarks, as a Markdown table. Run them on a machine that is doing nothing else."""

import argparse
import os
import platform
import resource
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from benchmarks import bots, engine, pairing, parsers, portraits, serving, starting
from benchmarks.figures import Figure, print_table
from benchmarks.scale import TINY, Scale

PARTS: dict[str, Callable[[Scale], Iterator[Figure]]] = {
    "engine": engine.figures,
    "pairing": pairing.figures,
    "parsers": parsers.figures,
    "portraits": portraits.figures,
    "start": starting.figures,
    "embedded": partial(serving.figures, "embedded"),
    "production": partial(serving.figures, "production"),
    "bots": bots.figures,
}
OPEN_FILES = 20_000  # each socket takes one


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--tiny", action="store_true", help="only shows that the benchmarks run")
    parser.add_argument("--bot-duels", type=int, metavar="N", help="in each game")
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]}; choose from {', '.join(PARTS)}")
    scale = TINY if options.tiny else Scale()
    scale = replace(scale, bot_duels=options.bot_duels or scale.bot_duels)

    _, max_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(max_files, OPEN_FILES), max_files))
    print(f"On {os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}:\n")
    print_table(figure for name in options.parts or PARTS for figure in PARTS[name](scale))


if __name__ == "__main__":
    main()
