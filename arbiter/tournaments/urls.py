from django.urls import path

from arbiter.tournaments import views
from arbiter.tournaments.selectors.exports import matches_csv, ranking_csv

app_name = "tournaments"
urlpatterns = [
    path("tournaments/<int:tournament>/", views.show, name="tournament"),
    path("tournaments/<int:tournament>/sign-up/", views.sign_up, name="sign_up"),
    path("tournaments/<int:tournament>/check-in/", views.check_in, name="check_in"),
    path("tournaments/<int:tournament>/withdraw/", views.withdraw, name="withdraw"),
    path("tournaments/<int:tournament>/last-call/", views.last_call, name="last_call"),
    *(
        path(
            f"tournaments/<int:tournament>/{kind}.csv",
            views.export,
            {"write": write, "kind": kind},
            name=kind,
        )
        for kind, write in (("matches", matches_csv), ("ranking", ranking_csv))
    ),
    path("chronicles/<int:chronicle>/ladder/", views.ladder, name="ladder"),
]
