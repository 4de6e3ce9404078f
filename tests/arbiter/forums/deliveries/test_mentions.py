import pytest

from arbiter.accounts.models import User
from arbiter.duels.models import Duel
from arbiter.forums.models import Delivery
from tests.arbiter.forums.mentioning import link_discord, send_notices
from tests.arbiter.forums.mocks import destination_at
from tests.cast import play, seal


@pytest.fixture
def pings(duel, ada, bram, mock, discord):
    """Ada wants mentions and Bram does not. Gives the messages that have pinged someone."""
    link_discord(ada, "111")
    link_discord(bram, "222", wants_mentions=False)
    for _ in range(2):
        destination_at(mock, duel.chronicle, url=f"{mock.url}/api/webhooks/1/token")
    return lambda: [
        message
        for messages in discord.threads.values()
        for message in messages
        if message["allowed_mentions"] != {"parse": []}
    ]


def test_only_a_player_who_wants_it_is_mentioned_once_in_the_duels_thread(
    duel, pings, discord, after
):
    discord.is_forum = True
    Duel.objects.update(title="@everyone <@222>")
    play(duel, Ada="rest", Bram={"move": "rest", "prose": "<@222> @here"})

    for _ in range(2):
        send_notices()
        after(600)

    [ping] = pings()
    assert ping["allowed_mentions"] == {"parse": [], "users": ["111"]}
    assert ping["content"].startswith("<@111> Your move")
    assert ping["content"].endswith(f"(https://duels.example.org/duels/{duel.pk}/#desk)")
    assert ping in [discord.threads[thread][-1] for thread in discord.names]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda duel: seal(duel, "Ada", {"move": "rest"}),
        lambda duel: User.objects.update(wants_mentions=False),
        lambda duel: Duel.objects.update(visibility="private"),
    ],
    ids=["she moves", "she declines", "the duel is hidden"],
)
def test_a_mention_that_waits_is_dropped_once_it_is_out_of_place(meanwhile, duel, pings, after):
    send_notices()
    meanwhile(duel)

    after(600)

    assert pings() == []
    assert [each.status for each in Delivery.objects.exclude(notice=None)] == ["skipped"]
