import pytest
from django.test import Client

from arbiter.accounts.models import User
from arbiter.api.tokens import issue_token
from arbiter.chronicles.models import Chronicle, Role
from arbiter.duels.models import Draft, Order
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.services.drafts import save_draft
from arbiter.duels.services.ruling import call_off_duel
from arbiter.duels.services.seats import hand_over_seat
from arbiter.sheets.models import Portrait
from arbiter.sheets.portraits import set_portrait
from rules.core.verification import verify
from tests.arbiter.archives.moving import picture
from tests.cast import client_of, duel_between, member, play, reauthenticated, seal


def delete(user, typed=None):
    return reauthenticated(user).post("/accounts/delete/", {"username": typed or user.username})


def exists(user):
    return User.objects.filter(pk=user.pk).exists()


@pytest.mark.parametrize("page", ["/accounts/data/", "/accounts/delete/"])
def test_an_old_login_is_asked_for_its_password_first(page, ada):
    ada.set_password("correct horse")
    ada.save()
    client = client_of(ada)

    assert "/reauthenticate/" in client.post(page, {"username": "ada"}).url
    assert exists(ada)
    client.post("/accounts/reauthenticate/", {"password": "correct horse"})
    assert client.get(page).status_code == 200


def test_the_export_holds_the_users_own_things_and_no_key(duel, ada):
    key = issue_token(user=ada, name="My bot")
    set_portrait(sheet=ada.sheets.get(), webp=picture())
    order = {"move": "strike", "whisper": "mine"}
    client_of(ada).put(
        f"/api/v1/duels/{duel.pk}/order/", {"step": 1, "order": order}, "application/json"
    )

    response = reauthenticated(ada).post("/accounts/data/")

    data = response.json()
    assert data["account"]["email"] == "ada@example.org"
    assert [each["order"] for each in data["orders"]] == [order]
    assert data["sheets"][0]["portrait"]
    assert data["duels"][0]["script"]["system"] == "toy"
    assert data["tokens"][0]["name"] == "My bot"
    for secret in (key, ada.tokens.get().key_hash, ada.password, duel.server_seed):
        assert secret not in response.text


def test_a_substitutes_export_holds_nothing_that_the_last_holder_sealed(duel, chronicle, ada):
    seal(duel, "Ada", {"move": "strike", "whisper": "hers alone"})
    Order.objects.update(sealed_by=ada)
    heir = member(chronicle, "cleo")
    hand_over_seat(seat=duel.seats.get(name="Ada"), player=heir, note="Cleo steps in.")

    assert "hers alone" not in reauthenticated(heir).post("/accounts/data/").text
    assert "hers alone" in reauthenticated(ada).post("/accounts/data/").text


def test_an_opponents_duel_stays_readable_and_still_verifies(finished, ada, bram):
    before = script_of(finished)
    set_portrait(sheet=ada.sheets.get(), webp=picture())
    client = reauthenticated(ada)

    client.post("/accounts/delete/", {"username": " ADA "})

    assert not exists(ada)
    assert not Portrait.objects.exists()
    assert [sheet.name for sheet in finished.chronicle.sheets.all()] == ["Bram"]
    assert client.get("/accounts/settings/").status_code == 302
    assert "Have at you!" in client_of(bram).get(f"/duels/{finished.pk}/?from=0").text
    assert script_of(finished) == before
    assert verify(before).outcome.winners == ("Ada",)


def test_a_running_seat_is_left_for_a_substitute(duel, ada):
    seal(duel, "Ada", {"move": "strike"})
    Order.objects.update(sealed_by=ada)
    seat = duel.seats.get(name="Ada")
    save_draft(seat=seat, step=1, order={"move": "guard"})

    delete(ada)

    seat.refresh_from_db()
    assert (seat.player, seat.is_asked) == (None, True)
    assert not Order.objects.exists()
    assert not Draft.objects.exists()
    play(duel, Ada="rest", Bram="rest")
    assert duel.shown == 1


def test_what_they_wrote_for_a_duel_that_ended_first_goes_too(duel, ada):
    seal(duel, "Ada", {"move": "strike"})
    save_draft(seat=duel.seats.get(name="Ada"), step=1, order={"move": "guard"})
    call_off_duel(duel=duel, why="Rain.")

    delete(ada)

    assert (Order.objects.count(), Draft.objects.count()) == (0, 0)


def test_another_name_deletes_nothing(ada):
    assert "not your username" in delete(ada, "bram").text
    assert exists(ada)


def test_a_sole_owner_is_told_to_name_an_heir(chronicle, storyteller, ada):
    assert "Make another member an owner of The Academy" in delete(storyteller).text
    assert exists(storyteller)

    ada.memberships.update(role=Role.OWNER)
    delete(storyteller)
    assert not exists(storyteller)


def test_the_last_operator_is_told_to_name_another(ada, bram):
    User.objects.filter(pk=ada.pk).update(is_superuser=True)

    assert "Make another user an operator" in delete(ada).text
    assert exists(ada)


def test_a_chronicle_that_was_theirs_alone_goes_with_them(stranger):
    delete(stranger)

    assert not exists(stranger)
    assert not Chronicle.objects.exists()


def test_a_chronicle_in_which_others_once_fought_stays_to_be_read(chronicle, storyteller, ada):
    duel = duel_between(chronicle, storyteller, ada)
    chronicle.invitations.create()
    ada.memberships.all().delete()

    delete(storyteller)

    assert not exists(storyteller)
    assert not chronicle.invitations.exists()
    assert Client().get(duel.get_absolute_url()).status_code == 200
