import json

import pytest
from django.db.backends.utils import CursorWrapper
from django.template import Template
from websockets.exceptions import ConnectionClosed, InvalidStatus

from arbiter import broadcasts
from arbiter.api.tokens import issue_token
from arbiter.broadcasts import nudge
from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.duels.services.visibility import set_visibility
from arbiter.live import lost_pushes
from arbiter.live.pushes import push
from arbiter.live.templatetags.live import live_address
from tests.arbiter.live.listening import anonymous, hear, listen, path_of
from tests.cast import client_of, seal, sheet_of


def test_each_audience_is_pushed_its_own_view(dial, duel, ada, bram):
    own, rival, public = (listen(dial, duel, user) for user in (ada, bram, None))

    seal(duel, "Ada", {"move": "strike", "whisper": "psst"})
    assert [seat["has_sealed"] for seat in hear(public, "table")["seats"]] == [True, False]
    seal(duel, "Bram", {"move": "rest"})

    told = [hear(socket, "steps") for socket in (own, rival, public)]
    assert [each["steps"][0]["seats"]["Bram"]["hearts"] for each in told] == [2, 2, 2]
    assert ["psst" in json.dumps(each) for each in told] == [True, False, False]


def test_the_last_seal_is_announced_by_its_step_with_no_gap(dial, duel):
    socket = listen(dial, duel)
    seal(duel, "Ada", {"move": "rest"})
    before = hear(socket, "table")["duel"]["revision"]

    seal(duel, "Bram", {"move": "rest"})

    assert hear(socket, "steps")["duel"]["revision"] == before + 1


def test_twin_duels_send_the_other_side_the_same_messages(dial, chronicle, ada, bram):
    heard, sheets = [], [sheet_of(player, chronicle) for player in (ada, bram)]
    for secret in ("north", "south"):
        seats = [seat_for(sheet) for sheet in sheets]
        duel = arrange_duel(chronicle=chronicle, system="toy", seats=seats, server_seed="the same")
        sockets = [listen(dial, duel, bram), listen(dial, duel)]
        seal(duel, "Ada", {"move": "rest", "whisper": secret})
        messages = [hear(socket, "table") for socket in sockets]
        seal(duel, "Bram", {"move": "rest"})
        messages += [hear(socket, "steps") for socket in sockets]
        heard.append(anonymous(messages, duel))

    assert heard[0] == heard[1]


def test_the_greeting_tells_a_client_that_it_missed_something(dial, duel):
    seal(duel, "Ada", {"move": "rest"})
    duel.refresh_from_db()

    greeting = hear(dial(path_of(duel)), "hello")

    assert greeting["duel"] == {"id": duel.pk, "revision": duel.revision, "step": 0}


def test_a_token_opens_a_private_duel_until_it_is_revoked(dial, duel, ada):
    set_visibility(duel=duel, visibility="private")
    with pytest.raises(InvalidStatus):
        dial(path_of(duel))
    socket = listen(dial, duel, Authorization=f"Bearer {issue_token(user=ada, name='test')}")

    ada.tokens.all().delete()

    with pytest.raises(ConnectionClosed, match="4403"):
        socket.recv(timeout=15)


def test_a_page_of_another_origin_is_turned_away(dial, duel, ada):
    with pytest.raises(InvalidStatus):
        dial(path_of(duel), client=client_of(ada), Origin="https://elsewhere.example")


def test_a_spectator_hears_no_more_once_the_duel_is_private(dial, duel):
    socket = listen(dial, duel)

    set_visibility(duel=duel, visibility="private")

    with pytest.raises(ConnectionClosed, match="4403"):
        socket.recv(timeout=15)


def test_a_removed_member_hears_no_more(dial, duel, spectator):
    set_visibility(duel=duel, visibility="unlisted")
    socket = listen(dial, duel, spectator)  # by the address without the key

    spectator.memberships.all().delete()

    with pytest.raises(ConnectionClosed, match="4403"):
        socket.recv(timeout=15)


def test_signing_out_closes_the_socket(dial, duel, ada):
    client = client_of(ada)
    socket = dial(path_of(duel), client=client)
    hear(socket, "hello")

    client.logout()

    with pytest.raises(ConnectionClosed, match="4403"):
        socket.recv(timeout=15)


def test_a_topic_is_followed_only_with_its_signature(dial):
    socket = dial(live_address("weather"))

    nudge("weather")

    assert json.loads(socket.recv(timeout=15)) == {"type": "nudge"}
    with pytest.raises(InvalidStatus):
        dial("/ws/topics/weather/")


def test_a_socket_that_missed_the_last_push_is_greeted_again(dial, duel, monkeypatch):
    monkeypatch.setattr(lost_pushes, "INTERVAL", 0.05)
    socket = listen(dial, duel)
    monkeypatch.setattr(broadcasts, "send", lambda messages: None)

    seal(duel, "Ada", {"move": "rest"})

    assert hear(socket, "hello")["duel"]["revision"] == duel.revision + 1


def test_more_spectators_cost_no_more_queries_and_no_more_rendering(dial, duel, monkeypatch):
    work = []

    def spy_on(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: work.append(name) or real(*args))

    def cost_of_a_push(sockets):
        work.clear()
        push(duel, steps)
        for socket in sockets:
            hear(socket, "steps")
        return list(work)

    monkeypatch.setattr(lost_pushes, "INTERVAL", 60)
    steps = list(duel.steps.all())
    first = listen(dial, duel)
    spy_on(CursorWrapper, "execute")
    spy_on(Template, "render")
    cost_of_a_push([first])  # loads the duel's seats
    for_one = cost_of_a_push([first])

    assert cost_of_a_push([first, *(listen(dial, duel) for _ in range(5))]) == for_one
    assert {"execute", "render"} == set(for_one)
