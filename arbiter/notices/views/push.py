"""Turning push on and off, and the two files that let the site be installed."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.notices.push import services
from arbiter.notices.push.forms import DeviceForm
from arbiter.permissions import Can
from arbiter.visitors import user_of

NIGHT = "#1a1433"


@require_POST
@permit(Can.USE_ACCOUNT)
@limited("writes")
def subscribe(request: HttpRequest) -> HttpResponse:
    form, session_key = DeviceForm(request.POST), request.session.session_key
    if form.is_valid() and session_key:
        services.subscribe(user=user_of(request), session_key=session_key, **form.cleaned_data)
        messages.success(request, _("Notices now come to this device."))
    for error in form.non_field_errors():
        messages.error(request, str(error))
    return redirect("notices:preferences")


@require_POST
@permit(Can.USE_ACCOUNT)
def unsubscribe(request: HttpRequest, number: int) -> HttpResponse:
    services.unsubscribe(user=user_of(request), device_id=number)
    return redirect("notices:preferences")


@require_safe
@cache_control(no_cache=True)
@permit(Can.BROWSE)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, and not as a static file, since its address must never change."""
    return render(request, "notices/service_worker.js", content_type="text/javascript")


@require_safe
@cache_control(public=True, max_age=30 * 24 * 60 * 60)
@permit(Can.BROWSE)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Duel Arcane",
        "start_url": "/",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
