from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static

from arbiter.accounts.zones import use_readers_zone
from arbiter.duels.models import Duel
from arbiter.duels.selectors.listings import duels_listed_for
from arbiter.guards import permit
from arbiter.operations.demo.sample import sample_round
from arbiter.pages.home import home_page_of
from arbiter.permissions import Can
from arbiter.visitors import visitor_of
from rules.core.registry import systems

LATEST_DUELS = 5


@permit(Can.BROWSE)
def front(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    use_readers_zone(request)
    begun = duels_listed_for(visitor.user).filter(
        status__in=[Duel.Status.RUNNING, Duel.Status.OVER]
    )
    duels = begun.filter(chronicle__is_public=True)[:LATEST_DUELS]
    if visitor.user:
        memberships = visitor.user.memberships.select_related("chronicle").order_by("chronicle")
        context = {"agenda": home_page_of(visitor), "memberships": memberships, "duels": duels}
        return render(request, "pages/home.html", context)
    context = {"games": systems().values(), "duels": duels, "sample": sample_round()}
    return render(request, "pages/front.html", context)


@permit(Can.BROWSE)
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("img/sigil.svg"))
