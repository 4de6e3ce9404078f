"""The duel's page as a story: what is on it, in what order, and where a reader begins."""

import gzip
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from arbiter.bench.services import hide_prose
from arbiter.duels.selectors.contents import MAX_LISTED_ROUNDS, Page, Round
from arbiter.duels.services.ruling import concede
from arbiter.sheets.profiles import Profile, set_profile
from arbiter.story.services.narrating import narrate
from arbiter.visitors import Visitor
from tests.cast import client_of, duel_between, member, play
from tests.writing import POSTS, written_duel


def write(duel, rounds):
    for _ in range(rounds):
        number = duel.next_step
        play(duel, **{n: {"move": "rest", "prose": f"{n} in {number}."} for n in ("Ada", "Bram")})


def steps_on(page):
    return [int(number) for number in re.findall(r'id="step-(\d+)"', page.text)]


def after_landing(page):
    """The first post's words below the mark where the page opens."""
    below = page.text.split('id="steps"')[1].split('id="unread"')[1]
    return re.search(r'class="prose"><p>(.*?)</p>', below)[1]


def bookmark(client, duel, place):
    return client.post(reverse("story:bookmark", args=[duel.address]), {"place": place})


def test_a_new_reader_gets_the_two_newest_rounds_in_order(client, duel):
    write(duel, 5)

    page = client.get(duel.get_absolute_url())

    assert re.findall(r"\w+ in \d\.", page.text) == [
        "Ada in 4.",
        "Bram in 4.",
        "Ada in 5.",
        "Bram in 5.",
    ]


def test_the_pages_lead_through_every_round_once(client, duel):
    write(duel, 6)
    seen, query = [], "?from=0"

    while query:
        page = client.get(duel.get_absolute_url() + query)
        seen += steps_on(page)
        query = (re.findall(r'rel="next" href="([^#]*)', page.text) or [""])[0]

    assert seen == list(range(7))


@pytest.mark.parametrize("asked", ["-1", "x", "", "²", "9" * 30, "999"])
def test_an_address_with_no_such_step_gets_the_newest_round(client, duel, asked):
    write(duel, 3)

    assert steps_on(client.get(duel.get_absolute_url(), {"from": asked}))[-1] == 3


def test_a_duelist_lands_on_the_answer_to_their_last_post(duel, ada):
    write(duel, 3)

    assert after_landing(client_of(ada).get(duel.get_absolute_url())) == "Bram in 3."


def test_a_bookmark_follows_its_reader_to_another_device_and_never_goes_back(duel, spectator):
    write(duel, 6)
    phone, desktop = client_of(spectator), client_of(spectator)

    for place in "2-1", "1-0", "7-0", "nonsense":
        bookmark(phone, duel, place)
    page = desktop.get(duel.get_absolute_url())

    assert (steps_on(page), after_landing(page)) == ([2, 3], "Bram in 2.")


def test_a_visitor_without_an_account_is_remembered_by_their_browser(client, duel):
    write(duel, 6)
    client.cookies["bookmark"] = "2-3"

    assert after_landing(client.get(duel.get_absolute_url())) == "Ada in 3."


def test_narration_added_to_a_round_that_was_read_is_what_is_new(duel, spectator, storyteller):
    write(duel, 2)
    reader = client_of(spectator)
    bookmark(reader, duel, str(reader.get(duel.get_absolute_url()).context["story"].end))

    narrate(duel=duel, by=Visitor(storyteller), text="Rain begins.")

    assert after_landing(reader.get(duel.get_absolute_url())) == "Rain begins."


def test_a_round_says_what_came_of_it_before_its_workings(client, duel):
    play(duel, Ada="strike", Bram="rest")

    brief, workings = client.get(duel.get_absolute_url()).text.split('id="workings-1"')

    assert "hearts go from 3 to 2" in brief.split('class="gist"')[-1]
    assert re.search(r"<dt>Bram</dt>\s*<dd[^>]*>Hearts <span[^>]*>3 → <b>2</b>", brief)
    assert 'class="rule"' in workings


def test_an_anticipation_joins_its_own_round_once_it_is_revealed(client, chronicle, ada, bram):
    duel = duel_between(chronicle, ada, bram, system="taom")
    plan = {"do": "follow_up", "spell": "Blitz Wave(3%)"}
    play(duel, Ada={"anticipate": plan}, Bram={})
    assert "Blitz Wave" not in client.get(duel.get_absolute_url()).text

    play(duel, Ada={"respond": {"cast": "Blitz Wave(3%)"}}, Bram={})
    page = client.get(duel.get_absolute_url(), {"from": 0})

    assert steps_on(page) == [0, 1]
    assert re.search(r'class="disclosed">.*Blitz Wave', page.text)


def test_a_finished_duel_opens_on_its_result_and_then_its_start(client, duel):
    write(duel, 7)
    concede(seat=duel.seats.get(name="Bram"))

    page = client.get(duel.get_absolute_url())

    top = page.text.split('id="steps"')[0]
    assert "Victory to Ada" in top
    assert reverse("replays:replay", args=[duel.address]) in top
    assert (steps_on(page)[0], "autofocus" in page.text) == (0, False)
    assert steps_on(client.get(reverse("duels:history", args=[duel.pk, 0]))) == list(range(9))


def test_a_cached_round_follows_moderation_and_a_new_colour(client, duel, storyteller):
    write(duel, 1)
    assert "Bram in 1." in client.get(duel.get_absolute_url()).text

    hide_prose(step=duel.steps.get(number=1), seats=["Bram"], by=storyteller)
    assert "Bram in 1." not in client.get(duel.get_absolute_url()).text
    set_profile(sheet=duel.seats.first().sheet, profile=Profile(colour="red"))
    assert 'class="post tint tint-0 ' in client.get(duel.get_absolute_url()).text


def test_twenty_fighters_get_one_round_a_page_for_the_queries_of_two(client, duel, chronicle):
    melee = duel_between(chronicle, *(member(chronicle, f"m{n}") for n in range(20)), system="taom")
    for _ in range(2):
        play(melee, **{seat.name: {"prose": POSTS[0]} for seat in melee.seats.all()})
    write(duel, 2)

    with CaptureQueriesContext(connection) as few:
        client.get(duel.get_absolute_url())
    queries = len(few)
    with CaptureQueriesContext(connection) as many:
        page = client.get(melee.get_absolute_url())

    assert (steps_on(page), len(many)) == ([2], queries)


def test_the_contents_of_a_very_long_duel_are_bounded():
    rounds = [Round(f"Round {number}", number, number) for number in range(1000)]

    listed = Page(rounds, 500, 2).nearby

    assert len(listed) == MAX_LISTED_ROUNDS + 2
    assert {rounds[0], rounds[500], rounds[-1]} <= set(listed)


def test_a_duelists_page_in_round_11_is_under_30_kb_compressed(chronicle, ada, bram):
    duel = written_duel(chronicle, ada, bram, rounds=10)

    assert len(gzip.compress(client_of(ada).get(duel.get_absolute_url()).content)) < 30_000
