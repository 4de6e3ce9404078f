"""Writing a narration."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.editor import mark_saved
from arbiter.guards import permit
from arbiter.permissions import Can
from arbiter.refusals import refusals_on
from arbiter.story.addresses import place_in_story
from arbiter.story.forms import NarrationForm
from arbiter.story.selectors.story import opening_of, story_steps
from arbiter.story.selectors.voices import invitation_to_narrate, voice_of
from arbiter.story.services import narrating
from arbiter.story.views.limits import check_rate, render_form
from arbiter.visitors import visitor_of


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.NARRATE, duel=find_duel)
def narrate(request: HttpRequest, duel: Duel) -> HttpResponse:
    """The page for writing a narration.

    The form names its step, so a post stays in its place if the duel moves on meanwhile.
    """
    visitor, step = visitor_of(request), _chosen_step(request, duel)
    form = NarrationForm(request.POST or None, initial={"step": step})
    form.keep_on_device(visitor, duel.pk)
    if form.is_valid():
        with refusals_on(form):
            check_rate(request, "narration")
            made = narrating.narrate(duel=duel, by=visitor, **form.cleaned_data)
            return mark_saved(request, redirect(place_in_story(duel, made.step, made.pk)))
    before = next(iter(story_steps(duel, first=step, last=step)), None)
    context = {
        "duel": duel,
        "form": form,
        "invitation": invitation_to_narrate(visitor, duel, step),
        "voice": voice_of(visitor, duel),
        "step": before,
        "pieces": before.narration if before else opening_of(duel),
    }
    return render_form(request, "story/narrate.html", context, form)


def _chosen_step(request: HttpRequest, duel: Duel) -> int:
    asked = request.POST.get("step") or request.GET.get("step", "")
    return min(int(asked[:9]), duel.shown) if asked.isdecimal() else duel.shown
