"""Tells the host of a fault in the installation: in the log, and on the page that it stopped."""

import logging
from dataclasses import asdict

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from arbiter.operations.findings import Finding

logger = logging.getLogger(__name__)

LOG_EVERY = 600  # seconds


def log(finding: Finding) -> None:
    """Log a finding, but each kind only now and then, since every request would repeat it."""
    kind = "".join(finding.line.partition("=")[0].split())
    if cache.add(f"logged:{kind}", True, LOG_EVERY):
        logger.warning("%s", finding)


def refuse(request: HttpRequest, finding: Finding, *, status: int) -> HttpResponse:
    log(finding)
    if wants_json(request):
        return JsonResponse({"detail": str(finding), "findings": [asdict(finding)]}, status=status)
    page = render_to_string("operations/misconfigured.html", {"finding": finding})
    return HttpResponse(page, status=status)


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"
