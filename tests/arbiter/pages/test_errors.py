from django.core.exceptions import BadRequest
from django.test import Client
from django.views.defaults import server_error

from arbiter.api.errors import bad_request
from tests.cast import client_of


def test_each_refusal_has_a_page_that_says_what_to_do(chronicle, spectator, rf):
    answers = {
        "could not be read": bad_request(rf.get("/"), BadRequest()),
        "not set up right": Client().get("/", headers={"Host": "unknown.example"}),
        "A ward bars the way": client_of(spectator).get(f"/chronicles/{chronicle.pk}/sheets/new/"),
        "gone stale": Client(enforce_csrf_checks=True).post("/accounts/login/"),
        "Nothing here but mist": Client().get("/nowhere/"),
    }

    assert [answer.status_code for answer in answers.values()] == [400, 400, 403, 403, 404]
    assert all(heading in answer.text for heading, answer in answers.items())


def test_the_page_for_a_crash_needs_no_database(rf):
    assert "The spell fizzled" in server_error(rf.get("/")).text


def test_a_missing_page_sets_no_cookie(ada):
    assert not client_of(ada).get("/nowhere/").cookies
