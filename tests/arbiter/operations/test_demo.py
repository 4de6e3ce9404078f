from io import StringIO
from unittest.mock import Mock

import pytest
from django.core.management import call_command

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Duel, Order
from arbiter.duels.selectors.scripts import script_of
from arbiter.operations.demo.services import example_chronicle
from rules.core.registry import systems
from rules.core.verification import verify

pytestmark = pytest.mark.django_db


def demo(*arguments):
    printed = StringIO()
    call_command("demo", *arguments, stdout=printed)
    return printed.getvalue()


def everything():
    return [set(model.objects.values_list("pk")) for model in (User, Chronicle, Duel)]


def test_it_fills_an_empty_site_with_marked_examples(client, settings):
    printed = demo()

    chronicle = example_chronicle()
    assert chronicle.get_absolute_url() in printed
    fought = chronicle.duels.filter(status=Duel.Status.OVER, bout=None)
    assert {duel.system for duel in fought} == {
        g.id for g in systems().values() if g.coach or g.examples()
    }
    for duel in fought:
        verify(script_of(duel))
    assert fought.get(system="taom").outcome["winners"], "a draw is a dull example"
    written = client.get(fought.get(system="taom").get_absolute_url()).text
    assert "The quarry had been shut" in written
    assert "You mentioned a pen." in written
    for system in ("mage", "spell_duel"):
        played = Order.objects.filter(seat__duel=fought.get(system=system))
        lengths = [len(order.content.get("prose", "").split()) for order in played]
        assert sum(length >= 300 for length in lengths) > 2, "more than the two openings"
    tournament = chronicle.tournaments.get()
    assert tournament.is_running
    assert {bout.status for bout in tournament.bouts.all()} == {"decided", "running"}
    live_battle = chronicle.duels.get(title="Luna against Mabuu")
    assert live_battle.steps.filter(kind="orders").count() == 7
    for page in (chronicle, tournament, live_battle):
        assert ">Example</span>" in client.get(page.get_absolute_url()).text
    assert "Luna against Mabuu" in client.get("/").text

    assert not any(user.is_active or user.has_usable_password() for user in User.objects.all())
    settings.INVITATION_ONLY = True
    assert 'name="password1"' in client.get("/accounts/signup/").text, "the first owner's way in"


def test_the_front_page_shows_a_written_round_on_an_empty_site(client):
    page = client.get("/").text

    assert "The quarry had been shut" in page
    assert "Mana <span" in page
    assert ">Example</span>" in page


def test_an_interrupted_run_leaves_nothing_behind(monkeypatch):
    monkeypatch.setattr(
        "arbiter.operations.demo.services.fight", Mock(side_effect=KeyboardInterrupt)
    )

    with pytest.raises(KeyboardInterrupt):
        demo()

    assert not any(everything())


def test_it_adds_them_once_and_removes_only_them(duel, monkeypatch):
    monkeypatch.setattr("arbiter.operations.demo.services.fight", Mock())  # the slow part
    User.objects.create_user("example player 1")
    before = everything()
    demo()
    filled = everything()

    assert "already" in demo()
    assert everything() == filled != before
    demo("--remove")
    assert everything() == before
    assert "no examples" in demo("--remove")
