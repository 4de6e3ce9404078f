"""A game with no numbers and no bots, in the pages that every game shares."""

import re

from django.urls import reverse

from arbiter.duels.selectors.scripts import script_of
from arbiter.sheets.models import Sheet
from tests.arbiter.duels.judged import judge
from tests.cast import client_of, duel_between, play


def test_a_character_needs_only_a_name(chronicle, ada):
    client = client_of(ada)
    address = reverse("sheets:new", args=[chronicle.pk], query={"system": "freeform"})
    name = client.get(address).context["form"].naming["name"].html_name

    client.post(address, {name: "Maren"})

    assert Sheet.objects.values_list("name", "system", "data").get() == ("Maren", "freeform", {})


def test_newcomers_name_their_characters_in_the_challenge_itself(chronicle, ada, bram):
    address = reverse("duels:challenge", args=[chronicle.pk], query={"system": "freeform"})
    page = client_of(ada).get(address)
    terms = {each.html_name: each.value() for each in page.context["options"] if each.value()}
    pace = {each.html_name: each.value() for each in page.context["pace"] if each.value()}
    form = terms | pace | {"name": "Maren", "visibility": "public"}

    client_of(ada).post(address, form | {"terms-judges": "nobody"})
    client_of(ada).post(address, form)
    duel = chronicle.duels.get()
    answer = {"name": "Odo", "terms_version": duel.terms_version}
    client_of(bram).post(reverse("duels:accept", args=[duel.address]), answer)

    duel.refresh_from_db()
    assert 'name="name"' in page.text
    assert duel.has_begun
    assert sorted(chronicle.sheets.values_list("name", flat=True)) == ["Maren", "Odo"]


def test_correcting_a_post_does_not_roll_again(chronicle, ada, bram):
    duel = duel_between(chronicle, ada, bram, system="freeform")
    play(duel, Ada={"prose": "She leaps.", "rolls": ["10d100"]})
    before, seat = script_of(duel), duel.seats.get(name="Ada")
    address = reverse("story:correct_prose", args=[duel.address, 1, seat.pk])

    page = client_of(ada).post(address, {"text": "She vaults."}, follow=True).text

    duel.refresh_from_db()
    assert "She vaults." in page
    assert len(before.steps[0].rolls["Ada"]["roll_1"]) == 10
    assert script_of(duel) == before


def test_the_bench_ends_the_writing_and_the_verdict_replays(chronicle, storyteller, ada, bram):
    duel, client = duel_between(chronicle, ada, bram, system="freeform"), client_of(storyteller)
    address = reverse("bench:rule", args=[duel.address, "amend-close"])
    preview = client.post(address, {"reason": "Time."}).text
    assert "awaits its verdict" in preview

    signature = re.search(r'name="previewed" value="([^"]+)"', preview)[1]
    client.post(address, {"reason": "Time.", "previewed": signature})
    duel.refresh_from_db()
    judge(duel, storyteller, "Bram")

    replay = client.get(reverse("replays:step", args=[duel.address, duel.shown])).text
    assert "Judge sage finds for Bram." in replay
