"""The arena, and the two ways from it into a chronicle."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from arbiter.chronicles import newcomers
from arbiter.chronicles.models import Chronicle, JoinRequest
from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.pages.arena import selectors
from arbiter.pages.arena.forms import FilterForm, JoinRequestForm
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_as_messages, refusals_on
from arbiter.story.models import Narration
from arbiter.story.selectors.story import opening_of
from arbiter.story.views.limits import check_rate, render_form
from arbiter.visitors import user_of, visitor_of

ROWS_PER_PAGE = 20


@require_safe
@permit(Can.BROWSE)
def arena(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    form.is_valid()  # a filter that is not understood is shown as an error, and left out
    lists: dict[str, QuerySet[Any]] = {
        "challenges": selectors.open_challenges(visitor_of(request).user, **form.cleaned_data),
        "duels": selectors.duels_under_way(**form.cleaned_data),
        "tournaments": selectors.open_tournaments(**form.cleaned_data),
        "chronicles": selectors.listed_chronicles().order_by("name", "pk"),
    }
    shown = asked if (asked := request.GET.get("show", "")) in lists else "challenges"
    context = {
        "form": form,
        "shown": shown,
        "counts": {name: rows.count() for name, rows in lists.items()},
        "page": Paginator(lists[shown], ROWS_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "arena/arena.html", context)


@require_http_methods(["GET", "POST"])
@permit(Can.WATCH_SIGNED_IN, duel=find_duel)
@limited("approaches", only_posts=True)
def accept(request: HttpRequest, duel: Duel) -> HttpResponse:
    """Make a stranger a player of the chronicle, and lead them on to choose their character."""
    user, onward = user_of(request), redirect(f"{duel.get_absolute_url()}#accept")
    if may(visitor_of(request), Can.PLAY, duel):
        return onward
    if not selectors.open_challenges(user).contains(duel):
        messages.warning(request, _("That challenge is no longer open. Here are those that are."))
        return redirect("arena:arena")
    if request.method == "GET":
        scene = next((each for each in opening_of(duel) if each.kind == Narration.Kind.SCENE), None)
        return render(request, "arena/accept.html", {"duel": duel, "scene": scene})
    with refusals_as_messages(request):
        newcomers.join_for_challenge(chronicle=duel.chronicle, user=user)
        return onward
    return redirect(duel.chronicle)


@require_http_methods(["GET", "POST"])
@permit(Can.ASK_TO_JOIN, chronicle=Chronicle)
def ask_to_join(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    user = user_of(request)
    if may(visitor_of(request), Can.PLAY, chronicle):
        return redirect(chronicle)
    if "withdraw" in request.POST:
        newcomers.withdraw_request(chronicle=chronicle, user=user)
        messages.success(request, _("Your request is withdrawn."))
        return redirect(chronicle)
    waiting = user.join_requests.filter(chronicle=chronicle, status=JoinRequest.Status.WAITING)
    earlier = waiting.first()
    form = JoinRequestForm(request.POST or None, instance=earlier)
    if form.is_valid():
        with refusals_on(form):
            check_rate(request, "approaches")
            newcomers.ask_to_join(chronicle=chronicle, user=user, **form.cleaned_data)
            messages.success(request, _("You have asked to join. The answer comes as a notice."))
            return redirect(chronicle)
    context = {"chronicle": chronicle, "form": form, "earlier": earlier}
    return render_form(request, "arena/ask.html", context, form)
