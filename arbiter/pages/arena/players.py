"""A player's page, and blocking a player."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from arbiter.accounts.models import User
from arbiter.duels.services import blocking
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.pages.arena import selectors
from arbiter.pages.redirects import next_url
from arbiter.permissions import Can
from arbiter.refusals import refusals_as_messages
from arbiter.visitors import user_of, visitor_of

DUELS_PER_PAGE = 10
MAX_CHARACTERS_SHOWN = 50


@require_safe
@permit(Can.BROWSE)
def player(request: HttpRequest, username: str) -> HttpResponse:
    found, reader = get_object_or_404(User, username=username), visitor_of(request).user
    context = {
        "player": found,
        "sheets": selectors.characters_of(found)[:MAX_CHARACTERS_SHOWN],
        "record": selectors.record_of(found),
        "duels": Paginator(selectors.duels_of(found), DUELS_PER_PAGE).get_page(
            request.GET.get("page")
        ),
        "is_blocked": reader and reader.blocks.filter(blocked=found).exists(),
    }
    return render(request, "arena/player.html", context)


@require_POST
@permit(Can.USE_ACCOUNT)
@limited("writes")
def block(request: HttpRequest, username: str) -> HttpResponse:
    user, other = user_of(request), get_object_or_404(User, username=username)
    with refusals_as_messages(request):
        if "unblock" in request.POST:
            blocking.unblock(user=user, other=other)
            messages.success(request, _("%(user)s is no longer blocked.") % {"user": other})
        else:
            blocking.block(user=user, other=other)
            messages.success(request, _("%(user)s is blocked.") % {"user": other})
    return redirect(next_url(request)) if next_url(request) else redirect("arena:player", username)
