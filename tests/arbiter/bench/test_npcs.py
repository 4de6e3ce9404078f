"""A storyteller plays seats for the chronicle, and keeps the bench."""

import pytest
from django.urls import reverse

from arbiter.bench import services
from arbiter.chronicles.models import Role
from arbiter.duels.models import Duel, Seat
from arbiter.duels.services.offers import make_offer
from arbiter.duels.services.resolving import resolve_step
from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.story.selectors.talk import comments_for
from arbiter.story.services.talking import say
from arbiter.tournaments.selectors.ladders import ladder_of
from arbiter.visitors import Visitor
from rules.core.refusals import Refused
from tests.cast import api_of, client_of, hearts, member, play, seal, sheet_of
from tests.forms import forms_in

REST = {"move": "rest"}


def npc(name, storyteller, **fields):
    return Seat(name=name, sheet_data={}, player=storyteller, is_npc=True, **fields)


@pytest.fixture
def ambush(chronicle, storyteller, ada):
    """Ada against two of the storyteller's NPCs."""
    wolves = [npc(name, storyteller, team="Wolves") for name in ("Fang", "Howl")]
    seats = [seat_for(sheet_of(ada, chronicle)), *wolves]
    return arrange_duel(chronicle=chronicle, system="toy", seats=seats)


def seal_on_page(client, duel, move):
    """Open the duel as from a notice, and seal whichever form it offers."""
    page = client.get(f"/duels/{duel.pk}/", follow=True)
    address = page.redirect_chain[-1][0]
    order = next(each for each in forms_in(page.text, address) if "/order/" in each.action)
    client.post(order.action, {"step": duel.next_step, "intent": "seal", "move": move})


def test_a_storyteller_plays_both_sides_of_a_duel_that_they_arranged(chronicle, storyteller):
    sheets = [sheet_of(storyteller, chronicle, name=name) for name in ("Ogre", "Troll")]
    client = client_of(storyteller)
    fights = {f"fights-{sheet.pk}": "on" for sheet in sheets}
    address = reverse("bench:arrange", args=[chronicle.pk])
    client.post(f"{address}?system=toy", {"visibility": "public", **fights})
    duel = Duel.objects.get()
    for seat in duel.seats.all():
        client.post(reverse("bench:seat", args=[duel.pk, seat.pk]), {"play": ""})

    while not duel.outcome:
        seal_on_page(client, duel, "strike")
        seal_on_page(client, duel, "rest")
        resolve_step(duel_id=duel.pk)
        duel.refresh_from_db()

    assert duel.outcome["winners"] == ["Ogre"]
    assert client.get(reverse("bench:bench", args=[duel.pk])).status_code == 200
    assert ladder_of(chronicle=chronicle, system="toy") == []
    assert "counts on no ladder" in client_of(None).get(duel.get_absolute_url()).text


def test_a_form_stays_with_its_seat_and_never_falls_to_another(ambush, storyteller, chronicle):
    client, howl = client_of(storyteller), ambush.seats.get(name="Howl")
    address = reverse("duels:order", args=[f"{ambush.pk}~{howl.pk}"])
    sent = {"step": 1, "intent": "seal", **REST}
    client.post(address, sent)
    assert [seat.name for seat in ambush.seats.exclude(orders=None)] == ["Howl"]

    services.substitute(seat=howl, by=storyteller, player=member(chronicle, "cleo"))

    assert client.post(address, sent).status_code == 403


def test_the_address_of_another_players_seat_shows_only_ones_own(ambush, ada):
    fang = ambush.seats.get(name="Fang")

    answer = client_of(ada).get(f"/duels/{ambush.pk}~{fang.pk}/?from=0")

    assert answer["Location"] == f"/duels/{ambush.pk}/?from=0"


def test_a_program_names_the_seat_that_it_acts_in(ambush, storyteller, ada):
    api, address = api_of(storyteller), reverse("api:order", args=[ambush.pk])
    sent = {"step": 1, "order": {"move": "strike"}}

    assert "Fang, Howl" in api.put(address, sent, format="json").text
    assert api.put(f"{address}?seat=Ada", sent, format="json").status_code == 400
    for name in ("fang", "Howl"):
        assert api.put(f"{address}?seat={name}", sent, format="json").status_code == 200
    assert api_of(ada).put(address, {"step": 1, "order": REST}, format="json").status_code == 200
    resolve_step(duel_id=ambush.pk)

    assert hearts(ambush) == {"Ada": 1, "Fang": 3, "Howl": 3}
    seen = api.get(reverse("api:duel", args=[ambush.pk]), {"seat": "Howl"}).json()
    assert (seen["your_seat"], seen["duel"]["address"]) == ("Howl", str(ambush.pk))
    assert [seat["is_npc"] for seat in seen["seats"]] == [False, True, True]
    assert len(api.get(reverse("api:duels"), {"mine": True}).json()["results"]) == 1


def test_they_are_told_of_their_move_until_every_npc_has_made_it(ambush, storyteller):
    client = client_of(storyteller)
    assert storyteller.notices.filter(kind="move").count() == 1

    seal(ambush, "Fang", REST)
    assert "Howl: Round 1" in client.get(reverse("admin:index")).text
    assert "Waiting on you" in client.get("/").text
    assert storyteller.notices.still_true().filter(kind="move").exists()
    assert "Howl: to move" in client.get(ambush.get_absolute_url(), follow=True).text

    seal(ambush, "Howl", REST)
    assert "Howl: Round 1" not in client.get(reverse("admin:index")).text
    assert "Waiting on you" not in client.get("/").text


def test_the_table_is_shown_who_plays_the_npcs_and_the_duel_is_rated(ambush, ada):
    page = client_of(ada).get(ambush.get_absolute_url()).text

    assert "sage plays Fang as an NPC, and still rules on the duel." in page
    assert ambush.is_rated


def test_one_offer_speaks_for_all_of_a_storytellers_npcs(ambush):
    for name in ("Fang", "Ada"):
        make_offer(seat=ambush.seats.get(name=name), kind="draw")

    ambush.refresh_from_db()
    assert ambush.outcome["winners"] == []


@pytest.mark.parametrize("act", ["look_at_order", "open_order_form", "give_to_guest", "substitute"])
def test_the_bench_opens_no_way_to_the_players_secrets(ambush, storyteller, act):
    seal(ambush, "Ada", REST)
    taker = {"player": storyteller} if act == "substitute" else {}

    with pytest.raises(Refused, match="keep their secrets"):
        getattr(services, act)(seat=ambush.seats.get(name="Ada"), by=storyteller, **taker)


def test_a_whisper_to_another_storyteller_does_not_reach_them(ambush, chronicle, storyteller, ada):
    tess = member(chronicle, "tess", Role.STORYTELLER)
    say(duel=ambush, by=Visitor(ada), text="I will guard.", whisper=ambush.seats.get(name="Ada"))

    assert [len(comments_for(Visitor(user), ambush)) for user in (tess, storyteller)] == [1, 0]


def test_a_step_is_held_only_for_another_storyteller(ambush, chronicle, storyteller):
    Duel.objects.update(holds_for_review=True)
    play(ambush, Ada="rest", Fang="rest", Howl="rest")
    assert not ambush.is_held

    member(chronicle, "tess", Role.STORYTELLER)
    play(ambush, Ada="rest", Fang="rest", Howl="rest")

    assert ambush.is_held
    assert client_of(storyteller).get(reverse("bench:bench", args=[ambush.pk])).status_code == 403


def test_a_held_step_is_shown_when_its_only_reviewer_takes_a_seat(duel, storyteller):
    Duel.objects.update(holds_for_review=True)
    play(duel, Ada="strike", Bram="rest")

    services.substitute(seat=duel.seats.get(name="Bram"), by=storyteller, player=storyteller)

    assert hearts(duel) == {"Ada": 3, "Bram": 2}
