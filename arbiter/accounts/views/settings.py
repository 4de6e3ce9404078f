from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from arbiter.accounts.forms import SettingsForm
from arbiter.accounts.zones import browser_zone
from arbiter.guards import permit
from arbiter.permissions import Can
from arbiter.visitors import user_of


@permit(Can.USE_ACCOUNT)
def settings(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    zone = user.time_zone or browser_zone(request) or "UTC"
    form = SettingsForm(request.POST or None, instance=user, initial={"time_zone": zone})
    if form.is_valid():
        form.save()
        messages.success(request, _("Your settings are saved."))
        return redirect("accounts:settings")
    return render(request, "accounts/settings.html", {"form": form})
