from collections.abc import Callable

from allauth.account.decorators import reauthentication_required
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from arbiter.accounts.models import User
from arbiter.archives import deleting
from arbiter.archives.chronicle.exporting import duels_with_secrets_for, export_chronicle
from arbiter.archives.chronicle.reading import MAX_FILE_BYTES
from arbiter.archives.forms import DeletionForm, ExportForm, ImportForm
from arbiter.archives.models import ChronicleImport
from arbiter.archives.personal import data_of
from arbiter.archives.services import queue_import
from arbiter.chronicles.models import Chronicle
from arbiter.costly import costly
from arbiter.duels.models import Duel
from arbiter.duels.selectors.listings import sheets_faced_by
from arbiter.files import json_download
from arbiter.guards import View, permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.refusals import refusals_on
from arbiter.visitors import user_of, visitor_of

reauthenticated: Callable[[View], View] = reauthentication_required


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.USE_ACCOUNT)
@reauthenticated
@limited("archives", only_posts=True)
@costly
def own_data(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return json_download(data_of(user_of(request)), "duel-arcane-account.json")
    return render(request, "archives/own_data.html")


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.USE_ACCOUNT)
@reauthenticated
def delete_account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = DeletionForm(request.POST or None, user=user)
    if form.is_valid():
        with refusals_on(form):
            # A copy, because deleting takes its id away and logging out needs one.
            deleting.delete_account(user=User.objects.get(pk=user.pk))
            auth.logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("pages:front")
    context = {
        "form": form,
        "heirless": deleting.chronicles_without_another_owner(user),
        "is_last_operator": deleting.is_last_operator(user),
        "running": Duel.objects.filter(seats__player=user, status=Duel.Status.RUNNING).distinct(),
    }
    return render(request, "archives/delete_account.html", context)


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.RUN, chronicle=Chronicle)
@limited("archives", only_posts=True)
@costly
def export(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    visitor = visitor_of(request)
    duels = duels_with_secrets_for(visitor, chronicle)
    form = ExportForm(request.POST if request.method == "POST" else None, duels=duels)
    if form.is_valid():
        file = export_chronicle(chronicle=chronicle, by=visitor, **form.cleaned_data)
        name = slugify(chronicle.name, allow_unicode=True) or "chronicle"
        return json_download(file, f"{name}.json")
    withheld = sheets_faced_by(visitor.user).filter(chronicle=chronicle)
    context = {"chronicle": chronicle, "form": form, "duels": duels, "withheld": withheld}
    return render(request, "archives/export.html", context)


@require_http_methods(["GET", "POST"])
@permit(Can.USE_ACCOUNT)
@limited("archives", only_posts=True)
def import_(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_on(form, "file"):
            queue_import(stream=form.cleaned_data["file"], owner=user_of(request))
            return redirect("archives:import")
    job = ChronicleImport.objects.defer("content").filter(owner=user_of(request)).first()
    context = {"form": form, "job": job, "megabytes": MAX_FILE_BYTES // 10**6}
    return render(request, "archives/import.html", context)
