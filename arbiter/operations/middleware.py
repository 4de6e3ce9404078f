"""Logs each request, and explains those that fail because of how the site is hosted."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from arbiter.operations import faults, proxy, sockets, storage

logger = logging.getLogger(__name__)

Responder = Callable[[HttpRequest], HttpResponseBase]

MONITORED_PATHS = {"/healthz", "/readyz", "/metrics"}


def log_requests(get_response: Responder) -> Responder:
    """Logs the route and not the path, which may be a private link."""

    def logged(request: HttpRequest) -> HttpResponseBase:
        began = time.perf_counter()
        response = get_response(request)
        fields = {
            "method": request.method,
            "route": request.resolver_match.view_name if request.resolver_match else None,
            "status": response.status_code,
            "ms": round((time.perf_counter() - began) * 1000),
        }
        logger.info("%(method)s %(route)s %(status)s %(ms)s ms", fields, extra={"fields": fields})
        return response

    return logged


class ProxyMiddleware:
    """Names a wrong proxy setting, where Django would answer with a bare error or a loop."""

    def __init__(self, get_response: Responder) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.path in MONITORED_PATHS:
            request.META["HTTP_HOST"] = "localhost"  # whatever name the monitor asked for
            return self.get_response(request)
        if finding := proxy.unknown_host(request) or proxy.endless_redirect(request):
            return faults.refuse(request, finding, status=400)
        if finding := proxy.blocked_socket(request):
            sockets.record_blocked_socket()
            return faults.refuse(request, finding, status=426)
        for finding in proxy.warnings(request):
            faults.log(finding)
        response = self.get_response(request)
        if settings.SECURE_SSL_REDIRECT and not request.is_secure():
            response.set_cookie(proxy.REDIRECT_COOKIE, "1", max_age=10, secure=True, httponly=True)
        return response


class FullDiskMiddleware(MiddlewareMixin):
    """Says that nothing can be saved when the disk is full or read-only, and turns /readyz red."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not storage.is_write_failure(error):
            return None
        storage.record_write_failure()
        logger.error("The database cannot be written to. Is its disk full?", exc_info=error)
        detail = _("The site cannot save anything just now, as its disk is full or read-only.")
        if faults.wants_json(request):
            return JsonResponse({"detail": detail}, status=503)
        page = render_to_string("operations/cannot_save.html", {"detail": detail})
        return HttpResponse(page, status=503)
