from datetime import UTC, datetime

from django.db import connection
from django.test.utils import CaptureQueriesContext

from arbiter.clocks.models import Clock
from arbiter.duels.services.challenges import issue_challenge
from arbiter.duels.services.ruling import concede
from arbiter.duels.services.sealing import withdraw_order
from arbiter.pages.home import home_page_of
from arbiter.visitors import Visitor
from tests.cast import client_of, duel_between, play, seal, sheet_of


def challenge(chronicle, challenger, *opponents):
    sheet = sheet_of(challenger, chronicle)
    return issue_challenge(
        chronicle=chronicle, challenger=challenger, system="toy", sheet=sheet, opponents=opponents
    )


def test_a_duel_waits_on_a_player_until_their_order_is_sealed(duel, ada, bram):
    seal(duel, "Ada", {"move": "strike"})

    assert (home_page_of(Visitor(ada)).to_move, home_page_of(Visitor(ada)).waiting) == ([], [duel])
    assert home_page_of(Visitor(bram)).to_move == [duel]
    withdraw_order(seat=duel.seats.get(name="Ada"), step=duel.next_step)
    assert home_page_of(Visitor(ada)).to_move == [duel]


def test_a_round_held_for_review_waits_on_no_player(chronicle, storyteller, ada, bram):
    held = duel_between(chronicle, ada, bram, holds_for_review=True)

    play(held, Ada="strike", Bram="rest")

    assert home_page_of(Visitor(ada)).waiting == [held]


def test_challenges_are_listed_for_those_who_can_answer_them(chronicle, ada, bram, spectator):
    named, open_ = challenge(chronicle, ada, bram), challenge(chronicle, ada)

    assert home_page_of(Visitor(bram)).to_answer == [named]
    assert home_page_of(Visitor(bram)).open_challenges == [open_]
    assert home_page_of(Visitor(ada)).waiting == [named, open_]
    assert home_page_of(Visitor(spectator)).open_challenges == []


def test_the_home_page_puts_the_players_move_first_in_a_constant_number_of_queries(
    chronicle, ada, bram
):
    def one_of_each():
        concede(seat=duel_between(chronicle, ada, bram).seats.first())
        seal(duel_between(chronicle, ada, bram, title="Sealed"), "Ada", {"move": "rest"})
        duel_between(chronicle, ada, bram, title="Unsealed")
        challenge(chronicle, bram, ada)
        challenge(chronicle, bram)

    def visit():
        with CaptureQueriesContext(connection) as queries:
            page = browser.get("/")
        return page.text, len(queries)

    browser = client_of(ada)
    one_of_each()
    page, few = visit()
    one_of_each()
    one_of_each()

    assert page.index("Unsealed") < page.index("You are challenged") < page.index("Sealed")
    assert visit()[1] == few


def test_the_front_page_shows_a_visitor_only_public_duels(chronicle, ada, bram, client):
    duel_between(chronicle, ada, bram, title="In the open")
    duel_between(chronicle, ada, bram, title="At midnight", visibility="unlisted")

    page = client.get("/").text

    assert "In the open" in page
    assert "At midnight" not in page


def test_the_nearest_deadline_comes_first_and_is_told_in_the_readers_zone(
    duel, chronicle, ada, bram
):
    urgent = duel_between(chronicle, ada, bram)
    Clock.objects.update_or_create(
        duel=urgent, defaults={"deadline": datetime(2031, 3, 4, 12, tzinfo=UTC)}
    )
    ada.time_zone = "Asia/Tokyo"
    ada.save()

    page = client_of(ada).get("/")

    assert page.context["agenda"].to_move == [urgent, duel]
    assert "due Tue 4 Mar, 21:00" in page.text


def test_someone_in_no_chronicle_yet_is_shown_duels_to_watch(duel, django_user_model):
    newcomer = django_user_model.objects.create_user("nell")

    assert f'href="{duel.get_absolute_url()}"' in client_of(newcomer).get("/").text
