from django.urls import path

from arbiter.whatif import views

app_name = "whatif"
urlpatterns = [
    path("duels/<address:duel>/what-if/", views.what_if, name="what_if"),
]
