"""Limited tokens, portraits and seat links."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from rest_framework.test import APIClient

from arbiter.api.tokens import issue_token
from arbiter.live.callers import Caller
from arbiter.permissions import Can, may
from tests.arbiter.walks.routes import ask, http_routes
from tests.arbiter.walks.world import MARK, World
from tests.cast import api_of, client_of, duel_between, member


def limited(user, **limits):
    key = issue_token(user=user, name="bot", **limits)
    return APIClient(headers={"Authorization": f"Bearer {key}"})


def every_call(client, world):
    for route in http_routes():
        for method in route.rows if route.pattern.startswith("api/v1/") else ():
            yield route, method, ask(client, method, world.path_of(route))


@pytest.fixture
def elsewhere(stranger, ada):
    """A second chronicle in which Ada duels."""
    chronicle = stranger.memberships.get().chronicle
    chronicle.memberships.create(user=ada)
    return duel_between(chronicle, ada, member(chronicle, "cleo"))


def test_a_token_for_reading_writes_through_no_route(duel, ada):
    client = limited(ada, is_read_only=True)

    calls = list(every_call(client, World.around(duel)))

    assert {answer.status_code for _, method, answer in calls if method != "GET"} == {403}
    assert not any(answer.writes for *_, answer in calls)
    assert client.get(f"/api/v1/duels/{duel.pk}/order/").status_code == 200


def test_a_token_for_one_chronicle_gets_nothing_of_another(duel, ada, elsewhere):
    calls = every_call(limited(ada, chronicle=elsewhere.chronicle), World.around(duel))

    answered = set()
    for route, method, answer in calls:
        assert (MARK in answer.text, answer.writes) == (False, []), (method, route.name)
        if answer.status_code < 400:
            answered.add(route.name.removeprefix("api:"))

    assert answered == {"me", "systems", "chronicles", "own_sheets", "duels", "notices"}


@pytest.mark.parametrize("name", ["chronicles", "sheets", "duels", "notices"])
def test_its_lists_hold_that_chronicle_alone(duel, ada, elsewhere, name):
    clients = limited(ada, chronicle=duel.chronicle), api_of(ada)

    assert [len(each.get(f"/api/v1/{name}/").json()["results"]) for each in clients] == [1, 2]


def test_it_plays_and_listens_in_its_own_chronicle_only(duel, ada, elsewhere):
    key = issue_token(user=ada, name="bot", chronicle=duel.chronicle)
    listener = Caller({"authorization": f"Bearer {key}"}).visitor()
    client, order = limited(ada, chronicle=duel.chronicle), {"step": 1, "order": {"move": "rest"}}

    assert client.put(f"/api/v1/duels/{duel.pk}/order/", order).status_code < 300
    assert [may(listener, Can.WATCH, each) for each in (duel, elsewhere)] == [True, False]


def test_a_token_is_limited_on_its_page_to_a_chronicle_of_ones_own(chronicle, ada, stranger):
    form = {"name": "bot", "chronicle": chronicle.pk, "is_read_only": "on"}

    for user in (ada, stranger):
        client_of(user).post("/accounts/tokens/", form)

    assert list(ada.tokens.values_list("chronicle", "is_read_only")) == [(chronicle.pk, True)]
    assert not stranger.tokens.exists()


def test_a_portrait_is_set_read_and_removed(duel, ada):
    api, address = api_of(ada), f"/api/v1/sheets/{ada.sheets.get().pk}/portrait/"
    Image.new("RGB", (8, 8)).save(png := BytesIO(), "PNG")

    def put(content):
        return api.put(address, {"picture": SimpleUploadedFile("a.png", content)}, "multipart")

    assert put(b"no picture").status_code == 400
    picture = put(png.getvalue()).json()["portrait"]
    assert client_of(None).get(picture)["Content-Type"] == "image/webp"
    seats = api.get(f"/api/v1/duels/{duel.pk}/").json()["seats"]
    assert [seat["portrait"] for seat in seats] == [picture, ""]
    assert api.delete(address).status_code == 204
    assert client_of(None).get(picture).status_code == 404


def test_a_storyteller_makes_a_seat_link_that_a_guest_plays_by(duel, ada, storyteller):
    address, guest = f"/api/v1/duels/{duel.pk}/seats/bram/link/", client_of(None)
    assert api_of(ada).post(address).status_code == 403

    guest.post(api_of(storyteller).post(address).json()["link"])

    assert guest.get(f"/api/v1/duels/{duel.pk}/order/").status_code == 200
    assert api_of(storyteller).post(address.replace("bram", "zed")).status_code == 404
