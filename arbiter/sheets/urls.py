from django.urls import path

from arbiter.sheets.views import files, profile, writing

app_name = "sheets"
urlpatterns = [
    path("chronicles/<int:chronicle>/sheets/new/", writing.new, name="new"),
    path("chronicles/<int:chronicle>/sheets/import/", files.import_sheet, name="import"),
    path(
        "chronicles/<int:chronicle>/sheets/import/confirm/",
        files.confirm_import,
        name="confirm_import",
    ),
    path("sheets/<int:sheet>/", writing.sheet, name="sheet"),
    path("sheets/<int:sheet>/edit/", writing.edit, name="edit"),
    path("sheets/<int:sheet>/profile/", profile.edit_profile, name="profile"),
    path("sheets/<int:sheet>/delete/", writing.delete, name="delete"),
    path("sheets/<int:sheet>/export/", files.export, name="export"),
    path("sheets/<int:sheet>/portrait/", files.change_portrait, name="change_portrait"),
    path("sheets/<int:sheet>/portrait/<slug:key>.webp", files.portrait, name="portrait"),
]
