from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from arbiter.accounts.models import User
from arbiter.duels.models import Duel
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.selectors.listings import duels_listed_for
from arbiter.operations.first_run import is_empty
from arbiter.panel.scope import chronicles_run_by, in_chronicles_run_by
from arbiter.practice import services, tasks
from arbiter.visitors import Visitor
from rules.core.registry import systems
from tests.cast import client_of, play

pytestmark = pytest.mark.django_db


def practise(client, system="toy", **sent):
    address = reverse("practice:start", args=[system])
    return client.post(address, {"level": "easy", **sent}, follow=True)


@pytest.mark.parametrize("system", [game.id for game in systems().values() if game.coach])
def test_one_click_on_the_front_page_starts_a_duel_in_any_game(
    client, system, django_capture_on_commit_callbacks
):
    assert f'action="/practice/{system}/"' in client.get("/").text

    with django_capture_on_commit_callbacks(execute=True):
        practise(client, system)

    assert "Seal the order" in client.get(Duel.objects.get().get_absolute_url()).text


def test_the_visitor_chooses_a_character_and_a_level(client):
    practise(client, character="Rag Doll", level="hard")

    seats = Duel.objects.get().seats.values_list("name", "bot")
    assert list(seats) == [("Rag Doll", ""), ("Tin Soldier", "hard")]


def test_what_does_not_exist_starts_nothing(client):
    assert "no ready-made character" in practise(client, character="Zed").text
    assert practise(client, "chess").status_code == 404
    assert practise(client, level="tutor").status_code == 400
    assert client.post(reverse("practice:learn", args=["toy"])).status_code == 404
    assert not Duel.objects.exists()


def test_the_end_offers_another_duel_and_an_account(client):
    practise(client)
    duel = Duel.objects.get()
    for _ in range(3):
        play(duel, **{"Tin Soldier": "strike", "Rag Doll": "rest"})

    page = client.get(duel.get_absolute_url()).text

    assert "Play again" in page
    assert reverse("account_signup") in page


def test_a_practice_duel_is_listed_only_on_its_own_browsers_practice_page(ada, bram):
    operator = Visitor(User.objects.create_superuser("root"))
    own = client_of(ada)
    practise(own)
    duel = Duel.objects.get()

    assert duel.get_absolute_url() in own.get("/practice/").text
    assert duel.get_absolute_url() not in client_of(bram).get("/practice/").text
    assert client_of(bram).get(duel.get_absolute_url()).status_code == 404
    assert not any(duels_listed_for(each.user) for each in (Visitor(), Visitor(ada), operator))
    assert not in_chronicles_run_by(operator, Duel.objects.all())
    assert duel.chronicle not in chronicles_run_by(operator)


def test_a_site_with_only_practice_duels_still_counts_as_empty(client):
    practise(client)

    assert is_empty()


def test_starting_too_many_is_refused(client, settings):
    settings.PER_MINUTE = {**settings.PER_MINUTE, "practice": 2}

    with time_machine.travel(timezone.now(), tick=False):
        assert [practise(client).status_code for _ in range(3)] == [200, 200, 429]

    assert Duel.objects.count() == 2


def test_only_practice_duels_that_were_left_are_cleared_away(client, duel):
    practise(client)
    play(Duel.objects.first(), **{"Tin Soldier": "strike", "Rag Doll": "rest"})

    with time_machine.travel(timezone.now() + services.KEPT_FOR + timedelta(minutes=1)):
        fresh = services.start_practice(game=systems()["toy"], level="easy").duel
        tasks.delete_old_duels()

    assert set(Duel.objects.all()) == {duel, fresh}


def test_a_players_own_turn_stays_in_view_when_the_bot_answers(client):
    practise(client, "mage")
    duel = Duel.objects.get()
    own = duel.seats.get(bot="")
    while not own.orders.filter(played_in__number__gt=1, played_in__number__lt=duel.shown):
        asked = duel.seats.filter(is_asked=True)
        play(duel, **{seat.name: duel.game.default_order(Desk(duel, seat).view) for seat in asked})

    story = client.get(duel.get_absolute_url()).context["story"]

    assert [step.number for step in story.steps][-2:] == [duel.shown - 1, duel.shown]
    assert story.first_unread.step == duel.shown - 1


def test_the_last_to_seal_is_sent_to_the_result_and_not_the_next_form(duel, ada, bram):
    address, order = reverse("duels:order", args=[duel.pk]), {"move": "rest", "intent": "seal"}

    landings = [client_of(each).post(address, order | {"step": 1}).url for each in (ada, bram)]

    assert [each.partition("#")[2] for each in landings] == ["desk", "table"]
