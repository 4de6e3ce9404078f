from django.urls import path

from arbiter.replays.views import replay, verifying

app_name = "replays"
urlpatterns = [
    path("duels/<address:duel>/replay/", replay.replay, name="replay"),
    path("duels/<address:duel>/replay/<int:number>/", replay.replay, name="step"),
    path("duels/<address:duel>/verify/", verifying.verify_duel, name="verify_duel"),
    path("verify/", verifying.verify_file, name="verify_file"),
]
