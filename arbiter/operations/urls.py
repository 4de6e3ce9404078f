from django.urls import path

from arbiter.operations import views

app_name = "operations"
urlpatterns = [
    path("healthz", views.alive, name="alive"),
    path("readyz", views.ready, name="ready"),
    path("metrics", views.metrics, name="metrics"),
    path("probe", views.probe, name="probe"),
    path("panel/doctor/", views.doctor, name="doctor"),
    path("admin/", views.to_panel, name="to_panel"),
    path("setup/<str:key>/", views.claim, name="claim"),
]
