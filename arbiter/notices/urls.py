from django.urls import path

from arbiter.notices.views import notices, push

app_name = "notices"
urlpatterns = [
    path("notices/", notices.inbox, name="inbox"),
    path("accounts/notices/", notices.preferences, name="preferences"),
    path("accounts/notices/push/", push.subscribe, name="start_push"),
    path("accounts/notices/push/<int:number>/off/", push.unsubscribe, name="stop_push"),
    path("service-worker.js", push.service_worker, name="service_worker"),
    path("manifest.webmanifest", push.manifest, name="manifest"),
    path("unsubscribe/<str:token>/", notices.unsubscribe, name="unsubscribe"),
]
