"""What any page may use: `{% load pages %}`."""

import hashlib
import math
from fractions import Fraction
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from arbiter import permissions
from arbiter.duels.models import Duel
from arbiter.fragments import render_fragment, rendered_once
from arbiter.pacing import give_way
from arbiter.pages.redirects import next_url
from arbiter.prose import colour_classes, prose_html
from arbiter.sheets.models import Sheet
from arbiter.visitors import visitor_of
from rules.core import quantities, wording

register = template.Library()
register.simple_tag(render_fragment, name="fragment")

TONES = ("accent", "mana", "good", "gold", "bad")
STARS = ((7, 2), (7, 3), (8, 3), (9, 2), (9, 4), (10, 3))  # points, and how many each line skips


@register.filter
def prose(text: str | None, speech_colour: str | None = "") -> SafeString:
    give_way()
    return format_html('<div class="prose">{}</div>', prose_html(text or "", speech_colour or ""))


@register.filter
def tint(colour: str | None) -> str:
    """Classes that set `--tint` to a readable form of the colour."""
    return colour_classes(colour or "")


@register.filter
def cited(rule: str) -> str:
    return wording.cited(rule)


@register.filter
def exact(number: Fraction | int | str) -> str:
    """A game's number as text, never rounded and never localised."""
    return number if isinstance(number, str) else quantities.exact(number)


@register.filter
def billing(duel: Duel) -> str:
    """A duel's title or, for a challenge that has none yet, who is in it."""
    names = [str(seat) for seat in duel.seats.all() if not seat.is_open]
    if duel.title or not names:
        return str(duel)
    if len(names) == 1:
        return _("%(name)s seeks an opponent") % {"name": names[0]}
    return _(" vs ").join(names) if len(names) == 2 else ", ".join(names)


@register.simple_tag
def portrait(name: object, sheet: Sheet | None = None, size: str = "") -> SafeString:
    """The sheet's picture, or a sigil that is always the same for the same name."""
    made_of = str(name), sheet.portrait_url if sheet else "", size
    return rendered_once(
        ("portrait", made_of), lambda: render_to_string("partials/portrait.html", _look(*made_of))
    )


def _look(name: str, picture: str, size: str) -> dict[str, Any]:
    lot = int.from_bytes(hashlib.sha256(name.encode()).digest())
    points, skip = STARS[lot % len(STARS)]
    angles = (math.tau * point * skip / points for point in range(points))
    return {
        "picture": f"{picture}?small" if picture and size != "large" else picture,
        "size": size,
        "tone": TONES[lot % len(TONES)],
        "star": " ".join(
            f"{24 + 23 * math.sin(a):.1f},{24 - 23 * math.cos(a):.1f}" for a in angles
        ),
        "initial": next((letter for letter in name if letter.isalnum()), "?").upper(),
    }


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, route: str, label: str, *arguments: object) -> SafeString:
    """A link in `.tabs`, marked when it leads to this page."""
    path = reverse(route, args=arguments)
    current = mark_safe(' aria-current="page"') if path == context.request.path else ""
    return format_html('<a href="{}"{}>{}</a>', path, current, label)


@register.simple_tag(takes_context=True)
def may(context: template.RequestContext, action: str, subject: object = None) -> bool:
    """Ask the permission table: `{% may "RUN" chronicle as runs %}`."""
    return permissions.may(visitor_of(context.request), permissions.Can[action], subject)


@register.simple_tag(takes_context=True)
def login_link(context: template.RequestContext) -> str:
    """The login page, and from there back to where the visitor was or was going."""
    request, login = context.request, reverse("account_login")
    is_entrance = request.resolver_match and request.resolver_match.view_name.startswith("account_")
    back = next_url(request) if is_entrance else request.get_full_path()
    return f"{login}?{urlencode({'next': back}, safe='/')}" if back.strip("/") else login
