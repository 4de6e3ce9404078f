from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from arbiter.permissions import Can, may
from arbiter.tournaments.admin.base import TournamentPages, desk_url
from arbiter.tournaments.admin.forms import ReasonForm, ResultForm
from arbiter.tournaments.models import Bout
from arbiter.tournaments.selectors.previews import preview_reopening, preview_result
from arbiter.tournaments.selectors.progress import progress_of
from arbiter.tournaments.services.amending import reopen, set_result
from arbiter.visitors import user_of, visitor_of


@admin.register(Bout)
class BoutAdmin(TournamentPages):
    section = None
    can_add = can_change = False
    pages = ("result",)
    fields = ["tournament", "home", "away", "status", "winner"]
    list_select_related = ["home", "away"]

    def result(self, request: HttpRequest, bout: Bout) -> HttpResponse:
        """Choose a result, see what it would do, confirm it."""
        if not may(visitor_of(request), Can.RULE, bout.duel):
            raise PermissionDenied(_("You fight in this duel, so another storyteller must rule."))
        tournament, choice = bout.tournament, ResultForm(bout, request.GET or None)
        if not choice.is_valid():
            context = {
                "title": _("The result of %(duel)s") % {"duel": bout},
                "bout": bout,
                "form": choice,
                "back": desk_url(tournament.pk),
            }
            return self.page(request, "tournaments/panel/result.html", context)

        if choice.cleaned_data["winner"] == choice.FOUGHT_ON:
            return self.confirm_preview(
                request,
                tournament,
                preview_reopening(progress_of(tournament), bout=bout),
                forms.Form(request.POST or None),
                lambda seen: reopen(bout=bout, by=user_of(request), seen=seen),
                title=_("Let %(duel)s be fought on") % {"duel": bout},
                submit=_("Let it be fought on"),
            )

        winner = choice.results[choice.cleaned_data["winner"]]
        form = ReasonForm(request.POST or None)

        def act(seen: int) -> None:
            reason, by = form.cleaned_data["reason"], user_of(request)
            set_result(bout=bout, winner=winner, reason=reason, by=by, seen=seen)

        title = _("Give %(duel)s to %(winner)s") if winner else _("Declare %(duel)s a draw")
        return self.confirm_preview(
            request,
            tournament,
            preview_result(
                progress_of(tournament), bout=bout, winner=winner.pk if winner else None
            ),
            form,
            act,
            title=title % {"duel": bout, "winner": winner},
            intro=_("The ruling and its reason will stand in the duel's log."),
            submit=_("Confirm the result"),
        )
