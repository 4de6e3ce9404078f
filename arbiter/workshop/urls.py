from django.urls import include, path

from arbiter.workshop.views import definitions, dropped, files

app_name = "workshop"

of_one_game = [
    path("", definitions.index, name="game"),
    path("new/<slug:kind>/", definitions.new, name="new"),
    path("discard/", dropped.discard, name="discard"),
    path("export/", files.export, name="export"),
    path("import/", files.import_file, name="import"),
]
urlpatterns = [
    path("chronicles/<int:chronicle>/workshop/", definitions.index, name="index"),
    path("chronicles/<int:chronicle>/workshop/<slug:system>/", include(of_one_game)),
    path("definitions/<int:definition>/", definitions.review, name="review"),
    path("definitions/<int:definition>/edit/", definitions.edit, name="edit"),
    path("definitions/<int:definition>/decide/", definitions.decide, name="decide"),
    path("definitions/<int:definition>/drop/", definitions.drop, name="drop"),
]
