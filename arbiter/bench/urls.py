from django.urls import include, path

from arbiter.bench.views import arranging, npcs, rulings, seats

app_name = "bench"

of_one_duel = [
    path("", rulings.bench, name="bench"),
    path("rule/<str:kind>/", rulings.rule, name="rule"),
    path("call-off/", rulings.call_off, name="call_off"),
    path("disputes/<int:dispute>/", rulings.settle, name="settle"),
    path("seats/<int:seat>/", seats.seat, name="seat"),
    path("seats/<int:seat>/order/", seats.enter, name="enter"),
]
urlpatterns = [
    path("duels/<address:duel>/bench/", include(of_one_duel)),
    path("sheets/<int:sheet>/npc/", npcs.make_npc, name="make_npc"),
    path("chronicles/<int:chronicle>/duels/arrange/", arranging.arrange, name="arrange"),
    path("chronicles/<int:chronicle>/duels/import/", arranging.import_script, name="import"),
]
