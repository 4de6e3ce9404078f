from contextlib import suppress

import pytest

from arbiter.clocks.models import Clock
from arbiter.duels import signals
from arbiter.duels.models import Duel
from arbiter.duels.services.deadlines import set_clock
from arbiter.duels.services.locking import locked, mark_changed
from arbiter.duels.services.ruling import concede, make_ruling
from arbiter.duels.services.sealing import seal_order
from arbiter.duels.services.seats import add_note
from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.notices.models import Notice
from rules.core.refusals import Refused
from rules.core.rulings import Admit
from rules.core.setup import Entrant
from tests.cast import play


@pytest.fixture
def announced():
    revisions = []

    def note(duel, **kwargs):
        revisions.append(duel.revision)

    signals.duel_changed.connect(note)
    yield revisions
    signals.duel_changed.disconnect(note)


def test_a_round_sealed_inside_an_outer_lock_resolves(duel, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True), locked(duel.pk) as outer:
        for seat in outer.seats.all():
            seal_order(seat=seat, step=1, content={"move": "rest"})
        outer.save()

    duel.refresh_from_db()
    assert duel.shown == 1


def test_a_nested_lock_yields_the_same_duel_which_is_announced_once(duel, announced):
    with locked(duel.pk) as outer:
        outer.title = "The rematch"
        with locked(duel.pk) as inner:
            assert inner is outer
        add_note(duel=duel, text="One.")
        add_note(duel=duel, text="Two.")
        assert announced == []

    assert announced == [duel.revision + 1]
    assert Duel.objects.get().title == "The rematch"


def test_an_inner_block_that_fails_leaves_nothing_behind(duel):
    with locked(duel.pk) as outer:
        outer.title = "The rematch"
        mark_changed(outer)
        with suppress(Refused), locked(duel.pk) as inner:
            concede(seat=inner.seats.all()[0])
            raise Refused("On second thoughts, no.")
        assert all(seat.is_asked for seat in outer.seats.all())

    duel.refresh_from_db()
    assert (duel.title, duel.status, duel.latest) == ("The rematch", Duel.Status.RUNNING, 0)
    assert not Notice.objects.filter(kind="result").exists()


def test_an_inner_block_that_fails_leaves_the_clock_as_it_was(duel):
    set_clock(duel=duel, pace=Clock(hours=24))

    with locked(duel.pk) as outer:
        deadline = outer.clock.deadline
        with suppress(Refused), locked(duel.pk) as inner:
            concede(seat=inner.seats.all()[0])
            raise Refused("On second thoughts, no.")
        assert outer.clock.deadline == deadline is not None


def test_a_lock_that_has_ended_is_not_used_again(duel):
    with locked(duel.pk) as first:
        pass

    with locked(duel.pk) as second:
        assert second is not first


def test_your_move_carries_the_deadline_in_whatever_order_receivers_run(duel, ada, monkeypatch):
    set_clock(duel=duel, pace=Clock(hours=24))
    monkeypatch.setattr(signals.asking_began, "receivers", signals.asking_began.receivers[::-1])

    play(duel, Ada="rest", Bram="rest")

    assert ada.notices.get(is_read=False).due_at == Clock.objects.get().deadline


def test_a_seat_that_a_failed_inner_block_added_is_gone(duel):
    newcomer = Entrant("Cleo", duel.seats.first().sheet_data)

    with locked(duel.pk) as outer:
        with suppress(Refused), locked(duel.pk):
            make_ruling(duel=duel, ruling=Admit(newcomer, reason="She bursts in."))
            assert len(outer.seats.all()) == 3
            raise Refused("On second thoughts, no.")

        assert [seat.name for seat in outer.seats.all()] == ["Ada", "Bram"]


def test_a_clock_that_a_failed_inner_block_set_is_gone(duel):
    with locked(duel.pk) as outer:
        with suppress(Refused), locked(duel.pk):
            set_clock(duel=duel, pace=Clock(hours=24))
            raise Refused("On second thoughts, no.")

        assert outer.clock.deadline is None


def test_a_failed_lock_on_another_duel_takes_back_what_it_did_to_this_one(duel, chronicle):
    seats = [seat_for(seat.sheet) for seat in duel.seats.all()]
    other = arrange_duel(chronicle=chronicle, system="toy", seats=seats)

    with locked(duel.pk) as outer, suppress(Refused), locked(other.pk):
        concede(seat=outer.seats.all()[0])
        raise Refused("On second thoughts, no.")

    duel.refresh_from_db()
    assert (duel.status, duel.latest) == (Duel.Status.RUNNING, 0)
