"""Which page of a duel's story a visitor gets, and where on it they begin."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.http import HttpRequest

from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.contents import Page, index_of, rounds_of, rounds_per_page
from arbiter.duels.selectors.steps import steps_in_context
from arbiter.story.selectors.bookmarks import Place, place_of
from arbiter.story.selectors.story import StoryStep, with_story
from arbiter.visitors import visitor_of

# About how many posts a page holds: of a running duel, of a finished one, and to print.
POSTS_WHILE_RUNNING = 4
POSTS_ONCE_OVER = 10
MAX_POSTS = 60

BOOKMARK_COOKIE = "bookmark"  # set by static/js/reading.js


@dataclass(frozen=True)
class OpenPage:
    """A page of the story with its steps, as one visitor sees them."""

    page: Page
    steps: Sequence[StoryStep]
    seat: Seat | None
    read_to: Place | None = None
    lands: bool = False  # whether the page opens where the visitor left off, and not at its top

    @property
    def first_unread(self) -> Place | None:
        """The first piece on this page that the visitor has neither read nor written."""
        if self.read_to is None:
            return None
        own = [self.seat.name] if self.seat else []
        unread = (at for at, author in self._pieces() if at >= self.read_to and author not in own)
        return next(unread, None)

    @property
    def newest_post(self) -> Place | None:
        """The duel's last post, if it is on this page."""
        posts = [at for at, author in self._pieces() if author is not None]
        return posts[-1] if posts and not self.page.next else None

    @property
    def end(self) -> Place:
        """The place of someone who has read the whole page."""
        *_, (last, _author) = self._pieces()
        return Place(last.step, last.piece + 1)

    def _pieces(self) -> Iterator[tuple[Place, str | None]]:
        """Each piece's place, and its character: "" for the storyteller, and None for a result."""
        for step in self.steps:
            authors = [*(turn.seat for turn in step.turns), None, *(n.seat for n in step.narration)]
            yield from ((Place(step.number, i), author) for i, author in enumerate(authors))


def open_story(request: HttpRequest, duel: Duel) -> OpenPage:
    """The page that `?from=STEP` asks for, or else the one with the first unread piece.

    A new reader gets the newest rounds of a running duel, and the start of a finished one.
    With `&on`, by which an open page catches up, the page runs on as far as it may.
    """
    visitor = visitor_of(request)
    seat = visitor.seat_in(duel)
    read_to = place_of(visitor, duel, on_device=request.COOKIES.get(BOOKMARK_COOKIE, ""))
    rounds, is_over = rounds_of(duel), duel.status != Duel.Status.RUNNING
    size = rounds_per_page(duel, posts=POSTS_ONCE_OVER if is_over else POSTS_WHILE_RUNNING)
    newest = max(0, len(rounds) - rounds_per_page(duel, posts=POSTS_WHILE_RUNNING))

    if asked := Place.parse(f"{request.GET.get('from')}-0"):
        size = rounds_per_page(duel, posts=MAX_POSTS) if "on" in request.GET else size
        return _open(duel, Page(rounds, index_of(rounds, asked.step), size), seat, read_to)
    if read_to is None:
        return _open(duel, Page(rounds, 0 if is_over else newest, size), seat, None)
    start = min(index_of(rounds, read_to.step), newest)
    story = _open(duel, Page(rounds, start, size), seat, read_to)
    if story.first_unread is None and story.page.next:
        story = _open(duel, story.page.next, seat, read_to)
    return replace(story, lands=not is_over)


def open_history(duel: Duel, seat: Seat | None, *, step: int) -> OpenPage:
    """The long page, for reading straight through or printing, that holds a step."""
    rounds, size = rounds_of(duel), rounds_per_page(duel, posts=MAX_POSTS)
    return _open(duel, Page(rounds, index_of(rounds, step) // size * size, size), seat, None)


def _open(duel: Duel, page: Page, seat: Seat | None, read_to: Place | None) -> OpenPage:
    steps = steps_in_context(duel, seat, first=page.first, last=page.last)
    return OpenPage(page, with_story(duel, steps), seat, read_to)
