import pytest

from arbiter.forums.deliveries import services
from arbiter.forums.models import Destination
from tests.arbiter.forums.mocks import destination_at
from tests.cast import client_of, duel_between, play


@pytest.fixture
def category(mock, discourse, chronicle):
    return destination_at(mock, chronicle, "discourse", url=f"{mock.url}/f/c/games/duels/5")


def rounds(duel, count):
    for _ in range(count):
        play(duel, Ada="rest", Bram="rest")


def test_in_a_category_each_duel_gets_a_topic_that_takes_any_number_of_posts(
    chronicle, ada, bram, category, discourse, mock, after
):
    for count in (4, 1):
        rounds(duel_between(chronicle, ada, bram), count)

    after()

    assert [len(posts) for posts in discourse.topics.values()] == [5, 2]
    assert mock.received[0].json["category"] == 5


def test_a_fourth_post_in_a_row_stops_the_destination_and_none_is_lost(
    duel, storyteller, discourse, mock, after
):
    destination = destination_at(mock, duel.chronicle, "discourse")
    rounds(duel, 5)

    after()

    told = storyteller.notices.still_true().get(kind="storyteller").text
    assert "No more than 3 consecutive replies" in told
    assert "Post as a moderator" in told
    discourse.is_staff = True
    services.resume(destination=destination)
    after()
    assert [f"Round {n}" in post for n, post in enumerate(discourse.topics[42], 1)] == [True] * 5


@pytest.mark.parametrize(
    ("path", "user", "advice"),
    [
        ("t/42", {}, "Post as a moderator"),
        ("t/42", {"is_staff": True}, ""),
        ("c/duels/5", {}, ""),
        ("c/duels/5", {"is_new_user": True}, "Raise this user"),
    ],
)
def test_a_test_passes_only_where_a_whole_duel_would(
    path, user, advice, chronicle, discourse, mock, after, client
):
    vars(discourse).update(user)
    services.queue_test(
        destination=destination_at(mock, chronicle, "discourse", url=f"{mock.url}/f/{path}")
    )

    after()

    destination = Destination.objects.get()
    assert (destination.is_active, destination.advice[: len(advice)]) == (not advice, advice)
    assert "/forums/test-card.png)" in mock.received[0].json["raw"]
    assert client.get("/forums/test-card.png")["Content-Type"] == "image/png"


def test_a_topic_that_waits_for_approval_is_not_begun_again_and_again(duel, category, mock, after):
    mock.will_answer(200, b'{"action": "enqueued"}')
    rounds(duel, 2)

    after()

    assert len(mock.received) == 1
    assert "without approval" in Destination.objects.get().advice


def test_a_duel_is_given_a_topic_of_the_destinations_own_forum(
    duel, storyteller, category, discourse, mock, after
):
    def give(link):
        typed = {"duel": duel.pk, "destination": category.pk, "number": link}
        return client_of(storyteller).post("/panel/forums/thread/add/", typed)

    assert "not a link to a thread" in give(f"{mock.url}/other/t/the-inn/42").text
    give(f"{mock.url}/f/t/the-inn/42/3?u=ref")
    rounds(duel, 1)
    after()

    assert list(discourse.topics) == [42]
