import json
from datetime import UTC, datetime
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from arbiter.archives.chronicle import reading
from arbiter.bench.services import hide_prose
from arbiter.chronicles.models import Chronicle, Role
from arbiter.duels.models import Order, Seat
from arbiter.duels.selectors.positions import shown_position
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.selectors.steps import visible_steps
from arbiter.duels.services.deadlines import set_clock
from arbiter.duels.services.resolving import resolve_step
from arbiter.duels.services.ruling import make_ruling
from arbiter.duels.services.seats import add_note
from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.sheets.portraits import set_portrait
from rules.core.refusals import Refused
from rules.core.rulings import Declare, Undo
from rules.core.verification import verify
from tests.arbiter.archives.moving import exported, imported, picture, upload
from tests.cast import client_of, duel_between, member, play, seal, sheet_of
from tests.every_game import KINDS, any_order, characters_of, game_in


def moved(chronicle, storyteller, owner, **sent):
    return imported(exported(chronicle, storyteller, **sent), owner)


def test_settings_sheets_paces_and_holidays_arrive(chronicle, storyteller, ada, stranger):
    Chronicle.objects.update(house_rules="No biting.", is_public=False, approves_sheets=True)
    sheet = sheet_of(ada, chronicle, data={"hearts": 5})
    chronicle.sheets.update(data={"hearts": 9}, history="Born at sea.", colour="teal")
    set_portrait(sheet=sheet, webp=picture())
    chronicle.paces.create(name="Daily", hours=24, time_zone="Europe/Paris", is_usual=True)
    yule = {"begins": datetime(2030, 12, 20, tzinfo=UTC), "ends": datetime(2031, 1, 2, tzinfo=UTC)}
    chronicle.holidays.create(name="Yule", **yule)

    page = upload(stranger, json.dumps(exported(chronicle, storyteller)).encode())

    new = Chronicle.objects.latest("pk")
    assert "ada (Player) had: Ada." in page.text
    assert (new.name, new.house_rules, new.is_public) == ("The Academy", "No biting.", False)
    copy = new.sheets.get()
    assert (copy.data, copy.approved) == ({"hearts": 9}, {"hearts": 5})
    assert copy.submitted_at
    assert (copy.history, copy.colour) == ("Born at sea.", "teal")
    assert client_of(None).get(copy.portrait_url)["Content-Type"] == "image/webp"
    assert new.paces.filter(hours=24, time_zone="Europe/Paris", is_usual=True).exists()
    assert new.holidays.filter(**yule).exists()


def test_no_account_of_the_same_name_is_given_anything(duel, storyteller, stranger):
    new = moved(duel.chronicle, storyteller, stranger).chronicle

    assert list(new.memberships.values_list("user", "role")) == [(stranger.pk, Role.OWNER)]
    assert [sheet.owner for sheet in new.sheets.all()] == [None, None]
    assert [seat.player for seat in Seat.objects.filter(duel__chronicle=new)] == [None, None]


def test_a_finished_duel_keeps_its_fingerprints_its_notes_and_its_hidden_prose(
    finished, storyteller, stranger
):
    make_ruling(duel=finished, ruling=Undo(reason="Again."))
    seal(finished, "Bram", {"move": "rest"})
    Order.objects.sealed().update(source=Order.Source.DEFAULT)
    seal(finished, "Ada", {"move": "strike"})
    resolve_step(duel_id=finished.pk)
    hide_prose(step=finished.steps.get(number=2), by=storyteller, seats=["Bram"])
    add_note(duel=finished, text="It rained.")
    finished.refresh_from_db()

    result = moved(finished.chronicle, storyteller, stranger)

    copy = result.chronicle.duels.get()
    assert result.remarks == []
    assert script_of(copy) == script_of(finished)
    assert verify(script_of(copy)) == verify(script_of(finished))
    assert visible_steps(copy) == visible_steps(finished)
    assert (copy.server_seed, copy.ended_at) == (finished.server_seed, finished.ended_at)
    assert list(copy.notes.values("text", "at"))[:-1] == list(finished.notes.values("text", "at"))
    assert "Something vile" not in client_of(None).get(copy.get_absolute_url()).text


@pytest.mark.parametrize("kind", KINDS)
def test_every_games_duels_and_definitions_arrive(
    kind, chronicle, storyteller, ada, bram, stranger
):
    game = game_in(chronicle, storyteller, kind)
    seats = [
        seat_for(sheet_of(user, chronicle, game.id, data, name))
        for user, (name, data) in zip((ada, bram), characters_of(game), strict=True)
    ]
    # With other dice, a duel could be over before it is moved.
    duel = arrange_duel(chronicle=chronicle, system=game.id, seats=seats, server_seed="moving")
    random = Random(1)
    while duel.shown < 4 and duel.is_asking:
        state = shown_position(duel).state
        views = {name: game.view(state, name) for name in game.asked(state)}
        play(duel, **{name: any_order(game, view, random) for name, view in views.items()})
    running = moved(chronicle, storyteller, stranger, with_secrets=[duel.pk])
    assert shown_position(running.chronicle.duels.get()) == shown_position(duel)
    make_ruling(duel=duel, ruling=Declare(reason="Time."))
    duel.refresh_from_db()

    result = moved(chronicle, storyteller, stranger)

    assert result.remarks == []
    assert dict(result.chronicle.sheets.values_list("name", "data")) == dict(characters_of(game))
    assert result.chronicle.definitions_for(game.id) == chronicle.definitions_for(game.id)
    assert verify(script_of(result.chronicle.duels.get())) == verify(script_of(duel))


def test_a_doctored_duel_does_not_keep_its_fingerprints(finished, storyteller, stranger):
    file = exported(finished.chronicle, storyteller)
    file["duels"][0]["script"]["steps"][0]["orders"]["Ada"]["whisper"] = "forged"

    result = imported(file, stranger)

    assert "does not verify" in result.remarks[0]
    assert verify(script_of(result.chronicle.duels.get())).imported


def test_a_running_duel_comes_without_its_secrets_unless_they_are_asked_for(duel, storyteller):
    play(duel, Ada={"move": "strike", "whisper": "psst"}, Bram="rest")
    seal(duel, "Ada", {"move": "strike", "whisper": "sealed"})

    public = json.dumps(exported(duel.chronicle, storyteller))
    assert "psst" not in public
    assert duel.seed not in public
    assert not duel.notes.exists()

    whole = json.dumps(exported(duel.chronicle, storyteller, with_secrets=[duel.pk]))
    assert "psst" in whole
    assert "sealed" not in whole
    assert "sage exported this duel with its secrets" in duel.notes.get().text


def test_a_storyteller_who_fights_gets_no_secret_and_no_opponents_sheet(
    chronicle, storyteller, ada, bram
):
    duel = duel_between(chronicle, storyteller, ada)
    sheet_of(bram, chronicle)

    page = client_of(storyteller).post(
        f"/chronicles/{chronicle.pk}/export/", {"with_secrets": [duel.pk]}
    )

    assert "Content-Disposition" not in page
    assert "You are in a duel with Ada" in page.text
    assert [each["name"] for each in exported(chronicle, storyteller)["sheets"]] == ["Bram", "Sage"]


def test_a_running_duel_waits_for_its_players_and_then_goes_on(duel, storyteller, stranger):
    pace = duel.chronicle.paces.create(name="Daily", hours=24, is_usual=True)
    set_clock(duel=duel, pace=pace)
    play(duel, Ada="strike", Bram="rest")

    copy = moved(duel.chronicle, storyteller, stranger).chronicle.duels.get()

    assert (copy.clock.hours, copy.clock.is_paused_by_storyteller) == (24, True)
    play(copy, Ada="strike", Bram="rest")
    play(copy, Ada="strike", Bram="rest")
    assert verify(script_of(copy)).outcome.winners == ("Ada",)


def test_the_storyteller_gives_a_sheet_to_a_member_once(duel, storyteller, ada, stranger):
    new = moved(duel.chronicle, storyteller, stranger).chronicle
    sheet, heir = new.sheets.get(name="Ada"), member(new, "adalind")

    def give(player):
        sent = {"give": "", "player": player.pk}
        client_of(stranger).post(f"/panel/sheets/sheet/{sheet.pk}/change/", sent)
        sheet.refresh_from_db()
        return sheet.owner

    assert give(ada) is None
    new.duels.get().seats.filter(name="Bram").update(player=stranger)
    assert give(stranger) is None
    assert give(heir) == heir
    assert give(member(new, "latecomer")) == heir


def test_a_game_that_this_site_lacks_costs_only_its_own_things(duel, storyteller, stranger):
    file = exported(duel.chronicle, storyteller)
    file["sheets"][0]["system"] = file["duels"][0]["script"]["system"] = "chess"

    result = imported(file, stranger)

    assert [remark.split(".")[0] for remark in result.remarks] == [
        "“Ada” was left out",
        "“Ada vs Bram” was left out",
    ]
    assert [sheet.name for sheet in result.chronicle.sheets.all()] == ["Bram"]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"format": "duelarcane.sheet"}, "This is not a file that"),
        ({"version": 2}, "newer Duel Arcane"),
        ({"chronicle": {"name": "x" * 81}}, "at “chronicle.name”: .* 80 characters"),
        ({"paces": [{"id": 1, "name": "A", "time_zone": "Mars"}]}, "at “paces.0.time_zone”"),
        ({"members": [{}] * (reading.MAX_ROWS + 1)}, "the limit is 50,000 members"),
    ],
)
def test_a_bad_file_makes_nothing_and_names_the_cause(change, fault, chronicle, storyteller):
    with pytest.raises(Refused, match=fault):
        imported(exported(chronicle, storyteller) | change, storyteller)
    assert Chronicle.objects.count() == 1


def test_the_operator_imports_from_the_command_line(finished, storyteller, tmp_path):
    path, said = tmp_path / "academy.json", StringIO()
    path.write_text(json.dumps(exported(finished.chronicle, storyteller)))

    call_command("import_chronicle", path, owner="Bram", stdout=said)

    assert said.getvalue() == "Imported “The Academy”. Sheets: 2. Duels: 1.\n"
