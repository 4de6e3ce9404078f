"""A chronicle that is made public or private, and the records of its duels."""

import pytest
from django.urls import reverse

from arbiter.tournaments.selectors.ladders import ladder_of
from tests.arbiter.tournaments.holding import hold, win
from tests.cast import client_of


@pytest.mark.parametrize(
    ("was_public", "answer", "warning", "is_readable", "rungs"),
    [
        (False, "follow", "Every record stays", True, 2),
        (False, "stay", "1 result leaves the ladder", False, 0),
        (True, "follow", "stop working", False, 2),
        (True, "stay", "Anyone can still read", True, 2),
    ],
)
def test_the_storyteller_is_asked_whether_the_duels_follow(
    chronicle, storyteller, client, was_public, answer, warning, is_readable, rungs
):
    chronicle.is_public = was_public
    chronicle.save()
    tournament = hold(chronicle, 2)
    win(tournament, "Mage1")
    panel = client_of(storyteller)
    address = reverse("admin:chronicles_chronicle_change", args=[chronicle.pk])
    settings = {"name": chronicle.name} | ({} if was_public else {"is_public": "on"})

    question = panel.post(address, settings).text
    chronicle.refresh_from_db()
    assert warning in question
    assert "Mage1 vs Mage2" in question
    assert chronicle.is_public == was_public

    panel.post(address, settings | {"duels": answer})
    chronicle.refresh_from_db()
    assert chronicle.is_public != was_public
    read = client.get(tournament.bouts.get().get_absolute_url())
    assert (read.status_code == 200) == is_readable
    assert len(ladder_of(chronicle=chronicle, system="toy")) == rungs
