"""A duelist in Chromium. Whatever the site is asked, its own pages and scripts ask it."""

from itertools import cycle
from typing import Any
from urllib.parse import urljoin

from playwright.sync_api import Browser, Request, expect

from benchmarks.clients import ORDER, TIMEOUT

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
PAUSES = (2, 5, 10, 30)  # seconds, in turn
QUIET = 30  # milliseconds without a request, after which the page has nothing more to ask


class Duelist:
    def __init__(self, browser: Browser, address: str, session: str) -> None:
        self.address = address
        profile = browser.new_context(**PHONE)
        profile.add_cookies([{"name": "sessionid", "value": session, "url": urljoin(address, "/")}])
        profile.clock.install()  # which runs as usual, but can be put forward
        self.page = profile.new_page()
        self.unanswered: set[Request] = set()
        self.page.on("request", lambda request: self.unanswered.add(request))
        self.page.on("requestfinished", lambda request: self.unanswered.discard(request))
        self.page.on("requestfailed", lambda request: self.unanswered.discard(request))

    def visit(self) -> list[int]:
        """Open the duel, and return the bytes of each response that came over the network."""
        self.page.goto("about:blank")
        self.unanswered.clear()
        finished: list[dict[str, Any]] = []
        tools = self.page.context.new_cdp_session(self.page)
        tools.on("Network.loadingFinished", lambda event: finished.append(event))
        tools.send("Network.enable")
        self.page.goto(self.address, wait_until="networkidle")
        tools.detach()
        return [size for each in finished if (size := each["encodedDataLength"])]

    def write(self, post: str, *, pauses: int) -> None:
        """Type a post in bursts, with a pause after each, and then a spell."""
        for tab in self.page.locator(".dock").get_by_role("link", name="Your move").all():
            tab.click()  # release 1.0 has no tabs
        self.page.locator("#order [name=prose]").focus()
        words = post.split(" ")
        bursts = [
            words[len(words) * n // pauses : len(words) * (n + 1) // pauses] for n in range(pauses)
        ]
        for burst, seconds in zip(bursts, cycle(PAUSES)):
            self.page.keyboard.insert_text(" ".join(burst) + " ")
            self.pause(seconds)
        self.page.locator('#order [name="respond.cast"]').fill(ORDER["respond"]["cast"])
        self.pause(PAUSES[0])

    def seal(self) -> None:
        self.page.get_by_role("button", name="Seal the order").click()
        self.pause(PAUSES[0])

    def wait_until_asked(self, step: int) -> None:
        asked = self.page.locator("#order [name=step]")
        expect(asked).to_have_value(str(step), timeout=TIMEOUT * 1000)
        self.pause(PAUSES[-1])  # to read the round

    def pause(self, seconds: int) -> None:
        self._wait_for_answers()
        self.page.clock.fast_forward(seconds * 1000)
        self._wait_for_answers()

    def _wait_for_answers(self) -> None:
        for _ in range(TIMEOUT * 1000 // QUIET):
            self.page.wait_for_timeout(QUIET)
            if not self.unanswered:
                return
        raise TimeoutError(f"No answer to {self.unanswered}")
