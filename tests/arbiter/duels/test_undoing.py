"""After an undo, the log, drafts, sheets and posts all agree, and the preview named each change."""

from fractions import Fraction

import pytest
from django.urls import reverse

from arbiter.bench.services import hide_prose, substitute
from arbiter.clocks.models import Timekeeping
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.selectors.steps import visible_steps
from arbiter.duels.services.drafts import save_draft
from arbiter.duels.services.ruling import concede, make_ruling, release_held_steps
from arbiter.duels.services.seats import hand_over_seat
from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.forums.reports import reports_of
from arbiter.sheets.approvals import rest_sheet
from arbiter.story.models import Narration
from rules.core.playback import play as play_back
from rules.core.refusals import Refused
from rules.core.registry import find_system
from rules.core.rulings import Adjust, Declare, Remark, Undo
from rules.core.verification import verify
from tests.arbiter.clocks.conftest import timed, wait  # noqa: F401
from tests.arbiter.duels.judged import judge, written_duel
from tests.cast import client_of, duel_between, hearts, member, play, seal, sheet_of

TILE = Adjust("Ada", "hearts", Fraction(-1), reason="A falling tile.")
UNDO = Undo(reason="Too soon.")
UNDO_RULING = Undo(only_ruling=True, reason="My mistake.")


def rule(duel, *rulings):
    for ruling in rulings:
        make_ruling(duel=duel, ruling=ruling)
    duel.refresh_from_db()


def desk(duel, name):
    duel.refresh_from_db()
    return Desk(duel, duel.seats.get(name=name))


def undone(duel):
    return [step.number for step in visible_steps(duel) if step.is_undone]


def preview(duel, storyteller, kind):
    address = reverse("bench:rule", args=[duel.address, kind])
    return client_of(storyteller).post(address, {"reason": "Why not."})


def test_each_gets_the_undone_order_back_and_the_later_one_is_never_played(duel, timed, wait):  # noqa: F811
    timed()
    adas, brams = {"move": "guard", "prose": "She ducks."}, {"move": "strike", "prose": "He hits."}
    play(duel, Ada=adas, Bram=brams)
    seal(duel, "Ada", {"move": "strike", "prose": "Now she lunges."})

    rule(duel, UNDO)

    assert (desk(duel, "Ada").plan, desk(duel, "Bram").plan) == (adas, brams)
    assert [kept.prose for kept in desk(duel, "Ada").kept] == ["Now she lunges."]
    wait(25)
    assert [event.text for event in visible_steps(duel)[-1].prose] == ["She ducks.", "He hits."]
    assert hearts(duel) == {"Ada": 3, "Bram": 3}


def test_a_later_draft_is_kept_aside_too_and_a_second_undo_goes_back_further(duel):
    play(duel, Ada={"move": "rest", "prose": "One."}, Bram="rest")
    play(duel, Ada={"move": "rest", "prose": "Two."}, Bram="rest")
    save_draft(seat=desk(duel, "Ada").seat, step=3, order={"move": "rest", "prose": "Three."})

    rule(duel, UNDO, UNDO)

    assert desk(duel, "Ada").plan["prose"] == "One."
    assert [kept.prose for kept in desk(duel, "Ada").kept] == ["Two.", "Three."]


def test_a_substitute_does_not_get_the_undone_order_of_the_last_holder(duel, storyteller):
    play(duel, Ada={"move": "rest", "whisper": "my own plan"}, Bram="rest")
    substitute(seat=desk(duel, "Ada").seat, by=storyteller, player=member(duel.chronicle, "cleo"))

    rule(duel, UNDO)

    assert (desk(duel, "Ada").plan, desk(duel, "Ada").kept) == (None, [])
    assert desk(duel, "Bram").plan == {"move": "rest"}


def test_an_undo_that_is_held_gives_the_orders_back_when_it_is_shown(
    chronicle, storyteller, ada, bram
):
    duel = duel_between(chronicle, ada, bram, holds_for_review=True)
    play(duel, Ada="strike", Bram="rest")

    rule(duel, UNDO)
    assert desk(duel, "Ada").draft is None
    release_held_steps(duel=duel)

    assert desk(duel, "Ada").plan == {"move": "strike"}


def test_the_desk_says_why_an_order_is_back_until_it_is_sealed_again(duel, bram):
    seal(duel, "Bram", {"move": "guard"})
    address = reverse("duels:order", args=[duel.address])

    rule(duel, TILE)
    page = client_of(bram).get(address, headers={"HX-Request": "true"}, follow=True).text

    assert "back in your hands" in page
    assert "A falling tile." in desk(duel, "Bram").returned_because
    assert desk(duel, "Ada").returned_because == ""
    seal(duel, "Bram", {"move": "guard"})
    assert desk(duel, "Bram").returned_because == ""


def test_rulings_that_an_undo_takes_with_it_are_previewed_and_marked(duel, storyteller, ada):
    play(duel, Ada="strike", Bram="rest")
    rule(duel, TILE, Remark(reason="Carry on."))
    Narration.objects.create(duel=duel, step=3, kind="aftermath", author=ada, text="Dust falls.")

    shown = preview(duel, storyteller, "undo").text
    rule(duel, UNDO)

    assert "Undone: The storyteller: “A falling tile.”" in shown
    assert "1 piece of narration" in shown
    assert undone(duel) == [1, 2]
    assert "Aftermath (undone)" in client_of(ada).get(duel.get_absolute_url()).text
    post = client_of(None).get(reverse("forums:duel_post", args=[duel.address])).text
    assert "Ruling (undone)" in post
    assert "Aftermath (undone)" in post


def test_a_storyteller_who_plays_an_npc_sees_what_an_undo_takes_too(duel, storyteller):
    hand_over_seat(seat=desk(duel, "Bram").seat, note="An NPC.", player=storyteller, is_npc=True)
    play(duel, Ada="strike", Bram="rest")
    rule(duel, TILE)

    assert "Undone: The storyteller: “A falling tile.”" in preview(duel, storyteller, "undo").text


def test_a_chronicles_feed_marks_what_was_undone(duel, chronicle):
    chronicle.is_public = True
    chronicle.save()
    play(duel, Ada="strike", Bram="rest")

    rule(duel, UNDO)

    feed = client_of(None).get(reverse("forums:chronicle_feed", args=[chronicle.pk])).text
    assert "Round 1 (undone)" in feed


def test_a_forfeit_by_the_clock_is_undone_alone(duel, storyteller, timed, wait):  # noqa: F811
    timed(on_miss="forfeit", misses_to_forfeit=1)
    play(duel, Ada="strike", Bram="rest")
    seal(duel, "Ada", {"move": "guard"})
    wait(25)
    assert duel.outcome["winners"] == ["Ada"]

    shown = preview(duel, storyteller, "undo-ruling")
    signed = {"reason": "Why not.", "previewed": shown.context["previewed"]}
    client_of(storyteller).post(shown.request["PATH_INFO"], signed)

    assert "The duel is reopened" in shown.text
    assert hearts(duel) == {"Ada": 3, "Bram": 2}
    assert (duel.asking_title, undone(duel)) == ("Round 2", [2])
    assert desk(duel, "Ada").plan == {"move": "guard"}
    assert Timekeeping.objects.get(seat__name="Bram").misses == 0


def test_a_ruling_cannot_be_undone_alone_once_a_step_rests_on_it(duel, storyteller):
    rule(duel, TILE)
    play(duel, Ada="rest", Bram="rest")

    assert preview(duel, storyteller, "undo-ruling").status_code == 404
    with pytest.raises(Refused, match="no ruling since"):
        rule(duel, UNDO_RULING)


def test_a_concession_that_was_undone_is_not_taken_for_a_repeat(duel):
    first = concede(seat=desk(duel, "Bram").seat)
    rule(duel, UNDO_RULING)

    assert concede(seat=desk(duel, "Bram").seat) != first


def test_a_duel_with_both_kinds_of_undo_verifies_and_plays_back_marked_alike(duel):
    play(duel, Ada="strike", Bram="rest")
    rule(duel, TILE, TILE, UNDO_RULING)
    assert hearts(duel) == {"Ada": 2, "Bram": 2}
    rule(duel, UNDO, Declare(("Ada",), reason="Time."), UNDO_RULING)
    for _ in range(3):
        play(duel, Ada="rest", Bram="strike")

    script = script_of(duel)

    assert verify(script).outcome.winners == ("Bram",)
    marked = [each.number for each in reports_of(play_back(script)) if each.is_undone]
    assert marked == undone(duel) == [1, 2, 3, 6]


@pytest.fixture
def war(chronicle, storyteller, ada, bram):
    """A finished duel of TAoM's magical warfare, in which Ada lost 30 mana."""
    mage = find_system("taom").coach.ready_made[0].sheet
    seats = [seat_for(sheet_of(player, chronicle, "taom", mage)) for player in (ada, bram)]
    options = {"extensions": ["warfare"]}
    duel = arrange_duel(chronicle=chronicle, system="taom", seats=seats, options=options)
    play(duel, **{name: duel.game.default_order(desk(duel, name).view) for name in ("Ada", "Bram")})
    rule(duel, Adjust("Ada", "mana", Fraction(-30), reason="A leech."))
    rule(duel, Declare(("Bram",), reason="Night falls."))
    return duel


def carried(player):
    sheet = player.sheets.get()
    assert sheet.data == sheet.approved
    return sheet.approved.get("mana")


@pytest.mark.parametrize(("kind", "undo"), [("undo", UNDO), ("undo-ruling", UNDO_RULING)])
def test_undoing_the_end_restores_the_sheets(war, storyteller, ada, kind, undo):
    assert carried(ada) == "70"

    shown = preview(war, storyteller, kind).text
    rule(war, undo)

    assert "is taken off these sheets: Ada, Bram." in shown
    assert ada.sheets.get().approved == war.seats.get(name="Ada").sheet_data


def test_a_correction_after_the_end_reaches_the_sheet(war, ada):
    rule(war, Adjust("Ada", "mana", Fraction(10), reason="A small leech."))

    assert carried(ada) == "80"


def test_no_later_ruling_wounds_a_character_who_has_rested(war, storyteller, ada):
    rest_sheet(sheet=ada.sheets.get(), by=storyteller)

    rule(war, Remark(reason="Well fought."), Declare(reason="A draw after all."))

    assert carried(ada) is None


def test_a_post_comes_back_as_its_author_corrected_it(duel, ada):
    play(duel, Ada={"move": "rest", "prose": "She mises."}, Bram={"move": "rest", "prose": "Ha."})
    address = f"/duels/{duel.pk}/prose/1/{desk(duel, 'Ada').seat.pk}/correct/"
    for text in "She mised.", "She misses.":
        client_of(ada).post(address, {"text": text})

    rule(duel, UNDO)

    assert [desk(duel, name).plan["prose"] for name in ("Ada", "Bram")] == ["She misses.", "Ha."]


def test_hidden_prose_is_kept_for_its_author_and_not_posted_again_unasked(duel, storyteller):
    play(duel, Ada={"move": "guard", "prose": "An insult."}, Bram="rest")
    hide_prose(step=duel.steps.get(number=1), by=storyteller, seats=["Ada"])

    rule(duel, UNDO)

    assert desk(duel, "Ada").plan == {"move": "guard"}
    assert [kept.prose for kept in desk(duel, "Ada").kept] == ["An insult."]


def test_the_preview_says_that_sealed_ballots_will_not_count(chronicle, storyteller, ada, bram):
    judges = [member(chronicle, name) for name in ("cleo", "dora")]
    duel = written_duel(chronicle, ada, bram, judges=["cleo", "dora"])
    judge(duel, judges[0], "Ada")

    assert "ballots that are in will not be counted" in preview(duel, storyteller, "undo").text
