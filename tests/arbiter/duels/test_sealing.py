from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from arbiter.duels import tasks
from arbiter.duels.models import Draft, Duel, Order
from arbiter.duels.selectors.steps import visible_steps
from arbiter.duels.services.resolving import resolve_step
from arbiter.duels.services.sealing import TooLate, seal_order, withdraw_order
from rules.core import proof
from rules.core.refusals import Refused
from tests.cast import hearts, play, seal
from tests.toy import Toy

STRIKE, GUARD, REST = {"move": "strike"}, {"move": "guard"}, {"move": "rest"}


def test_the_last_order_in_queues_the_step(duel, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        seal(duel, "Ada", STRIKE)
    assert duel.steps.count() == 1

    with django_capture_on_commit_callbacks(execute=True):
        seal(duel, "Bram", REST)

    assert hearts(duel) == {"Ada": 3, "Bram": 2}


def test_resolving_again_does_nothing(duel):
    play(duel, Ada="strike", Bram="rest")

    resolve_step(duel_id=duel.pk)

    assert [step.number for step in duel.steps.all()] == [0, 1]


def test_a_changed_order_takes_the_place_of_the_first(duel):
    seal(duel, "Ada", STRIKE)

    play(duel, Ada="rest", Bram="rest")

    assert hearts(duel) == {"Ada": 3, "Bram": 3}


def test_a_refused_change_leaves_the_sealed_order(duel):
    first = seal(duel, "Ada", STRIKE)

    with pytest.raises(Refused, match="Y1"):
        seal(duel, "Ada", {})

    assert Order.objects.sealed().get() == first


def test_a_withdrawn_order_becomes_the_draft_and_is_not_played(duel):
    order = seal(duel, "Ada", STRIKE)

    withdraw_order(seat=order.seat, step=1)
    play(duel, Bram="rest")

    assert duel.shown == 0
    assert Draft.objects.get().order == STRIKE


def test_nothing_changes_once_the_last_order_is_in(duel):
    order = seal(duel, "Ada", STRIKE)
    seal(duel, "Bram", REST)

    with pytest.raises(TooLate):
        seal(duel, "Ada", GUARD)
    with pytest.raises(TooLate):
        withdraw_order(seat=order.seat, step=1)


@pytest.mark.parametrize("step", [1, 3])
def test_an_order_for_another_step_is_not_applied(duel, step):
    play(duel, Ada="rest", Bram="rest")

    with pytest.raises(TooLate, match="moved on"):
        seal_order(seat=duel.seats.get(name="Ada"), step=step, content=STRIKE)


def test_the_receipt_opens_the_commitment(duel):
    order = seal(duel, "Ada", STRIKE)

    assert order.commitment == proof.commitment("Ada", STRIKE, order.salt)
    withdraw_order(seat=order.seat, step=1)
    assert seal(duel, "Ada", STRIKE).commitment != order.commitment


def test_the_same_order_again_is_the_same_seal_even_after_it_is_played(duel):
    first = seal(duel, "Ada", STRIKE)
    assert seal(duel, "Ada", STRIKE) == first
    last = seal(duel, "Bram", REST)
    assert seal(duel, "Bram", REST) == last

    play(duel)

    assert seal_order(seat=last.seat, step=1, content=REST) == last
    assert Order.objects.count() == 2


def test_the_sweep_resolves_a_step_whose_task_was_lost(duel):
    seal(duel, "Ada", STRIKE)
    seal(duel, "Bram", REST)
    Duel.objects.update(complete_at=timezone.now() - timedelta(minutes=1))

    tasks.sweep()

    assert hearts(duel) == {"Ada": 3, "Bram": 2}


def test_an_order_that_a_rules_fix_outlaws_goes_back_to_its_player(duel):
    seal(duel, "Ada", STRIKE)
    seal(duel, "Bram", REST)
    Order.objects.filter(seat__name="Ada").update(content={"move": "dance"})

    resolve_step(duel_id=duel.pk)

    assert "dance" not in duel.notes.get().text
    assert not Order.objects.sealed().exists()
    play(duel, Ada="strike", Bram="rest")
    assert hearts(duel) == {"Ada": 3, "Bram": 2}


def test_a_rules_fix_leaves_past_steps_alone_and_the_duel_goes_on(duel, client, monkeypatch):
    play(duel, Ada="strike", Bram="rest")
    history = f"/api/v1/duels/{duel.pk}/steps/"
    before, advance = client.get(history).json(), Toy.advance

    def with_harmless_strikes(self, state, orders, *more):
        return advance(self, state, dict.fromkeys(orders, orders["Bram"]), *more)

    monkeypatch.setattr(Toy, "advance", with_harmless_strikes)
    monkeypatch.setattr(Toy, "version", Toy.version + 1)
    cache.clear()
    play(duel, Ada="strike", Bram="rest")

    *past, latest = client.get(history).json()
    assert (past, latest["number"]) == (before, 2)
    assert hearts(duel) == {"Ada": 3, "Bram": 2}


def test_the_log_says_when_a_storyteller_entered_an_order(duel, storyteller):
    seat = duel.seats.get(name="Ada")
    seal_order(seat=seat, step=1, content=REST, by=storyteller, source=Order.Source.STORYTELLER)

    play(duel, Bram="rest")

    assert visible_steps(duel)[1].rulings[0].text == "sage entered Ada's order for them."


def test_editing_a_sheet_does_not_reach_into_a_running_duel(duel, ada):
    ada.sheets.update(approved={"hearts": 50}, data={"hearts": 50})

    play(duel, Ada="rest", Bram="strike")

    assert hearts(duel) == {"Ada": 2, "Bram": 3}


def test_a_secret_is_told_to_its_seat_at_once_and_to_all_a_step_later(duel):
    play(duel, Ada={"move": "rest", "whisper": "soon"}, Bram="rest")
    play(duel, Ada="rest", Bram="rest")

    own = visible_steps(duel, duel.seats.get(name="Ada"))
    public = visible_steps(duel)

    assert [event.text for event in own[1].confided] == ["Ada whispers “soon”."]
    assert "soon" not in repr(public[1])
    assert public[2].revealed[0].event.text == "Ada whispers “soon”."
