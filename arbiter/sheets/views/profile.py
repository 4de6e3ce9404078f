"""Writing a character's profile."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.refusals import refusals_on
from arbiter.sheets.forms import ProfileForm
from arbiter.sheets.models import Sheet
from arbiter.sheets.profiles import Profile, profile_of, set_profile
from rules.core.codec import dump


@permit(Can.EDIT_SHEET, sheet=Sheet)
@limited("writes", only_posts=True)
def edit_profile(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    form = ProfileForm(request.POST or None, initial=dump(profile_of(sheet)))
    if form.is_valid():
        with refusals_on(form):
            set_profile(sheet=sheet, profile=Profile(**form.cleaned_data))
            messages.success(request, _("The profile is saved."))
            return redirect(sheet)
    return render(request, "sheets/edit_profile.html", {"sheet": sheet, "form": form})
