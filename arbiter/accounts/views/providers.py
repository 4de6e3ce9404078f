"""Logging in through Discord or an OpenID Connect provider, and linking one to an account."""

import logging
from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.forms import DisconnectForm
from allauth.socialaccount.providers.discord import views as discord
from allauth.socialaccount.providers.openid_connect import views as openid_connect
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from arbiter.accounts.forms import MentionsForm
from arbiter.guards import permit
from arbiter.permissions import Can
from arbiter.visitors import user_of

logger = logging.getLogger(__name__)


@require_POST
@never_cache
@permit(Can.BROWSE)
def leave(request: HttpRequest, provider_id: str) -> HttpResponse:
    """Send the browser to the provider, by a page that refreshes.

    Under `form-action 'self'` a browser follows no redirect from a form to another site, and
    nobody can list the sites that a provider will redirect through.
    """
    provider = _provider_or_404(request, provider_id)
    process = "connect" if request.user.is_authenticated else "login"
    try:
        answer = provider.redirect(request, process, get_next_redirect_url(request))
    except OSError:  # which covers every exception of `requests`
        logger.warning("%s did not say where to log in.", provider.name, exc_info=True)
        return render(request, "socialaccount/authentication_error.html", status=502)
    context = {"provider": provider, "address": answer["Location"]}
    return render(request, "accounts/leaving.html", context)


@require_GET
@never_cache
@permit(Can.BROWSE)
def come_back(request: HttpRequest, provider_id: str) -> Any:
    if _provider_or_404(request, provider_id).id == "discord":
        return discord.oauth2_callback(request)
    return openid_connect.callback(request, provider_id)


@require_http_methods(["GET", "POST"])
@permit(Can.USE_ACCOUNT)
def linked_accounts(request: HttpRequest) -> HttpResponse:
    """List the providers, and unlink one."""
    form = DisconnectForm(request.POST or None, request=request)
    if form.is_valid():
        form.save()
        return redirect("socialaccount_connections")
    linked = {account.provider: account for account in form.accounts.order_by("pk")}
    context = {
        "form": form,
        "providers": [(each, linked.get(each.sub_id)) for each in _providers(request)],
        "mentions": MentionsForm(instance=user_of(request)) if "discord" in linked else None,
    }
    return render(request, "accounts/linked.html", context)


@require_POST
@permit(Can.USE_ACCOUNT)
def mentions(request: HttpRequest) -> HttpResponse:
    MentionsForm(request.POST, instance=user_of(request)).save()
    messages.success(request, _("Your settings are saved."))
    return redirect("socialaccount_connections")


def _providers(request: HttpRequest) -> Any:
    return get_adapter().list_providers(request)


def _provider_or_404(request: HttpRequest, provider_id: str) -> Any:
    for provider in _providers(request):
        if provider.sub_id == provider_id:
            return provider
    raise Http404
