"""A stranger accepts a challenge, or asks to join."""

import pytest

from arbiter.accounts.models import User
from arbiter.archives.departures import remove_member
from arbiter.chronicles.models import Chronicle
from arbiter.story.services.narrating import narrate
from arbiter.visitors import Visitor
from tests.cast import accept, challenge, client_of


def plays(user, chronicle):
    return chronicle.memberships.filter(user=user, role="player").exists()


def news(user):
    return [each.text for each in user.notices.still_true()]


def ask(user, chronicle, **data):
    address = f"/chronicles/{chronicle.pk}/ask-to-join/"
    return client_of(user).post(address, {"message": "May I?", **data})


def answer(storyteller, chronicle, how):
    return client_of(storyteller).post(chronicle.join_requests.get().panel_url, {"answer": how})


def test_a_stranger_who_accepts_becomes_a_player(chronicle, ada, stranger):
    duel, client = challenge(chronicle, ada), client_of(stranger)
    address = f"/arena/{duel.pk}/accept/"
    assert address in client.get(duel.get_absolute_url()).text
    assert client.get(address).status_code == 200
    assert not plays(stranger, chronicle)

    answers = [client.post(address)["Location"] for _ in "12"]

    assert answers == [f"/duels/{duel.pk}/#accept"] * 2
    assert accept(duel, stranger).status == "running"


@pytest.mark.parametrize("why", ["unlisted duel", "unlisted chronicle", "taken", "blocked"])
def test_only_a_challenge_in_the_arena_lets_a_stranger_in(chronicle, ada, bram, stranger, why):
    duel = challenge(chronicle, ada, visibility="unlisted" if why == "unlisted duel" else "public")
    Chronicle.objects.update(is_listed=why != "unlisted chronicle")
    if why == "taken":
        accept(duel, bram)
    if why == "blocked":
        ada.blocks.create(blocked=stranger)

    client_of(stranger).post(f"/arena/{duel.address}/accept/")

    assert not plays(stranger, chronicle)


def test_a_spectator_and_a_removed_member_cannot_let_themselves_in(
    chronicle, storyteller, ada, bram, spectator
):
    duel = challenge(chronicle, ada)
    remove_member(membership=bram.memberships.get(), by=storyteller)

    for user in (spectator, bram):
        client_of(user).post(f"/arena/{duel.pk}/accept/")
        assert not plays(user, chronicle)
    assert "only if a storyteller invites you" in ask(bram, chronicle).text


def test_storytellers_are_told_once_and_the_asker_hears_the_answer(
    chronicle, storyteller, stranger
):
    ask(stranger, chronicle)
    ask(stranger, chronicle, message="I write slowly.")
    assert news(storyteller) == ["otto asks to join The Academy."]
    assert "Requests to join" in client_of(storyteller).get("/panel/").text
    assert "I write slowly." in client_of(storyteller).get(storyteller.notices.get().url).text

    answer(storyteller, chronicle, "admit")

    assert plays(stranger, chronicle)
    assert news(stranger) == ["Welcome: you are now a player in The Academy."]
    assert news(storyteller) == []


def test_whoever_is_declined_cannot_ask_again_but_can_be_admitted(chronicle, storyteller, stranger):
    ask(stranger, chronicle)

    answer(storyteller, chronicle, "decline")

    assert news(stranger) == ["The Academy has declined your request to join."]
    ask(stranger, chronicle, withdraw="")
    assert "only if a storyteller invites you" in ask(stranger, chronicle).text
    answer(storyteller, chronicle, "admit")
    assert plays(stranger, chronicle)


def test_a_withdrawn_request_leaves_no_notice(chronicle, storyteller, stranger):
    ask(stranger, chronicle)

    ask(stranger, chronicle, withdraw="")

    assert (chronicle.join_requests.count(), news(storyteller)) == (0, [])


def test_asking_is_limited_and_keeps_what_was_typed(chronicle, stranger, settings):
    settings.PER_MINUTE = settings.PER_MINUTE | {"approaches": 0}

    refused = ask(stranger, chronicle)

    assert (refused.status_code, "May I?" in refused.text) == (429, True)
    assert not chronicle.join_requests.exists()


def test_nobody_can_ask_an_unlisted_chronicle(chronicle, stranger):
    Chronicle.objects.update(is_listed=False)

    assert ask(stranger, chronicle).status_code == 404


def test_a_newcomer_is_led_to_the_arena_and_reads_the_scene_before_joining(chronicle, ada):
    duel, client = challenge(chronicle, ada), client_of(User.objects.create_user("newcomer"))
    narrate(duel=duel, by=Visitor(ada), text="The tide is *out*.")

    assert '"/arena/">Find an opponent' in client.get("/").text
    assert "The tide is <em>out</em>." in client.get(f"/arena/{duel.pk}/accept/").text
    assert "Strangers can also accept it" in client_of(ada).get(duel.get_absolute_url()).text


def test_a_chronicle_says_what_it_is_and_that_a_request_waits(chronicle, stranger):
    Chronicle.objects.filter(pk=chronicle.pk).update(description="Slow, *wordy* duels.")
    client = client_of(stranger)
    assert "Slow, wordy duels." in client.get("/arena/?show=chronicles").text
    assert "waits for a storyteller" not in client.get(chronicle.get_absolute_url()).text

    ask(stranger, chronicle)

    assert "waits for a storyteller" in client.get(chronicle.get_absolute_url()).text
