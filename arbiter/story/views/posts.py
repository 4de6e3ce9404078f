"""One post of the story: its versions, and correcting it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.editor import mark_saved
from arbiter.guards import permit
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_on
from arbiter.story.addresses import find_post, place_in_story
from arbiter.story.forms import PostForm
from arbiter.story.selectors.posts import Post
from arbiter.story.services import correcting
from arbiter.story.views.limits import check_rate, render_form
from arbiter.visitors import visitor_of


@require_safe
@never_cache
@permit(Can.WATCH, duel=find_duel)
def versions(request: HttpRequest, duel: Duel, **named: int) -> HttpResponse:
    post, visitor = find_post(duel, **named), visitor_of(request)
    context = {
        "duel": duel,
        "post": post,
        "back": _place_of(post),
        "may_correct": not post.is_hidden and post.is_by(visitor),
        "may_hide": may(visitor, Can.RUN, duel),
    }
    return render(request, "story/versions.html", context)


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.NARRATE, duel=find_duel)
def correct(request: HttpRequest, duel: Duel, **named: int) -> HttpResponse:
    post, visitor = find_post(duel, **named), visitor_of(request)
    if request.method == "GET" and (post.is_hidden or not post.is_by(visitor)):
        return redirect(post)
    form = PostForm(request.POST or None, initial={"text": post.text})
    form.keep_on_device(visitor, duel.pk, named)
    if form.is_valid():
        with refusals_on(form):
            check_rate(request, "narration")
            correcting.correct(post=post, by=visitor, **form.cleaned_data)
            return mark_saved(request, redirect(_place_of(post)))
    context = {"duel": duel, "post": post, "form": form, "back": _place_of(post)}
    return render_form(request, "story/correct.html", context, form)


def _place_of(post: Post) -> str:
    return place_in_story(post.duel, post.step, post.narration.pk if post.narration else None)
