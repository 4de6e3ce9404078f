"""A whole workshop as a file, out and in."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_safe

from arbiter.chronicles.models import Chronicle
from arbiter.files import json_download
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.refusals import refusals_on
from arbiter.visitors import user_of
from arbiter.workshop.selectors import (
    workshop_of,
)
from arbiter.workshop.transfer import export_definitions, import_definitions


class ImportForm(forms.Form):
    file = forms.FileField(label=_("A file that a workshop exported"))
    replace = forms.BooleanField(
        label=_("Replace those of the same name"),
        help_text=_("This chronicle's own, and stock ones too."),
        required=False,
    )


@require_safe
@permit(Can.RUN, chronicle=Chronicle)
def export(request: HttpRequest, chronicle: Chronicle, system: str) -> HttpResponse:
    workshop_of(system)
    return json_download(export_definitions(chronicle, system), f"{system}-workshop.json", indent=1)


@require_http_methods(["GET", "POST"])
@permit(Can.RUN, chronicle=Chronicle)
@limited("replays", only_posts=True)
def import_file(request: HttpRequest, chronicle: Chronicle, system: str) -> HttpResponse:
    workshop_of(system)
    form = ImportForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        file, replace = form.cleaned_data["file"], form.cleaned_data["replace"]
        with refusals_on(form, "file"):
            saved = import_definitions(
                chronicle=chronicle,
                system=system,
                stream=file,
                by=user_of(request),
                replace=replace,
            )
            done = ngettext(
                "%d definition is imported.", "%d definitions are imported.", len(saved)
            )
            messages.success(request, done % len(saved))
            return redirect("workshop:game", chronicle.pk, system)
    return render(
        request, "workshop/import.html", {"chronicle": chronicle, "system": system, "form": form}
    )
