from django.urls import include, path

from arbiter.workshop.views import definitions, designing, dropped, files, games

app_name = "workshop"

of_one_game = [
    path("", definitions.index, name="game"),
    path("new/<slug:kind>/", definitions.new, name="new"),
    path("discard/", dropped.discard, name="discard"),
    path("export/", files.export, name="export"),
    path("import/", files.import_file, name="import"),
]
of_own_game = [
    path("", designing.outline, name="design"),
    path("pieces/<slug:page>/", designing.page, name="design_page"),
    path("act/", designing.act, name="design_act"),
    path("try/<slug:trial_page>/", designing.trial, name="design_trial"),
    path("export/", games.export, name="export_game"),
    path("copy/", games.copy, name="copy_game"),
]
urlpatterns = [
    path("chronicles/<int:chronicle>/games/", games.index, name="games"),
    path("chronicles/<int:chronicle>/games/start/", games.start, name="start_game"),
    path("games/<int:game>/", include(of_own_game)),
    path("chronicles/<int:chronicle>/workshop/", definitions.index, name="index"),
    path("chronicles/<int:chronicle>/workshop/<slug:system>/", include(of_one_game)),
    path("definitions/<int:definition>/", definitions.review, name="review"),
    path("definitions/<int:definition>/edit/", definitions.edit, name="edit"),
    path("definitions/<int:definition>/decide/", definitions.decide, name="decide"),
    path("definitions/<int:definition>/drop/", definitions.drop, name="drop"),
]
