import pytest

from arbiter.chronicles.models import Role
from arbiter.duels.models import Duel
from arbiter.duels.services.seats import hand_over_seat
from arbiter.story.services import talking
from arbiter.story.views.talk import COMMENTS_PER_PAGE
from rules.core.refusals import Refused
from tests.arbiter.story.writing import guest_in, say, talk
from tests.cast import api_of, client_of, member


def post(duel, user, **sent):
    return api_of(user).post(f"/api/v1/duels/{duel.pk}/talk/", {"text": "Hello."} | sent, "json")


def test_everyone_who_can_watch_reads_the_talk(duel, ada):
    made = post(duel, ada)

    assert made.status_code == 201
    assert client_of(None).get(f"/api/v1/duels/{duel.pk}/talk/").json()["results"] == [made.json()]
    assert "Hello." in client_of(None).get(f"/duels/{duel.pk}/talk/").text


def test_the_duel_chooses_whether_spectators_join_in(duel, spectator, stranger):
    assert post(duel, spectator).status_code == 403

    Duel.objects.update(spectators_may_talk=True)
    assert post(duel, spectator).json()["role"] == "spectator"
    assert post(duel, stranger).status_code == 201
    assert client_of(None).post(f"/duels/{duel.pk}/talk/say/", {"text": "Hi"}).status_code == 302

    Duel.objects.update(visibility="private")
    assert post(duel, spectator).status_code == 403
    assert duel.comments.count() == 2


def test_a_whisper_is_read_by_its_player_and_the_storytellers_outside_the_duel(
    duel, chronicle, ada, bram, storyteller, spectator
):
    chronicle.memberships.filter(user=bram).update(role=Role.OWNER)
    post(duel, ada, text="May I?", whisper="ada")
    post(duel, storyteller, text="You may.", whisper="Ada")

    assert talk(duel, ada) == talk(duel, storyteller) == ["May I?", "You may."]
    assert talk(duel, bram) == talk(duel, spectator) == talk(duel) == []
    whisper = duel.comments.first().get_absolute_url()
    assert client_of(bram).get(whisper).status_code == 404
    assert client_of(bram).post(f"{whisper}hide/").status_code == 404


def test_a_whisper_that_cannot_be_is_refused_and_never_made_public(duel, ada, spectator):
    Duel.objects.update(spectators_may_talk=True)
    his = duel.seats.get(name="Bram").pk

    assert post(duel, ada, whisper="Bram").status_code == 400
    assert post(duel, ada, whisper="Nobody").status_code == 400
    for user in (ada, spectator):
        answer = client_of(user).post(
            f"/duels/{duel.pk}/talk/say/", {"text": "Psst", "whisper": his}
        )
        assert answer.context["talk_form"].errors["whisper"]
    assert not duel.comments.exists()


def test_a_whisper_needs_a_storyteller_to_hear_it(duel, chronicle, storyteller, ada):
    chronicle.memberships.filter(user=storyteller).delete()

    with pytest.raises(Refused, match="No storyteller"):
        say(duel, ada, "Anyone?", whisper="Ada")


def test_whoever_takes_a_seat_inherits_none_of_its_whispers(duel, chronicle, storyteller):
    say(duel, storyteller, "For Ada's player.", whisper="Ada")
    guest, seat = guest_in(duel, "Ada"), duel.seats.get(name="Ada")
    guest.post(f"/duels/{duel.pk}/talk/say/", {"text": "From the guest.", "whisper": seat.pk})

    page = guest.get(f"/duels/{duel.pk}/talk/")
    assert [(each.name, each.text) for each in page.context["comments"]] == [
        ("Ada", "From the guest.")
    ]
    hand_over_seat(seat=seat, player=(cy := member(chronicle, "cy")), note="A substitute.")
    assert talk(duel, cy) == []


def test_the_talk_is_paged_from_its_end(duel, ada):
    said = [say(duel, ada, f"Line {n}") for n in range(COMMENTS_PER_PAGE + 2)]
    client, path = client_of(None), f"/duels/{duel.pk}/talk/"

    newest = client.get(path).context
    earlier = client.get(path, {"before": newest["earlier_than"]}).context

    assert (earlier["comments"], newest["comments"]) == (said[:2], said[2:])
    assert earlier["earlier_than"] is None


def test_neither_one_writer_nor_a_crowd_can_use_up_the_others_room(
    duel, ada, bram, spectator, stranger, monkeypatch
):
    monkeypatch.setattr(talking, "MAX_COMMENTS_EACH", 1)
    monkeypatch.setattr(talking, "MAX_SPECTATOR_COMMENTS", 1)
    Duel.objects.update(spectators_may_talk=True)

    answers = [post(duel, user).status_code for user in (ada, ada, spectator, stranger, bram)]

    assert answers == [201, 400, 201, 400, 201]


def test_talk_has_a_rate_limit_of_its_own(duel, ada, settings, time_machine):
    time_machine.move_to(duel.changed_at, tick=False)
    settings.PER_MINUTE = settings.PER_MINUTE | {"talk": 1}
    post(duel, ada)

    on_page = client_of(ada).post(f"/duels/{duel.pk}/talk/say/", {"text": "Kept words"})

    assert (post(duel, ada).status_code, on_page.status_code) == (429, 429)
    assert "Kept words" in on_page.text


def test_talk_stays_text_and_out_of_the_posts(played, ada):
    say(played, ada, "<script>brb</script>")
    client = client_of(None)

    assert "&lt;script&gt;brb" in client.get(f"/duels/{played.pk}/talk/").text
    assert "brb" not in client.get(f"/api/v1/duels/{played.pk}/post/").text


def test_the_answer_to_a_whisper_starts_as_a_whisper(duel, ada, bram, storyteller):
    def chosen(user):
        return client_of(user).get(duel.get_absolute_url()).context["talk_form"]["whisper"].value()

    whisper = say(duel, ada, "May I duck?", whisper="Ada")

    assert chosen(storyteller) == chosen(ada) == str(whisper.whisper_seat_id)
    assert chosen(bram) == ""
