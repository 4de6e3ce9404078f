import json
from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from arbiter.prose import prose_html
from arbiter.sheets.pasted_profiles import split_profile
from arbiter.sheets.portraits import read_picture, set_portrait, take_down_portrait
from arbiter.sheets.profiles import Profile, profile_of, set_profile
from arbiter.sheets.transfer import export_sheet, read_import
from rules.core.codec import dump
from tests.cast import api_of, client_of, play, sheet_of

PROFILE = Profile("Small, and *quick*.", "She worked the ferry.", "Drawn by her player", "teal")
PASTE = """[b]Name:[/b] Kestrel
[b]Age:[/b] 20
[b]Speech colour:[/b] #2F6FD0
[b]Appearance:[/b] Small and [i]quick[/i].

She wears a coat 2 sizes too large.
Ward: 25
## History
She worked the ferry
Keywords: Piercing, Speed
Faceclaim: [i]my own drawing[/i]
The lightning came down the chain one morning, and it left her standing there.
"""


@pytest.fixture
def sheet(chronicle, ada):
    sheet = sheet_of(ada, chronicle)
    set_profile(sheet=sheet, profile=PROFILE)
    return sheet


def test_its_owner_writes_a_profile_that_others_read(chronicle, ada, client):
    sheet = sheet_of(ada, chronicle)
    typed = dump(PROFILE) | {"colour": "F00", "portrait_credit": "<b>me</b>"}

    client_of(ada).post(reverse("sheets:profile", args=[sheet.pk]), typed)

    page = client.get(sheet.get_absolute_url()).text
    assert "Small, and <em>quick</em>." in page
    assert "&lt;b&gt;me&lt;/b&gt;" in page
    assert ada.sheets.get().colour == "#ff0000"


def test_a_bad_colour_is_named_and_nothing_typed_is_lost(sheet, ada):
    typed = {"history": "A new past.", "colour": "octarine"}

    page = client_of(ada).post(reverse("sheets:profile", args=[sheet.pk]), typed).text

    assert "not a colour" in page
    assert "A new past." in page
    assert profile_of(ada.sheets.get()) == PROFILE


@pytest.mark.parametrize(
    ("typed", "spoken"),
    [
        ('"Go," she said. "Now."', ["&quot;Go,&quot;", "&quot;Now.&quot;"]),
        ("He said, “I *will* go.”", ["“I <em>will</em> go.”"]),
        ('He stood 6\'2" tall, and 3" more in boots.', []),
        ('"It runs on\n\nand this does not.', ["&quot;It runs on"]),
    ],
)
def test_speech_takes_the_characters_colour(typed, spoken):
    parts = prose_html(typed, "red").split('<span class="tinted')[1:]

    assert [part.split(">", 1)[1].split("</span>")[0] for part in parts] == spoken


def test_a_sheet_file_carries_the_profile_and_an_old_one_has_none(sheet, bram):
    file = export_sheet(sheet)
    old = json.dumps({key: part for key, part in json.loads(file).items() if key != "profile"})

    address = reverse("sheets:confirm_import", args=[sheet.chronicle_id])
    client_of(bram).post(address, {"name": "Copy", "text": file})

    assert profile_of(bram.sheets.get()) == PROFILE
    assert read_import(chronicle=sheet.chronicle, system="", text=old).profile == Profile()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_paste_puts_the_lines_that_are_not_rules_in_the_profile(chronicle, newline):
    found = read_import(chronicle=chronicle, system="taom", text=PASTE.replace("\n", newline))

    assert (found.reading.name, found.reading.not_understood) == ("Kestrel", ())
    assert found.reading.data["keywords"] == ["Piercing", "Speed"]
    assert found.profile == Profile(
        "[b]Age:[/b] 20\nSmall and [i]quick[/i].\n\nShe wears a coat 2 sizes too large.",
        "She worked the ferry\n\n" + PASTE.splitlines()[-1],
        "my own drawing",
        "#2f6fd0",
    )


@pytest.mark.parametrize("rule", ["Forces ●●●", "Gnosis 3, Forces 2", "Powers: bolt, burst."])
def test_a_rule_under_a_history_stays_a_rule(rule):
    assert split_profile(f"History: She woke.\n{rule}") == (rule, Profile(history="She woke."))


def test_the_api_changes_only_the_parts_of_a_profile_that_are_sent(sheet, ada):
    address, body = f"/api/v1/sheets/{sheet.pk}/", {"name": "Ada", "sheet": {}}

    untouched = api_of(ada).put(address, body, format="json").json()
    changed = api_of(ada).put(address, body | {"profile": {"colour": "Red"}}, format="json").json()
    refused = api_of(ada).put(address, body | {"profile": {"colour": "?"}}, format="json")

    assert untouched["profile"] == dump(PROFILE)
    assert changed["profile"] == dump(PROFILE) | {"colour": "red"}
    assert refused.status_code == 400


def test_a_storyteller_takes_a_profile_down(sheet, storyteller):
    address = reverse("admin:sheets_sheet_change", args=[sheet.pk])

    client_of(storyteller).post(address, {"take_down_profile": ""})

    sheet.refresh_from_db()
    assert not sheet.has_profile
    assert sheet.chronicle.audit_entries.filter(text__contains="profile of Ada").exists()


def portray(sheet, colour):
    file = BytesIO()
    Image.new("RGB", (40, 40), colour).save(file, "PNG")
    set_portrait(sheet=sheet, webp=read_picture(BytesIO(file.getvalue())))


def test_a_steps_card_keeps_the_portrait_of_its_day_until_that_is_taken_down(
    client, duel, storyteller
):
    def card(number):
        return client.get(reverse("forums:step_card", args=[duel.address, number])).content

    def is_red(png):
        colours = Image.open(BytesIO(png)).convert("RGB").getcolors(2**20)
        return any(red > 240 and green < 20 for _count, (red, green, _blue) in colours)

    sheet, before_any = duel.seats.first().sheet, card(0)
    portray(sheet, "red")
    play(duel, Ada="rest", Bram="rest")
    with_red = card(1)
    portray(sheet, "blue")
    portray(sheet, "green")
    set_portrait(sheet=sheet, webp=None)

    assert (card(0), card(1)) == (before_any, with_red)
    assert (is_red(before_any), is_red(with_red)) == (False, True)
    assert sheet.former_portraits.count() == 1
    take_down_portrait(sheet=sheet, by=storyteller)
    assert not is_red(card(1))
