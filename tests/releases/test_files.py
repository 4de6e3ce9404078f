"""The files that an earlier release wrote are read whole."""

import gzip
import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from arbiter.sheets.transfer import read_import
from tests.arbiter.archives.moving import exported, imported
from tests.cast import client_of
from tests.releases.comparing import as_much_as

HERE = Path(__file__).parent


def each_kept(pattern):
    paths = sorted(HERE.glob(f"files-*/{pattern}.json.gz"))
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.name}")


def content_of(path):
    return gzip.decompress(path.read_bytes())


def upload(client, address, path):
    file = SimpleUploadedFile("kept.json", content_of(path))
    answer = client.post(address, {"file": file, "replace": "on"})
    assert answer.status_code == 302, answer.context["form"].errors


@each_kept("chronicle-*")
def test_a_chronicle(path, stranger):
    kept = json.loads(content_of(path))

    result = imported(kept, stranger)

    running = [duel.pk for duel in result.chronicle.duels.filter(status="running")]
    again = exported(result.chronicle, stranger, with_secrets=running)
    assert result.remarks == []
    assert as_much_as(written_in(kept), written_in(again)) == written_in(kept)


def written_in(chronicle):
    """What a chronicle's file holds, less the ids, times and accounts that an import renews."""
    return {
        "definitions": chronicle["definitions"],
        "sheets": [[each["name"], each["data"]] for each in chronicle["sheets"]],
        "scripts": [each["script"] for each in chronicle["duels"]],
        "tournaments": [[each["name"], len(each["bouts"])] for each in chronicle["tournaments"]],
    }


@each_kept("sheet-*")
def test_a_sheet(path, chronicle, storyteller):
    kept = json.loads(content_of(path))
    for game in path.parent.glob(path.name.replace("sheet", "game")):
        upload(client_of(storyteller), f"/chronicles/{chronicle.pk}/games/", game)
        own = chronicle.definitions.get()
        own.approved = own.proposed
        own.save()

    reading = read_import(chronicle=chronicle, system="", text=content_of(path).decode()).reading

    assert (reading.name, reading.not_understood) == (kept["name"], ())
    assert as_much_as(kept["sheet"], reading.data) == kept["sheet"]


@each_kept("workshop-*")
def test_a_workshop(path, chronicle, storyteller):
    kept, client = json.loads(content_of(path)), client_of(storyteller)
    workshop = f"/chronicles/{chronicle.pk}/workshop/{kept['system']}/"

    upload(client, f"{workshop}import/", path)

    again = client.get(f"{workshop}export/").json()["definitions"]
    assert as_much_as(kept["definitions"], again) == kept["definitions"] != []
