"""What came of a step, as a good arbitrator would tell it: briefly, or with every sum and rule."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from arbiter.forums.posts.document import Block, Bullets, Heading, Line, Paragraph, Span, Table
from arbiter.forums.reports import Report, fullness, reading, verdict
from rules.core.boards import Board, Gauge, Panel
from rules.core.codec import Json
from rules.core.events import Event, Part
from rules.core.wording import cited

BAR_LENGTH = 10


def results(report: Report, *, in_full: bool, with_board: bool) -> Iterator[Block]:
    events = report.events

    def sentences(*parts: Part) -> list[Line]:
        return [_sentence(event, in_full=in_full) for event in events if event.part in parts]

    yield from map(Paragraph, sentences(Part.RULING))
    yield from _section(_("Actions"), _turns(events, in_full=in_full) or sentences(Part.ACTION))
    yield from _section(_("What happened"), sentences(Part.EFFECT))
    if in_full and any(die.get("by_hand") for event in events for die in _dice(event)):
        yield Paragraph([Span(_("A die marked † was thrown elsewhere."), italic=True)])
    yield from _section(_("For the storyteller"), sentences(Part.QUESTION))
    if report.moves_the_board and in_full and not report.outcome:
        yield from _section(_("In play"), [[Span(each)] for each in report.board.in_play])
    if report.moves_the_board and with_board:
        yield from [_sheets(report.board)] if in_full else _gauges(report.board)
    for revelation in report.revelations:
        told = [_sentence(e, in_full=in_full) for e in revelation.events if e.part != Part.PROSE]
        yield from _section(_("Revealed from %(step)s") % {"step": revelation.title}, told)
    if report.outcome:
        yield Paragraph([Span(verdict(report.outcome), bold=True), Span(report.outcome.reason)])
    sums = [[Span(e.text), Span(e.arithmetic, italic=True)] for e in events if e.arithmetic]
    if in_full and sums:
        yield Bullets(sums, folded=_("The arithmetic"))


def _section(title: str, lines: Sequence[Line]) -> list[Block]:
    return [Heading(title), Bullets(lines)] if lines else []


def _turns(events: Sequence[Event], *, in_full: bool) -> list[Line]:
    """Where a turn has several moments, each duelist gets one line that names them."""
    actions = [event for event in events if event.part == Part.ACTION]
    if len({e.when for e in actions}) < 2 or not all(
        e.when and _names_its_seat(e) for e in actions
    ):
        return []
    lines: list[Line] = []
    for seat, turn in groupby(actions, lambda event: event.seat):
        line = [Span(seat, bold=True), Span("—")]
        for when, deeds in groupby(turn, lambda event: event.when):
            line.append(Span(f"{when}:", italic=True))
            line += [span for deed in deeds for span in _sentence(deed, in_full=in_full)[1:]]
        lines.append(line)
    return lines


def _names_its_seat(event: Event) -> bool:
    return event.part == Part.ACTION and event.text.startswith(f"{event.seat} ")


def _sentence(event: Event, *, in_full: bool) -> Line:
    spans = [Span(event.text)]
    if _names_its_seat(event):
        spans = [Span(event.seat, bold=True), Span(event.text.removeprefix(event.seat))]
    if not in_full:
        return spans
    if dice := _dice(event):
        faces = ", ".join(f"{die['face']}{'†' if die.get('by_hand') else ''}" for die in dice)
        spans.append(Span(_("Dice: %(faces)s.") % {"faces": faces}))
    if event.arithmetic:
        spans.append(Span(f"({event.arithmetic})", italic=True, aside=True))
    if event.part != Part.ACTION and event.rule:
        spans.append(Span(f"({cited(event.rule)})", italic=True))
    return spans


def _dice(event: Event) -> Sequence[Json]:
    dice: Sequence[Json] = event.numbers.get("dice", ())
    return dice


def _gauges(board: Board) -> list[Block]:
    """One line for each duelist, as in “Ada: Ward 17/25 · Mana 80/100 · Dizzy”."""
    lines = []
    for panel in board.panels:
        gauges = (f"{gauge.label} {reading(gauge)}" for gauge in panel.gauges)
        state = " · ".join(filter(None, [*gauges, panel.out, *panel.statuses]))
        lines.append([Span(f"{panel.seat}:", bold=True), Span(state)])
    return _section(_("How they stand"), lines)


def _sheets(board: Board) -> Table:
    sheets = [_sheet(panel) for panel in board.panels]
    labels = list(dict.fromkeys(label for sheet in sheets for label in sheet))
    rows = [
        [panel.seat, *(sheet.get(label, "") for label in labels)]
        for panel, sheet in zip(board.panels, sheets, strict=True)
    ]
    return Table([_("Duelist"), *labels], rows, sheets=True)


def _sheet(panel: Panel) -> dict[str, str]:
    facts: dict[str, list[str]] = {}
    for fact in panel.facts:
        facts.setdefault(fact.label, []).append(fact.value)
    lines = {
        _("Team"): panel.team,
        **{gauge.label: f"{_bar(gauge)} {reading(gauge)}" for gauge in panel.gauges},
        **{label: "; ".join(values) for label, values in facts.items()},
        _("Status"): ", ".join(filter(None, [panel.out, *panel.statuses])),
    }
    return {label: value for label, value in lines.items() if value}


def _bar(gauge: Gauge) -> str:
    share = fullness(gauge)
    # Only a full gauge looks full, and only an empty one looks empty.
    filled = BAR_LENGTH if share == 1 else min(math.ceil(share * BAR_LENGTH), BAR_LENGTH - 1)
    return "█" * filled + "░" * (BAR_LENGTH - filled)
