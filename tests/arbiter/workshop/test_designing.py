import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from arbiter.chronicles.models import Chronicle, Definition
from tests.arbiter.workshop.designing import Editor, define
from tests.cast import api_of, client_of, sheet_of
from tests.rules.house.table import TEMPLATES


@pytest.fixture
def editor(chronicle, storyteller):
    return Editor(storyteller, define(chronicle, storyteller))


def names_of_games(chronicle):
    return [game.name for game in Chronicle.objects.get(pk=chronicle.pk).games()]


def test_a_template_is_made_ones_own_and_put_in_play_on_one_page(chronicle, storyteller):
    start = {"template": "house Three Hits"}
    page = client_of(storyteller).post(f"/chronicles/{chronicle.pk}/games/start/", start)
    editor = Editor(storyteller, chronicle.definitions.get())
    assert page.url == f"/games/{editor.game.pk}/pieces/start/"
    assert "Three Hits" not in names_of_games(chronicle)

    typed = {"name": "The Pit", "rolls.0.dice": "/roll 100", "publish": ""}
    assert "one hundred-sided die" in editor.send("start", typed).text

    assert names_of_games(chronicle)[0] == "The Pit"
    assert "The Pit" in chronicle.audit_entries.get().text


def test_a_fault_is_kept_in_the_draft_shown_beside_its_field_and_never_put_in_play(editor):
    page = editor.send("rolls-0", {"dice": "d20 + Powr"})

    assert "Did you mean “Power”?" in page.context["form"].errors["dice"][0]
    assert page.context["form"]["dice"].value() == "d20 + Powr"
    assert "cannot be played yet" in editor.act("publish").text
    assert editor.game.approved["rolls"][0]["dice"] == "d12 + Power"
    editor.act("discard")
    assert editor.game.proposed is None


def test_a_game_that_cannot_end_or_leaves_no_move_is_named(editor):
    for move in range(3):
        outline = editor.send(f"picks-0-moves-{move}", {"uses": "1"})

    assert "no move open for Stance, as early as round 4" in outline.text
    assert "This game cannot end: it has no ending" in editor.act("remove", "endings-0").text


def test_a_page_from_before_a_change_is_not_applied_and_loses_nothing(editor):
    stale = editor.form("outcomes-0")
    editor.act("remove", "outcomes-0")

    again = editor.post("act/", {"remove": "outcomes-0", "seen": stale["seen"]})
    page = editor.post("pieces/outcomes-0/", stale | {"line": "Mine."})

    assert "has changed since" in again.text
    assert page.context["form"]["line"].value() == "Mine."
    assert [each["name"] for each in editor.game.proposed["outcomes"]] == ["Hit", "Miss"]


def test_a_draft_has_a_rules_page_a_sample_and_a_trial_by_bots(editor):
    editor.send("gauges-0", {"name": "<b>"})
    editor.send("outcomes-2", {"line": "<i>Whiff</i>"})

    rules, sample, bots = (
        editor.client.get(f"/games/{editor.game.pk}/try/{tab}/").text
        for tab in ("rules", "sample", "bots")
    )

    assert "Your Vigour starts at 16." in rules
    assert "&lt;i&gt;Whiff&lt;/i&gt;" in sample
    assert "A duel usually lasts" in bots


def test_bots_try_only_so_many_drafts_a_minute_but_old_findings_are_free(
    editor, settings, monkeypatch, time_machine
):
    time_machine.move_to(timezone.now(), tick=False)
    settings.PER_MINUTE = settings.PER_MINUTE | {"game_trials": 1}
    monkeypatch.setattr("rules.house.trials.MAX_DUELS", 2)
    monkeypatch.setattr("rules.house.trials.DUELS_A_MATCH", 2)
    address = f"/games/{editor.game.pk}/try/bots/"

    assert [editor.client.get(address).status_code for _ in range(2)] == [200, 200]
    editor.send("gauges-0", {"start": "17"})

    assert editor.client.get(address).status_code == 429


def test_sheets_follow_a_renamed_stat_and_those_that_break_are_named_first(editor, chronicle, ada):
    sheet = sheet_of(ada, chronicle, editor.game.system, {"stats": {"power": 4, "poise": 2}})
    editor.send("start", {"stat_names": "Might\nPoise"})

    assert editor.send("points", {"points": 5}).context["stranded"] == [sheet]
    assert editor.send("points", {"points": 6}).context["stranded"] == []
    editor.act("publish")

    sheet.refresh_from_db()
    assert sheet.data == sheet.approved == {"stats": {"might": 4, "poise": 2}}


def test_two_games_in_play_cannot_share_a_name(editor, chronicle, storyteller):
    other = Editor(storyteller, define(chronicle, storyteller, "Three Hits"))
    other.send("start", {"name": "three  STANCES"})

    assert "already has a game called" in other.act("publish").text


def test_a_game_in_use_is_retired_and_not_deleted(editor, chronicle, ada):
    sheet = sheet_of(ada, chronicle, editor.game.system)

    assert "retire it instead" in editor.act("delete").text
    editor.act("retire")
    assert "Three Stances" not in names_of_games(chronicle)
    assert "Three Stances" in client_of(ada).get(sheet.get_absolute_url()).text
    editor.act("bring_back")
    assert "Three Stances" in names_of_games(chronicle)
    sheet.delete()
    editor.act("delete")
    assert editor.game is None


def test_a_draft_is_not_a_proposal_for_the_panel(editor):
    editor.send("start", {"name": "Unfinished"})

    assert not Definition.objects.proposals()
    assert editor.client.get("/panel/").status_code == 200


def upload(user, chronicle, content):
    file = SimpleUploadedFile("game.json", content)
    return client_of(user).post(f"/chronicles/{chronicle.pk}/games/", {"file": file})


def test_a_game_is_exported_and_imported_as_a_draft(editor, stranger):
    elsewhere = stranger.memberships.get().chronicle
    file = editor.client.get(f"/games/{editor.game.pk}/export/").content

    upload(stranger, elsewhere, file)
    upload(stranger, elsewhere, file)

    first, second = elsewhere.definitions.order_by("pk")
    assert first.proposed == second.proposed == editor.game.approved
    assert first.system == editor.game.system != second.system


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"system": "taom"}, "Import them in its workshop"),
        ({"definitions": []}, "exactly one game"),
        ({"definitions": [{"name": "X", "rolls": 3}]}, "cannot be read at “rolls”"),
    ],
)
def test_a_file_that_is_no_game_is_refused(editor, chronicle, storyteller, changes, message):
    file = editor.client.get(f"/games/{editor.game.pk}/export/").json() | changes

    assert message in upload(storyteller, chronicle, json.dumps(file).encode()).text


@pytest.mark.parametrize("is_public", [True, False])
def test_only_a_public_chronicles_game_is_copied_and_never_its_draft(editor, stranger, is_public):
    editor.send("start", {"about": "Not ready."})
    Chronicle.objects.filter(pk=editor.game.chronicle_id).update(is_public=is_public)
    elsewhere, client = stranger.memberships.get().chronicle, client_of(stranger)

    listed = client.get(f"/chronicles/{elsewhere.pk}/games/?search=stance").context["public"]
    client.post(f"/chronicles/{elsewhere.pk}/games/start/", {"copy": editor.game.pk})

    assert list(listed) == [editor.game] * is_public
    assert [each.proposed for each in elsewhere.definitions.all()] == [
        editor.game.approved
    ] * is_public


def test_only_a_storyteller_defines_a_game_through_the_api(chronicle, storyteller, ada):
    path = f"/api/v1/chronicles/{chronicle.pk}/systems/house/definitions/"
    content = TEMPLATES["The Lists"]

    assert api_of(ada).post(path, {"content": content}, format="json").status_code == 403
    broken = api_of(storyteller).post(path, {"content": content | {"endings": []}}, format="json")
    assert (broken.status_code, chronicle.definitions.count()) == (400, 0)
    made = api_of(storyteller).post(path, {"content": content}, format="json").json()
    renamed = {"content": content | {"name": "Tilting"}}
    api_of(storyteller).put(f"/api/v1/definitions/{made['id']}/", renamed, format="json")

    first = api_of(ada).get(f"/api/v1/chronicles/{chronicle.pk}/systems/").json()[0]
    assert (first["id"], first["name"]) == (made["system"], "Tilting")
    game = api_of(ada).get(f"/api/v1/chronicles/{chronicle.pk}/systems/house/").json()
    assert game["options_form"]["sections"][0]["fields"][0]["name"] == "passes"
    assert game["definition"]["name"] == "Tilting"
