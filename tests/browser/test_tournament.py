"""A whole tournament, as its storyteller and a reader on a phone see it."""

from django.utils import timezone
from playwright.sync_api import expect

from arbiter.clocks.models import Clock
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.services.enforcing import enforce
from arbiter.duels.services.ruling import concede
from arbiter.tournaments.admin.base import desk_url
from arbiter.tournaments.models import Tournament
from arbiter.tournaments.services.starting import call_off_tournament
from rules.core.registry import find_system
from tests.arbiter.tournaments.holding import hold
from tests.cast import member, seal, sheet_of

MAGES = ["Aster", "Briar", "Corvin", "Dahlia", "Ember", "Fenwick", "Gale", "Hollis"]


def duel_of(tournament, name):
    return tournament.chronicle.duels.get(status="running", seats__name=name)


def give_up(tournament, *names):
    for name in names:
        concede(seat=duel_of(tournament, name).seats.get(name=name))


def miss_a_deadline(tournament, name):
    duel = duel_of(tournament, name)
    for seat in duel.seats.filter(is_asked=True).exclude(name=name):
        seal(duel, seat.name, duel.game.default_order(Desk(duel, seat).view))
    assert duel.seats.get(name=name).is_asked
    Clock.objects.filter(duel=duel).update(deadline=timezone.now())
    enforce(duel_id=duel.pk)


def test_a_storyteller_holds_a_mage_tournament_for_eight(visit, chronicle, storyteller):
    assert not storyteller.is_superuser
    sheet = find_system("mage").coach.ready_made[0].sheet
    for name in MAGES:
        sheet_of(member(chronicle, name.lower()), chronicle, "mage", sheet)
    chronicle.paces.create(name="Strict", hours=24, on_miss="forfeit", misses_to_forfeit=1)

    panel = visit(chronicle.get_absolute_url(), storyteller)
    panel.get_by_role("link", name="Hold a tournament").click()
    panel.locator("#id_name").fill("The Spring Trials")
    panel.locator("#id_system").select_option("mage")
    panel.locator("#id_pace").select_option(label="Strict")
    panel.locator("#id_seeding").select_option(label="By hand")
    panel.get_by_text("Add another Prize").click()
    panel.locator("#id_prizes-0-text").fill("A seat on the council")
    panel.get_by_role("button", name="Save", exact=True).click()
    panel.get_by_role("link", name="Add entrants").click()
    panel.get_by_label("Paste a list").fill("\n".join(f"{n}. {m}" for n, m in enumerate(MAGES, 1)))
    panel.get_by_role("button", name="Add entrants").click()
    panel.get_by_role("link", name="Start", exact=True).click()
    panel.get_by_role("button", name="Start the tournament").click()
    expect(panel.locator("#duels tr")).to_have_count(4)

    tournament = Tournament.objects.get()
    reader = visit(tournament.get_absolute_url(), phone=True)
    live = reader.locator(".fixture.live")

    def expect_duels(*pairs):
        expect(live.locator("bdi")).to_have_text([name for pair in pairs for name in pair.split()])

    expect_duels("Aster Hollis", "Dahlia Ember", "Briar Gale", "Corvin Fenwick")
    late = duel_of(tournament, "Aster").seats.filter(is_asked=True).first().name
    miss_a_deadline(tournament, late)
    (punctual,) = {"Aster", "Hollis"} - {late}
    give_up(tournament, "Ember", "Gale", "Fenwick")
    expect_duels(f"{punctual} Dahlia", "Briar Corvin")
    give_up(tournament, "Corvin", punctual)
    expect_duels("Dahlia Briar")

    panel.reload()
    panel.get_by_role("row", name="Briar vs Gale").get_by_role("link", name="Correct").click()
    panel.get_by_label("Gale", exact=True).check()
    panel.get_by_role("button", name="Preview").click()
    expect(panel.locator(".notice", has_text="Already played")).to_contain_text("Briar vs Corvin")
    expect(panel.locator(".notice", has_text="called off")).to_contain_text("Dahlia vs Briar")
    panel.get_by_label("Reason").fill("Gale conceded by mistake.")
    panel.get_by_role("button", name="Confirm the result").click()
    expect_duels("Gale Corvin")

    give_up(tournament, "Corvin")
    expect_duels("Dahlia Gale")
    give_up(tournament, "Dahlia")
    expect(reader.locator(".champion h2")).to_have_text("Gale")
    expect(reader.locator(".champion")).to_contain_text("A seat on the council")
    expect(reader.locator("#ranking > li")).to_have_count(8)
    assert reader.evaluate("document.documentElement.scrollWidth") == 360


def test_a_duel_that_is_called_off_takes_its_form_away(visit, chronicle, storyteller):
    tournament = hold(chronicle, 2)
    duel = duel_of(tournament, "Mage1")
    page = visit(duel.get_absolute_url(), duel.seats.first().player, phone=True)
    expect(page.get_by_role("button", name="Seal the order")).to_be_visible()

    call_off_tournament(tournament=tournament, by=storyteller)

    expect(page.locator("#desk")).to_contain_text("called off")


def test_a_live_update_leaves_the_reader_where_they_were(visit, chronicle):
    tournament = hold(chronicle, 6, format="round_robin")
    page = visit(tournament.get_absolute_url(), phone=True)
    first_round, terms = page.locator("#round-1-1"), page.locator("#entrants-and-terms")
    first_round.locator("summary").click()
    terms.evaluate("terms => terms.scrollIntoView({behavior: 'instant'})")
    top = terms.bounding_box()["y"]

    give_up(tournament, "Mage6")

    expect(page.locator(".standings tbody tr").first).to_contain_text("1–0–0")
    expect(first_round).not_to_have_attribute("open", "")
    assert abs(terms.bounding_box()["y"] - top) < 2


def test_a_long_word_in_a_name_leaves_the_desks_links_on_a_phone(visit, chronicle, storyteller):
    tournament = hold(chronicle, 2)
    tournament.entries.filter(seed=1).update(name="W" * 60)

    page = visit(desk_url(tournament.pk), storyteller, phone=True)

    for link in page.locator(".roll td a").all():
        box = link.bounding_box()
        assert box["x"] + box["width"] <= 360
    expect(page.locator(".roll td a")).to_have_count(5)
