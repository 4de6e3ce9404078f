"""A tournament as a post and as a card."""

from collections.abc import Iterator, Sequence

from django.conf import settings
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arbiter.forums.cards.card import MAX_SENTENCES, Card, Tile
from arbiter.forums.posts.document import Block, Document, Heading, Paragraph, Picture, Span, Table
from arbiter.forums.posts.footer import Links, footer
from arbiter.forums.shareables import Shareable
from arbiter.permissions import Can, may
from arbiter.tournaments.models import Tournament
from arbiter.tournaments.selectors.progress import Progress
from arbiter.tournaments.selectors.sections import Fixture, Row, Section, sections_of
from arbiter.tournaments.selectors.tables import placings_of, players_of, tables_of
from arbiter.visitors import Visitor


def is_open(tournament: Tournament) -> bool:
    return may(Visitor(), Can.VISIT, tournament)


def open_tournament(pk: int) -> Tournament:
    """The tournament, if a stranger may see it. Who is signed in plays no part."""
    tournament = get_object_or_404(Tournament.objects.select_related("chronicle"), pk=pk)
    if not is_open(tournament):
        raise Http404
    return tournament


def shareable_of(tournament: Tournament, origin: str) -> Shareable:
    path = tournament.get_absolute_url()
    return Shareable("tournament", str(tournament.pk), tournament.name, origin, path)


def summary_of(tournament: Tournament) -> str:
    parts = (tournament.game.name, tournament.get_format_display(), tournament.get_status_display())
    return " · ".join(parts)


def standings_of(progress: Progress) -> Iterator[Block]:
    if verdict := _verdict(progress):
        yield Paragraph([Span(verdict, bold=True)])
    for table in tables_of(progress):
        yield Heading(table.title)
        yield Table(table.header, table.rows)


def post_of(progress: Progress, *, origin: str) -> Document:
    tournament = progress.tournament
    address = origin + reverse("forums:tournament_card", args=[tournament.pk])
    card = Picture(address, card_of(progress).alt) if is_open(tournament) else None
    return [
        Heading(tournament.name, major=True),
        Paragraph([Span(summary_of(tournament), italic=True)]),
        *standings_of(progress),
        *footer(Links(origin + tournament.get_absolute_url(), card), _("Follow the tournament")),
    ]


def card_of(progress: Progress) -> Card:
    tournament = progress.tournament
    with translation.override(settings.LANGUAGE_CODE):
        sections = sections_of(progress)
        return Card(
            kicker=summary_of(tournament),
            title=tournament.name,
            tiles=_tiles(progress, sections),
            sentences=tuple(_victories(sections))[::-1][:MAX_SENTENCES],
            verdict=_verdict(progress),
        )


def _victories(sections: Sequence[Section]) -> Iterator[str]:
    for each in (each for section in sections for each in section.rounds):
        for fixture in each.fixtures:
            loser, winner = sorted(fixture.sides, key=lambda side: side.has_won)
            if winner.has_won and loser.entry:
                names = {"round": each.title, "winner": winner.name, "loser": loser.name}
                yield _("%(round)s: %(winner)s beat %(loser)s.") % names


def _verdict(progress: Progress) -> str:
    return _("%(name)s is the champion.") % {"name": progress.champion} if progress.champion else ""


def _tiles(progress: Progress, sections: Sequence[Section]) -> tuple[Tile, ...]:
    """The ranking at the end. Until then a bracket's open matches, the leaders or the entrants."""
    if placings := placings_of(progress):
        return tuple(
            Tile(f"{p.place}. {p.entry}", p.prize.text if p.prize else "", won=p.place == 1)
            for p in placings
        )
    rounds = [each for section in sections if not section.rows for each in section.rounds]
    matches = [_match(f, each.title) for each in rounds for f in each.fixtures if f.is_live]
    rows = sorted((row for section in sections for row in section.rows), key=lambda r: r.place)
    entrants = (Tile(entry.name, players_of(entry)) for entry in progress.field)
    return tuple(matches or [_standing(row) for row in rows] or entrants)


def _match(fixture: Fixture, title: str) -> Tile:
    home, away = fixture.sides
    score = "" if home.score is None else f" · {home.score}–{away.score}"
    return Tile(f"{home.name} {_('vs')} {away.name}", title + score)


def _standing(row: Row) -> Tile:
    points = row.standing.points
    return Tile(f"{row.place}. {row.entry}", ngettext("%d point", "%d points", points) % points)
