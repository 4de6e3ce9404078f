import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from arbiter.chronicles.models import Role
from arbiter.duels.models import Duel
from arbiter.duels.services.challenges import call_off, issue_challenge
from arbiter.duels.services.ruling import concede
from arbiter.story.selectors.story import opening_of, story_steps
from arbiter.story.services.narrating import MAX_NARRATIONS_PER_STEP
from rules.core.referee import MAX_PROSE_LENGTH
from rules.core.refusals import Refused
from tests.arbiter.story.writing import correct, fresh, guest_in, narrate, say, story
from tests.cast import accept, api_of, challenge, client_of, play, seal


def test_its_place_in_the_duel_says_what_a_narration_is(chronicle, storyteller, ada, bram):
    duel = challenge(chronicle, ada, bram)
    narrate(duel, ada, "A ruined tower.")
    narrate(duel, ada, "Ada climbs it.")
    accept(duel, bram)
    narrate(duel, bram, "Bram is there already.")
    play(duel, Ada="strike", Bram="rest")
    narrate(duel, bram, "He reels.")
    narrate(duel, storyteller, "The tower groans.")
    concede(seat=duel.seats.get(name="Bram"))
    narrate(duel, ada, "She walks home.")

    told = [(s.number, n.kind, n.speaker) for s in story_steps(fresh(duel)) for n in s.narration]

    assert told == [
        (0, "scene", "The scene"),
        (0, "entrance", "Ada"),
        (0, "entrance", "Bram"),
        (1, "aftermath", "Bram"),
        (1, "aftermath", "The storyteller"),
        (2, "epilogue", "Ada"),
    ]


def test_a_character_enters_only_once_the_challenge_is_accepted(chronicle, ada, bram):
    duel = challenge(chronicle, ada, bram)

    with pytest.raises(Refused, match="no part"):
        narrate(duel, bram, "Bram enters.")


def test_a_challenge_that_was_called_off_has_no_more_story(chronicle, ada, bram):
    duel = challenge(chronicle, ada, bram)
    call_off(duel=duel, by=bram)

    with pytest.raises(Refused, match="no part"):
        narrate(duel, ada, "A ruined tower.")


def test_who_only_brought_others_together_sets_the_scene_and_no_more(
    chronicle, ada, bram, spectator
):
    chronicle.memberships.filter(user=spectator).update(role=Role.PLAYER)
    duel = issue_challenge(
        chronicle=chronicle, challenger=spectator, system="toy", sheet=None, opponents=[ada, bram]
    )
    narrate(duel, spectator, "A ruined tower.")
    accept(duel, ada)
    accept(duel, bram)

    with pytest.raises(Refused, match="no part"):
        narrate(duel, spectator, "I am the storyteller now.")
    assert [piece.kind for piece in opening_of(duel)] == ["scene"]


def test_a_storyteller_who_fights_narrates_as_their_character(played, chronicle, ada):
    chronicle.memberships.filter(user=ada).update(role=Role.STORYTELLER)

    assert narrate(played, ada, "The sky favours Ada.").seat.name == "Ada"


def test_a_player_who_was_removed_writes_no_more_in_their_old_duels(played, chronicle, ada):
    concede(seat=played.seats.get(name="Ada"))
    chronicle.memberships.filter(user=ada).delete()

    for route in ("narration", "talk"):
        answer = api_of(ada).post(f"/api/v1/duels/{played.pk}/{route}/", {"text": "!"}, "json")
        assert answer.status_code == 403


def test_writing_leaves_the_record_and_the_sealed_orders_alone(played, ada, storyteller):
    order = seal(played, "Bram", {"move": "rest"})
    before = Duel.objects.values().get()

    with CaptureQueriesContext(connection) as queries:
        narrate(played, ada, "Dust settles.")
        correct(played, ada, "She lunges, and misses.")
        say(played, ada, "Sorry about the typo.")
        say(played, storyteller, "Never mind.", whisper="Ada")

    order.refresh_from_db()
    assert Duel.objects.values().get() == before
    assert order.withdrawn_at is None
    locking = [q["sql"] for q in queries if "UPDATE" in q["sql"]]
    assert any('"story_sequence"' in sql for sql in locking)
    assert [sql for sql in locking if '"duels_' in sql] == []


def test_a_post_keeps_its_place_if_the_duel_moves_on_while_it_is_written(played, bram):
    client = client_of(bram)
    step = client.get(f"/duels/{played.pk}/narrate/").context["form"]["step"].value()
    play(played, Ada={"move": "rest", "prose": "She waits."}, Bram="rest")

    client.post(f"/duels/{played.pk}/narrate/", {"text": "He reels.", "step": step})

    assert story(played) == ["She lunges, and mises.", "He reels.", "She waits."]


def test_a_step_that_is_held_for_review_cannot_be_narrated(played, ada):
    play(played, Ada={"move": "rest", "whisper": "ask"}, Bram="rest")

    assert played.is_held
    assert narrate(played, ada, "Meanwhile.").step == 1
    with pytest.raises(Refused, match="no such step"):
        narrate(played, ada, "I know what happened.", step=2)


def test_sent_twice_it_is_posted_once(played, ada):
    assert narrate(played, ada, "Dust\r\nsettles. ") == narrate(played, ada, "Dust\nsettles.")


def test_one_voice_has_only_so_many_posts_after_a_step(played, ada, bram):
    for number in range(MAX_NARRATIONS_PER_STEP):
        narrate(played, ada, f"Post {number}.")

    with pytest.raises(Refused, match="10 times"):
        narrate(played, ada, "One more.")
    narrate(played, bram, "Bram has room.")


@pytest.mark.parametrize("text", ["x" * (MAX_PROSE_LENGTH + 1), " \n "])
def test_a_refused_post_comes_back_in_its_form(played, ada, text):
    answer = client_of(ada).post(f"/duels/{played.pk}/narrate/", {"text": text})

    assert answer.context["form"].errors["text"]
    assert text.strip() in answer.text
    assert not played.narrations.exists()


def test_a_post_past_the_rate_limit_is_refused_and_not_lost(played, ada, settings, time_machine):
    time_machine.move_to(played.changed_at, tick=False)
    settings.PER_MINUTE = settings.PER_MINUTE | {"narration": 1}
    client, path = client_of(ada), f"/duels/{played.pk}/narrate/"
    client.post(path, {"text": "First."})

    answer = client.post(path, {"text": "Eight hundred words."})
    by_api = api_of(ada).post(f"/api/v1/duels/{played.pk}/narration/", {"text": "Third."}, "json")

    assert (answer.status_code, by_api.status_code) == (429, 429)
    assert "Eight hundred words." in answer.text
    assert played.narrations.count() == 1


def test_a_guest_narrates_corrects_and_removes(played):
    guest, duel_path = guest_in(played, "Bram"), played.get_absolute_url()

    guest.post(f"{duel_path}narrate/", {"text": "He reals."})
    post = played.narrations.get().get_absolute_url()
    guest.post(f"{post}correct/", {"text": "He reels."})
    assert story(played)[-1] == "He reels."

    guest_in(played, "Bram", key="another").post(f"{post}remove/")
    assert story(played)[-1] == "He reels."
    guest.post(f"{post}remove/")
    assert not played.narrations.exists()
    assert not played.corrections.exists()


def test_the_api_needs_only_the_text_and_gives_it_as_typed(played, ada):
    path = f"/api/v1/duels/{played.pk}/narration/"

    made = api_of(ada).post(path, {"text": "*Dust* [b]settles[/b] <i>"}, "json")

    assert made.status_code == 201
    assert client_of(None).get(path).json()["results"] == [made.json()]
    assert made.json().items() >= {"text": "*Dust* [b]settles[/b] <i>", "seat": "Ada"}.items()


def test_the_story_of_any_number_of_steps_takes_three_queries(
    played, ada, django_assert_num_queries
):
    for number in range(2, 6):
        play(played, Ada={"move": "rest", "prose": "Typo."}, Bram="rest")
        correct(played, ada, "Mended.", step=number)
        correct(played, ada, "Mended too.", narration=narrate(played, ada, "Typo too."))

    with django_assert_num_queries(3):
        steps = story_steps(played, first=2)

    assert [(s.prose[0].text, s.narration[0].text) for s in steps] == [
        ("Mended.", "Mended too.")
    ] * 4


def test_an_entrance_is_written_and_corrected_from_the_challenge(chronicle, ada, bram):
    duel = challenge(chronicle, ada, bram)
    narrate(duel, ada, "A ruined tower.")
    client, address = client_of(ada), reverse("story:narrate", args=[duel.address])

    form = client.get(address).text
    page = client.post(address, {"text": "Ada climbs it.", "step": 0}, follow=True).text

    assert "Write your entrance" in form
    assert "A ruined tower." in form
    assert "Correct your post" in page
    assert "Correct your post" not in client_of(bram).get(duel.get_absolute_url()).text


def test_a_duel_with_a_scene_opens_on_it(duel, storyteller):
    read = client_of(None).get
    assert "face each other" in read(duel.get_absolute_url()).text

    narrate(duel, storyteller, "A ruined tower.")

    page = read(duel.get_absolute_url()).text
    assert "face each other" not in page
    assert page.index("A ruined tower.</p>") < page.index("Copy for the forum</a>")
