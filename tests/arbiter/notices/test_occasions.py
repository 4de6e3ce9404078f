"""Whoever is affected is told: once, with the reason, and only while it is true."""

from datetime import timedelta
from fractions import Fraction

import pytest
from django.urls import reverse
from django.utils import timezone

from arbiter.bench import services as bench
from arbiter.clocks.models import Clock, Holiday, Timekeeping
from arbiter.duels.services import deadlines, offers
from arbiter.duels.services.challenges import call_off
from arbiter.duels.services.disputes import raise_dispute
from arbiter.duels.services.enforcing import enforce
from arbiter.duels.services.ruling import concede, make_ruling, release_held_steps
from arbiter.duels.services.sealing import TooLate
from arbiter.duels.services.starting import arrange_duel, seat_for
from rules.core.rulings import Adjust, Allow, Retire, Undo
from tests.arbiter.notices.reading import standing
from tests.cast import accept, challenge, client_of, duel_between, member, play, seal, sheet_of

REST = {"move": "rest"}
ROUND_1 = "Your move in Ada vs Bram: Round 1."


def seat(duel, name):
    return duel.seats.get(name=name)


@pytest.fixture
def cleo(chronicle):
    return member(chronicle, "cleo")


@pytest.fixture
def melee(chronicle, storyteller, ada, bram, cleo):
    """Ada and Cleo against Bram."""
    teams = {ada: "Red", cleo: "Red", bram: "Blue"}
    seats = [seat_for(sheet_of(player, chronicle), team=team) for player, team in teams.items()]
    return arrange_duel(chronicle=chronicle, system="toy", seats=seats)


def test_an_extension_is_told_and_each_deadline_has_its_reminder(duel, ada, timed, wait, news):
    timed()
    news(ada)
    wait(19)
    assert news(ada) == ["Your order in Ada vs Bram is due soon."]

    deadlines.extend(duel=duel, by=timedelta(days=1), cause="Bram is moving house.")

    assert standing(ada) == [ROUND_1, *news(ada)] == [ROUND_1, "Ada vs Bram: Bram is moving house."]
    assert {each.due_at for each in ada.notices.still_true()} == {Clock.objects.get().deadline}
    wait(23)
    wait(1)
    assert news(ada) == ["Your order in Ada vs Bram is due soon."]


def test_a_pause_and_its_end_are_told_and_overtake_what_went_before(duel, bram, timed):
    timed()
    offers.make_offer(seat=seat(duel, "Ada"), kind="pause")
    assert standing(bram)[-1] == "Ada vs Bram: Ada offers a pause."

    offers.make_offer(seat=seat(duel, "Bram"), kind="pause")
    assert standing(bram) == [ROUND_1, "Ada vs Bram: The duelists agreed to a pause."]
    assert {each.due_at for each in bram.notices.still_true()} == {None}

    offers.end_pause(seat=seat(duel, "Ada"))
    assert standing(bram) == [ROUND_1, "Ada vs Bram: Ada ended the pause."]


def test_an_outage_and_a_holiday_are_told(duel, ada, timed, wait, news):
    timed()
    news(ada)
    wait(2, down=True)
    assert "The site was down for 2" in news(ada)[0]

    now = timezone.now()
    ends = now + timedelta(days=2)
    holiday = Holiday.objects.create(chronicle=duel.chronicle, name="Yule", begins=now, ends=ends)
    deadlines.observe_holiday(holiday=holiday)
    assert news(ada) == ["Ada vs Bram: A holiday: Yule."]


def test_an_offer_that_is_taken_back_is_no_news_and_a_new_one_is(duel, bram):
    offers.make_offer(seat=seat(duel, "Ada"), kind="draw")
    offers.withdraw_offer(seat=seat(duel, "Ada"), kind="draw")
    assert standing(bram) == [ROUND_1]

    offers.make_offer(seat=seat(duel, "Ada"), kind="draw")
    assert standing(bram) == [ROUND_1, "Ada vs Bram: Ada offers a draw."]


def test_a_miss_warns_of_the_forfeit_and_the_forfeit_gives_its_reason(duel, bram, timed, wait):
    timed(on_miss="forfeit")
    seal(duel, "Ada", REST)
    wait(25)
    assert standing(bram) == [
        "You missed a deadline in Ada vs Bram, so the default order was sealed for you. "
        "If you miss one more, you forfeit.",
        "Your move in Ada vs Bram: Round 2.",
    ]

    seal(duel, "Ada", REST)
    wait(25)

    (result,) = standing(bram)
    assert "victory to Ada" in result
    assert "Bram missed too many deadlines." in result


def test_a_miss_is_told_even_when_another_forfeits_at_the_same_moment(melee, ada, time_machine):
    deadlines.set_clock(duel=melee, pace=Clock(hours=1, on_miss="forfeit"))
    Timekeeping.objects.create(seat=seat(melee, "Cleo"), misses=1)
    time_machine.move_to(timezone.now() + timedelta(hours=2))

    enforce(duel_id=melee.pk)

    move, miss = standing(ada)
    assert "Cleo missed too many deadlines." in move
    assert miss.endswith("If you miss one more, you forfeit.")


def test_a_call_to_the_storyteller_ends_when_the_late_player_moves(
    duel, storyteller, bram, timed, wait
):
    timed(on_miss="storyteller")
    seal(duel, "Ada", REST)
    wait(25)
    assert standing(storyteller) == ["Bram missed the deadline in Ada vs Bram."]
    assert "You can still move." in standing(bram)[-1]

    play(duel, Bram="rest")

    assert standing(storyteller) == []
    assert standing(bram) == ["Your move in Ada vs Bram: Round 2."]


def test_a_seat_that_is_given_away_is_told_to_everyone_once(
    duel, storyteller, ada, bram, cleo, timed, news
):
    timed()
    news(bram)

    bench.substitute(seat=seat(duel, "Ada"), by=storyteller, player=cleo)

    why = "sage gave Ada's seat to cleo."
    assert standing(ada) == [f"You no longer play Ada in Ada vs Bram. {why}"]
    assert standing(cleo) == ["You now play Ada in Ada vs Bram, and it is your move."]
    assert news(bram) == [f"Ada vs Bram: {why}"]


@pytest.mark.parametrize(
    ("is_private", "told"),
    [
        (False, "sage answered your dispute of “The duel begins” in Ada vs Bram: “It was fair.”"),
        (True, "sage whispers in Ada vs Bram."),
    ],
)
def test_a_dispute_that_is_answered_is_told_and_is_open_nowhere(
    duel, storyteller, ada, news, is_private, told
):
    dispute = raise_dispute(seat=seat(duel, "Ada"), step=0, text="Unfair.")
    news(ada)

    bench.settle(dispute=dispute, by=storyteller, answer="It was fair.", is_private=is_private)

    assert (news(ada), standing(storyteller)) == ([told], [])
    assert "<summary>sage has answered Ada" in client_of(ada).get(duel.get_absolute_url()).text


def test_a_ruling_that_unseals_an_order_says_so_and_why(duel, ada, bram):
    seal(duel, "Bram", REST)

    make_ruling(duel=duel, ruling=Adjust("Ada", "hearts", Fraction(-1), reason="A tile."))

    (adas,), (brams,) = standing(ada), standing(bram)
    assert adas.startswith(ROUND_1)
    assert brams.startswith("Your order in Ada vs Bram was unsealed")
    assert all("A tile." in text and "from 3 to 2" in text for text in (adas, brams))


def test_an_allowance_is_told_to_its_seat_alone(duel, ada, bram):
    make_ruling(duel=duel, ruling=Allow("Ada", "Y4", reason="Just this once."))

    assert "Just this once." in standing(ada)[-1]
    assert standing(bram) == [ROUND_1]


def test_a_teammates_concession_is_the_reason_and_leaves_them_no_concede(melee, ada, cleo):
    seal(melee, "Ada", REST)
    link = reverse("duels:concede", args=[melee.address])
    pages = [melee.get_absolute_url(), reverse("clocks:clock", args=[melee.address])]

    concede(seat=seat(melee, "Cleo"))

    (told,) = standing(ada)
    assert "was unsealed" in told
    assert "Cleo: “I concede.”" in told
    assert standing(cleo) == []
    for page in pages:
        assert link in client_of(ada).get(page).text
        assert link not in client_of(cleo).get(page).text
    assert client_of(cleo).get(link).status_code == 302


def test_one_who_is_taken_out_is_told_until_that_is_undone(melee, cleo):
    make_ruling(duel=melee, ruling=Retire("Cleo", reason="Foul play."))
    (told,) = standing(cleo)
    assert "Foul play." in told
    with pytest.raises(TooLate, match="already out"):
        concede(seat=seat(melee, "Cleo"))

    make_ruling(duel=melee, ruling=Undo(only_ruling=True, reason="It was fair."))

    (told,) = standing(cleo)
    assert told.startswith("Your move")


def test_a_result_that_is_undone_is_taken_back(duel, ada):
    concede(seat=seat(duel, "Bram"))

    make_ruling(duel=duel, ruling=Undo(only_ruling=True, reason="A slip of the thumb."))

    (told,) = standing(ada)
    assert "A slip of the thumb." in told
    assert "victory" not in client_of(ada).get("/notices/").text


def test_a_step_that_is_released_no_longer_waits_for_review(chronicle, storyteller, ada, bram):
    duel = duel_between(chronicle, ada, bram, holds_for_review=True)
    play(duel, Ada="rest", Bram="rest")
    assert standing(storyteller) == ["A step of Ada vs Bram waits for your review."]

    release_held_steps(duel=duel)

    assert standing(storyteller) == []


def test_a_challenge_ends_for_who_answers_and_its_refusal_is_told(chronicle, ada, bram, cleo):
    duel = challenge(chronicle, ada, bram, cleo)
    accept(duel, bram)
    assert (standing(bram), standing(cleo)) == ([], ["ada challenges you to a duel."])

    call_off(duel=duel, by=cleo)

    told = ["A challenge that you had agreed to is off. cleo called it off."]
    assert (standing(ada), standing(bram), standing(cleo)) == (told, told, [])
