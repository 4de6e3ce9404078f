from django.urls import include, path

from arbiter.forums.views import boards, cards, embeds, feeds, oembed, posts, sharing, tournaments

app_name = "forums"

of_one_duel = [
    path("share/", sharing.share_duel, name="duel_share"),
    path("post/", posts.duel_post, name="duel_post"),
    path("card.png", cards.duel_card, {"shape": "card"}, name="duel_card"),
    path("banner.png", cards.duel_card, {"shape": "banner"}, name="duel_banner"),
    path("feed.atom", feeds.duel_feed, name="duel_feed"),
    path("steps/<int:number>/post/", posts.step_post, name="step_post"),
    path("steps/<int:number>/card.png", cards.step_card, name="step_card"),
]
of_one_tournament = [
    path("share/", tournaments.share, name="tournament_share"),
    path("post/", tournaments.post, name="tournament_post"),
    path("card.png", tournaments.card, {"shape": "card"}, name="tournament_card"),
    path("banner.png", tournaments.card, {"shape": "banner"}, name="tournament_banner"),
]
urlpatterns = [
    path("tournaments/<int:tournament>/", include(of_one_tournament)),
    path("duels/<address:duel>/", include(of_one_duel)),
    path("sheets/<int:sheet>/post/", posts.sheet_post, name="sheet_post"),
    path("chronicles/<int:chronicle>/feed.atom", feeds.chronicle_feed, name="chronicle_feed"),
    path("embed/duels/<address:duel>/", embeds.duel_widget, name="duel_widget"),
    path("embed/duels/<address:duel>/<int:number>/", embeds.duel_widget, name="duel_widget"),
    path("embed/tournaments/<int:tournament>/", tournaments.widget, name="tournament_widget"),
    # The same widgets at the short codes that a board's tag holds: 7, 7_3 and t4.
    path("embed/<address:duel>/", embeds.duel_widget, name="duel_tag"),
    path("embed/<address:duel>_<int:number>/", embeds.duel_widget, name="step_tag"),
    path("embed/t<int:tournament>/", tournaments.widget, name="tournament_tag"),
    path("forums/", boards.setup, name="board_setup"),
    path("forums/test-card.png", cards.sample_card, name="sample_card"),
    path("oembed", oembed.oembed, name="oembed"),
]
