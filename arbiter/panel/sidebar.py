"""The sidebar lists every model whose admin names a `section`."""

from typing import Any

from django.contrib import admin
from django.db.models import TextChoices
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from arbiter.permissions import Can, may
from arbiter.visitors import visitor_of


class Section(TextChoices):
    PLAY = "play", _("Play")
    TOURNAMENTS = "tournaments", _("Tournaments")
    CHRONICLE = "chronicle", _("Chronicle")
    SITE = "site", _("Site")


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    home = reverse("admin:index")
    listed = sorted(
        (
            (admin.site.get_model_admin(model["model"]), model["admin_url"])
            for app in admin.site.get_app_list(request)
            for model in app["models"]
        ),
        key=lambda pair: getattr(pair[0], "position", 0),
    )
    first = {"title": admin.site.index_title, "icon": "notifications", "link": home}
    groups: list[dict[str, Any]] = [{"items": [first | {"active": request.path == home}]}]
    for section in Section:
        items = [
            _item(each, url) for each, url in listed if getattr(each, "section", "") == section
        ]
        if section == Section.SITE and may(visitor_of(request), Can.OPERATE_SITE):
            doctor = reverse("operations:doctor")
            items.append({"title": _("Check the site"), "icon": "stethoscope", "link": doctor})
        groups.append({"title": section.label, "items": items})
    leave = {"title": _("Back to the site"), "icon": "arrow_back", "link": "/", "active": False}
    return [*groups, {"separator": True, "items": [leave]}]


def _item(model_admin: Any, url: str) -> dict[str, Any]:
    title = capfirst(model_admin.opts.verbose_name_plural)
    return {"title": title, "icon": model_admin.icon, "link": url}
