import pytest

from arbiter.accounts.models import User
from arbiter.chronicles.models import Role
from arbiter.sheets.models import Sheet
from arbiter.story.models import Narration, ReportedPost
from arbiter.story.services.talking import say
from arbiter.visitors import Visitor
from tests.cast import client_of, play

RUDE = "Rude words"


@pytest.fixture
def operator(db):
    return User.objects.create_superuser("operator")


def post_of(kind, duel, ada):
    """The address of a post of Ada's."""
    seat = duel.seats.first()
    if kind == "prose":
        play(duel, Ada={"move": "rest", "prose": RUDE}, Bram="rest")
        return f"/duels/{duel.pk}/prose/1/{seat.pk}/"
    if kind == "profile":
        Sheet.objects.filter(owner=ada).update(history=RUDE)
        return seat.sheet.get_absolute_url()
    if kind == "talk":
        return say(duel=duel, by=Visitor(ada), text=RUDE).get_absolute_url()
    piece = Narration(duel=duel, step=0, kind="entrance", seat=seat, author=ada, text=RUDE)
    piece.save()
    return piece.get_absolute_url()


def report(user, address):
    return client_of(user).post(f"{address}report/", {"reason": "It is cruel."})


def told(user):
    return [each.text for each in user.notices.still_true().filter(key__startswith="report")]


@pytest.mark.parametrize("kind", ["prose", "narration", "talk", "profile"])
def test_a_reported_post_can_be_taken_down(kind, duel, ada, storyteller, operator, stranger):
    address, reader = post_of(kind, duel, ada), client_of(stranger)
    assert all(each in reader.get(address).text for each in (RUDE, f"{address}report/"))

    for _ in "12":
        report(stranger, address)

    made = ReportedPost.objects.get(author=ada)
    for user in (storyteller, operator):
        assert told(user) == ["A post in The Academy has been reported."]
        assert RUDE in client_of(user).get(made.panel_url).text
    client_of(storyteller).post(made.panel_url, {"take_down": ""})
    assert RUDE not in reader.get(address).text
    assert told(stranger) == ["Thank you for your report. The post has been taken down."]
    assert told(operator) == told(ada) == []


def test_a_report_outlives_its_post_and_can_be_dismissed(duel, ada, bram, storyteller):
    report(bram, post_of("talk", duel, ada))
    duel.comments.all().delete()
    client, address = client_of(storyteller), ReportedPost.objects.get().panel_url
    assert address in client.get("/panel/").text
    assert RUDE in client.get(address).text

    client.post(address, {"dismiss": ""})

    assert address not in client.get("/panel/").text
    assert told(bram) == ["Your report has been read. The post stays."]


def test_a_storyteller_does_not_judge_their_own_post(duel, ada, bram):
    ada.memberships.update(role=Role.STORYTELLER)

    report(bram, post_of("talk", duel, ada))

    assert told(ada) == []
    assert client_of(ada).get(ReportedPost.objects.get().panel_url).status_code == 404


def test_a_reported_whisper_stays_from_a_storyteller_who_fights(duel, ada, bram, storyteller):
    ada.memberships.update(role=Role.STORYTELLER)
    whisper = say(duel=duel, by=Visitor(storyteller), text=RUDE, whisper=duel.seats.last())
    assert report(ada, whisper.get_absolute_url()).status_code == 404

    report(bram, whisper.get_absolute_url())

    assert told(ada) == []
    assert client_of(ada).get(ReportedPost.objects.get().panel_url).status_code == 404


def test_reports_are_limited(duel, ada, stranger, settings):
    settings.PER_MINUTE = settings.PER_MINUTE | {"approaches": 0}

    assert report(stranger, post_of("talk", duel, ada)).status_code == 429
    assert not ReportedPost.objects.exists()
