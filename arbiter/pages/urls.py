from django.urls import include, path

from arbiter.pages import previews, rulebooks, views

pages = [
    path("", views.front, name="front"),
    path("favicon.ico", views.favicon, name="favicon"),
    path("preview/", previews.preview, name="preview"),
]
rules = [
    path("", rulebooks.index, name="index"),
    path("<slug:system>/", rulebooks.rulebook, name="system"),
    path("duels/<address:duel>/", rulebooks.rulebook_of_duel, name="duel"),
]
urlpatterns = [
    path("", include("arbiter.pages.arena.urls")),
    path("", include((pages, "pages"))),
    path("rules/", include((rules, "rules"))),
]
