import pytest
import time_machine
from django.urls import reverse

from arbiter.chronicles.models import Role
from arbiter.duels.models import Order
from arbiter.sheets.transfer import read_import
from rules.core.refusals import Refused
from tests.cast import api_of, client_of

ORDER = {"step": 1, "intent": "seal", "move": "rest"}


@pytest.fixture
def clock(settings):
    settings.PER_MINUTE = dict.fromkeys(settings.PER_MINUTE, 2)
    with time_machine.travel("2031-01-01 12:00Z", tick=False) as traveller:
        yield traveller


def test_orders_are_limited_for_one_player_across_page_and_api(clock, duel, ada, bram):
    page, address = client_of(ada), reverse("duels:order", args=[duel.pk])
    sent = {"step": 1, "order": {"move": "rest"}}

    moves = ("rest", "guard", "strike")
    codes = [page.post(address, ORDER | {"move": move}).status_code for move in moves]
    refused = api_of(ada).put(f"/api/v1/duels/{duel.pk}/order/", sent)

    assert (codes, refused.status_code, refused["Retry-After"]) == ([302, 302, 429], 429, "60")
    assert Order.objects.count() == 2
    assert client_of(bram).post(address, ORDER).status_code == 302


@pytest.mark.parametrize("route", ["duels:script", "forums:duel_post", "api:duel_post"])
def test_reading_a_whole_duel_is_limited_until_the_minute_has_passed(route, clock, duel, client):
    address = reverse(route, args=[duel.pk])
    assert [client.get(address).status_code for _ in range(3)] == [200, 200, 429]

    clock.shift(60)

    assert client.get(address).status_code == 200


def test_prose_past_its_limit_is_refused_and_kept(duel, ada):
    page = client_of(ada).post(
        reverse("duels:order", args=[duel.pk]), {**ORDER, "prose": "a" * 10_001}
    )

    assert "This has 10001 characters. Shorten it to 10000." in page.text
    assert "a" * 10_001 in page.text


@pytest.mark.parametrize(
    "address",
    [
        "/chronicles/new/",
        "/chronicles/import/",
        "/chronicles/{chronicle}/export/",
        "/chronicles/{chronicle}/challenge/",
        "/chronicles/{chronicle}/duels/import/",
        "/chronicles/{chronicle}/sheets/new/",
        "/chronicles/{chronicle}/sheets/import/",
        "/sheets/{sheet}/edit/",
        "/sheets/{sheet}/portrait/",
        "/duels/{duel}/dispute/0/",
        "/verify/",
    ],
)
def test_whatever_stores_or_reads_much_has_a_rate(address, clock, duel, ada):
    ada.memberships.update(role=Role.OWNER)
    address = address.format(chronicle=duel.chronicle_id, duel=duel.pk, sheet=ada.sheets.get().pk)
    client = client_of(ada)

    *allowed, refused = (client.post(address) for _ in range(3))

    assert all(answer.status_code < 400 for answer in allowed)
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"name": "%s"}' % ("a" * 200_000), "the limit is 200 kB"),
        ("[" * 21 + "]" * 21, "more than 20 levels"),
        ("[" * 100_000, "more than 20 levels"),
        (r'{"name": "a\u0000"}', "null character"),
        ('{"name": NaN}', "not a number"),
    ],
    ids=["long", "deep", "bottomless", "null", "nan"],
)
def test_a_body_past_a_limit_is_refused_with_the_limit(body, cause, ada):
    answer = client_of(ada).post("/api/v1/chronicles/", body, "application/json")

    assert answer.status_code == 400
    assert cause in answer.json()["detail"]


def test_a_sheet_file_has_the_same_limit_on_nesting(chronicle):
    text = '{"format": "duelarcane.sheet", "sheet": %s}' % ("[" * 30 + "]" * 30)

    with pytest.raises(Refused, match="more than 20 levels"):
        read_import(chronicle=chronicle, system="", text=text)


def test_a_null_character_is_a_bad_request_in_the_callers_own_format(ada):
    client = client_of(ada)

    assert client.post("/chronicles/new/", {"name": "a\0"}).status_code == 400
    assert "cannot be read" in client.get("/api/v1/duels/", {"status": "\0"}).json()["detail"]
