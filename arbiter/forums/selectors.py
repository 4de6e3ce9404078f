"""Stored duels and sheets as reports, posts and cards. All of it is the public's view.

`origin` is the site's scheme and host, since a post is read far from the site.
"""

from collections.abc import Iterable
from itertools import groupby

from django.conf import settings
from django.db.models import prefetch_related_objects
from django.http import Http404
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.duels.selectors.steps import VisibleStep, visible_steps
from arbiter.forums.cards.card import Card, Tile, live_card, step_card
from arbiter.forums.portions import Portion
from arbiter.forums.posts.document import Block, Document, Picture
from arbiter.forums.posts.duels import duel_post, round_post, step_post
from arbiter.forums.posts.footer import Links
from arbiter.forums.posts.lengths import Length
from arbiter.forums.posts.sheets import sheet_post
from arbiter.forums.posts.speakers import with_colours
from arbiter.forums.reports import Narrative, Report, Revelation
from arbiter.forums.rounds import Round
from arbiter.permissions import Can, may
from arbiter.sheets.models import Sheet
from arbiter.sheets.selectors import public_facts
from arbiter.story.models import Narration
from arbiter.story.selectors.story import (
    StoryStep,
    VisibleNarration,
    story_steps,
    with_story,
)
from arbiter.visitors import Visitor


def open_duel(address: str) -> Duel:
    """The duel, if this address opens it to a stranger. Who is signed in plays no part."""
    duel = find_duel(address)
    if not may(Visitor(), Can.WATCH, duel):
        raise Http404
    return duel


def is_shareable(duel: Duel) -> bool:
    return duel.visibility != Duel.Visibility.PRIVATE


def report_of(step: VisibleStep) -> Report:
    secrets = groupby(step.revealed, lambda each: (each.step, each.title))
    revelations = [Revelation(*key, [each.event for each in group]) for key, group in secrets]
    # A step that ends the duel gives up its own secrets at once.
    own = [event for each in revelations if each.number == step.number for event in each.events]
    return Report(
        step.number,
        step.title,
        [*step.events, *own],
        step.board,
        [each for each in revelations if each.number != step.number],
        step.outcome,
        step.fingerprint,
        step.is_undone,
        narratives(step.narration) if isinstance(step, StoryStep) else (),
    )


def narratives(narration: Iterable[VisibleNarration]) -> list[Narrative]:
    return [
        Narrative(
            each.speaker,
            each.text,
            label="" if each.label == each.speaker else each.label,
            leads=each.kind not in (Narration.Kind.AFTERMATH, Narration.Kind.EPILOGUE),
            is_edited=each.edited_at is not None,
        )
        for each in narration
        if not each.is_hidden
    ]


def find_report(duel: Duel, number: int) -> Report:
    """The report of one shown step as it was played, which never changes, or a 404."""
    return report_of(_find_step(duel, number))


def story_report(duel: Duel, number: int) -> Report:
    """The same with its prose as corrected, and with the narration that follows it."""
    return report_of(with_story(duel, [_find_step(duel, number)])[0])


def _find_step(duel: Duel, number: int) -> VisibleStep:
    """A step that is held for review is not found, like one that has not been played."""
    steps = visible_steps(duel, first=number, last=number) if 0 <= number <= duel.shown else []
    if not steps:
        raise Http404
    return steps[0]


def card_of_step(duel: Duel, report: Report) -> Card:
    with translation.override(settings.LANGUAGE_CODE):  # one address, one picture
        return step_card(duel.game.name, report)


def card_of_duel(duel: Duel) -> Card:
    with translation.override(settings.LANGUAGE_CODE):
        if duel.has_begun:
            return live_card(duel.game.name, str(duel), find_report(duel, duel.shown))
        tiles = tuple(Tile(seat.name or _("An open seat")) for seat in duel.seats.all())
        return Card(f"{duel.game.name} · {duel.get_status_display()}", str(duel), tiles)


def post_of_step(
    duel: Duel, report: Report, *, origin: str, length: Length = Length.EVERYTHING
) -> Document:
    links = _public_links(duel, report, origin)
    return in_colour(duel, step_post(str(duel), report, links, length))


def post_of_round(duel: Duel, whole: Round, *, origin: str, length: Length) -> Document:
    steps = story_steps(duel, first=whole.numbers[0], last=whole.numbers[-1])
    reports = [report_of(step) for step in steps]
    links = _public_links(duel, reports[-1], origin)
    return in_colour(duel, round_post(f"{duel} · {whole.name}", reports, links, length))


def post_of_duel(
    duel: Duel, *, origin: str, length: Length = Length.EVERYTHING, portion: Portion | None = None
) -> Document:
    first, last = (portion.first, portion.last) if portion else (0, None)
    if not (reports := [report_of(step) for step in story_steps(duel, first=first, last=last)]):
        raise Http404
    links = _public_links(duel, reports[-1], origin)
    return in_colour(duel, duel_post(str(duel), reports, links, length))


def in_colour(duel: Duel, blocks: Iterable[Block]) -> Document:
    """The blocks with each duelist's speech in the colour that their profile gives."""
    prefetch_related_objects([duel], "seats__sheet")
    colours = {seat.name: seat.sheet.colour for seat in duel.seats.all() if seat.sheet}
    return with_colours(blocks, colours)


def post_of_sheet(sheet: Sheet, *, visitor: Visitor, origin: str) -> Document:
    """A sheet as a forum post.

    Its owner gets it as last saved, approved or not, as on its page.
    """
    facts = public_facts(sheet, sheet.data if may(visitor, Can.EDIT_SHEET, sheet) else None)
    form = sheet.game.sheet_form(sheet.chronicle.definitions_for(sheet.system))
    links = Links(origin + sheet.get_absolute_url())
    return sheet_post(sheet.name, sheet.game.name, facts, form, links)


def links_of(duel: Duel, report: Report, *, origin: str) -> Links:
    page = origin + duel.get_absolute_url()
    rules = origin + duel.rules_url
    if not is_shareable(duel):
        return Links(page, rules=rules)
    card = origin + reverse("forums:step_card", args=[duel.address, report.number])
    return Links(page, Picture(card, card_of_step(duel, report).alt), rules)


def _public_links(duel: Duel, report: Report, origin: str) -> Links | None:
    """A practice duel's post has none, since nobody else could open them."""
    return None if duel.chronicle.is_for_practice else links_of(duel, report, origin=origin)


def places_for_unlisted(duel: Duel) -> list[str]:
    """The kinds of destination that post the duel's link while it is unlisted."""
    destinations = duel.chronicle.destinations.filter(takes_unlisted=True)
    return sorted({each.get_kind_display() for each in destinations})
