import pytest
from django.urls import reverse

from arbiter.bench.services import hide_prose
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.services.ruling import concede
from arbiter.duels.services.sealing import seal_order
from arbiter.duels.services.seats import hand_over_seat
from arbiter.story.selectors.story import story_steps
from arbiter.story.services.correcting import MAX_CORRECTIONS
from rules.core.codec import dump
from rules.core.events import Event, Part, Secret
from rules.core.refusals import Refused
from rules.core.verification import verify
from tests.arbiter.story.writing import correct, fresh, guest_in, story
from tests.cast import api_of, client_of, member, play, seal
from tests.toy import Toy

TYPO, MENDED = "She lunges, and mises.", "She lunges, and misses."


def addresses(duel, step, name="Ada"):
    """Where a seat's prose for a step is read and corrected, on pages and in the API."""
    page = f"/duels/{duel.pk}/prose/{step}/{duel.seats.get(name=name).pk}/"
    return page, f"{page}correct/", f"/api/v1/duels/{duel.pk}/steps/{step}/prose/{name}/"


def test_readers_get_the_correction_marked_and_can_see_what_it_replaced(played, ada):
    history, correcting, in_api = addresses(played, 1)

    client_of(ada).post(correcting, {"text": MENDED})

    [event] = story_steps(played, first=1)[0].prose
    assert (event.text, "edited_at" in event.numbers) == (MENDED, True)
    assert TYPO in client_of(None).get(history).text
    for page in (played.get_absolute_url(), reverse("replays:step", args=[played.pk, 1])):
        assert MENDED in client_of(None).get(page).text
    assert MENDED in client_of(None).get(f"/api/v1/duels/{played.pk}/steps/").text
    versions = client_of(None).get(in_api).json()
    assert (versions["original"], versions["text"]) == (TYPO, MENDED)


def test_a_duel_with_edited_prose_verifies_with_its_sealed_original(played, ada):
    concede(seat=played.seats.get(name="Bram"))
    before = script_of(fresh(played))

    assert api_of(ada).put(addresses(played, 1)[2], {"text": MENDED}, "json").status_code == 200

    script = script_of(fresh(played))
    assert script == before
    assert script.steps[0].orders["Ada"]["prose"] == TYPO
    assert verify(script).outcome.winners == ("Ada",)


def test_nobody_but_its_author_corrects_a_post(played, bram, storyteller):
    for user in (bram, storyteller):
        with pytest.raises(Refused, match="Only its author"):
            correct(played, user, "Ada gives up.")


def test_a_substitute_cannot_rewrite_the_last_holder(duel, chronicle, ada):
    seat = duel.seats.get(name="Ada")
    seal_order(seat=seat, step=1, content={"move": "rest", "prose": TYPO}, by=ada)
    play(duel, Bram="rest")
    hand_over_seat(seat=seat, player=(cy := member(chronicle, "cy")), note="A substitute.")

    with pytest.raises(Refused, match="Only its author"):
        correct(duel, cy, MENDED)
    guest_in(duel, "Ada").post(addresses(duel, 1)[1], {"text": MENDED})
    assert story(duel) == [TYPO]


def test_an_unchanged_post_is_not_marked_and_a_repeat_adds_no_version(played, ada):
    correct(played, ada, TYPO)
    assert not played.corrections.exists()

    correct(played, ada, MENDED)
    correct(played, ada, MENDED)
    assert played.corrections.count() == 1


def test_a_post_has_only_so_many_versions(played, ada):
    for number in range(MAX_CORRECTIONS):
        correct(played, ada, f"Version {number}.")

    with pytest.raises(Refused, match="20 times"):
        correct(played, ada, MENDED)


def assert_not_found(duel, step, *users):
    for user in users:
        history, correcting, in_api = addresses(duel, step)
        client = client_of(user)
        answers = [
            *(client.get(path) for path in (history, correcting, in_api)),
            client.post(correcting, {"text": MENDED}),
            client.put(in_api, {"text": MENDED}, "application/json"),
        ]
        assert [answer.status_code for answer in answers] == [404] * 5


def test_prose_that_is_only_sealed_is_not_found(duel, ada, bram, storyteller):
    seal(duel, "Ada", {"move": "rest", "prose": TYPO})

    assert_not_found(duel, 1, ada, bram, storyteller)


def test_prose_that_is_held_for_review_is_not_found(duel, ada, bram):
    play(duel, Ada={"move": "rest", "whisper": "ask", "prose": TYPO}, Bram="rest")

    assert duel.is_held
    assert_not_found(duel, 1, ada, bram)


def test_veiled_prose_can_be_corrected_only_once_it_is_revealed(duel, ada, bram, monkeypatch):
    monkeypatch.setattr(Toy, "prose_secret", lambda game, state, seat: Secret((seat,), until=2))
    play(duel, Ada={"move": "rest", "prose": TYPO}, Bram="rest")
    assert_not_found(duel, 1, ada, bram)

    play(duel, Ada="rest", Bram="rest")
    correct(duel, ada, MENDED)

    [step] = story_steps(duel, first=2)
    assert [each.event.text for each in step.revealed if each.event.kind == "prose"] == [MENDED]


def test_a_hidden_decoy_does_not_stand_for_the_prose_behind_it(duel, ada, storyteller, monkeypatch):
    monkeypatch.setattr(Toy, "prose_secret", lambda game, state, seat: Secret((seat,), until=2))
    play(duel, Ada={"move": "rest", "prose": TYPO}, Bram="rest")
    step = duel.steps.get(number=1)
    step.events.append(dump(Event("decoy", "Something vile.", Part.PROSE, "Ada")))
    step.save()
    hide_prose(step=step, by=storyteller, seats=["Ada"])
    play(duel, Ada="rest", Bram="rest")

    correct(duel, ada, MENDED)

    assert duel.corrections.get().text == MENDED


def test_hidden_prose_shows_no_version_and_takes_no_correction(played, ada, storyteller):
    correct(played, ada, MENDED)
    hide_prose(step=played.steps.get(number=1), by=storyteller, seats=["Ada"])

    for path in addresses(played, 1):
        assert "lunges" not in client_of(ada).get(path, follow=True).text
    assert story(played) == ["(A storyteller has hidden these words.)"]
    with pytest.raises(Refused, match="hidden"):
        correct(played, ada, "Back again.")
