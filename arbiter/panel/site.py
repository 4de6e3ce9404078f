from collections.abc import Callable
from typing import Any

from csp.constants import SELF, UNSAFE_EVAL, UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import re_path
from django.utils.translation import gettext_lazy as _
from unfold.sites import UnfoldAdminSite

from arbiter.guards import permit
from arbiter.panel.dashboard import needs_of
from arbiter.panel.scope import chronicles_run_by
from arbiter.permissions import Can, may
from arbiter.visitors import visitor_of

# Unfold runs on Alpine.js, which evaluates attributes and sets styles. Inline scripts stay barred.
unfold_policy = csp_update({"script-src": [SELF, UNSAFE_EVAL], "style-src": [SELF, UNSAFE_INLINE]})

# Logins and passwords go through allauth alone, so that nothing skips the second factor.
# "view_on_site" would tell any storyteller the address of any object, an unlisted duel's too.
UNWANTED_ROUTES = {"password_change", "password_change_done", "view_on_site"}


class PanelSite(UnfoldAdminSite):
    """The admin site of the storytellers' panel.

    Open to whoever runs a chronicle. Neither `is_staff` nor model permissions count.
    """

    index_title = _("Needs you now")
    index_template = "panel/dashboard.html"

    def has_permission(self, request: HttpRequest) -> bool:
        return may(visitor_of(request), Can.OPEN_PANEL)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Callable[..., Any]:
        return permit(Can.OPEN_PANEL)(unfold_policy(super().admin_view(view, cacheable)))

    def get_urls(self) -> list[Any]:
        moved = re_path("^chronicles/deed/(?P<url>.*)$", self.admin_view(_to_audit_log))
        routes = [moved, *super().get_urls()]
        return [route for route in routes if getattr(route, "name", "") not in UNWANTED_ROUTES]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:index")

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        visitor = visitor_of(request)
        context = {"needs": needs_of(visitor), "chronicles": chronicles_run_by(visitor)[:50]}
        return super().index(request, context)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")


def _to_audit_log(request: HttpRequest, url: str) -> HttpResponse:
    """Redirect from the addresses that the audit log had in release 1.0."""
    return redirect(request.get_full_path().replace("/deed/", "/auditentry/", 1))
