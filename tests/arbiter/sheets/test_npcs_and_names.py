"""Characters that belong to the chronicle, and new names that wait for approval."""

import pytest
from django.urls import reverse

from arbiter.bench.services import give_sheet
from arbiter.chronicles.models import Role
from arbiter.duels.models import Duel
from arbiter.duels.services import challenges
from arbiter.permissions import Can, may
from arbiter.sheets.approvals import approve_sheet, waive_approvals
from arbiter.sheets.models import Sheet
from arbiter.sheets.npcs import make_npc
from arbiter.sheets.selectors import review_of
from arbiter.sheets.services import update_sheet
from arbiter.visitors import Visitor
from rules.core.refusals import Refused
from tests.arbiter.archives.moving import exported, imported
from tests.cast import accept, api_of, challenge, client_of, member, sheet_of

HEARTS = {"hearts": 3}


@pytest.fixture
def strict(chronicle):
    chronicle.approves_sheets = True
    chronicle.save()


@pytest.fixture
def ogre(chronicle, storyteller):
    sheet = sheet_of(storyteller, chronicle, data=HEARTS, name="Ogre")
    client_of(storyteller).post(reverse("bench:make_npc", args=[sheet.pk]))
    return Sheet.objects.get(pk=sheet.pk, is_npc=True, owner=None)


@pytest.fixture
def renamed(chronicle, strict, ada):
    return update_sheet(sheet=sheet_of(ada, chronicle, data=HEARTS), name="Raven", data=HEARTS)


def test_a_storyteller_makes_an_npc_that_needs_no_approval(chronicle, strict, storyteller, ada):
    address = reverse("sheets:new", args=[chronicle.pk]) + "?system=toy"
    for user in (storyteller, ada):
        client_of(user).post(address, {"name": user.username, "sheet-hearts": 3, "is_npc": "on"})

    made = Sheet.objects.values_list("name", "is_npc", "approved")
    assert list(made) == [("ada", False, None), ("sage", True, HEARTS)]


def test_only_a_storytellers_program_makes_one(chronicle, storyteller, ada):
    address = reverse("api:sheets", args=[chronicle.pk])
    sent = {"name": "Ogre", "system": "toy", "sheet": {}, "is_npc": True}

    assert api_of(ada).post(address, sent, format="json").status_code == 400
    assert api_of(storyteller).post(address, sent, format="json").json()["is_npc"]


def test_a_players_character_cannot_be_taken_for_the_chronicle(chronicle, storyteller, ada):
    with pytest.raises(Refused):
        make_npc(sheet=sheet_of(ada, chronicle), by=storyteller)


def test_any_storyteller_keeps_an_npc_unless_they_fight_it(chronicle, ogre, storyteller, ada):
    tess = member(chronicle, "tess", Role.STORYTELLER)

    def keepers():
        return [may(Visitor(user), Can.EDIT_SHEET, ogre) for user in (storyteller, tess, ada)]

    assert keepers() == [True, True, False]
    challenges.accept_challenge(duel=challenge(chronicle, tess), player=storyteller, sheet=ogre)
    assert keepers() == [True, False, False]


def test_a_storyteller_answers_a_challenge_with_an_npc_and_a_player_cannot(
    chronicle, ogre, storyteller, ada, bram
):
    address = reverse("api:accept", args=[challenge(chronicle, ada).pk])

    assert api_of(bram).post(address, {"sheet": ogre.pk}).status_code == 400
    seats = api_of(storyteller).post(address, {"sheet": ogre.pk}).json()["seats"]

    assert [seat["is_npc"] for seat in seats] == [False, True]
    assert may(Visitor(storyteller), Can.RULE, Duel.objects.get())


def test_the_arranger_is_seated_in_every_npc(chronicle, ogre, storyteller):
    troll, client = sheet_of(storyteller, chronicle, name="Troll"), client_of(storyteller)
    make_npc(sheet=troll, by=storyteller)
    sent = {"visibility": "public", f"fights-{ogre.pk}": "on", f"fights-{troll.pk}": "on"}

    page = client.post(
        reverse("bench:arrange", args=[chronicle.pk]) + "?system=toy", sent, follow=True
    )

    assert 'id="order"' in page.text
    assert storyteller.seats.filter(is_npc=True, duel__is_rated=False).count() == 2


def test_an_npc_that_is_given_to_a_player_is_theirs(ogre, storyteller, ada):
    give_sheet(sheet=ogre, player=ada, by=storyteller)

    assert not ada.sheets.get().is_npc


def test_a_new_name_waits_for_approval(renamed, chronicle, storyteller, ada, bram):
    duel = challenges.accept_challenge(duel=challenge(chronicle, bram), player=ada, sheet=renamed)
    assert duel.title == "Bram vs Ada"
    assert [str(each) for each in review_of(renamed, is_whole=True).changes] == [
        "Name: Ada → Raven"
    ]

    approve_sheet(sheet=renamed, submitted_at=renamed.submitted_at, by=storyteller)

    assert ada.sheets.values_list("name", "proposed_name").get() == ("Raven", "")


def test_going_back_to_the_old_name_needs_no_approval(renamed):
    assert update_sheet(sheet=renamed, name="Ada", data=HEARTS).submitted_at is None


def test_a_waiting_name_is_approved_when_approval_is_turned_off(renamed, chronicle):
    waive_approvals(chronicle=chronicle)

    assert Sheet.objects.get().name == "Raven"


def test_npcs_waiting_names_and_unrated_duels_move_with_their_chronicle(
    chronicle, ogre, renamed, storyteller, stranger, bram
):
    accept(challenge(chronicle, bram), bram, "Shadow", another_seat=True)

    copy = imported(exported(chronicle, storyteller), stranger).chronicle

    assert copy.sheets.get(is_npc=True).name == "Ogre"
    assert copy.sheets.exclude(submitted_at=None).get().proposed_name == "Raven"
    assert not copy.duels.get().is_rated
