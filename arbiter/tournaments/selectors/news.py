"""What is true of a tournament now that someone should know, and who that is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from arbiter.tournaments.models import Bout, Entry
from arbiter.tournaments.pairing.draw import Status
from arbiter.tournaments.pairing.plan import Format
from arbiter.tournaments.selectors.hold_ups import fault_of, matches_without_a_duel
from arbiter.tournaments.selectors.progress import Progress
from arbiter.tournaments.selectors.tables import placings_of
from arbiter.tournaments.selectors.titles import group_title

# Two absent players would otherwise forfeit together, and meet again, for ever.
REPLAYS_BEFORE_CALLING = 2


@dataclass(frozen=True, slots=True)
class News:
    text: str
    entries: Sequence[Entry] = ()  # none: it is for the storytellers
    ends_their_run: bool = False


def news_of(progress: Progress) -> list[News]:
    if not progress.tournament.is_in_play:
        return [News(line) for line in progress.tournament.trouble.splitlines()]
    sources = (_exits, _free_passes, _set_aside, _hold_ups, _ending)
    return [news for source in sources for news in source(progress)]


def entrants_who_are_out(progress: Progress) -> set[Entry]:
    return {entry for news in _exits(progress) for entry in news.entries}


def doubt_in_words(bout: Bout) -> str:
    if bout.is_reopened:
        return _("The end of %(duel)s was undone, but later duels rest on it.") % {"duel": bout}
    return _("%(duel)s has another result, which would undo later duels.") % {"duel": bout}


def _exits(progress: Progress) -> Iterator[News]:
    draw, titles = progress.draw, progress.titles
    doubted = {bout.meeting for bout in progress.in_doubt}
    for entrant, match in draw.knockouts().items():
        entry = progress.entries[entrant]
        if match.winner and not entry.has_left and match.meeting not in doubted:
            text = _("%(name)s is knocked out by %(winner)s (%(round)s).")
            winner = progress.entries[match.winner]
            yield News(
                text % {"name": entry, "winner": winner, "round": titles.match(match)},
                [entry],
                ends_their_run=True,
            )
    if progress.tournament.format == Format.GROUPS and draw.has_qualifiers:
        through = draw.qualifiers
        for group, table in enumerate(draw.tables):
            for place, row in enumerate(table, start=1):
                entry = progress.entries[row.entrant]
                if row.entrant not in through and not entry.has_left:
                    text = _("%(name)s is knocked out, in place %(place)d of %(group)s.")
                    terms = {"name": entry, "place": place, "group": group_title(group)}
                    yield News(text % terms, [entry], ends_their_run=True)


def _free_passes(progress: Progress) -> Iterator[News]:
    """Byes and walkovers, for which no duel sends a notice."""
    for match in progress.draw.matches:
        winner = progress.entries.get(match.winner or 0)
        if winner is None or winner.has_left:
            continue
        terms = {"name": winner, "round": progress.titles.match(match)}
        if match.status is Status.BYE:
            yield News(_("%(name)s has a bye (%(round)s).") % terms, [winner])
        elif match.status is Status.WALKOVER and match.loser:
            text = _("%(name)s has a walkover, since %(other)s has left.")
            yield News(text % {**terms, "other": progress.entries[match.loser]}, [winner])


def _set_aside(progress: Progress) -> Iterator[News]:
    for bout in progress.bouts_set_aside_by(progress.draw):
        text = _("%(duel)s no longer counts, since a correction has changed the draw.")
        yield News(text % {"duel": bout}, [bout.home, bout.away])


def _hold_ups(progress: Progress) -> Iterator[News]:
    yield from map(News, progress.tournament.trouble.splitlines())
    for match in matches_without_a_duel(progress):
        for entry in (progress.entries[entrant] for entrant in match.entrants):
            if fault := fault_of(progress.tournament, entry):
                text = _("%(name)s's next duel cannot start. %(why)s")
                yield News(text % {"name": entry, "why": fault}, [entry])
    for bout in progress.in_doubt:
        yield News(doubt_in_words(bout))
    for match in progress.draw.matches:
        if not match.is_decided and match.duels - match.best_of + 1 >= REPLAYS_BEFORE_CALLING:
            home, away = (progress.entries[entrant] for entrant in match.entrants)
            text = _("%(one)s and %(other)s keep drawing. You can award their duel.")
            yield News(text % {"one": home, "other": away})


def _ending(progress: Progress) -> Iterator[News]:
    for each in placings_of(progress):
        sentences = [_("%(name)s is the champion.") % {"name": progress.champion}]
        terms = {"name": each.entry, "place": each.place, "prize": each.prize}
        if each.place > 1:
            sentences.append(_("%(name)s takes place %(place)d.") % terms)
        if each.prize:
            sentences.append(_("Your prize: %(prize)s") % terms)
        yield News(" ".join(sentences), [each.entry])
