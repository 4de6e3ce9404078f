from django.urls import path

from arbiter.practice.views import duels, what_if

app_name = "practice"
urlpatterns = [
    path("practice/", duels.index, name="index"),
    path("practice/<slug:system>/", duels.start, name="start"),
    path("practice/<slug:system>/guided/", duels.learn, name="learn"),
    path("duels/<address:duel>/show-me/", duels.show_me, name="show_me"),
    path("duels/<address:duel>/what-if/", what_if.what_if, name="what_if"),
]
