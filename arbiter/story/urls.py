from django.urls import include, path

from arbiter.story.views import bookmarks, moderating, narrating, posts, reporting, talk

app_name = "story"

of_one_duel = [
    path("narrate/", narrating.narrate, name="narrate"),
    path("narration/<int:narration>/", posts.versions, name="narration"),
    path("narration/<int:narration>/correct/", posts.correct, name="correct_narration"),
    path("narration/<int:narration>/remove/", moderating.remove, name="remove_narration"),
    path("narration/<int:narration>/hide/", moderating.hide, name="hide_narration"),
    path("narration/<int:narration>/report/", reporting.report_post, name="report_narration"),
    path("prose/<int:step>/<int:seat>/", posts.versions, name="prose"),
    path("prose/<int:step>/<int:seat>/correct/", posts.correct, name="correct_prose"),
    path("prose/<int:step>/<int:seat>/report/", reporting.report_post, name="report_prose"),
    path("corrections/<int:correction>/hide/", moderating.hide, name="hide_correction"),
    path("bookmark/", bookmarks.bookmark, name="bookmark"),
    path("talk/", talk.talk, name="talk"),
    path("talk/say/", talk.say, name="say"),
    path("talk/<int:comment>/", talk.comment, name="comment"),
    path("talk/<int:comment>/remove/", moderating.remove, name="remove_comment"),
    path("talk/<int:comment>/hide/", moderating.hide, name="hide_comment"),
    path("talk/<int:comment>/report/", reporting.report_post, name="report_comment"),
]
urlpatterns = [
    path("duels/<address:duel>/", include(of_one_duel)),
    path("sheets/<int:sheet>/report/", reporting.report_profile, name="report_profile"),
]
