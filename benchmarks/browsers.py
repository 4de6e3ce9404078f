"""What a duel costs when it is played in browsers, in bytes and in the site's processor time."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import httpx
from playwright.sync_api import Browser, sync_playwright

from benchmarks.checkouts import HERE, Checkout
from benchmarks.clients import LiveDuel, bearer, create_duels
from benchmarks.duelists import Duelist
from benchmarks.figures import Figure, at_most
from benchmarks.posts import post_of
from benchmarks.scale import Scale
from rig.chromium import chromium_options
from rig.sites import Site

ROUNDS_PLAYED = 10
WORDS = 400  # in each post
CALLS_FOR_EACH_PAGE = 4  # of the cheap kind, since processor time is counted in ticks of 10 ms


@dataclass(frozen=True)
class Costs:
    round_ms: float
    page_ms: float
    call_ms: float
    page_kb: float
    first_visit_kb: float
    later_requests: int


def figures(scale: Scale) -> Iterator[Figure]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(**chromium_options()) as browser,
    ):
        ours = measure(HERE, browser, scale)
        theirs = measure(scale.against, browser, scale) if scale.against else None
        yield from compared(ours, theirs, scale.against.name if scale.against else "")
        with HERE.site("production") as site:
            duel, sessions = duel_in_progress(site)
            pair = [Duelist(browser, site.url + duel.page, session) for session in sessions]
            ms = round_ms(site, pair, scale)
        yield Figure("Production: processor time of a round in two browsers", f"{ms:.0f} ms")


def compared(ours: Costs, theirs: Costs | None, name: str) -> Iterator[Figure]:
    def row(what: str, value: Callable[[Costs], float], limit: float, unit: str) -> Figure:
        note = f" ({name}: {value(theirs):.0f})" if theirs else ""
        return at_most(what, value(ours), limit, unit, note)

    yield Figure("Embedded: processor time of a round in two browsers", f"{ours.round_ms:.0f} ms")
    if theirs:
        share, note = ours.round_ms / theirs.round_ms, f" ({name}: {theirs.round_ms:.0f} ms)"
        yield at_most(f"The same, against {name}", share, 0.25, "times", note)
    page = f"Embedded: processor time of a duelist's page in round {ROUNDS_PLAYED + 1}"
    yield Figure(page, f"{ours.page_ms:.0f} ms")
    yield row("The same, against `GET /api/v1/me/`", lambda c: c.page_ms / c.call_ms, 5, "times")
    yield row("That page on the wire", lambda c: c.page_kb, 30, "kB")
    yield row("A first visit, with its assets", lambda c: c.first_visit_kb, 150, "kB")
    yield row("A later visit", lambda c: c.later_requests, 1, "request")


def measure(checkout: Checkout, browser: Browser, scale: Scale) -> Costs:
    with checkout.site() as site:
        duel, sessions = duel_in_progress(site)
        visitor = Duelist(browser, site.url + duel.page, sessions[0])
        first_visit, back_at = visitor.visit(), time.monotonic() + scale.seconds_between_visits
        visitor.page.goto("about:blank")
        page, call = {"Cookie": f"sessionid={sessions[0]}"}, bearer(duel.tokens[0])
        page_ms, page_bytes = cost_of(site, duel.page, page, scale.page_views)
        call_ms, _ = cost_of(site, "/api/v1/me/", call, scale.page_views * CALLS_FOR_EACH_PAGE)
        pair = [Duelist(browser, site.url + duel.page, session) for session in sessions]
        ms = round_ms(site, pair, scale)
        time.sleep(max(0, back_at - time.monotonic()))
        later_visit = visitor.visit()
        visitor.page.context.close()
    return Costs(ms, page_ms, call_ms, page_bytes / 1000, sum(first_visit) / 1000, len(later_visit))


def duel_in_progress(site: Site) -> tuple[LiveDuel, list[str]]:
    """A duel, and the key of a session for each of its players."""
    [duel] = create_duels(site, 1, rounds=ROUNDS_PLAYED, words=WORDS)
    return duel, site.run("duelarcane", "sign_in", str(duel.id)).split()


def cost_of(site: Site, path: str, headers: dict[str, str], count: int) -> tuple[float, int]:
    """A request's milliseconds of processor time, and the bytes of its answer on the wire."""
    with httpx.Client(base_url=site.url, headers=headers, trust_env=False) as http:
        size = http.get(path).raise_for_status().num_bytes_downloaded
        before = site.processor_seconds
        for _ in range(count):
            http.get(path).raise_for_status()
        return (site.processor_seconds - before) / count * 1000, size


def round_ms(site: Site, pair: list[Duelist], scale: Scale) -> float:
    """The mean processor time of a round, less what the site would have used while idle."""

    def play(step: int) -> None:
        for seat, duelist in enumerate(pair):
            duelist.write(post_of(WORDS, (step, seat)), pauses=scale.pauses)
            duelist.seal()
        for duelist in pair:
            duelist.wait_until_asked(step + 1)

    for duelist in pair:
        duelist.visit()
    play(warm_up := ROUNDS_PLAYED + 1)
    before, began = site.processor_seconds, time.monotonic()
    for number in range(1, scale.typed_rounds + 1):
        play(warm_up + number)
    after, seconds = site.processor_seconds, time.monotonic() - began
    # The lesser of two, since a rare periodic task may fall in one.
    idle = min(idle_share(site, scale.seconds_idle) for _ in range(2)) * seconds
    for duelist in pair:
        duelist.page.context.close()
    return (after - before - idle) / scale.typed_rounds * 1000


def idle_share(site: Site, seconds: float) -> float:
    """How much of a core the site uses when nobody asks it anything."""
    before = site.processor_seconds
    time.sleep(seconds)
    return (site.processor_seconds - before) / seconds
