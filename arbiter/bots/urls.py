from django.urls import path

from arbiter.bots import views

app_name = "bots"
urlpatterns = [
    path("duels/<address:duel>/bots/", views.fill, name="fill"),
    path("duels/<address:duel>/bots/<int:seat>/", views.substitute, name="substitute"),
]
