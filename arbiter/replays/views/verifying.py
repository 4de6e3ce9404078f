from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from arbiter.costly import costly
from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.files import MAX_SCRIPT_FILE_BYTES, script_in
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.pacing import give_way
from arbiter.permissions import Can
from arbiter.refusals import refusals_as_invalid, refusals_on
from arbiter.replays.findings import cautions, findings, not_covered
from rules.core.refusals import Refused
from rules.core.script import Script
from rules.core.verification import check_has_proof, verify


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("A code that you kept"),
        required=False,
        max_length=200,
        help_text=_(
            "Best is the fingerprint in the last forum post, which vouches for all before it. "
            "The seed's hash works too, and so do the seal and the share on your receipt."
        ),
    )


class UploadForm(CodeForm):
    file = forms.FileField(
        label=_("The script of a finished duel"),
        help_text=_(
            "Up to %d MB. A longer duel can be verified from its own page, or with "
            "“manage.py verify”."
        )
        % (MAX_SCRIPT_FILE_BYTES // 10**6),
    )
    field_order = ["file", "code"]

    def clean_file(self) -> Script:
        """The uploaded script. A file with no proof is a form error, not a failed verification."""
        with refusals_as_invalid():
            script = script_in(self.cleaned_data["file"])
            check_has_proof(script)
        return script


@require_safe
@never_cache
@permit(Can.WATCH, duel=find_duel)
@limited("replays")
@costly
def verify_duel(request: HttpRequest, duel: Duel) -> HttpResponse:
    form = CodeForm(request.GET)
    context = {"duel": duel, "snapshot": Snapshot(duel), "form": form}
    if duel.status == Duel.Status.OVER:
        code = form.cleaned_data["code"] if form.is_valid() else ""
        context |= _report(script_of(duel), code, form)
    return render(request, "replays/verify.html", context)


@require_http_methods(["GET", "POST"])
@permit(Can.BROWSE)
@limited("replays")
@costly
def verify_file(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None)
    context = {"form": form}
    if form.is_valid():
        context |= _report(form.cleaned_data["file"], form.cleaned_data["code"], form)
    return render(request, "replays/verify.html", context)


def _report(script: Script, code: str, form: CodeForm) -> dict[str, Any]:
    try:
        verified = verify(script, between_steps=give_way)
    except Refused as refused:
        return {"fault": str(refused)}
    report = {
        "verified": verified,
        "findings": list(findings(verified)),
        "cautions": list(cautions(verified)),
        "not_covered": not_covered(),
    }
    if code:
        with refusals_on(form, "code"):
            return {**report, "code": code, "meaning": verified.find(code)}
    return report
