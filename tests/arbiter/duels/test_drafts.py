"""Nothing loses typed words, and nothing stale is played."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arbiter.archives.deleting import delete_account
from arbiter.archives.personal import data_of
from arbiter.duels.models import Draft, KeptDraft, Order
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.services import drafts
from arbiter.duels.services.ruling import concede
from arbiter.duels.services.sealing import withdraw_order
from arbiter.duels.services.seats import hand_over_seat
from tests.cast import api_of, client_of, member, play, seal


class Page:
    """One open order form, which remembers the draft's version as its script does."""

    def __init__(self, duel, user, tab):
        self.client, self.address = client_of(user), duel.get_absolute_url()
        desk = self.client.get(self.address).context["desk"]
        version = desk.draft.version if desk.draft else ""
        step = desk.duel.next_step
        self.seen = {"step": step, "seal_seen": desk.seal, "draft_seen": version, "tab": tab}

    def save(self, route, **typed):
        answer = self.client.post(
            self.address + route, self.seen | typed, headers={"HX-Request": "true"}
        )
        self.seen["draft_seen"] = answer["Draft-Version"]
        return answer["Draft-Outcome"]

    def write(self, prose):
        return self.save("order/prose/", prose=prose)

    def press(self, route="order/", **typed):
        return self.client.post(self.address + route, self.seen | typed, follow=True)


@pytest.fixture
def phone(duel, ada):
    return Page(duel, ada, "phone")


@pytest.fixture
def desktop(duel, ada):
    return Page(duel, ada, "desktop")


def kept():
    return list(KeptDraft.objects.order_by("pk").values_list("prose", flat=True))


def plan(duel):
    duel.refresh_from_db()
    return Desk(duel, duel.seats.get(name="Ada")).plan


def test_prose_is_saved_in_one_write_with_no_lock_and_no_rules(phone, monkeypatch):
    monkeypatch.delattr("rules.core.referee.Referee.load_position")
    monkeypatch.delattr("arbiter.duels.services.locking._Lock")
    phone.write("She")

    with CaptureQueriesContext(connection) as queries:
        assert phone.write("She smiles.") == "saved"

    verbs = [query["sql"].split()[0] for query in queries]
    assert [verb for verb in verbs if verb != "SELECT"] == ["UPDATE"]
    assert len(verbs) <= 7
    assert Draft.objects.get().prose == "She smiles."


def test_prose_and_order_are_saved_apart_and_played_together(phone, duel):
    phone.save("order/", move="strike", prose="She")
    phone.write("She smiles.")

    assert plan(duel) == {"move": "strike", "prose": "She smiles."}


def test_prose_follows_its_writer_to_another_device(phone, duel, ada):
    phone.write("Begun on the bus")
    desktop = Page(duel, ada, "desktop")

    assert desktop.write("Ended at home") == "saved"
    assert (Draft.objects.get().prose, kept()) == ("Ended at home", [])


def test_a_save_whose_answer_was_lost_is_no_conflict(phone):
    phone.write("First try")
    phone.seen["draft_seen"] = ""

    assert (phone.write("Second try"), kept()) == ("saved", [])


def test_two_devices_in_conflict_lose_neither_text(phone, desktop):
    phone.write("From the phone")

    assert desktop.write("From the desktop") == "conflict"
    page = desktop.press("order/kept/", put_back=KeptDraft.objects.get().pk, prose="More from it")

    assert "From the phone</textarea>" in page.text
    assert kept() == ["More from it"]
    desktop.client.post(desktop.address + "order/kept/", {"discard": KeptDraft.objects.get().pk})
    assert kept() == []


def test_sealing_keeps_the_words_that_only_another_device_had(phone, desktop):
    desktop.write("From the desktop")

    page = phone.press(intent="seal", move="strike", prose="From the phone")

    assert "From the desktop" in page.text


def test_sealing_over_a_seal_that_the_page_never_saw_keeps_its_words(phone, desktop):
    phone.press(intent="seal", move="strike", prose="From the phone")
    desktop.press(intent="seal", move="guard", prose="From the desktop")

    assert kept() == ["From the phone"]


def test_words_typed_after_a_seal_elsewhere_are_kept_and_never_played(phone, desktop, duel):
    phone.press(intent="seal", move="strike", prose="Sealed words")

    assert (
        desktop.write("Later") == desktop.save("order/", move="rest", prose="Later on") == "stale"
    )
    withdraw_order(seat=duel.seats.get(name="Ada"), step=1)

    assert plan(duel) == {"move": "strike", "prose": "Sealed words"}
    assert kept() == ["Later on"]


def test_an_autosave_that_its_own_seal_overtook_leaves_nothing(phone, duel):
    phone.press(intent="seal", move="strike", prose="She smiles.")
    assert phone.write("She smi") == "stale"
    play(duel, Bram="rest")
    assert phone.save("order/", move="strike", prose="She smi") == "stale"

    assert (Draft.objects.count(), kept()) == (0, [])


@pytest.mark.parametrize("stale", [{"step": 0}, {"seal": "another"}, {"author": None}])
def test_a_draft_for_another_step_seal_or_holder_is_not_played(phone, duel, stale):
    phone.save("order/", move="strike", prose="Stale words")
    Draft.objects.update(**stale)

    assert plan(duel) is None


def test_words_are_kept_when_someone_else_seals_for_the_seat(phone, duel):
    phone.write("Nearly done")

    play(duel, Ada="rest", Bram="rest")

    assert "Nearly done" in phone.client.get(phone.address).text
    assert plan(duel) is None


def test_a_former_holders_words_stay_theirs(phone, duel, ada, chronicle):
    phone.write("Words of my own")
    seat, cleo = duel.seats.get(name="Ada"), member(chronicle, "cleo")
    hand_over_seat(seat=seat, player=cleo, note="Cleo sits in.")
    late = drafts.save_from_page(duel=duel, seat=seat, origin=drafts.Origin(1), prose="And more")
    substitute = Page(duel, cleo, "theirs")

    for each in KeptDraft.objects.all():
        page = substitute.press("order/kept/", put_back=each.pk)
        assert each.prose not in page.text

    assert late.outcome == "stale"
    assert [each["prose"] for each in data_of(ada)["kept_drafts"]] == [
        "Words of my own",
        "And more",
    ]
    assert data_of(cleo)["kept_drafts"] == []
    delete_account(user=ada)
    assert kept() == []


def test_withdrawing_keeps_both_the_sealed_words_and_newer_ones(duel, ada):
    seal(duel, "Ada", {"move": "strike", "prose": "Sealed words"})

    Page(duel, ada, "phone").press("order/withdraw/", move="guard", prose="Newer words")

    assert (plan(duel), kept()) == ({"move": "guard", "prose": "Newer words"}, ["Sealed words"])


def test_words_outlast_the_duel(phone, duel):
    phone.write("A parting shot")

    concede(seat=duel.seats.get(name="Bram"))

    assert "A parting shot" in phone.client.get(phone.address).text


def test_prose_past_the_limit_is_saved_whole_but_not_sealed(phone):
    page = phone.press(intent="seal", move="strike", prose="word " * 2_500 + "end")

    assert "Shorten it to 10000" in page.text
    assert "maxlength" not in str(page.context["form_state"].form["prose"])
    assert Draft.objects.get().prose.endswith("end")


def test_the_limit_holds_a_thousand_words_with_their_marks(phone):
    speech = '[color=#9b59b6]"You came *after all*, magister,"[/color] she whispered, **still** '
    prose = (
        speech + "smiling across that broken court beneath the silent bell towers once again.\n\n"
    ) * 50

    phone.press(intent="seal", move="strike", prose=prose)

    assert len(Order.objects.get().content["prose"].split()) == 1_000


def test_only_so_many_texts_are_kept(duel):
    for number in range(drafts.MAX_KEPT_DRAFTS + 1):
        drafts.keep(seat=duel.seats.first(), step=1, reason="late", prose=f"Text {number}.")

    assert kept() == [f"Text {number + 1}." for number in range(drafts.MAX_KEPT_DRAFTS)]


def test_a_program_writes_over_its_own_draft_but_not_over_a_pages_words(phone, duel, ada):
    phone.write("Typed by hand")
    api, address = api_of(ada), f"/api/v1/duels/{duel.pk}/"

    for order in {"move": "rest", "prose": "By a program"}, {"move": "guard"}:
        api.put(address + "draft/", {"step": 1, "order": order}, format="json")
        assert api.get(address + "order/").json()["draft"] == order

    assert kept() == ["Typed by hand"]


def test_a_second_tap_on_seal_after_the_round_is_played_leads_to_the_result(phone, duel):
    order = {"intent": "seal", "move": "strike", "prose": "Have at you"}
    seal(duel, "Bram", {"move": "rest"})
    first = phone.press(**order)
    play(duel)

    second = phone.press(**order)

    assert second.redirect_chain == first.redirect_chain == [(phone.address + "#table", 302)]
    assert (Order.objects.count(), Draft.objects.count(), kept()) == (2, 0, [])


def test_the_api_gives_the_same_receipt_for_the_same_seal(duel, ada):
    api, sent = api_of(ada), {"step": 1, "order": {"move": "strike"}}

    def put():
        return api.put(f"/api/v1/duels/{duel.pk}/order/", sent, format="json")

    first, second = put(), put()
    play(duel, Bram="rest")

    assert first.json() == second.json() == put().json()
    sent["order"] = {"move": "guard"}
    assert put().status_code == 409


def test_beside_a_sealed_order_the_form_is_built_only_on_request(phone, duel):
    page = phone.press(intent="seal", move="strike", prose="Sealed words")

    assert 'id="order"' not in page.text
    assert "Sealed words</textarea>" in phone.client.get(phone.address + "order/?change").text


def test_a_seal_in_place_is_answered_with_the_receipt(phone):
    sent = phone.seen | {"intent": "seal", "move": "strike"}

    answer = phone.client.post(phone.address + "order/", sent, headers={"HX-Request": "true"})

    assert Order.objects.get().salt in answer.text


def test_the_pages_script_seals_in_place_and_is_told_if_it_did_not(phone):
    def outcome(**typed):
        sent, headers = phone.seen | {"intent": "seal"} | typed, {"HX-Request": "true"}
        return phone.client.post(phone.address + "order/", sent, headers=headers).get(
            "Draft-Outcome"
        )

    assert outcome(move="dance") is outcome(move="strike", step=7) is None
    assert outcome(move="strike") == outcome(move="strike") == "sealed"
    assert Order.objects.count() == 1
