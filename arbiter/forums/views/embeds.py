"""The widgets: the only pages that another site may frame.

They are rendered without the request, so they cannot depend on who is signed in.
"""

from typing import Any

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from arbiter.costly import mark_costly
from arbiter.duels.models import Duel
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.forums import selectors
from arbiter.forums.cards.card import tiles_of
from arbiter.forums.posts.duels import narrated, telling
from arbiter.forums.posts.html import Html
from arbiter.forums.views.outside import or_else
from arbiter.guards import View, permit
from arbiter.limits import address_of
from arbiter.permissions import Can
from arbiter.story.selectors.story import opening_of


def framed(view: View) -> View:
    """Let other sites frame a view.

    What is private and what never existed get the same answer.
    """
    answering = or_else(lambda: widget("forums/embed_missing.html", {}, status=404))(view)
    anywhere: View = csp_replace({"frame-ancestors": None})(xframe_options_exempt(answering))
    return anywhere


@framed
@permit(Can.BROWSE, duel=selectors.open_duel)
@require_safe
def duel_widget(request: HttpRequest, duel: Duel, number: int | None = None) -> HttpResponse:
    """The widget of one step. Without a number it shows the newest, and so follows the duel."""
    mark_costly(address_of(request))  # by address, as a widget never looks at a cookie
    context: dict[str, Any] = {"duel": duel, "snapshot": Snapshot(duel)}
    if duel.has_begun or number is not None:
        report = selectors.story_report(duel, duel.shown if number is None else number)
        story = selectors.in_colour(duel, telling(report, with_board=False))
        context |= {
            "report": report,
            "tiles": tiles_of(report),
            "earlier": _address(duel, report.number - 1),
            "later": _address(duel, report.number + 1),
        }
    else:
        story = selectors.in_colour(duel, narrated(selectors.narratives(opening_of(duel))))
    return widget("forums/embed_duel.html", context | {"story": Html().page(story)})


def _address(duel: Duel, number: int) -> str | None:
    if not 0 <= number <= duel.shown:
        return None
    step = [] if number == duel.shown else [number]  # whoever reaches the newest follows it again
    return reverse("forums:duel_widget", args=[duel.address, *step])


def widget(template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    headers = {"Cache-Control": "no-cache", "X-Robots-Tag": "noindex"}
    return HttpResponse(render_to_string(template, context), status=status, headers=headers)
