"""What the tournament pages of the panel share."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _

from arbiter.panel.base import ChronicleAdmin
from arbiter.panel.sidebar import Section
from arbiter.refusals import refusals_on
from arbiter.tournaments.models import Tournament
from arbiter.tournaments.selectors.previews import Preview


def desk_url(tournament_id: int) -> str:
    return reverse("admin:tournaments_tournament_desk", args=[tournament_id])


class TournamentPages(ChronicleAdmin):
    """An admin with extra pages for each row.

    Each name in `pages` is a method that takes the request and a row, at ID/NAME/.
    """

    section: Section | None = Section.TOURNAMENTS
    pages: tuple[str, ...] = ()

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(
                f"<int:object_id>/{name.replace('_', '-')}/",
                self.admin_site.admin_view(self._with_row(getattr(self, name))),
                name=f"tournaments_{self.opts.model_name}_{name}",
            )
            for name in self.pages
        ]
        return [*own, *super().get_urls()]

    def confirm(
        self,
        request: HttpRequest,
        tournament: Tournament,
        form: forms.BaseForm,
        act: Callable[[], object],
        **context: Any,
    ) -> HttpResponse:
        """A page whose form, once sent, does one thing and leads back to the tournament."""
        if form.is_valid():
            with refusals_on(form):
                act()
                return self.done(request, tournament)
        context |= {"form": form, "back": desk_url(tournament.pk), "original": tournament}
        return self.page(request, "tournaments/panel/confirm.html", context)

    def confirm_preview(
        self,
        request: HttpRequest,
        tournament: Tournament,
        preview: Preview,
        form: forms.BaseForm,
        act: Callable[[int], object],
        **context: Any,
    ) -> HttpResponse:
        """A `confirm` page that first shows what the change would do.

        `act` is given the revision that the storyteller was looking at.
        """
        seen = request.POST.get("seen", "")
        revision = int(seen) if seen.isdecimal() and len(seen) < 10 else -1
        return self.confirm(
            request, tournament, form, lambda: act(revision), preview=preview, **context
        )

    def done(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        messages.success(request, _("Done."))
        return redirect(desk_url(tournament.pk))

    def _with_row(self, page: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        def view(request: HttpRequest, object_id: int) -> HttpResponse:
            return page(request, self.row(request, object_id))

        return view
