"""A step, a round or a whole duel as a post, in any rule system. The story always comes first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from arbiter.forums.posts.document import Block, Divider, Document, Heading, Passage
from arbiter.forums.posts.footer import Links, footer
from arbiter.forums.posts.lengths import Length
from arbiter.forums.posts.results import results
from arbiter.forums.reports import Narrative, Report
from arbiter.pacing import give_way
from arbiter.prose import read
from rules.core.events import Event, Part


def step_post(
    title: str, report: Report, links: Links | None = None, length: Length = Length.EVERYTHING
) -> Document:
    return [
        Heading(f"{title} · {report.heading}", major=True),
        *telling(report, length),
        *_footer(links, report, length),
    ]


def round_post(
    title: str,
    reports: Sequence[Report],
    links: Links | None = None,
    length: Length = Length.EVERYTHING,
) -> Document:
    """The steps of one round, with the sheets once, as the last of them left them."""
    blocks: list[Block] = [Heading(title, major=True)]
    last_move = max((each.number for each in reports if each.moves_the_board), default=None)
    for report in _standing(reports, length):
        told = list(telling(report, length, with_board=report.number == last_move))
        blocks += told if length is Length.STORY else [Heading(report.heading, major=True), *told]
    return [*blocks, *_footer(links, reports[-1], length)]


def duel_post(
    title: str,
    reports: Sequence[Report],
    links: Links | None = None,
    length: Length = Length.EVERYTHING,
) -> Document:
    blocks: list[Block] = [Heading(title, major=True)]
    for report in _standing(reports, length):
        if not (told := list(telling(report, length))):
            continue
        if report.ruling:  # it belongs to the round that it follows
            blocks += [Heading(report.heading), *told]
        else:
            blocks += [Divider(), Heading(report.heading, major=True), *told]
    return [*blocks, *_footer(links, reports[-1], length)]


def telling(
    report: Report, length: Length = Length.EVERYTHING, *, with_board: bool = True
) -> Iterator[Block]:
    story = [each for old in report.revelations for each in _passages(old.events, old.title)]
    story += _passages(report.events) + narrated(each for each in report.narration if each.leads)
    aftermath = narrated(each for each in report.narration if not each.leads)
    if length is Length.STORY:
        yield from story + aftermath
        return
    told = list(results(report, in_full=length is Length.EVERYTHING, with_board=with_board))
    parts: list[Document] = [story, told, aftermath]
    for index, part in enumerate(filter(None, parts)):
        if index:
            yield Divider()
        yield from part


def narrated(narration: Iterable[Narrative]) -> list[Passage]:
    told = (_passage(each.text, each.speaker, each.label, each.is_edited) for each in narration)
    return [passage for passage in told if passage.prose]


def _passages(events: Sequence[Event], when: str = "") -> list[Passage]:
    prose = (event for event in events if event.part == Part.PROSE)
    told = (_passage(each.text, each.seat, when, "edited_at" in each.numbers) for each in prose)
    return [passage for passage in told if passage.prose]


def _passage(text: str, speaker: str, when: str, is_edited: bool) -> Passage:
    give_way()
    notes = [when, _("edited") if is_edited else ""]
    return Passage(read(text), speaker, ", ".join(filter(None, notes)))


def _standing(reports: Sequence[Report], length: Length) -> list[Report]:
    """What was undone is part of the record, but no longer of the story."""
    return [each for each in reports if length is not Length.STORY or not each.is_undone]


def _footer(links: Links | None, last: Report, length: Length) -> Iterator[Block]:
    if links and length is not Length.EVERYTHING:  # no rule is cited, and the card tells results
        links = replace(links, rules="", card=links.card if length is Length.RESULTS else None)
    return footer(links, _("Follow the duel"), "" if length is Length.STORY else last.fingerprint)
