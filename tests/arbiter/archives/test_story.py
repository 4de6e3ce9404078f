import json

import pytest

from arbiter.archives.deleting import delete_account
from arbiter.chronicles.models import Role
from arbiter.duels.models import Duel
from arbiter.duels.selectors.scripts import script_of
from arbiter.story.services.moderating import set_hidden
from rules.core.refusals import Refused
from rules.core.verification import verify
from tests.arbiter.archives.moving import exported, imported
from tests.arbiter.story.writing import correct, narrate, say, story, talk
from tests.cast import reauthenticated


@pytest.fixture
def written(finished, ada, bram, storyteller):
    correct(finished, ada, "Have at thee!")
    correct(finished, bram, "He reels.", narration=narrate(finished, bram, "He reals.", step=1))
    set_hidden(writing=narrate(finished, bram, "Vile."), by=storyteller, is_hidden=True)
    narrate(finished, storyteller, "Night falls.")
    say(finished, bram, "Good fight.")
    say(finished, ada, "Was it fair?", whisper="Ada")
    say(finished, storyteller, "It was.", whisper="Ada")
    Duel.objects.update(spectators_may_talk=True)
    return finished


def test_the_story_and_the_talk_move_with_their_chronicle(
    written, chronicle, storyteller, stranger
):
    moved = imported(exported(chronicle, storyteller), stranger).chronicle.duels.get()

    assert story(moved) == story(written)
    assert (talk(moved), talk(moved, stranger)) == (["Good fight."], talk(written, storyteller))
    assert moved.spectators_may_talk
    assert not moved.narrations.exclude(author=None).exists()
    assert moved.comments.first().created_at == written.comments.first().created_at
    assert verify(script_of(moved)).outcome.winners == ("Ada",)


def test_a_storyteller_who_fights_exports_no_one_elses_whispers(written, chronicle, bram):
    chronicle.memberships.filter(user=bram).update(role=Role.OWNER)

    assert "Was it fair?" not in json.dumps(exported(chronicle, bram))


def test_a_file_from_before_there_was_a_story_opens(finished, chronicle, storyteller, stranger):
    file = exported(chronicle, storyteller)
    for part in ("narration", "corrections", "talk", "spectators_may_talk"):
        del file["duels"][0][part]

    assert story(imported(file, stranger).chronicle.duels.get()) == story(finished)


def test_a_whisper_to_an_unknown_seat_never_becomes_public(
    written, chronicle, storyteller, stranger
):
    file = exported(chronicle, storyteller)
    file["duels"][0]["talk"][1]["whisper_seat"] = "Nobody"

    assert talk(imported(file, stranger).chronicle.duels.get()) == ["Good fight."]


def test_a_narration_past_the_limit_is_refused_with_its_place(
    written, chronicle, storyteller, stranger
):
    file = exported(chronicle, storyteller)
    file["duels"][0]["narration"][0]["text"] = "x" * 10_001

    with pytest.raises(Refused, match=r"duels\.0\.narration\.0\.text"):
        imported(file, stranger)


def test_a_personal_export_holds_ones_own_whispers_in_both_directions(written, ada, bram):
    hers, his = (reauthenticated(user).post("/accounts/data/").json() for user in (ada, bram))

    assert [each["text"] for each in (*hers["talk"], *hers["whispers_received"])] == [
        "Was it fair?",
        "It was.",
    ]
    assert ([each["text"] for each in his["talk"]], his["whispers_received"]) == (
        ["Good fight."],
        [],
    )


def test_a_deleted_account_takes_its_talk_and_whispers_and_leaves_the_story(
    written, ada, storyteller
):
    before = story(written)

    delete_account(user=ada)

    assert story(written) == before
    assert talk(written, storyteller) == ["Good fight."]
