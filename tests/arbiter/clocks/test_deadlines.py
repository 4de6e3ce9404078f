from contextlib import suppress
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from arbiter.clocks.models import Change, Clock
from arbiter.duels.selectors.steps import visible_steps
from arbiter.duels.services import deadlines, enforcing
from arbiter.duels.services.drafts import save_draft
from arbiter.duels.services.offers import end_pause, make_offer
from arbiter.duels.services.sealing import TooLate, seal_order
from arbiter.liveness import record_sign_of_life
from arbiter.panel.dashboard import needs_of
from arbiter.visitors import Visitor
from rules.core.refusals import Refused
from tests.arbiter.clocks.hours import NOON, hours_left
from tests.cast import api_of, client_of, duel_between, hearts, play, seal
from tests.racing import at_once

STRIKE = {"move": "strike"}


def test_nothing_happens_before_the_deadline_and_its_grace(duel, timed, wait):
    timed(grace_minutes=90)

    wait(25)
    assert duel.shown == 0
    wait(0.5)
    assert duel.shown == 1
    assert hours_left() == 24


@pytest.mark.parametrize(
    ("on_miss", "draft", "left", "said"),
    [
        ("draft", STRIKE, 2, "their draft"),
        ("draft", {}, 3, "the default"),
        ("default", STRIKE, 3, "the default"),
    ],
)
def test_a_missed_deadline_plays_what_the_duel_chose(duel, timed, wait, on_miss, draft, left, said):
    timed(on_miss=on_miss)
    save_draft(seat=duel.seats.get(name="Ada"), step=1, order=draft)
    seal(duel, "Bram", {"move": "rest"})

    wait(24)

    assert hearts(duel)["Bram"] == left
    assert said in visible_steps(duel)[1].rulings[0].text


def test_so_many_misses_forfeit(duel, timed, wait):
    timed(on_miss="forfeit", misses_to_forfeit=2)

    for _ in range(2):
        assert duel.outcome is None
        seal(duel, "Bram", {"move": "rest"})
        wait(24)

    assert duel.outcome["winners"] == ["Bram"]
    assert Clock.objects.get().deadline is None


def test_nobody_wins_when_both_forfeit(duel, timed, wait):
    timed(on_miss="forfeit", misses_to_forfeit=1)

    wait(24)

    assert duel.outcome["winners"] == []


def test_the_storyteller_is_called_once_and_can_extend(duel, timed, wait, storyteller):
    timed(on_miss="storyteller")
    wait(24)
    wait(1)
    client = client_of(storyteller)

    assert (duel.shown, storyteller.notices.count()) == (0, 1)
    assert "Waiting for Ada, Bram" in client.get(reverse("admin:index")).text
    extension = {"act": "extend", "extend-hours": 6, "extend-reason": "Exams"}
    client.post(reverse("admin:clocks_clock_change", args=[duel.clock.pk]), extension)
    assert hours_left() == 6
    assert "Exams" in client.get(reverse("clocks:clock", args=[duel.pk])).text


def test_a_storyteller_who_fights_cannot_touch_the_clock(chronicle, storyteller, bram):
    duel = duel_between(chronicle, storyteller, bram)

    address = reverse("admin:clocks_clock_change", args=[duel.clock.pk])

    assert client_of(storyteller).post(address, {"act": "resume"}).status_code == 403


def test_the_bank_lasts_for_the_whole_duel(duel, timed, wait):
    timed(bank_hours=10)
    seal(duel, "Bram", {"move": "rest"})
    wait(24 + 7)
    play(duel, Ada="rest")
    seal(duel, "Bram", {"move": "rest"})

    wait(24 + 2.9)
    assert duel.shown == 1
    wait(0.1)
    assert duel.shown == 2


def test_server_downtime_never_costs_a_turn(duel, timed, wait):
    timed()
    wait(20)

    wait(30, down=True)

    assert (duel.shown, hours_left()) == (0, 4)
    assert Change.objects.first().cause == "The site was down for 1\xa0day, 6\xa0hours."


def test_time_does_not_count_while_only_the_web_server_is_down(duel, timed, wait):
    timed()
    record_sign_of_life(queue="web")

    wait(30)

    assert duel.shown == 0


def test_a_pause_needs_everyone_and_gives_back_the_time_left(duel, timed, wait):
    timed()
    ada, bram = duel.seats.all()
    make_offer(seat=ada, kind="pause")
    wait(20)
    make_offer(seat=bram, kind="pause")

    wait(100)
    end_pause(seat=ada)

    assert (duel.shown, hours_left()) == (0, 4)


def test_only_a_storyteller_ends_a_storytellers_pause(duel, timed):
    timed()
    deadlines.pause(duel=duel, cause="Wait.", by_storyteller=True)

    with pytest.raises(Refused, match="storyteller"):
        end_pause(seat=duel.seats.first())


def test_a_holiday_moves_running_and_later_deadlines(duel, chronicle, timed):
    timed()
    begins = NOON + timedelta(hours=10)
    holiday = chronicle.holidays.create(
        name="Midsummer", begins=begins, ends=begins + timedelta(days=2)
    )

    deadlines.observe_holiday(holiday=holiday)
    assert (hours_left(), Change.objects.first().cause) == (72, "A holiday: Midsummer.")
    play(duel, Ada="rest", Bram="rest")
    assert hours_left() == 72


def test_every_move_of_a_deadline_is_shown_with_its_cause(duel, timed, wait, ada):
    timed()
    deadlines.extend(duel=duel, by=timedelta(hours=2), cause="Ada is travelling.")
    deadlines.pause(duel=duel, cause="The forum is down.")
    wait(1)
    deadlines.resume(duel=duel, cause="The forum is back.")
    wait(1)
    wait(1, down=True)
    play(duel, Ada="rest", Bram="rest")

    changes = list(Change.objects.order_by("pk"))
    page = client_of(ada).get(reverse("clocks:clock", args=[duel.pk])).text
    hours = [each.deadline and (each.deadline - NOON) / timedelta(hours=1) for each in changes]
    assert hours == [24, 26, None, 27, 28, 3 + 24]
    assert len({each.cause for each in changes}) == len(changes)
    assert [each.cause for each in changes if escape(each.cause) not in page] == []


def test_a_draw_is_agreed_on_the_page_or_through_the_api(duel, ada, bram):
    client_of(ada).post(reverse("clocks:offer", args=[duel.pk]), {"make": "draw"})
    assert "Ada offers a draw." in client_of(bram).get(duel.get_absolute_url()).text

    api_of(bram).post(f"/api/v1/duels/{duel.pk}/offers/", {"kind": "draw"})

    duel.refresh_from_db()
    assert duel.outcome["winners"] == []


def test_an_offer_lapses_with_the_step(duel):
    ada, bram = duel.seats.all()
    make_offer(seat=ada, kind="draw")
    play(duel, Ada="strike", Bram="rest")

    make_offer(seat=bram, kind="draw")

    duel.refresh_from_db()
    assert duel.outcome is None


def test_a_new_duel_takes_the_chronicles_usual_pace(chronicle, ada, bram):
    chronicle.paces.create(name="Slow", hours=72, is_usual=True)

    duel_between(chronicle, ada, bram)

    assert round(hours_left()) == 72


def test_the_deadline_shows_in_the_readers_zone(duel, timed, ada):
    timed()
    ada.time_zone = "Asia/Tokyo"
    ada.save()

    assert "Fri 2 May, 21:00 JST" in client_of(ada).get(duel.get_absolute_url()).text


def test_a_deadline_and_the_last_order_that_coincide_resolve_the_step_once(transactional_db, duel):
    deadlines.set_clock(duel=duel, pace=Clock(hours=1))
    bram = duel.seats.get(name="Bram")

    def last_order(step):
        with suppress(TooLate):
            seal_order(seat=bram, step=step, content={"move": "rest"})

    for step in range(1, 16):
        seal(duel, "Ada", {"move": "rest"})
        Clock.objects.update(deadline=timezone.now())
        at_once(lambda step=step: last_order(step), lambda: enforcing.enforce(duel_id=duel.pk))

    assert [step.orders.count() for step in duel.steps.all()] == [0] + [2] * 15


def test_late_players_stay_on_the_dashboard_until_they_seal_again(duel, timed, wait, storyteller):
    timed()
    seal(duel, "Bram", {"move": "rest"})
    wait(24)

    ((_, (need,)),) = needs_of(Visitor(storyteller))
    assert need.detail == "Ada missed the last deadline (1 in all)."
    seal(duel, "Ada", {"move": "rest"})
    assert not needs_of(Visitor(storyteller))
