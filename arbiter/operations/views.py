from dataclasses import asdict

from django.conf import settings
from django.contrib import admin, messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views import csrf
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from arbiter.guards import permit
from arbiter.live.templatetags.live import live_address
from arbiter.operations import faults, first_run, health, proxy
from arbiter.operations.doctor import examine
from arbiter.operations.metrics import exposition
from arbiter.permissions import Can, may
from arbiter.visitors import visitor_of


@permit(Can.BROWSE)
@require_safe
@never_cache
def alive(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


@permit(Can.BROWSE)
@require_safe
@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    checks = health.checks()
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


@permit(Can.BROWSE)
@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    offered, token = request.headers.get("Authorization", ""), settings.METRICS_TOKEN
    is_scraper = token and constant_time_compare(offered, f"Bearer {token}")
    if not (is_scraper or may(visitor_of(request), Can.OPERATE_SITE)):
        raise Http404
    return HttpResponse(exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)


@permit(Can.BROWSE)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def claim(request: HttpRequest, key: str) -> HttpResponse:
    if not first_run.can_claim(key=key):
        raise Http404
    user = visitor_of(request).user
    if request.method != "POST" or user is None:
        return render(request, "operations/claim.html")
    first_run.claim_site(user=user)
    messages.success(request, _("You are now this site's administrator."))
    return redirect("/")


@permit(Can.BROWSE)
@require_http_methods(["GET", "POST"])
@csrf_exempt
@never_cache
def probe(request: HttpRequest) -> HttpResponse:
    """Tells the doctor how its request arrived. It changes nothing, and ignores a body."""
    wrong_origin = proxy.unknown_origin(request)
    findings = [wrong_origin] if wrong_origin else proxy.warnings(request)
    return JsonResponse({"findings": list(map(asdict, findings)), "socket": live_address("doctor")})


@permit(Can.OPERATE_SITE)
@admin.site.admin_view
@require_http_methods(["GET", "POST"])
def doctor(request: HttpRequest) -> HttpResponse:
    context = {
        **admin.site.each_context(request),
        "title": _("Check the site"),
        "address": settings.SITE_URL,
        "checks": list(examine(settings.SITE_URL)) if "run" in request.POST else [],
    }
    return render(request, "operations/doctor.html", context)


@permit(Can.BROWSE)
@require_safe
def to_panel(request: HttpRequest) -> HttpResponse:
    return redirect("admin:index")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if finding := proxy.unknown_origin(request):
        return faults.refuse(request, finding, status=403)
    return csrf.csrf_failure(request, reason)
