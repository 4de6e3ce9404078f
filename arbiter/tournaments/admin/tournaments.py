from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget

from arbiter.clocks.selectors import usual_pace
from arbiter.panel.scope import chronicles_run_by
from arbiter.permissions import Can, may
from arbiter.specforms import SpecForm
from arbiter.tournaments.admin.base import TournamentPages, desk_url
from arbiter.tournaments.admin.forms import (
    TIE_BREAK_FIELDS,
    EntrantsForm,
    OptionalReasonForm,
    TournamentForm,
    games,
)
from arbiter.tournaments.admin.prizes import PrizeInline
from arbiter.tournaments.models import Tournament
from arbiter.tournaments.selectors.news import doubt_in_words
from arbiter.tournaments.selectors.progress import progress_of
from arbiter.tournaments.selectors.terms import terms_of
from arbiter.tournaments.services import starting
from arbiter.tournaments.services.importing import add_entrants, title_rows
from arbiter.tournaments.services.locking import locked
from arbiter.visitors import user_of, visitor_of

DUELS_PER_PAGE = 64

# The draw is derived from these, so changing one after the start would rewrite the past.
_FIXED_BY_THE_START = (
    *("format", "best_of", "final_best_of", "draw_rule", "third_place", "swiss_rounds"),
    *("group_size", "advancing", "team_play", "seeding", "check_in_at", "starts_at"),
)


@admin.register(Tournament)
class TournamentAdmin(TournamentPages):
    icon, position = "trophy", 10
    pages = ("desk", "entrants", "options", "start", "call_off")
    form = TournamentForm
    inlines = [PrizeInline]
    list_display = ["link_to_desk", "chronicle", "format", "status"]
    list_display_links = None
    list_filter = ["status"]
    list_select_related = ["chronicle"]
    search_fields = ["name"]
    fieldsets = [
        (None, {"fields": ["chronicle", "name", "system", "pace", "description"]}),
        (
            _("Format"),
            {"fields": ["format", "best_of", "final_best_of", "third_place", "draw_rule"]},
        ),
        (
            _("Entering"),
            {
                "fields": [
                    *("sign_up", "places", "seeding", "check_in_at", "starts_at"),
                    *("takes_late_entries", "stakes"),
                ]
            },
        ),
        (
            _("Swiss, groups and tie-breaks"),
            {
                "fields": ["swiss_rounds", "group_size", "advancing", *TIE_BREAK_FIELDS],
                "classes": ["collapse"],
            },
        ),
        (_("Teams"), {"fields": ["team_size", "team_play"], "classes": ["collapse"]}),
    ]

    @admin.display(description=_("name"), ordering="name")
    def link_to_desk(self, tournament: Tournament) -> str:
        return format_html('<a href="{}"><b>{}</b></a>', desk_url(tournament.pk), tournament)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "system":
            choices = partial(games, chronicles_run_by(visitor_of(request)))
            return forms.ChoiceField(
                label=_("Game"), choices=choices, widget=UnfoldAdminSelectWidget
            )
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        if obj is None:
            return []
        return [
            *("chronicle", "system"),
            *(["team_size"] if obj.entries.exists() else []),
            *([] if obj.is_gathering else _FIXED_BY_THE_START),
        ]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        if request.method != "POST":
            return super().change_view(request, object_id, *args, **kwargs)
        with locked(self.row(request, object_id).pk):
            return super().change_view(request, object_id, *args, **kwargs)

    def response_post_save_change(self, request: HttpRequest, obj: Tournament) -> HttpResponse:
        return redirect(desk_url(obj.pk))

    response_post_save_add = response_post_save_change

    def desk(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        progress = progress_of(tournament)
        titles, matches = progress.titles, progress.draw.by_meeting()
        duels = [
            (bout, titles.match(match), progress.entries.get(bout.winner_id or 0))
            for bout in sorted(progress.bouts, key=lambda b: (not b.is_running, -b.pk))
            if (match := matches.get(bout.meeting))
        ]
        seated = tournament.bouts.filter(duel__seats__player=user_of(request)).select_related(
            "duel"
        )
        pace = tournament.pace or usual_pace(tournament.chronicle_id)
        context = {
            "title": tournament.name,
            "original": tournament,
            "tournament": tournament,
            "progress": progress,
            "terms": terms_of(progress),
            "own_bouts": [b for b in seated if not may(visitor_of(request), Can.RULE, b.duel)],
            "doubts": [(bout, doubt_in_words(bout)) for bout in progress.in_doubt],
            "duels": Paginator(duels, DUELS_PER_PAGE).get_page(request.GET.get("page")),
            "has_deadlines": bool(pace and pace.is_timed),
        }
        return self.page(request, "tournaments/panel/desk.html", context)

    def entrants(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        form = EntrantsForm(tournament, request.POST or None, request.FILES or None)

        def act() -> None:
            sheets, rows = form.cleaned_data.get("sheets", ()), form.cleaned_data["rows"]
            add_entrants(tournament=tournament, by=user_of(request), sheets=sheets, rows=rows)
            for row in title_rows(tournament, rows):
                note = gettext("“%(line)s” is nobody's name here, so it was read as a title.")
                messages.warning(request, note % {"line": row.character})
            if any(row.seed for row in rows) and tournament.seeding != Tournament.Seeding.HAND:
                note = gettext("The list's numbers will count as seeds only if you seed by hand.")
                messages.warning(request, note)

        late = gettext(
            "It has started, so you will admit each of them, with a preview, afterwards."
        )
        intro = late if tournament.is_running else ""
        title = gettext("Add entrants")
        return self.confirm(request, tournament, form, act, title=title, submit=title, intro=intro)

    def options(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        usual = tournament.chronicle.default_options.get(tournament.system, {})
        chosen = usual if tournament.options is None else tournament.options
        form = SpecForm(tournament.game.options_form(), request.POST or None, initial_json=chosen)
        return self.confirm(
            request,
            tournament,
            form,
            lambda: starting.set_options(
                tournament=tournament, options=form.filled, by=user_of(request)
            ),
            title=gettext("Options for its duels"),
            intro=gettext("Duels that have begun keep the options that they began with."),
        )

    def start(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        progress = progress_of(tournament)
        starters = starting.starters_of(progress)
        left_out = [
            gettext("%(name)s is not ready, and will be left out.") % {"name": entry}
            for entry in progress.entries.values()
            if entry not in starters and (entry.is_entered or entry.is_pending)
        ]
        intro = gettext("Entrants who are ready: %(count)d. The first duels begin at once.")
        return self.confirm(
            request,
            tournament,
            forms.Form(request.POST or None),
            lambda: starting.start_tournament(tournament=tournament, by=user_of(request)),
            title=gettext("Start %(name)s") % {"name": tournament},
            intro=intro % {"count": len(starters)},
            lines=left_out,
            submit=gettext("Start the tournament"),
        )

    def call_off(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        form = OptionalReasonForm(request.POST if request.method == "POST" else None)
        return self.confirm(
            request,
            tournament,
            form,
            lambda: starting.call_off_tournament(
                tournament=tournament, by=user_of(request), **form.cleaned_data
            ),
            title=gettext("Call off %(name)s") % {"name": tournament},
            intro=gettext("Its running duels stop, and it has no champion. This cannot be undone."),
            submit=gettext("Call it off"),
            danger=True,
        )
