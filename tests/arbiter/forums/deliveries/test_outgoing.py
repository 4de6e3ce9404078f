import socket

import pytest

from arbiter import outgoing
from arbiter.outgoing import Forbidden, OutgoingRequest, Unreachable, post


@pytest.fixture
def lookups(monkeypatch):
    """Every name is the mock's address. Lists the names that were asked for."""
    asked, real = [], socket.getaddrinfo

    def look_up(host, *arguments, **options):
        asked.append(host)
        return real("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return asked


@pytest.mark.parametrize("host", ["127.0.0.1", "forum.test"])
def test_the_servers_own_network_is_refused_by_number_or_by_name(host, mock, lookups, settings):
    settings.WEBHOOK_ALLOWED_NETWORKS = []

    with pytest.raises(Forbidden):
        post(OutgoingRequest(f"http://{host}:{mock.server_port}/", b"{}"))

    assert mock.received == []


def test_a_name_is_looked_up_once_so_it_cannot_be_rebound(mock, lookups):
    answer = post(OutgoingRequest(f"http://forum.test:{mock.server_port}/hook", b"{}"))

    assert answer.status == 200
    assert lookups == ["forum.test"]
    assert mock.received[0].headers["Host"] == f"forum.test:{mock.server_port}"


def test_a_redirect_is_not_followed(mock):
    mock.will_answer(307, Location=f"{mock.url}/inside")

    assert post(OutgoingRequest(mock.url, b"{}")).status == 307
    assert len(mock.received) == 1


def test_a_proxy_in_the_environment_is_not_used(mock, monkeypatch):
    monkeypatch.setenv("http_proxy", mock.url)
    monkeypatch.setenv("no_proxy", "")

    post(OutgoingRequest(f"{mock.url}/hook", b"{}"))

    assert mock.received[0].path == "/hook"  # a proxy would be asked for the whole address


def test_a_server_that_does_not_answer_is_given_up_on(mock, monkeypatch):
    monkeypatch.setattr(outgoing, "SECONDS_IN_ALL", 0.1)
    mock.may_answer.clear()

    with pytest.raises(Unreachable, match="too long"):
        post(OutgoingRequest(mock.url, b"{}"))


def test_only_the_start_of_a_huge_answer_is_read(mock):
    mock.will_answer(200, b"x" * 1_000_000)

    assert len(post(OutgoingRequest(mock.url, b"{}")).body) == outgoing.MAX_BYTES_READ
