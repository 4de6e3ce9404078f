from django.urls import path

from arbiter.pages.arena import following, players, views

app_name = "arena"
urlpatterns = [
    path("arena/", views.arena, name="arena"),
    path("arena/<address:duel>/accept/", views.accept, name="accept"),
    path("chronicles/<int:chronicle>/ask-to-join/", views.ask_to_join, name="ask_to_join"),
    path("players/<str:username>/", players.player, name="player"),
    path("players/<str:username>/block/", players.block, name="block"),
    path("following/", following.followed_and_blocked, name="following"),
    path("duels/<address:duel>/follow/", following.follow_duel, name="follow_duel"),
    path("duels/<address:duel>/rematch/", following.rematch, name="rematch"),
    path("tournaments/<int:tournament>/follow/", following.follow_tournament, name="follow"),
]
