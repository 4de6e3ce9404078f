import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from arbiter.duels.models import Draft, Order
from arbiter.duels.services.visibility import set_visibility
from tests.cast import client_of, duel_between, play, seal

HTMX = {"HX-Request": "true"}


@pytest.fixture
def client(ada):
    return client_of(ada)


def send(client, duel, *, step=1, intent="seal", headers=None, **fields):
    data = {"step": step, "intent": intent, **fields}
    return client.post(reverse("duels:order", args=[duel.address]), data, headers=headers)


def test_sealing_shows_the_player_a_receipt_and_others_only_the_seal(client, duel, bram):
    send(client, duel, move="strike", prose="A line\r\nand *another*")

    order = Order.objects.get()
    own, others = client.get(duel.get_absolute_url()), client_of(bram).get(duel.get_absolute_url())
    assert order.content == {"move": "strike", "prose": "A line\nand *another*"}
    assert order.salt in own.text
    assert "A line" in own.text
    assert f'<time datetime="{order.sealed_at.isoformat()}">' in own.text
    assert "Ada has sealed" in others.text
    assert order.salt not in others.text


def test_a_refused_order_keeps_what_was_typed(client, duel):
    page = send(client, duel, prose="Words worth keeping")

    assert "not sealed yet" in page.text
    assert "Words worth keeping" in page.text
    assert not Order.objects.exists()


def test_a_draft_survives_a_reload(client, duel):
    saved = send(client, duel, intent="", headers=HTMX, move="strike", prose="Half a sent")

    assert "Draft saved" in saved.text
    assert "Half a sent" in client.get(duel.get_absolute_url()).text
    assert not Order.objects.exists()


def test_an_order_from_a_stale_tab_is_kept_but_not_sealed(client, duel):
    play(duel, Ada="rest", Bram="rest")

    page = send(client, duel, step=1, move="strike", prose="Too late")

    assert page.status_code == 409
    assert "Too late" in page.text
    assert not Order.objects.sealed().exists()


def test_a_stale_tab_does_not_overwrite_this_rounds_draft(client, duel):
    play(duel, Ada="rest", Bram="rest")
    send(client, duel, step=2, intent="draft", move="guard")

    send(client, duel, step=1, move="strike")

    assert Draft.objects.get().order == {"move": "guard"}


def test_an_order_survives_an_expired_login(duel, ada):
    client = client_of(None)
    to_login = send(client, duel, move="strike", prose="Written at length")
    client.force_login(ada)

    page = client.get(to_login.url.partition("next=")[2], follow=True)

    assert "Written at length" in page.text
    assert not Order.objects.exists()


def test_a_spectator_cannot_send_an_order(duel, spectator):
    assert send(client_of(spectator), duel, move="strike").status_code == 403


def test_withdrawing_puts_the_order_back_in_the_form(client, duel):
    seal(duel, "Ada", {"move": "strike", "prose": "Second thoughts"})

    page = client.post(reverse("duels:withdraw", args=[duel.pk]), {"step": 1}, follow=True)

    assert "Waiting for Ada" in page.text
    assert "Second thoughts</textarea>" in page.text


def test_prose_stays_text(client, duel):
    play(duel, Ada={"move": "rest", "prose": "<script>alert(1)</script>"}, Bram="rest")

    assert "&lt;script&gt;alert(1)" in client.get(duel.get_absolute_url()).text


def test_a_late_round_costs_the_queries_of_an_early_one(client, duel):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get(duel.get_absolute_url())
        return len(captured)

    play(duel, Ada="rest", Bram="rest")
    early = queries()
    for _ in range(20):
        play(duel, Ada="rest", Bram="rest")

    assert queries() == early
    assert "Round 3<" in client.get(reverse("duels:history", args=[duel.pk, 9])).text


def test_an_unlisted_duel_needs_its_link_until_that_is_revoked(duel, stranger):
    client = client_of(stranger)
    link = set_visibility(duel=duel, visibility="unlisted").get_absolute_url()

    assert client.get(link).status_code == 200
    assert client.get(reverse("duels:duel", args=[duel.pk])).status_code == 404
    set_visibility(duel=duel, visibility="unlisted", revoke_link=True)
    assert client.get(link).status_code == 404


def test_a_private_duel_is_for_its_duelists_and_storytellers(duel, ada, storyteller, spectator):
    link = set_visibility(duel=duel, visibility="private").get_absolute_url()

    codes = [client_of(user).get(link).status_code for user in (ada, storyteller, spectator, None)]

    assert codes == [200, 200, 404, 302]


def test_an_objection_with_no_field_of_its_own_stands_in_its_part_of_the_form(
    client, chronicle, ada, bram
):
    duel = duel_between(chronicle, ada, bram, system="taom")

    page = send(client, duel, **{"anticipate.do": "fortify", "anticipate.defence": "Bolt(5%)"})

    assert '<a href="#id_anticipate.do_error">Fortify names a defence' in page.text
