"""Starting a practice duel or a guided one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from arbiter.bots.forms import BotForm
from arbiter.bots.views import chosen
from arbiter.chronicles.models import Chronicle
from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.services.drafts import save_draft
from arbiter.duels.views.drafts import posted_in, save_form_if_sent
from arbiter.editor import mark_saved
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.pages.rulebooks import game_or_404
from arbiter.permissions import Can
from arbiter.practice import services
from arbiter.refusals import refusals_as_messages
from arbiter.visitors import remember_guest_seat, seat_of, visitor_of
from rules.core.registry import systems

MAX_LISTED = 5


@require_safe
@permit(Can.BROWSE)
def index(request: HttpRequest) -> HttpResponse:
    own = Duel.objects.with_seats().filter(
        chronicle__purpose=Chronicle.Purpose.PRACTICE,
        seats__guest_key_hash__in=visitor_of(request).guest_keys,
    )
    context = {
        "games": [game for game in systems().values() if game.coach],
        "duels": own[:MAX_LISTED],
        "days_kept": services.KEPT_FOR.days,
    }
    return render(request, "practice/index.html", context)


@require_POST
@permit(Can.BROWSE)
@limited("practice")
def start(request: HttpRequest, system: str) -> HttpResponse:
    game = game_or_404(system)
    if game.coach is None:
        raise Http404
    with refusals_as_messages(request):
        seat = services.start_practice(game=game, **chosen(BotForm(request.POST)))
        return _take(request, seat)
    return redirect("practice:index")


@require_POST
@permit(Can.BROWSE)
@limited("practice")
def learn(request: HttpRequest, system: str) -> HttpResponse:
    game = game_or_404(system)
    if game.coach is None or game.coach.tutorial is None:
        raise Http404
    seat = services.start_guided_duel(game=game, tutorial=game.coach.tutorial)
    return _take(request, seat, at="#desk")


@require_POST
@permit(Can.FIGHT, duel=find_duel)
def show_me(request: HttpRequest, duel: Duel) -> HttpResponse:
    """Fill in the form with the lesson's answer. The pupil's prose stays."""
    desk = Desk(duel, seat_of(request, duel))
    save_form_if_sent(desk, posted_in(request))
    if desk.lesson:
        save_draft(seat=desk.seat, step=duel.next_step, order=desk.lesson.answer)
    return mark_saved(request, redirect(f"{duel.get_absolute_url()}#order"))


def _take(request: HttpRequest, seat: Seat, *, at: str = "") -> HttpResponse:
    remember_guest_seat(request, seat)
    return redirect(seat.duel.get_absolute_url() + at)
