"""Working on one game: its outline, a page for each piece, and trying it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from arbiter.chronicles.models import Definition
from arbiter.costly import costly
from arbiter.guards import permit
from arbiter.limits import is_within_limit, limited, sender_of, too_many_requests
from arbiter.permissions import Can
from arbiter.refusals import add_objections, refusals_as_messages, refusals_on
from arbiter.specforms import SpecForm
from arbiter.visitors import user_of
from arbiter.workshop.games import services
from arbiter.workshop.games.selectors import (
    designer_of,
    draft_of,
    findings_about,
    has_been_tried,
    is_in_use,
    own_game,
    sample_duel,
    sheets_stranded,
    signature_of,
)
from rules.core.codec import Json
from rules.core.designers import FIRST_PAGE, Page
from rules.core.registry import find_system


@require_safe
@permit(Can.RUN, game=own_game)
@limited("writes")
@costly
def outline(request: HttpRequest, game: Definition) -> HttpResponse:
    context = _context(game)
    topics = designer_of(game.system).outline(draft_of(game))
    context["topics"] = [each for each in topics if each.items or not each.is_advanced]
    context["unused"] = [each for each in topics if each.is_advanced and not each.items]
    context["is_in_use"] = is_in_use(game)
    if not context["faults"]:
        context["findings"] = findings_about(game, is_thorough=False)
        context["stranded"] = sheets_stranded(game)
    return render(request, "workshop/games/outline.html", context)


@require_http_methods(["GET", "POST"])
@permit(Can.RUN, game=own_game)
@limited("writes", only_posts=True)
def page(request: HttpRequest, game: Definition, page: str) -> HttpResponse:
    """One page of the designer.

    What is sent is kept in the draft even if it has faults, which are then shown beside it.
    """
    designer, draft = designer_of(game.system), draft_of(game)
    if (shown := designer.page(draft, page)) is None:
        messages.error(request, _("The game no longer has that piece."))
        return redirect("workshop:design", game.pk)
    form = SpecForm(shown.form, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            draft, saved = designer.change(draft, page, form.filled)
            services.save_draft(game=game, draft=draft, seen=request.POST.get("seen", ""))
            return _after_saving(request, game, saved)
    if not form.is_bound and shown.faults:
        form = _with_faults(shown)
    context = {"game": game, "draft": draft_of(game), "page": shown, "form": form}
    context |= {"seen": signature_of(draft_of(game)), "is_sent": request.method == "POST"}
    context["may_publish"] = page == FIRST_PAGE and game.approved is None
    items = (item for topic in designer.outline(draft) for item in topic.items)
    context["item"] = next((item for item in items if item.page == page), None)
    return render(request, "workshop/games/page.html", context)


@require_POST
@permit(Can.RUN, game=own_game)
@limited("writes")
def act(request: HttpRequest, game: Definition) -> HttpResponse:
    designer, sent, by = designer_of(game.system), request.POST, user_of(request)
    seen, anchor = sent.get("seen", ""), ""
    with refusals_as_messages(request):
        if piece := sent.get("remove") or sent.get("move_up"):
            rearrange = designer.remove if "remove" in sent else designer.move_up
            shown = designer.page(draft_of(game), piece)
            services.save_draft(game=game, draft=rearrange(draft_of(game), piece), seen=seen)
            anchor = f"topic-{shown.topic}" if shown else ""
        elif "publish" in sent:
            _publish(request, game, seen)
        elif "discard" in sent:
            services.discard_draft(game=game, seen=seen)
        elif "retire" in sent or "bring_back" in sent:
            services.retire_game(game=game, is_retired="retire" in sent, by=by)
        elif "delete" in sent:
            services.delete_game(game=game, by=by)
            return redirect("workshop:games", game.chronicle_id)
    return redirect(reverse("workshop:design", args=[game.pk], fragment=anchor or None))


@require_safe
@permit(Can.RUN, game=own_game)
@limited("replays")
@costly
def trial(request: HttpRequest, game: Definition, trial_page: str) -> HttpResponse:
    """The draft's rules page, a sample duel of it, or what bots make of it."""
    if trial_page not in ("rules", "sample", "bots"):
        raise Http404
    context = _context(game) | {"tab": trial_page}
    if context["faults"]:
        messages.error(request, _("Mend the game's faults first."))
        return redirect("workshop:design", game.pk)
    if trial_page == "rules":
        context["chapters"] = find_system(game.system).rulebook([draft_of(game)])
    elif trial_page == "sample":
        asked = request.GET.get("number", "")
        context["number"] = number = int(asked) if asked.isdecimal() and len(asked) < 6 else 1
        context["sample"] = sample_duel(game, number)
    elif has_been_tried(game) or is_within_limit("game_trials", sender_of(request)):
        context["findings"] = findings_about(game, is_thorough=True)
    else:
        return too_many_requests(request)
    return render(request, f"workshop/games/{trial_page}.html", context)


def _context(game: Definition) -> Json:
    draft = draft_of(game)
    faults = designer_of(game.system).faults(draft)
    return {"game": game, "draft": draft, "faults": faults, "seen": signature_of(draft)}


def _with_faults(shown: Page) -> SpecForm:
    """The page's form as it was saved, with the draft's faults beside their fields."""
    form = SpecForm(shown.form)
    form.cleaned_data = {field.name: field.initial for field in shown.form.fields}
    add_objections(form, shown.faults)
    return form


def _after_saving(request: HttpRequest, game: Definition, page: str) -> HttpResponse:
    saved = designer_of(game.system).page(draft_of(game), page)
    if saved and saved.faults:
        return redirect("workshop:design_page", game.pk, page)
    if "publish" in request.POST:
        with refusals_as_messages(request):
            _publish(request, game, signature_of(draft_of(game)))
    anchor = None if page == FIRST_PAGE or not saved else f"topic-{saved.topic}"
    return redirect(reverse("workshop:design", args=[game.pk], fragment=anchor))


def _publish(request: HttpRequest, game: Definition, seen: str) -> None:
    services.publish_game(game=game, seen=seen, by=user_of(request))
    done = _("“%(name)s” is in play. These rules hold in duels that start from now on.")
    messages.success(request, done % {"name": game.name})
