"""A tournament's terms, stated for its entrants."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arbiter.clocks.selectors import in_words
from arbiter.tournaments import words
from arbiter.tournaments.pairing import standings
from arbiter.tournaments.pairing.ledger import Ledger
from arbiter.tournaments.pairing.plan import Format, Plan
from arbiter.tournaments.pairing.swiss import round_count
from arbiter.tournaments.selectors.progress import Progress
from rules.core.boards import Fact


def terms_of(progress: Progress) -> list[Fact]:
    tournament = progress.tournament
    plan = tournament.plan
    terms = [
        Fact(_("Game"), tournament.game.name),
        Fact(_("Format"), ". ".join(_format(plan, progress.ledger))),
        Fact(_("Matches"), ". ".join(_length(plan))),
        Fact(_("A drawn duel"), tournament.get_draw_rule_display()),
        Fact(_("Seeding"), tournament.get_seeding_display()),
    ]
    if pace := tournament.pace or tournament.chronicle.paces.filter(is_usual=True).first():
        terms.append(Fact(_("Deadlines"), in_words(pace)))
    if tournament.has_teams:
        size = _("%(size)d characters") % {"size": tournament.team_size}
        terms.append(Fact(_("Teams"), f"{size}. {tournament.get_team_play_display()}"))
    if plan.format.has_tables:
        worth = {"win": standings.WIN, "draw": standings.DRAW}
        order = (str(words.TIE_BREAKS[each]) for each in plan.stated_tie_breaks)
        terms.append(Fact(_("Points"), _("%(win)d for a win, %(draw)d for a draw") % worth))
        terms.append(Fact(_("Tie-breaks"), " › ".join(order)))
    else:
        terms.append(Fact(_("Ranking"), _("By the round reached, then by seed")))
    if tournament.stakes:
        terms.append(Fact(_("Stakes"), tournament.stakes))
    return terms


def _format(plan: Plan, ledger: Ledger) -> Iterator[str]:
    yield str(words.FORMATS[plan.format])
    if plan.format is Format.SWISS:
        rounds = round_count(plan, ledger) if ledger.starters else plan.swiss_rounds
        if rounds:
            yield ngettext("%d round", "%d rounds", rounds) % rounds
        else:
            yield _("Enough rounds to leave one entrant unbeaten")
    if plan.format is Format.GROUPS:
        sizes = {"size": plan.group_size, "best": plan.advancing}
        yield _("From each group of up to %(size)d, the best %(best)d go on") % sizes
    if plan.third_place and plan.format in (Format.SINGLE_ELIMINATION, Format.GROUPS):
        yield _("With a match for third place")


def _length(plan: Plan) -> Iterator[str]:
    yield _("Best of %(duels)d") % {"duels": plan.best_of} if plan.best_of > 1 else _("One duel")
    if plan.final_best_of and plan.format not in (Format.SWISS, Format.ROUND_ROBIN):
        yield _("The final is best of %(duels)d") % {"duels": plan.final_best_of}
