import pytest
from django.urls import reverse

from arbiter.duels.models import Draft, Duel, Order
from tests.cast import client_of, play, seal
from tests.twins import twins


@pytest.fixture
def client(ada):
    return client_of(ada)


def try_out(client, duel, **typed):
    sent = {"step": duel.next_step, "intent": "try", **typed}
    return client.post(reverse("duels:order", args=[duel.address]), sent, follow=True)


def guess(client, duel, move, **more):
    sent = {"step": duel.next_step, "rival": "Bram", "guess0-move": move, **more}
    return client.post(reverse("practice:what_if", args=[duel.address]), sent, follow=True)


def ask_api(client, duel, **sent):
    sent = {"step": duel.next_step, "order": {"move": "strike"}, **sent}
    address = reverse("api:what_if", args=[duel.address])
    return client.post(address, sent, "application/json")


def test_an_order_meets_the_likeliest_one_and_then_the_players_own_guess(client, duel):
    assert "Bram&#x27;s hearts go from 3 to 2" in try_out(client, duel, move="strike").text

    guarded = guess(client, duel, "guard").text

    assert "Bram guards." in guarded
    assert "hearts go from" not in guarded


def test_trying_keeps_a_draft_and_changes_nothing_else(client, duel):
    try_out(client, duel, move="strike", prose="Have at you")
    guess(client, duel, "rest")

    assert Draft.objects.get().content == {"move": "strike", "prose": "Have at you"}
    assert not Order.objects.exists()
    assert Duel.objects.get().revision == duel.revision


def test_an_illegal_order_stays_on_its_form(client, duel):
    answer = try_out(client, duel)

    assert not answer.redirect_chain
    assert "not sealed yet" in answer.text


def test_an_illegal_guess_is_refused_and_what_was_typed_is_kept(client, duel):
    play(duel, Ada="rest", Bram="guard")
    try_out(client, duel, move="strike")

    page = guess(client, duel, "guard", **{"guess0-whisper": "psst"}).text

    assert "would not allow that guess" in page
    assert "psst" in page


def test_a_guess_from_an_earlier_step_is_turned_away(client, duel):
    try_out(client, duel, move="strike")
    play(duel, Ada="rest", Bram="rest")

    assert "moved on" in guess(client, duel, "guard", step=1).text


def test_the_api_answers_with_the_events_and_the_board(client, duel):
    answer = ask_api(client, duel, guesses={"Bram": {"move": "rest"}}).json()

    assert "Bram rests." in [event["text"] for event in answer["steps"][0]["events"]]
    assert [panel["gauges"][0]["value"] for panel in answer["board"]["panels"]] == ["3", "2"]


@pytest.mark.parametrize(
    "sent",
    [{"order": {}}, {"guesses": {"Ada": {}}}, {"guesses": {"Bram": {"move": 7}}}, {"step": 9}],
)
def test_the_api_refuses_what_could_not_be_played(client, duel, sent):
    assert ask_api(client, duel, **sent).status_code in (400, 409)


def test_only_a_duelist_may_ask(duel, storyteller):
    assert ask_api(client_of(storyteller), duel).status_code == 403
    assert guess(client_of(storyteller), duel, "rest").status_code == 403


def test_neither_the_sealed_order_nor_a_past_secret_nor_the_seed_shows(client, duel):
    def act(secret):
        move, whisper, seed = secret
        play(duel, Ada="rest", Bram={"move": "rest", "whisper": whisper})
        seal(duel, "Bram", {"move": move})
        duel.refresh_from_db()
        duel.server_seed = seed
        duel.mix_seed()
        duel.save()

    def observe():
        page = try_out(client, duel, move="strike").text
        tries = {f"api {n}": ask_api(client, duel, attempt=n).text for n in (1, 2, 3)}
        return {"page": page, "guess": guess(client, duel, "guard").text, **tries}

    one, other = twins(duel, [("guard", "north", "a"), ("strike", "", "b")], act, observe)

    assert "The omen is" in one["page"]
    assert one == other


def test_each_guess_has_an_address_that_back_can_return_to(client, duel):
    try_out(client, duel, move="strike")
    [(first, _status)] = guess(client, duel, "guard").redirect_chain
    guess(client, duel, "rest")

    assert "Bram guards." in client.get(first).text
