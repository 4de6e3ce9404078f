import json
from copy import deepcopy
from datetime import timedelta
from functools import partial
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from arbiter.accounts.models import User
from arbiter.api.models import Token
from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Duel
from arbiter.keys import hash_of
from arbiter.pages.models import Submission
from arbiter.pages.repeats import middleware
from arbiter.pages.tasks import delete_old_submissions
from tests.arbiter.archives.moving import exported
from tests.cast import api_of, client_of, reauthenticated, sheet_of
from tests.forms import forms_in, token_for
from tests.racing import at_once

KEY = {"Idempotency-Key": "the key"}


@pytest.fixture
def challenge_form(chronicle, ada):
    sheet_of(ada, chronicle)
    client, address = client_of(ada), reverse("duels:challenge", args=[chronicle.pk])
    [form] = [f for f in forms_in(client.get(address).text, address) if "sheet" in f.data]
    return client, form


def start_chronicle(api, name="Ashfall", headers=KEY):
    return api.post("/api/v1/chronicles/", {"name": name}, format="json", headers=headers)


def test_two_taps_at_once_issue_one_challenge(transactional_db, challenge_form):
    client, form = challenge_form
    taps = [Client(), Client()]
    for tap in taps:
        tap.cookies = deepcopy(client.cookies)

    answers = at_once(*(lambda tap=tap: tap.post(form.action, form.data) for tap in taps))

    assert [answer["Location"] for answer in answers] == [Duel.objects.get().get_absolute_url()] * 2


def test_the_same_words_from_a_newly_opened_form_are_a_new_challenge(challenge_form):
    client, form = challenge_form

    client.post(form.action, form.data)
    client.post(form.action, form.data | token_for(client))

    assert Duel.objects.count() == 2


def test_a_form_that_is_changed_and_changed_back_is_saved_each_time(challenge_form):
    client, form = challenge_form

    for title in "Dawn", "Dusk", "Dawn":
        client.post(form.action, form.data | {"title": title})

    assert [duel.title for duel in Duel.objects.order_by("pk")] == ["Dawn", "Dusk", "Dawn"]


def test_reloading_a_new_seat_link_shows_the_same_link(duel, storyteller):
    client, seat = client_of(storyteller), duel.seats.first()
    address, sent = reverse("bench:seat", args=[duel.pk, seat.pk]), token_for(client) | {"link": ""}

    first = client.post(address, sent, follow=True)
    again = client.post(address, sent, follow=True)

    key = first.context["link"].split("/")[-2]
    seat.refresh_from_db()
    assert key in again.text
    assert seat.guest_key_hash == hash_of(key)


def test_reloading_an_import_makes_no_second_chronicle(
    duel, chronicle, storyteller, stranger, django_capture_on_commit_callbacks
):
    file, client = json.dumps(exported(chronicle, storyteller)).encode(), client_of(stranger)
    token = token_for(client)

    for _ in range(2):
        with django_capture_on_commit_callbacks(execute=True):
            client.post("/chronicles/import/", token | {"file": SimpleUploadedFile("a.json", file)})

    assert Chronicle.objects.filter(name=chronicle.name).count() == 2


@pytest.mark.parametrize("first_answer_arrives", [False, True])
def test_signing_up_twice_signs_in_once(db, first_answer_arrives):
    client = Client(enforce_csrf_checks=True)
    password = "a long and unusual phrase"
    sent = token_for(client) | {"username": "nell", "password1": password, "password2": password}
    before = deepcopy(client.cookies)

    client.post("/accounts/signup/", sent)
    client.cookies = client.cookies if first_answer_arrives else before
    answer = client.post("/accounts/signup/", sent)

    assert answer.status_code == 302
    assert client.session["_auth_user_id"] == str(User.objects.get().pk)


def test_another_browser_is_never_given_the_answer(ada):
    client, address = reauthenticated(ada), reverse("api:tokens")
    sent = token_for(client) | {"name": "My bot"}
    assert client.post(address, sent).status_code == 200

    answer = Client(enforce_csrf_checks=True).post(address, sent)

    assert answer.status_code == 403
    assert Token.objects.count() == 1


def test_what_is_stored_does_not_show_the_answer(ada):
    start_chronicle(api_of(ada))

    stored = str(Submission.objects.values_list().get())

    assert "Ashfall" not in stored
    assert "the key" not in stored


def test_a_call_repeated_with_its_key_gets_the_first_answer(ada):
    api = api_of(ada)

    first, again = start_chronicle(api), start_chronicle(api)

    assert (again.status_code, again.json()) == (201, first.json())
    assert Chronicle.objects.filter(name="Ashfall").count() == 1


def test_a_key_used_for_another_call_is_refused(ada):
    api = api_of(ada)
    start_chronicle(api)

    assert start_chronicle(api, "Emberfall").status_code == 422
    assert not Chronicle.objects.filter(name="Emberfall").exists()


def test_two_users_may_choose_the_same_key(ada, bram):
    ids = {start_chronicle(api_of(user)).json()["id"] for user in (ada, bram)}

    assert len(ids) == 2


def test_a_refused_call_can_be_mended_under_the_same_key(ada):
    api = api_of(ada)

    assert [start_chronicle(api, name).status_code for name in ("", "Ashfall")] == [400, 201]


def test_a_repeat_of_a_form_that_still_runs_is_told_to_wait(challenge_form, monkeypatch):
    client, form = challenge_form
    client.post(form.action, form.data)
    Submission.objects.update(answer="")
    monkeypatch.setattr(middleware, "MAX_WAIT_SECONDS", 0)

    answer = client.post(form.action, form.data)

    assert (answer.status_code, "will not be done twice" in answer.text) == (409, True)
    assert Duel.objects.count() == 1


def test_a_call_whose_server_died_can_be_made_again(ada):
    api = api_of(ada)
    start_chronicle(api)
    Chronicle.objects.filter(name="Ashfall").delete()
    Submission.objects.update(answer="", received_at=timezone.now() - timedelta(minutes=3))

    assert start_chronicle(api).status_code == 201
    assert Chronicle.objects.filter(name="Ashfall").count() == 1


@pytest.mark.parametrize("route", ["api:talk", "story:say"])
def test_talk_whose_server_died_after_storing_it_is_not_stored_again(duel, ada, route):
    client = api_of(ada) if route == "api:talk" else client_of(ada)
    say = partial(client.post, reverse(route, args=[duel.pk]), {"text": "Yes."})
    say(headers=KEY)
    Submission.objects.update(answer="", received_at=timezone.now() - timedelta(minutes=3))

    assert say(headers=KEY).status_code < 400
    assert duel.comments.count() == 1
    say(headers={"Idempotency-Key": "the same word, said again"})
    assert duel.comments.count() == 2


def test_talk_that_failed_after_its_commit_is_not_stored_again(duel, ada, monkeypatch):
    api = api_of(ada)
    api.raise_request_exception = False
    say = partial(api.post, reverse("api:talk", args=[duel.pk]), {"text": "Yes."}, headers=KEY)
    with monkeypatch.context() as patch:
        patch.setattr("arbiter.api.story.CommentSerializer", Mock(side_effect=OperationalError))
        assert say().status_code == 500

    assert (say().status_code, duel.comments.count()) == (201, 1)


def test_a_call_does_not_run_if_its_key_cannot_be_looked_up(ada, monkeypatch):
    monkeypatch.setattr(Submission.objects, "get_or_create", Mock(side_effect=OperationalError))

    with pytest.raises(OperationalError):
        start_chronicle(api_of(ada))

    assert not Chronicle.objects.filter(name="Ashfall").exists()


def test_an_answer_is_kept_for_a_day(ada, time_machine):
    start_chronicle(api_of(ada))
    kept = []
    for hours in 23, 2:
        time_machine.move_to(timezone.now() + timedelta(hours=hours))
        delete_old_submissions()
        kept.append(Submission.objects.count())

    assert kept == [1, 0]


def test_a_refusal_is_not_remembered_even_if_it_had_begun_to_write(duel, ada):
    client, address = client_of(ada), reverse("duels:order", args=[duel.pk])
    sent = {"step": 7, "intent": "seal", "move": "rest", "prose": "Too early."}

    assert client.post(address, sent, headers=KEY).status_code == 409

    assert not Submission.objects.exists()


def test_a_download_is_made_anew_when_its_button_is_pressed_again_later(
    chronicle, storyteller, ada, time_machine
):
    client, address = client_of(storyteller), reverse("archives:export", args=[chronicle.pk])
    sent = token_for(client)
    first = client.post(address, sent)
    sheet_of(ada, chronicle, name="Latecomer")
    assert client.post(address, sent).content == first.content

    time_machine.move_to(timezone.now() + timedelta(minutes=2))

    assert "Latecomer" in client.post(address, sent).text
