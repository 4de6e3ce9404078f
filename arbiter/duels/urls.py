from django.urls import include, path

from arbiter.duels.views import challenges, drafts, duel, guests, orders, table, verdicts

app_name = "duels"

of_one_duel = [
    path("", duel.duel_page, name="duel"),
    path("history/<int:last>/", duel.history, name="history"),
    path("script.json", duel.script, name="script"),
    path("accept/", challenges.accept, name="accept"),
    path("call-off/", challenges.call_off, name="call_off"),
    path("terms/", challenges.terms, name="terms"),
    path("order/", orders.order, name="order"),
    path("order/prose/", drafts.prose, name="prose"),
    path("order/kept/", drafts.kept, name="kept"),
    path("order/withdraw/", orders.withdraw, name="withdraw"),
    path("concede/", table.concede, name="concede"),
    path("dispute/<int:step>/", table.dispute, name="dispute"),
    path("verdict/", verdicts.verdict, name="verdict"),
    path("verdict/count/", verdicts.count, name="count"),
    path("ballot/", verdicts.ballot, name="ballot"),
    path("visibility/", table.visibility, name="visibility"),
]
urlpatterns = [
    path("chronicles/<int:chronicle>/challenge/", challenges.challenge, name="challenge"),
    path("seat/<slug:key>/", guests.seat_link, name="seat_link"),
    path("duels/<address:duel>/", include(of_one_duel)),
]
