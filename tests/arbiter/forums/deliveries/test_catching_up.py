"""A destination that was off, refused its posts, or was overtaken by an undo."""

import pytest
from django.urls import reverse

from arbiter.duels.services.ruling import make_ruling
from arbiter.forums.deliveries import services
from arbiter.forums.models import Delivery, Destination
from rules.core.rulings import Undo
from tests.arbiter.duels.test_undoing import preview
from tests.arbiter.forums.mocks import destination_at
from tests.arbiter.story.writing import narrate
from tests.cast import api_of, client_of, play

REFUSAL = b'{"errors": ["Das Thema ist geschlossen."]}'


def log():
    return list(Delivery.objects.order_by("pk").values_list("status", flat=True))


@pytest.mark.parametrize(("choice", "status"), [({}, "sent"), ({"skips_missed": "on"}, "skipped")])
def test_a_destination_that_is_switched_on_catches_up_unless_told_not_to(
    choice, status, duel, storyteller, mock, after
):
    destination = destination_at(mock, duel.chronicle, is_active=False)
    panel, address = client_of(storyteller), f"/panel/forums/destination/{destination.pk}/change/"
    play(duel, Ada="rest", Bram="rest")
    after()
    assert mock.received == []
    assert "Leave out what it has missed" in panel.get(address).text

    panel.post(address, {"name": "Out", "url": destination.url, "is_active": "on", **choice})
    after()

    assert (log(), len(mock.received)) == ([status], status == "sent")


def test_a_forum_that_refuses_every_post_stops_the_destination_and_is_quoted(
    duel, storyteller, mock, after
):
    destination = destination_at(mock, duel.chronicle, "discourse")
    for _ in range(3):
        mock.will_answer(422, REFUSAL)
        play(duel, Ada="rest", Bram="rest")
        after()
        assert "Das Thema ist geschlossen." in client_of(storyteller).get("/panel/").text
        assert "Das Thema ist geschlossen." in storyteller.notices.still_true().get().text

    assert (len(mock.received), Destination.objects.get().is_active) == (2, False)
    mock.answers.clear()
    services.resume(destination=destination)
    after()
    assert log() == ["sent"] * 3
    assert not storyteller.notices.still_true().exists()


def test_a_refused_post_can_be_left_out(duel, storyteller, mock, after):
    destination_at(mock, duel.chronicle, "discourse")
    mock.will_answer(422, REFUSAL)
    play(duel, Ada="rest", Bram="rest")
    after()
    panel = client_of(storyteller)

    typed = {"action": "leave_out", "_selected_action": Delivery.objects.get().pk}
    panel.post("/panel/forums/delivery/", typed)

    assert "Das Thema" not in panel.get("/panel/").text
    assert not storyteller.notices.still_true().exists()


def test_what_is_undone_while_it_waits_is_posted_as_undone(duel, ada, mock, after):
    for kind in ("discourse", "webhook"):
        destination_at(mock, duel.chronicle, kind)
    play(duel, Ada="strike", Bram="rest")
    narrate(duel, ada, "She gloats.")
    make_ruling(duel=duel, ruling=Undo(reason="A slip."))

    after()

    posts = [each.json["raw"] for each in mock.received if "raw" in each.json]
    assert ["undone" in post.splitlines()[0] for post in posts] == [True, True, False]
    step, _, undo = (each.json["data"] for each in mock.received if "data" in each.json)
    assert (step["step"]["is_undone"], undo["step"]["undoes"]) == (True, 1)


def test_the_undo_of_a_posted_round_is_announced_and_then_posted(duel, storyteller, mock, after):
    destination_at(mock, duel.chronicle, "discourse")
    play(duel, Ada="strike", Bram="rest")
    after()

    assert "sent to a forum" in preview(duel, storyteller, "undo").text
    make_ruling(duel=duel, ruling=Undo(reason="A slip."))
    after()

    assert "Round 1" in mock.received[1].json["raw"]
    assert [each.json["raw"].count("█" * 10) for each in mock.received] == [1, 2]  # full hearts


@pytest.mark.parametrize("takes_unlisted", [True, False])
def test_revoking_a_link_warns_if_the_new_one_would_be_posted(
    takes_unlisted, duel, storyteller, mock
):
    destination_at(mock, duel.chronicle, takes_unlisted=takes_unlisted)

    page = client_of(storyteller).get(f"/duels/{duel.pk}/visibility/")

    assert ("the new one will be posted there too" in page.text) == takes_unlisted
    sent = {"visibility": "unlisted", "revoke_link": True}
    answer = api_of(storyteller).put(reverse("api:visibility", args=[duel.pk]), sent, format="json")
    assert len(answer.json()["warnings"]) == takes_unlisted
