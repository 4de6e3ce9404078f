"""What stands in a challenge's way is shown to whoever can mend it."""

import pytest
from django.urls import reverse

from arbiter.chronicles.invitations import invitation_link
from arbiter.duels.models import Duel
from arbiter.duels.services import challenges
from arbiter.sheets.models import Sheet
from arbiter.sheets.services import ready_made, update_sheet
from rules.core.refusals import Refused
from rules.core.registry import find_system
from tests.cast import accept, challenge, client_of, member, sheet_of
from tests.forms import forms_in


@pytest.fixture
def six():
    stock = (each for each in find_system("taom").workshop.stock() if each["kind"] == "keyword")
    taking_slots = (each for each in stock if not (each.get("negative") or each.get("slotless")))
    return {"keywords": [each["name"] for each in taking_slots if "+" not in each["name"]][:6]}


def issue(sheet, *opponents, **terms):
    return challenges.issue_challenge(
        chronicle=sheet.chronicle,
        challenger=sheet.owner,
        system=sheet.system,
        sheet=sheet,
        opponents=opponents,
        **terms,
    )


def page_of(user, duel):
    return client_of(user).get(duel.get_absolute_url()).text


def test_the_challenger_is_told_of_six_keywords_and_no_challenge_is_made(chronicle, ada, six):
    sheet = sheet_of(ada, chronicle, "taom", six)
    address = reverse("duels:challenge", args=[chronicle.pk]) + "?system=taom"
    client = client_of(ada)
    sent = forms_in(client.get(address).text, address)[-1].data | {"sheet": sheet.pk}

    assert "Ada has 6 keywords, and this duel allows 4" in client.post(address, sent).text
    assert not Duel.objects.exists()


def test_terms_that_the_proposers_own_sheet_breaks_are_refused(chronicle, ada, bram, six):
    duel = issue(sheet_of(ada, chronicle, "taom", six), bram, options={"keyword_slots": 6})

    with pytest.raises(Refused, match="Ada has 6 keywords"):
        challenges.change_terms(duel=duel, by=ada, options={})


def test_a_term_that_waits_for_another_fighter_is_no_fault_of_the_sheet(chronicle, ada, bram):
    duel = issue(sheet_of(ada, chronicle, "taom"), bram, options={"extensions": ["boss"]})

    assert "Ready" in page_of(bram, duel)


def test_deleting_a_keyword_tells_the_player_whose_challenge_it_stops(
    chronicle, ada, bram, django_capture_on_commit_callbacks
):
    keyword = {**find_system("taom").workshop.stock()[0], "name": "Gossamer"}
    made = chronicle.definitions.create(system="taom", name="Gossamer", approved=keyword)
    duel = issue(sheet_of(ada, chronicle, "taom", {"keywords": ["Gossamer"]}), bram)

    with django_capture_on_commit_callbacks(execute=True):
        made.delete()

    assert "needs mending" in ada.notices.get().text
    hers, his = page_of(ada, duel), page_of(bram, duel)
    assert ("Gossamer" in hers, "Mend the sheet" in hers) == (True, True)
    assert ("Gossamer" in his, "The sheet needs mending" in his) == (False, True)


def test_the_opponent_accepts_regardless_and_the_duel_starts_once_it_is_mended(
    chronicle, ada, bram, six
):
    sheet = sheet_of(ada, chronicle, "taom")
    duel = issue(sheet, bram)
    Sheet.objects.update(approved=six)

    duel = challenges.accept_challenge(
        duel=duel, player=bram, sheet=sheet_of(bram, chronicle, "taom")
    )
    assert [seat.has_accepted for seat in duel.seats.all()] == [False, True]
    assert "needs mending" in ada.notices.get().text

    update_sheet(sheet=sheet, name="Ada", data={})
    assert challenges.accept_challenge(duel=duel, player=ada, sheet=sheet).has_begun


def test_carried_over_wounds_stand_beside_the_name(chronicle, ada, bram):
    wounded = ready_made(find_system("spell_duel"))[0].sheet | {"wounds": 3}
    hers, _his = (sheet_of(user, chronicle, "spell_duel", wounded) for user in (ada, bram))

    form = client_of(ada).get(reverse("duels:challenge", args=[chronicle.pk])).text
    answer = page_of(bram, issue(hers, bram))

    assert "Ada (Wounds: 3)" in form
    assert "Bram (Wounds: 3)" in answer
    assert '<span class="badge gold">Wounds: 3</span>' in answer


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_a_link_whose_seat_is_taken_says_so(chronicle, ada, bram, stranger, visibility):
    duel = challenge(chronicle, ada, visibility=visibility)
    link, client = invitation_link(chronicle, next=duel.get_absolute_url()), client_of(stranger)
    assert "already taken" not in client.get(link).text

    accept(duel, bram)

    assert "already taken the seat" in client.get(link).text
    assert "already taken the seat" in client_of(None).get(link).text
    assert "already taken the seat" in client.post(link, follow=True).text
    assert "already taken" not in client_of(bram).get(link, follow=True).text


def test_a_player_who_accepts_a_moment_too_late_is_told_why(chronicle, ada, bram):
    duel = accept(challenge(chronicle, ada), bram)

    answer = client_of(member(chronicle, "cleo")).post(reverse("duels:accept", args=[duel.pk]))

    assert "already taken the seat" in answer.text


def test_a_challenger_plays_both_sides_of_an_unrated_duel(chronicle, ada):
    duel, shadow = challenge(chronicle, ada), sheet_of(ada, chronicle, name="Shadow")
    assert 'name="another_seat"' in page_of(ada, duel)

    sent = {"sheet": shadow.pk, "terms_version": 1, "another_seat": "on"}
    client_of(ada).post(reverse("duels:accept", args=[duel.pk]), sent)

    duel.refresh_from_db()
    assert (duel.title, duel.is_rated) == ("Ada vs Shadow", False)


def test_nobody_else_fills_a_challenge_with_their_own_characters(chronicle, ada, bram):
    duel = accept(challenge(chronicle, ada, open_seats=2), bram)

    with pytest.raises(Refused, match="Only the challenger"):
        accept(duel, bram, "Shadow", another_seat=True)


@pytest.mark.parametrize("visibility", ["public", "unlisted", "private"])
def test_so_does_the_link_of_a_player_who_may_not_invite(chronicle, ada, bram, visibility):
    chronicle.players_invite = False
    chronicle.save()
    duel, cleo = (
        challenge(chronicle, ada, visibility=visibility),
        client_of(member(chronicle, "cleo")),
    )
    link = client_of(ada).get(duel.get_absolute_url()).context["invitation"]
    assert cleo.get(link, follow=True).context["form"]

    accept(duel, bram)

    assert "already taken the seat" in cleo.get(link, follow=True).text
    assert "already taken" not in client_of(bram).get(link, follow=True).text
