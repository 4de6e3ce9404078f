from importlib import import_module

from django.apps import apps

from arbiter.chronicles.models import Role
from arbiter.notices.models import Notice
from arbiter.notices.services import emailed_kinds, mark_read
from tests.arbiter.story.writing import narrate, say


def unread(kind):
    notices = Notice.objects.filter(kind=kind, is_read=False)
    return sorted(notices.values_list("user__username", flat=True))


def test_the_other_duelists_hear_of_a_narration_but_not_its_words(played, ada):
    narration = narrate(played, ada, "Dust settles.")

    notice = Notice.objects.get(kind="story")
    assert (notice.user.username, notice.text) == (
        "bram",
        f"Ada has added to the story of {played}.",
    )
    assert notice.url.endswith(f"#narration-{narration.pk}")


def test_a_run_of_talk_is_one_notice_until_it_is_read(duel, ada, bram):
    say(duel, ada, "One.")
    say(duel, ada, "Two.")
    assert unread("talk") == ["bram"]

    mark_read(user=bram)
    say(duel, ada, "Three.")
    assert unread("talk") == ["bram"]


def test_answering_cancels_the_notice_and_its_email(duel, ada, bram):
    say(duel, ada, "Hello.")

    say(duel, bram, "Hello yourself.")

    assert unread("talk") == ["ada"]
    assert bram.notices.get(kind="talk").send_at is None


def test_a_storyteller_hears_of_talk_once_they_have_joined_it(duel, ada, storyteller):
    say(duel, ada, "One.")
    assert "sage" not in unread("talk")

    say(duel, storyteller, "Two.")
    say(duel, ada, "Three.")
    assert "sage" in unread("talk")


def test_only_the_other_side_of_a_whisper_hears_of_it(duel, chronicle, ada, bram, storyteller):
    chronicle.memberships.filter(user=bram).update(role=Role.OWNER)

    say(duel, ada, "May I?", whisper="Ada")
    assert (unread("whisper"), unread("talk")) == (["sage"], [])

    say(duel, storyteller, "You may.", whisper="Ada")
    assert unread("whisper") == ["ada"]


def test_an_upgrade_sends_no_new_emails_to_someone_who_stopped_them(ada, bram):
    ada.mutes.create(kind="move")

    import_module("arbiter.notices.migrations.0002_story_kinds").keep_quiet(apps, None)

    assert {"story", "talk", "whisper"}.isdisjoint(emailed_kinds(ada))
    assert {"story", "talk", "whisper"} <= set(emailed_kinds(bram))
