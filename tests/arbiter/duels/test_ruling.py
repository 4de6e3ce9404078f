from fractions import Fraction

import pytest

from arbiter.duels.models import Draft, Duel, Order
from arbiter.duels.selectors.steps import visible_steps
from arbiter.duels.services.disputes import raise_dispute, settle_dispute
from arbiter.duels.services.ruling import concede, make_ruling, preview_ruling, release_held_steps
from arbiter.duels.services.sealing import TooLate, seal_order
from rules.core import rulings
from rules.core.refusals import Refused
from rules.core.setup import Entrant
from tests.cast import duel_between, hearts, member, play, seal

HURT_ADA = rulings.Adjust("Ada", "hearts", Fraction(-1), reason="A falling tile.")


def rule(duel, ruling, **more):
    make_ruling(duel=duel, ruling=ruling, **more)
    duel.refresh_from_db()


def test_a_ruling_stays_in_the_public_log_with_its_reason(duel):
    rule(duel, HURT_ADA)

    assert hearts(duel) == {"Ada": 2, "Bram": 3}
    assert "A falling tile." in visible_steps(duel)[1].rulings[0].text


def test_a_preview_changes_nothing(duel):
    entry = preview_ruling(duel=duel, ruling=HURT_ADA)

    assert "from 3 to 2" in entry.events[1].text
    assert duel.steps.count() == 1


def test_a_ruling_previewed_before_the_duel_moved_on_is_refused(duel):
    play(duel, Ada="rest", Bram="rest")

    with pytest.raises(TooLate):
        rule(duel, HURT_ADA, after=0)


def test_a_ruling_that_changes_the_board_hands_sealed_orders_back(duel):
    seal(duel, "Bram", {"move": "guard"})

    rule(duel, HURT_ADA)

    assert not Order.objects.sealed().exists()
    assert Draft.objects.get().order == {"move": "guard"}


def test_an_allowance_lets_one_order_through_and_makes_no_tab_stale(duel):
    play(duel, Ada="guard", Bram="rest")
    seal(duel, "Bram", {"move": "strike"})

    rule(duel, rulings.Allow("Ada", "Y4", reason="Just this once."))
    seal_order(seat=duel.seats.get(name="Ada"), step=2, content={"move": "guard"})
    play(duel)

    assert (duel.shown, hearts(duel)) == (3, {"Ada": 3, "Bram": 3})
    with pytest.raises(Refused, match="Y4"):
        seal(duel, "Ada", {"move": "guard"})


def test_undoing_twice_goes_back_two_steps_and_erases_nothing(duel):
    play(duel, Ada="strike", Bram="rest")
    play(duel, Ada="strike", Bram="rest")

    rule(duel, rulings.Undo(reason="Once."))
    rule(duel, rulings.Undo(reason="Twice."))

    assert hearts(duel) == {"Ada": 3, "Bram": 3}
    assert [step.is_undone for step in visible_steps(duel)] == [False, True, True, False, False]


def test_undoing_the_last_blow_reopens_the_duel(duel):
    for _ in range(3):
        play(duel, Ada="strike", Bram="rest")
    assert duel.outcome["winners"] == ["Ada"]

    rule(duel, rulings.Undo(reason="Bram was not ready."))

    assert (duel.status, duel.outcome, duel.ended_at) == (Duel.Status.RUNNING, None, None)


def test_a_held_step_shows_nothing_until_it_is_released(chronicle, storyteller, ada, bram):
    duel = duel_between(chronicle, ada, bram, holds_for_review=True)
    play(duel, Ada="strike", Bram="rest")
    rule(duel, HURT_ADA)

    assert duel.is_held
    assert len(visible_steps(duel, last=99)) == 1
    with pytest.raises(TooLate):
        seal(duel, "Ada", {"move": "rest"})

    release_held_steps(duel=duel)

    assert hearts(duel) == {"Ada": 2, "Bram": 2}


def test_an_effect_that_asks_the_storyteller_holds_the_step(duel):
    play(duel, Ada={"move": "rest", "whisper": "ask"}, Bram="rest")

    assert duel.is_held


def test_nothing_is_held_when_every_storyteller_is_fighting(chronicle, storyteller, bram):
    duel = duel_between(chronicle, storyteller, bram, holds_for_review=True)

    play(duel, Sage="rest", Bram="rest")

    assert duel.shown == 1


def test_a_newcomer_gets_a_seat_and_is_asked(duel, chronicle):
    cleo = member(chronicle, "cleo")

    rule(duel, rulings.Admit(Entrant("Cleo"), reason="An ambush."), player=cleo)

    assert duel.seats.get(player=cleo).is_asked


def test_conceding_gives_the_duel_away(duel):
    concede(seat=duel.seats.get(name="Bram"))

    duel.refresh_from_db()
    assert duel.outcome["winners"] == ["Ada"]


def test_a_dispute_is_answered_in_the_log_once(duel, storyteller):
    play(duel, Ada="strike", Bram="rest")
    dispute = raise_dispute(seat=duel.seats.get(name="Bram"), step=1, text="I guarded!")

    settle_dispute(dispute=dispute, by=storyteller, answer="You rested.")

    duel.refresh_from_db()
    assert "You rested." in visible_steps(duel)[-1].rulings[0].text
    with pytest.raises(Refused, match="already"):
        settle_dispute(dispute=dispute, by=storyteller, answer="Again.")
