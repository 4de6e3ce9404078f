"""How soon the embedded server answers, and how much memory it holds at rest."""

import time
from collections.abc import Iterator

from benchmarks.figures import Figure, at_most
from benchmarks.scale import Scale
from rig.sites import blank_site, status_of


def figures(scale: Scale) -> Iterator[Figure]:
    with blank_site() as site:
        site.run("duelarcane", "check")  # compiles the modules, as pip does when it installs
        began = time.perf_counter()
        web = site.start("web", "duelarcane", "serve")
        yield at_most("Embedded: ready on its first start", time.perf_counter() - began, 3, "s")
        web.stop()
        began = time.perf_counter()
        web.start()
        yield at_most("Embedded: ready on a later start", time.perf_counter() - began, 3, "s")
        site.wait_until_ready()
        status_of(site.url)
        yield at_most("Embedded: memory when idle", web.megabytes, 200, "MB")
