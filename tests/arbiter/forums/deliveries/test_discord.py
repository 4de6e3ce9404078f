import io

import pytest
from PIL import Image

from arbiter.duels.models import Duel
from arbiter.forums.deliveries import services
from arbiter.forums.models import Delivery, Thread
from arbiter.sheets.models import Sheet
from tests.arbiter.forums.mocks import destination_at
from tests.cast import client_of, duel_between, member, play
from tests.writing import POSTS


@pytest.fixture
def channel(mock, discord, chronicle):
    return destination_at(mock, chronicle, url=f"{mock.url}/api/webhooks/1/token")


def test_each_character_speaks_as_themselves_and_then_comes_the_result_with_its_card(
    duel, channel, discord, mock, after, client
):
    Sheet.objects.filter(name="Ada").update(portrait_key="face")
    play(duel, Ada={"move": "strike", "prose": POSTS[0] * 2}, Bram={"move": "rest", "prose": "Ow"})

    after()

    heading, *hers, his, result = discord.threads[None]
    assert "Round 1" in heading["content"]
    assert {(m["username"], m["avatar_url"][-10:]) for m in hers} == {("Ada", "/face.webp")}
    assert his == {"username": "Bram", "content": "Ow", "allowed_mentions": {"parse": []}}
    assert "username" not in result
    assert "Bram: Hearts 2/3" in result["attachments"][0]["description"]
    card = mock.received[-1].parts["files[0]"].get_payload(decode=True)
    assert card == client.get(f"/duels/{duel.pk}/steps/1/card.png").content


@pytest.mark.parametrize("name", ["Clyde", "Discordia", "Everyone", "Theresa"])
def test_a_name_that_discord_reserves_still_stands_over_its_words(
    name, chronicle, ada, channel, discord, after
):
    duel = duel_between(chronicle, ada, member(chronicle, name))
    play(duel, **{"Ada": "rest", name: {"move": "rest", "prose": "Hello"}})

    after()

    *_, before, words, _result = discord.threads[None]
    assert words["content"] == "Hello"
    assert name in words.get("username", before["content"]).replace("\u200a", "")


def test_in_a_forum_channel_each_duel_gets_a_thread(chronicle, ada, bram, channel, discord, after):
    discord.is_forum = True
    duels = [duel_between(chronicle, ada, bram, title=title) for title in ("Dawn", "Dusk " * 25)]
    for duel in duels:
        play(duel, Ada="rest", Bram="rest")

    after()

    assert [name[:4] for name in discord.names.values()] == ["Dawn", "Dusk"]
    for thread, name in discord.names.items():
        assert [m["content"][3:7] for m in discord.threads[thread]] == [name[:4]] * 2


def test_a_thread_that_was_deleted_is_made_again(duel, channel, discord, after):
    discord.is_forum = True
    play(duel, Ada="rest", Bram="rest")
    after()
    del discord.threads["100"]
    play(duel, Ada="rest", Bram="rest")

    after()

    assert "Round 2" in discord.threads["101"][0]["content"]


@pytest.mark.parametrize("path", ["5/77", "5/77/88", "5/6/threads/77"])
def test_a_storyteller_gives_a_duel_a_thread_by_its_link(
    path, duel, storyteller, channel, discord, after
):
    discord.threads["77"] = []
    panel = client_of(storyteller)
    address = panel.get(f"/duels/{duel.pk}/share/").context["new_thread"]
    typed = {"duel": duel.pk, "destination": channel.pk}

    assert "not a link to a thread" in panel.post(address, typed | {"number": "the inn"}).text
    for _ in range(2):
        panel.post(address, typed | {"number": f" https://discord.com/channels/{path} "})
    play(duel, Ada="rest", Bram="rest")
    after()

    assert (len(discord.threads["77"]), discord.threads[None]) == (1, [])
    assert Thread.objects.count() == 1


def test_a_site_with_no_public_address_sends_no_links_but_still_the_card(
    duel, storyteller, channel, discord, mock, after, settings
):
    settings.SITE_URL = "http://127.0.0.1:8000"
    Sheet.objects.update(portrait_key="face")
    play(duel, Ada={"move": "strike", "prose": "Ha"}, Bram="rest")

    after()

    assert "127.0.0.1" not in str(discord.threads[None])
    assert discord.threads[None][-1]["attachments"]
    page = client_of(storyteller).get(f"/panel/forums/destination/{channel.pk}/change/")
    assert "is not a public address" in page.text


def test_a_private_duel_gets_its_card_as_a_file(duel, channel, discord, after):
    type(channel).objects.update(takes_private=True)
    Duel.objects.update(visibility="private")
    play(duel, Ada="rest", Bram="rest")

    after()

    assert discord.threads[None][-1]["attachments"]


@pytest.mark.parametrize("is_forum", [False, True])
def test_a_test_has_all_the_parts_of_a_round(is_forum, channel, discord, mock, after):
    discord.is_forum = is_forum
    services.queue_test(destination=channel)

    after()

    messages = discord.threads["100" if is_forum else None]
    assert ["username" in each for each in messages] == [False, True, True, False]
    card = mock.received[-1].parts["files[0]"].get_payload(decode=True)
    assert Image.open(io.BytesIO(card)).size == (1200, 630)


def test_the_rest_of_a_post_that_release_1_0_queued_goes_out(duel, channel, discord, after):
    embeds = [{"image": {"url": "http://127.0.0.1:8000/duels/1/steps/0/card.png"}}]
    unsent = [{"content": "The end", "allowed_mentions": {"parse": []}, "embeds": embeds}]
    channel.deliveries.create(step=duel.steps.get(), unsent=unsent, result="HTTP 200")

    after()

    [message] = discord.threads[None]
    assert (message["content"], len(message["attachments"])) == ("The end", 1)
    assert Delivery.objects.get().status == "sent"
