"""The site's routes, gathered from its apps."""

from django.contrib import admin
from django.urls import include, path

handler400 = "arbiter.api.errors.bad_request"
handler404 = "arbiter.api.errors.not_found"
handler500 = "arbiter.api.errors.server_error"

urlpatterns = [
    path("", include("arbiter.operations.urls")),
    path("", include("arbiter.pages.urls")),
    path("", include("arbiter.chronicles.urls")),
    path("", include("arbiter.sheets.urls")),
    path("", include("arbiter.api.urls")),
    path("", include("arbiter.duels.urls")),
    path("", include("arbiter.story.urls")),
    path("", include("arbiter.tournaments.urls")),
    path("", include("arbiter.forums.urls")),
    path("", include("arbiter.archives.urls")),
    path("", include("arbiter.bench.urls")),
    path("", include("arbiter.bots.urls")),
    path("", include("arbiter.practice.urls")),
    path("", include("arbiter.replays.urls")),
    path("", include("arbiter.trials.urls")),
    path("", include("arbiter.clocks.urls")),
    path("", include("arbiter.notices.urls")),
    path("", include("arbiter.workshop.urls")),
    path("accounts/", include("arbiter.accounts.urls")),
    path("panel/", admin.site.urls),
]
