import pytest

from arbiter.duels.models import Duel
from arbiter.forums import tasks
from arbiter.forums.models import Delivery
from arbiter.story.services.moderating import remove, set_hidden
from arbiter.visitors import Visitor
from tests.arbiter.forums.mocks import destination_at
from tests.arbiter.story.writing import correct, narrate, say
from tests.cast import accept, challenge, play


@pytest.fixture
def delivered(mock, django_capture_on_commit_callbacks):
    """Sends all that waits, and gives the bodies that have arrived."""

    def deliver():
        with django_capture_on_commit_callbacks(execute=True):
            tasks.wake_deliveries()
        return [each.json for each in mock.received]

    return deliver


def test_each_narration_is_posted_once_in_its_place_and_talk_never(
    chronicle, ada, bram, mock, delivered
):
    destination_at(mock, chronicle, "webhook")
    duel = challenge(chronicle, ada, bram)
    narrate(duel, ada, "A ruined tower.")
    assert delivered() == []

    accept(duel, bram)
    play(duel, Ada="strike", Bram="rest")
    narrate(duel, bram, "He reels.")
    say(duel, bram, "Ouch")

    sent = delivered()
    assert [each["type"] for each in sent] == ["duel.step", "duel.narration"] * 2
    assert [each["data"]["narration"]["kind"] for each in sent[1::2]] == ["scene", "aftermath"]
    texts = "".join(each["data"]["text"] for each in sent)
    assert [texts.count(words) for words in ("ruined", "reels", "Ouch")] == [1, 1, 0]


def test_discord_gets_the_newest_version_in_its_own_markup(duel, ada, mock, delivered):
    destination_at(mock, duel.chronicle)
    narration = narrate(duel, ada, "Typo.")
    correct(duel, ada, "She [b]bows[/b] to @everyone.", narration=narration)

    _heading, sent = delivered()

    assert "She **bows** to @\u200beveryone." in sent["content"]
    assert sent["allowed_mentions"] == {"parse": []}


def test_what_is_hidden_removed_or_private_by_its_turn_is_not_sent(
    duel, ada, storyteller, mock, delivered
):
    destination_at(mock, duel.chronicle)
    set_hidden(writing=narrate(duel, ada, "Vile."), by=storyteller, is_hidden=True)
    remove(writing=narrate(duel, ada, "Oops."), by=Visitor(ada))
    assert delivered() == []

    narrate(duel, ada, "Between us.")
    Duel.objects.update(visibility="private")
    assert delivered() == []
    assert list(Delivery.objects.values_list("status", flat=True)) == ["skipped"] * 2
