import pytest

from arbiter.archives.departures import delete_chronicle, leave_chronicle, remove_member
from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Duel
from arbiter.duels.services.challenges import issue_challenge
from arbiter.duels.services.resolving import resolve_step
from rules.core.refusals import Refused
from tests.arbiter.archives.moving import exported, imported
from tests.arbiter.tournaments.holding import hold
from tests.cast import client_of, duel_between, play, seal, sheet_of


def test_a_removed_players_order_is_not_played(chronicle, storyteller, ada, bram):
    duel = duel_between(chronicle, ada, bram, visibility="private")
    seal(duel, "Ada", {"move": "strike"})
    seal(duel, "Bram", {"move": "rest"})

    remove_member(membership=ada.memberships.get(), by=storyteller)
    resolve_step(duel_id=duel.pk)

    assert duel.steps.count() == 1
    assert not duel.seats.get(name="Ada").orders.sealed()
    assert client_of(ada).get(duel.get_absolute_url()).status_code == 404
    assert "nobody plays Ada" in client_of(bram).get(duel.get_absolute_url()).text


def test_leaving_calls_off_a_challenge(chronicle, ada):
    issue_challenge(
        chronicle=chronicle, challenger=ada, system="toy", sheet=sheet_of(ada, chronicle)
    )

    leave_chronicle(membership=ada.memberships.get())

    assert Duel.objects.get().status == Duel.Status.CALLED_OFF


def test_nobody_walks_out_of_a_duel_by_leaving(duel, ada):
    with pytest.raises(Refused, match="Finish or concede"):
        leave_chronicle(membership=ada.memberships.get())


def test_an_import_can_be_deleted_until_somebody_plays_in_it(
    duel, chronicle, storyteller, stranger
):
    play(duel, Ada="strike", Bram="rest")
    hold(chronicle, 2)
    file = exported(chronicle, storyteller)
    untouched, played_in = (imported(file, stranger).chronicle for _ in range(2))
    seal(played_in.duels.last(), "Ada", {"move": "rest"})
    assert (untouched.duels.count(), untouched.tournaments.count()) == (2, 1)

    delete_chronicle(chronicle=untouched)
    with pytest.raises(Refused, match="Duels have been fought here"):
        delete_chronicle(chronicle=played_in)

    assert list(Chronicle.objects.filter(name=chronicle.name).order_by("pk")) == [
        chronicle,
        played_in,
    ]
