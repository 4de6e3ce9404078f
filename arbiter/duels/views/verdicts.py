"""The verdict's page, and the ballot."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.duels.selectors.juries import jury_of, last_ballot_of
from arbiter.duels.selectors.verdicts import counts_of
from arbiter.duels.selectors.ways_out import Act, Wait, ways_out
from arbiter.duels.services import ballots
from arbiter.duels.views.ballot_forms import BallotForm
from arbiter.editor import ProseField, mark_saved
from arbiter.guards import permit
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_as_messages, refusals_on
from arbiter.visitors import user_of, visitor_of
from rules.core.ballots import Ballot
from rules.core.codec import load


@require_safe
@never_cache
@permit(Can.WATCH, duel=find_duel)
def verdict(request: HttpRequest, duel: Duel) -> HttpResponse:
    visitor, jury = visitor_of(request), jury_of(duel)
    context: dict[str, Any] = {"duel": duel, "jury": jury, "counts": counts_of(duel)}
    if jury:
        seat, acts = visitor.seat_in(duel), (Act.LAST_CALL, Act.CARRY_ON)
        context |= {
            "may_count": may(visitor, Can.RULE, duel) and (jury.have_judged or jury.have_voted),
            "last_call": Wait(duel).calls.get(None),
            "ways": [w for w in ways_out(duel) if w.seat == seat and w.act in acts] if seat else [],
        }
    return render(request, "duels/verdict.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@permit(Can.JUDGE, duel=find_duel)
def ballot(request: HttpRequest, duel: Duel) -> HttpResponse:
    user, jury = user_of(request), jury_of(duel)
    if jury is None or user not in (*jury.judges, *jury.voters):
        if request.method != "POST":
            return redirect("duels:verdict", duel.address)
        context = {"duel": duel, "comment": request.POST.get("comment", "")}
        return render(request, "duels/ballot_too_late.html", context, status=409)
    own, is_vote = last_ballot_of(duel, user), user not in jury.judges
    earlier = load(own.content, Ballot) if own else None
    form = BallotForm(request.POST or None, jury=jury, is_vote=is_vote, earlier=earlier)
    if isinstance(comment := form.fields.get("comment"), ProseField):
        comment.keep_on_device("ballot", duel.pk, user.pk)
    if form.is_valid():
        with refusals_on(form):
            step = form.cleaned_data["step"]
            ballots.seal_ballot(duel=duel, author=user, step=step, ballot=form.ballot())
            messages.success(request, _("It is sealed. Thank you."))
            return mark_saved(request, redirect("duels:verdict", duel.address))
    page = {"duel": duel, "jury": jury, "form": form, "is_vote": is_vote}
    return render(request, "duels/ballot.html", page)


@require_POST
@permit(Can.RULE, duel=find_duel)
def count(request: HttpRequest, duel: Duel) -> HttpResponse:
    if not (step := request.POST.get("step", "")[:9]).isdecimal():
        raise Http404
    with refusals_as_messages(request):
        ballots.count_now(duel=duel, by=user_of(request), step=int(step))
    return redirect("duels:verdict", duel.address)
