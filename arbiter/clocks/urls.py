from django.urls import path

from arbiter.clocks import views

app_name = "clocks"
urlpatterns = [
    path("duels/<address:duel>/clock/", views.clock, name="clock"),
    path("duels/<address:duel>/clock/offer/", views.offer, name="offer"),
    path("duels/<address:duel>/clock/way-out/", views.way_out, name="way_out"),
]
