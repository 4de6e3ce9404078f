import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from arbiter.accounts.models import User
from arbiter.duels.models import Duel, Order
from arbiter.duels.selectors.steps import visible_steps
from arbiter.duels.services.disputes import raise_dispute
from arbiter.duels.services.drafts import save_draft
from arbiter.duels.services.starting import arrange_duel, seat_for
from tests.cast import client_of, duel_between, hearts, member, play, seal, sheet_of
from tests.rules.taom.duels import cast
from tests.twins import twins


@pytest.fixture
def client(storyteller):
    return client_of(storyteller)


def at(name, duel, *more):
    return reverse(f"bench:{name}", args=[duel.address, *more])


def rule(client, duel, kind, **fields):
    fields = {"reason": "Because.", **fields}
    previewed = client.post(at("rule", duel, kind), fields).context["previewed"]
    client.post(at("rule", duel, kind), {**fields, "previewed": previewed})
    duel.refresh_from_db()


def test_a_ruling_is_previewed_before_it_is_made(client, duel, chronicle):
    fields = {"seat": "Ada", "number": "hearts", "amount": "– 1", "reason": "A tile."}

    preview = client.post(at("rule", duel, "adjust"), fields)
    assert "from 3 to 2" in preview.text
    assert hearts(duel)["Ada"] == 3

    client.post(at("rule", duel, "adjust"), {**fields, "previewed": preview.context["previewed"]})
    assert hearts(duel)["Ada"] == 2
    assert chronicle.audit_entries.count() == 1


def test_a_ruling_edited_after_its_preview_is_previewed_again(client, duel):
    fields = {"seat": "Ada", "number": "hearts", "amount": "-1", "reason": "A tile."}
    previewed = client.post(at("rule", duel, "adjust"), fields).context["previewed"]

    page = client.post(
        at("rule", duel, "adjust"), {**fields, "amount": "-2", "previewed": previewed}
    )

    assert "from 3 to 1" in page.text
    assert hearts(duel)["Ada"] == 3


def test_t51_previewing_the_end_of_a_duel_lifts_no_veil(client, chronicle, ada, bram):
    sheet = {"keywords": ["Sensory Impairment"]}
    seats = [seat_for(sheet_of(player, chronicle, "taom", sheet)) for player in (ada, bram)]
    duel = arrange_duel(chronicle=chronicle, system="taom", seats=seats)
    play(duel, Ada=cast("Fog(5%, Sensory Impairment 1)"), Bram={})
    play(duel, Ada={}, Bram={})

    def preview():
        page = client.post(at("rule", duel, "retire"), {"seat": "Bram", "reason": "Just looking."})
        return {"preview": page.text}

    one, other = twins(
        duel, [cast("Secret(8%)"), {}], lambda order: play(duel, Ada=order, Bram={}), preview
    )

    assert "victory to Ada" in one["preview"]
    assert one == other


def test_a_ruling_needs_a_reason(client, duel):
    assert "previewed" not in client.post(at("rule", duel, "declare"), {"winners": ["Ada"]}).context


def test_every_kind_of_ruling_can_be_made(client, duel, chronicle):
    rule(client, duel, "amend-arms", seat="Ada", tired="on")
    rule(client, duel, "allow", seat="Ada", rule="y4")
    rule(client, duel, "set_aside", rule="Y3")
    rule(client, duel, "dice", seat="Ada", purpose="omen", faces="[5]")
    play(duel, Ada="guard", Bram="strike")
    assert hearts(duel)["Ada"] == 2
    assert visible_steps(duel)[-1].effects[-1].numbers["dice"][0] == {
        "sides": 6,
        "face": 5,
        "by_hand": True,
        "hit": False,
    }

    rule(client, duel, "undo")
    rule(client, duel, "admit", sheet=sheet_of(member(chronicle, "cleo"), chronicle).pk)
    rule(client, duel, "retire", seat="Bram")
    assert hearts(duel) == {"Ada": 3, "Bram": 0, "Cleo": 3}
    rule(client, duel, "declare", winners=["Cleo"])
    assert duel.outcome["winners"] == ["Cleo"]


@pytest.mark.parametrize("is_superuser", [False, True])
def test_a_seat_outranks_a_role(client, chronicle, storyteller, bram, is_superuser):
    User.objects.filter(pk=storyteller.pk).update(is_superuser=is_superuser)
    duel = duel_between(chronicle, storyteller, bram)
    order = seal(duel, "Bram", {"move": "strike"})

    answers = [
        client.get(at("bench", duel)),
        client.post(at("seat", duel, order.seat.pk), {"look": ""}),
    ]

    assert [answer.status_code for answer in answers] == [403, 403]


def test_a_question_holds_the_step_until_it_is_answered(client, duel, bram):
    play(duel, Ada={"move": "strike", "whisper": "ask"}, Bram="rest")
    assert "Rounds held for review" in client.get("/panel/").text
    assert "what the omen means" in client.get(at("bench", duel)).text
    assert "what the omen means" not in client_of(bram).get(duel.get_absolute_url()).text

    client.post(at("bench", duel), {"after": 1})
    assert hearts(duel)["Bram"] == 3
    client.post(at("bench", duel), {"after": 1, "answer": "Rain is coming."})

    assert "Rain is coming." in client_of(bram).get(duel.get_absolute_url()).text


def test_a_dispute_calls_the_storyteller_until_it_is_answered(client, duel):
    play(duel, Ada="strike", Bram="rest")
    dispute = raise_dispute(seat=duel.seats.get(name="Bram"), step=1, text="I guarded!")
    assert "I guarded!" in client.get("/panel/").text

    client.post(at("settle", duel, dispute.pk), {f"{dispute.pk}-answer": "You rested."})

    assert "I guarded!" not in client.get("/panel/").text


def test_looking_at_a_sealed_order_is_deliberate_and_shown_to_the_players(client, duel, bram):
    address = at("seat", duel, seal(duel, "Ada", {"move": "rest", "prose": "Hush now"}).seat.pk)

    assert "Hush now" not in client.get(address).text
    assert "Hush now" in client.post(address, {"look": ""}).text
    assert "sage looked at Ada" in client_of(bram).get(duel.get_absolute_url()).text


def test_a_storyteller_enters_an_order_without_seeing_the_draft(client, duel):
    seat = duel.seats.get(name="Ada")
    save_draft(seat=seat, step=1, order={"move": "rest", "prose": "Hush now"})
    order = {"step": 1, "intent": "seal", "move": "strike"}

    client.post(at("enter", duel, seat.pk), order)
    assert not Order.objects.exists()
    assert "Hush now" not in client.post(at("enter", duel, seat.pk), {"open": ""}, follow=True).text
    client.post(at("enter", duel, seat.pk), order)

    assert Order.objects.get().source == Order.Source.STORYTELLER


def test_a_substitute_neither_inherits_nor_sees_the_removed_players_order(
    client, duel, chronicle, ada
):
    cleo = member(chronicle, "cleo")
    seat = seal(duel, "Ada", {"move": "strike", "prose": "Hush now"}).seat

    client.post(at("seat", duel, seat.pk), {"substitute": "", "player": cleo.pk})
    play(duel, Bram="rest")

    assert duel.shown == 0
    assert "Hush now" not in client_of(cleo).get(duel.get_absolute_url()).text
    assert client_of(ada).get(reverse("duels:order", args=[duel.pk])).status_code == 403


def test_a_guest_plays_through_a_seat_link_until_another_is_made(client, duel, bram):
    Duel.objects.update(visibility="private")
    address, guest = at("seat", duel, duel.seats.get(name="Ada").pk), client_of(None)
    link = client.post(address, {"link": ""}).context["link"]

    assert "nobody may hold two seats" in client_of(bram).post(link).text
    assert "Seal the order" in guest.post(link, follow=True).text
    guest.post(
        reverse("duels:order", args=[duel.pk]), {"step": 1, "intent": "seal", "move": "rest"}
    )
    assert Order.objects.sealed().count() == 1

    client.post(address, {"link": ""})
    assert (guest.get(link).status_code, guest.get(duel.get_absolute_url()).status_code) == (
        404,
        302,
    )


def test_abusive_prose_is_hidden_and_can_be_shown_again(client, duel):
    play(duel, Ada={"move": "rest", "prose": "Something vile"}, Bram="rest")
    address, which = reverse("admin:duels_duel_change", args=[duel.pk]), {"step": 1, "seat": "Ada"}

    client.post(address, {**which, "hide": ""})
    assert "Something vile" not in client_of(None).get(duel.get_absolute_url()).text
    client.post(address, {**which, "show": ""})
    assert "Something vile" in client.get(address).text


def test_an_arranged_duel_leaves_the_storytellers_characters_to_guests(
    client, chronicle, storyteller, ada
):
    ticks = {f"fights-{sheet_of(user, chronicle).pk}": "on" for user in (storyteller, ada)}

    address = reverse("bench:arrange", args=[chronicle.pk]) + "?system=toy"
    page = client.post(address, {**ticks, "visibility": "public"}, follow=True)

    assert {seat.name: seat.player for seat in Duel.objects.get().seats.all()} == {
        "Ada": ada,
        "Sage": None,
    }
    assert "Nobody plays this seat" in page.text


def test_a_script_too_long_for_a_form_is_cast_from_its_file_again(client, chronicle, ada, settings):
    orders = {name: {"move": "rest", "prose": "я" * 10_000} for name in ("One", "Two")}
    seats = [{"name": name} for name in orders]
    script = json.dumps({"system": "toy", "seats": seats, "steps": [{"orders": orders}] * 23})
    assert len(script) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    address = reverse("bench:import", args=[chronicle.pk])

    def send(**fields):
        return client.post(address, {"file": SimpleUploadedFile("d", script.encode()), **fields})

    form = send().context["form"]
    send(script=form["script"].value() or "", visibility="public", **{"seat-0": ada.pk})

    assert "file" in form.fields
    assert Duel.objects.get().shown == 23


def test_a_script_is_read_cast_and_played_on(client, chronicle, ada, bram):
    orders = {"One": {"move": "strike"}, "Two": {"move": "rest"}}
    script = {
        "system": "toy",
        "seats": [{"name": "One"}, {"name": "Two"}],
        "steps": [{"orders": orders}],
    }
    address = reverse("bench:import", args=[chronicle.pk])

    broken = client.post(address, {"file": SimpleUploadedFile("duel.json", b"{")})
    read = client.post(
        address, {"file": SimpleUploadedFile("duel.json", json.dumps(script).encode())}
    )
    cast = {"script": read.context["form"]["script"].value(), "seat-0": ada.pk, "seat-1": bram.pk}
    client.post(address, {**cast, "visibility": "public"})

    duel = Duel.objects.get()
    play(duel, One="strike", Two="rest")
    assert "not valid JSON" in broken.text
    assert hearts(duel) == {"One": 3, "Two": 1}
