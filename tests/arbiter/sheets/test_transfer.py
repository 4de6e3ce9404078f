import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from arbiter.sheets.models import Sheet
from arbiter.sheets.services import create_sheet
from arbiter.sheets.transfer import MAX_FILE_BYTES
from rules.core.parts import Reader, Reading
from tests.cast import client_of
from tests.every_game import KINDS, characters_of, game_in
from tests.rules.spell_duel.exports import WIZARD
from tests.toy import Toy

OWN = {
    "format": "duelarcane.sheet",
    "version": 1,
    "system": "toy",
    "name": "Zoë",
    "sheet": {"hearts": 4},
}


@pytest.fixture
def preview(chronicle, bram):
    def post(content=None, **fields):
        if content is not None:
            fields["file"] = SimpleUploadedFile("sheet.json", content)
        return client_of(bram).post(
            reverse("sheets:import", args=[chronicle.pk]), {"system": "toy", **fields}
        )

    return post


def own(**changes):
    return json.dumps(OWN | changes, ensure_ascii=False)


@pytest.mark.parametrize("kind", KINDS)
def test_a_sheet_of_any_game_is_exported_and_imported_whole(
    chronicle, storyteller, ada, bram, preview, kind
):
    game = game_in(chronicle, storyteller, kind)
    system, (name, data) = game.id, characters_of(game)[0]
    original = create_sheet(chronicle=chronicle, owner=ada, system=system, name=name, data=data)
    exported = client_of(ada).get(reverse("sheets:export", args=[original.pk]))

    shown = preview(exported.content).context["form"].initial
    assert not bram.sheets.exists()
    client_of(bram).post(reverse("sheets:confirm_import", args=[chronicle.pk]), shown)

    copy = bram.sheets.get()
    assert (copy.system, copy.name, copy.data) == (system, name, original.data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_an_editor_saved_it(preview, encoding):
    assert preview(own().encode(encoding)).context["form"].initial["name"] == "Zoë"


def test_a_paste_goes_to_the_games_reader_and_the_preview_lists_what_it_left(preview, monkeypatch):
    class HeartCounter(Reader):
        def sheet(self, text, definitions):
            return Reading({"hearts": text.count("♥")}, "Luna", ("<b>a lute</b>",))

    monkeypatch.setattr(Toy, "reader", HeartCounter())

    page = preview(text="♥♥ and <b>a lute</b>").text

    assert "<dd>2</dd>" in page
    assert "<li>&lt;b&gt;a lute&lt;/b&gt;</li>" in page


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (own()[:-9], "is damaged"),
        (own()[:-1] + ', "x": ' + "[" * 100_000, "is damaged"),
        (own(version=2), "newer Duel Arcane"),
        (own(system="chess"), "no rule system “chess”"),
        (own(sheet={"hearts": "many"}), "hearts"),
        (own(name=None), "name"),
        ("Hearts: 4", "only from Duel Arcane"),
        ("x" * (MAX_FILE_BYTES + 1), "2 MB at most"),
        ("", "is empty"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_wrong_or_damaged_file_gets_a_message_that_names_the_cause(preview, content, cause):
    form = preview(content.encode()).context["form"]

    assert cause in form.errors.as_text()
    assert not Sheet.objects.exists()


def test_a_paste_needs_its_game_to_be_chosen_and_our_own_files_do_not(preview):
    assert "Choose the game" in preview(text="Hearts: 4", system="").text
    assert "Everything was understood" in preview(text=own(), system="").text


def test_a_file_that_one_game_recognises_needs_no_game_to_be_chosen(preview):
    page = preview(json.dumps(WIZARD).encode(), system="")

    assert page.context["game"].id == "spell_duel"
    assert "Boating d6" in page.text


def test_a_sheet_copied_from_a_chat_may_keep_its_code_fence(preview):
    assert preview(text=f"```json\r\n{own()}\r\n```").context["form"].initial["name"] == "Zoë"
