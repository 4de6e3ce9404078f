import pytest
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from arbiter.chronicles.models import Role
from arbiter.tournaments.models import Tournament
from arbiter.tournaments.services.importing import add_entrants
from tests.arbiter.tournaments.holding import (
    announce,
    characters,
    entry,
    hold,
    running,
)
from tests.cast import client_of

TERMS = {
    **{"name": "The Spring Trials", "system": "toy", "format": "swiss", "draw_rule": "share"},
    **{"sign_up": "open", "seeding": "lot", "team_play": "in_turn"},
    **{"best_of": 1, "group_size": 4, "advancing": 2, "team_size": 1},
    **{"prizes-TOTAL_FORMS": 0, "prizes-INITIAL_FORMS": 0},
}
ADD = "admin:tournaments_tournament_add"


def url(row, page):
    return reverse(f"admin:tournaments_{row._meta.model_name}_{page}", args=[row.pk])


@pytest.fixture
def panel(storyteller):
    return client_of(storyteller)


def confirm(panel, address, **answers):
    seen = panel.get(address).context["preview"].revision
    assert panel.post(address, {"seen": seen, **answers}).status_code == 302


def test_a_storyteller_sets_one_up_from_a_csv_file(chronicle, panel):
    characters(chronicle, 2)
    terms = TERMS | {"chronicle": chronicle.pk, "second_tie_break": "wins", "seeding": "hand"}
    listed = SimpleUploadedFile("list.csv", "Seed;Name\r\n2;Mage1\r\n1;Mage2".encode("utf-16"))

    panel.post(reverse(ADD), terms)
    tournament = Tournament.objects.get()
    panel.post(url(tournament, "entrants"), {"upload": listed})
    panel.post(url(tournament, "start"), {"csrfmiddlewaretoken": ""})

    assert tournament.tie_breaks == ["wins"]
    assert running(tournament) == ["Mage2 vs Mage1"]
    assert chronicle.audit_entries.count() == 3


@pytest.mark.parametrize(
    ("terms", "complaint"),
    [
        ({"advancing": 4}, "Fewer must go on"),
        ({"team_size": 3, "team_play": "together"}, "must fight in turn"),
        ({"system": "chess"}, "valid choice"),
    ],
)
def test_terms_that_cannot_work_are_refused(chronicle, panel, terms, complaint):
    assert complaint in panel.post(reverse(ADD), TERMS | terms | {"chronicle": chronicle.pk}).text


def test_the_format_cannot_change_after_the_start(chronicle, panel):
    tournament = hold(chronicle, 2, tie_breaks=["wins"])

    panel.post(url(tournament, "change"), TERMS | {"name": "Renamed"})

    tournament.refresh_from_db()
    assert (tournament.name, tournament.format) == ("Renamed", "single_elimination")
    assert tournament.tie_breaks == ["wins"]


def test_a_refused_list_is_kept(chronicle, panel):
    page = panel.post(url(announce(chronicle), "entrants"), {"pasted": "Nobody\nAt all"}).text

    assert "Line 2:" in page
    assert "Nobody\nAt all</textarea>" in page


def test_seeds_are_set_by_hand(chronicle, panel):
    tournament = hold(chronicle, 2, start=False)

    panel.post(url(entry(tournament, "Mage1"), "change"), {"hand_seed": 9})
    panel.post(url(tournament, "start"), {"csrfmiddlewaretoken": ""})

    assert running(tournament) == ["Mage2 vs Mage1"]


def test_its_duels_get_the_options_chosen_for_it(chronicle, panel):
    tournament = hold(chronicle, 2, start=False)

    panel.post(url(tournament, "options"), {"csrfmiddlewaretoken": ""})

    tournament.refresh_from_db()
    assert tournament.options == {}


def test_every_change_to_the_draw_goes_through_its_preview(chronicle, panel):
    tournament = hold(chronicle, 3)
    (late,) = add_entrants(tournament=tournament, by=None, sheets=characters(chronicle, 1))
    result = url(tournament.bouts.get(), "result") + "?winner=away"

    assert "moved on" in panel.post(result, {"reason": "Unseen."}).text
    confirm(panel, url(late, "admit"))
    confirm(panel, result, reason="Mage2 never came.")
    confirm(panel, url(late, "disqualify"), reason="A forged sheet.")
    assert running(tournament) == ["Mage1 vs Mage3"]
    confirm(panel, url(late, "reinstate"))
    confirm(panel, url(entry(tournament, "Mage1"), "withdraw"), reason="Travelling.")
    assert running(tournament) == ["Mage4 vs Mage3"]


def test_a_storyteller_cannot_give_a_result_to_their_own_duel(chronicle):
    tournament = hold(chronicle, 2)
    chronicle.memberships.update(role=Role.STORYTELLER)

    answer = client_of(tournament.members.first().player).get(url(tournament.bouts.get(), "result"))

    assert answer.status_code == 403


def test_another_chronicles_storyteller_gets_nothing(chronicle, panel, stranger):
    tournament = hold(chronicle, 2)
    chronicle.memberships.create(user=stranger, role=Role.PLAYER)
    outsider = client_of(stranger)

    for row in tournament, tournament.entries.first(), tournament.bouts.get():
        listing = reverse(f"admin:tournaments_{row._meta.model_name}_changelist")
        assert str(row) in panel.get(listing).text
        assert str(row) not in outsider.get(listing).text
        for page in ("change", "history", *admin.site.get_model_admin(type(row)).pages):
            assert panel.get(url(row, page)).status_code in {200, 302}
            assert outsider.get(url(row, page)).status_code == 404
            assert outsider.post(url(row, page), {"seen": 1}).status_code in {403, 404}
    outsider.post(reverse(ADD), TERMS | {"chronicle": chronicle.pk})
    assert Tournament.objects.count() == 1


def test_the_desk_warns_while_the_duels_have_no_deadlines(chronicle, storyteller):
    address = reverse("admin:tournaments_tournament_desk", args=[hold(chronicle, 2).pk])
    assert "no deadlines" in client_of(storyteller).get(address).text

    chronicle.paces.create(name="Daily", hours=24, is_usual=True)

    assert "no deadlines" not in client_of(storyteller).get(address).text


def test_prizes_swap_places_and_a_new_one_takes_the_next(chronicle, panel):
    tournament = hold(chronicle, 2, start=False)
    cup, ring = (tournament.prizes.create(place=n, text=t) for n, t in [(1, "Cup"), (2, "Ring")])
    rows = [(cup.pk, 2, "Cup"), (ring.pk, 1, "Ring"), ("", "", "Wand"), ("", "", "Hat")]
    prizes = {
        f"prizes-{index}-{name}": value
        for index, row in enumerate(rows)
        for name, value in zip(("id", "place", "text"), row, strict=True)
    }
    counts = {"prizes-TOTAL_FORMS": 4, "prizes-INITIAL_FORMS": 2}

    panel.post(url(tournament, "change"), TERMS | counts | prizes)

    assert list(tournament.prizes.values_list("place", "text")) == list(
        enumerate(["Ring", "Cup", "Wand", "Hat"], start=1)
    )
