"""What the site makes of a proxy's headers. tests/processes/test_nginx.py uses a real one."""

import pytest
from django.test import Client

from arbiter.accounts.models import User
from tests.cast import client_of

RIGHT = {"Host": "duels.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.1"}


@pytest.fixture(autouse=True)
def _address(settings, db):
    settings.SITE_URL = "https://duels.example.org"
    settings.ALLOWED_HOSTS = ["duels.example.org", "old.example.org", "localhost", "testserver"]


@pytest.fixture
def operator():
    return client_of(User.objects.create_superuser("operator"))


@pytest.mark.parametrize("host", ["web:8000", "172.18.0.5:8000", "duelarcane_web_1"])
def test_a_monitor_may_use_any_name(client, settings, host):
    settings.METRICS_TOKEN = "sesame"
    headers = {"Host": host, "Authorization": "Bearer sesame"}

    assert client.get("/healthz", headers=headers).status_code == 200
    assert client.get("/metrics", headers=headers).status_code == 200
    assert "database" in client.get("/readyz", headers=headers).json()
    assert client.get("/", headers=headers).status_code == 400


def test_an_unknown_name_is_explained_on_each_page_and_once_in_the_log(client, caplog):
    headers = RIGHT | {"Host": "arena.example.org"}

    assert "SITE_URL=https://arena.example.org" in client.get("/", headers=headers).text
    assert "SITE_URL=" in client.get("/api/v1/me/", headers=headers).json()["detail"]
    assert caplog.text.count("SITE_URL=https://arena.example.org") == 1


def test_a_name_that_is_no_name_is_not_repeated(client, caplog):
    page = client.get("/", headers={"Host": "x; rm -r"})

    assert page.status_code == 400
    assert "rm -r" not in page.text + caplog.text


@pytest.mark.parametrize("said", [{}, {"Sec-Fetch-Site": "cross-site"}])
def test_a_form_from_another_site_gets_no_advice_to_trust_it(said):
    headers = RIGHT | said | {"Origin": "https://elsewhere.example.com"}

    page = Client(enforce_csrf_checks=True).post("/accounts/login/", headers=headers)

    assert page.status_code == 403
    assert "gone stale" in page.text
    assert "elsewhere" not in page.text


@pytest.mark.parametrize("host", ["duels.example.org", "Duels.Example.org:443", "old.example.org"])
def test_a_proxy_that_is_right_is_not_complained_of(operator, caplog, host):
    page = operator.get("/", headers=RIGHT | {"Host": host}, follow=True)

    assert "Check the site" not in page.text
    assert not caplog.records


def test_only_the_administrator_is_warned_on_pages_that_still_work(operator, ada):
    headers = RIGHT | {"X-Forwarded-For": "127.0.0.15"}

    assert "FORWARDED_ALLOW_IPS=127.0.0.1<" in operator.get("/", headers=headers, follow=True).text
    assert "FORWARDED_ALLOW_IPS" not in client_of(ada).get("/", headers=headers, follow=True).text


def test_the_administrator_is_told_that_sockets_are_blocked(client, operator):
    opening = client.get("/ws/duels/1/", headers=RIGHT | {"Sec-WebSocket-Key": "a"})

    assert opening.status_code == 426
    assert "Upgrade $http_upgrade" in operator.get("/", follow=True).text


@pytest.mark.parametrize("path", ["/admin", "/admin/"])
def test_djangos_usual_address_leads_to_the_panel(operator, path):
    assert operator.get(path, follow=True).request["PATH_INFO"] == "/panel/"
