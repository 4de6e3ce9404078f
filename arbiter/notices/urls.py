from django.urls import path

from arbiter.notices import views
from arbiter.notices.push import views as push

app_name = "notices"
urlpatterns = [
    path("notices/", views.inbox, name="inbox"),
    path("accounts/notices/", views.preferences, name="preferences"),
    path("accounts/notices/push/", push.subscribe, name="start_push"),
    path("accounts/notices/push/<int:number>/off/", push.unsubscribe, name="stop_push"),
    path("service-worker.js", push.service_worker, name="service_worker"),
    path("manifest.webmanifest", push.manifest, name="manifest"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
