import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import call_command

from arbiter.duels.models import Order
from arbiter.sheets.portraits import set_portrait
from rig.sites import blank_site
from tests.cast import client_of, play, seal, sheet_of

ADD_A_USER = "print(User.objects.create_user('late').pk)"
SHOW_THE_PORTRAIT = "print(Portrait.objects.get().webp.hex())"
PICTURE = bytes(range(256))


@pytest.fixture
def backup(transactional_db, duel, ada, tmp_path):
    """Of a site with a played round, a sealed order, a session and a portrait."""
    set_portrait(sheet=sheet_of(ada, duel.chronicle, name="Pictured"), webp=PICTURE)
    client_of(ada)
    play(duel, Ada="strike", Bram="guard")
    seal(duel, "Ada", {"move": "strike", "prose": "Not yet — ☾"})
    call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def contents(backup):
    with ZipFile(backup) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return {
        name: sorted(map(standard, data.splitlines())) if name.endswith("jsonl") else data
        for name, data in files.items()
    }


def standard(line):
    return json.dumps(json.loads(line), sort_keys=True)


def contents_of_site(site):
    site.run("duelarcane", "backup", "again.zip")
    return contents(site.folder / "again.zip")


def test_a_restored_site_has_every_row_and_the_key(backup, blank, settings):
    blank.run("duelarcane", "restore", backup)

    restored = contents_of_site(blank)
    sealed = Order.objects.sealed().get()
    row = next(row for row in restored["tables/duels_order.jsonl"] if sealed.salt in row)
    assert restored == contents(backup)
    assert json.loads(row)["content"] == sealed.content
    assert f"{sealed.sealed_at:%H:%M:%S.%f}" in row
    assert (
        bytes.fromhex(blank.run("duelarcane", "shell", "-v0", "-c", SHOW_THE_PORTRAIT)) == PICTURE
    )
    assert (blank.folder / "data/secret-key").read_text() == settings.SECRET_KEY


def test_a_site_moves_to_postgresql_whole_and_goes_on_from_its_last_id(
    backup, blank, services, bram
):
    url = services.env["DATABASE_URL"]
    blank.run("duelarcane", "restore", backup)

    blank.run("duelarcane", "move_to_postgres", url)

    (blank.folder / "data/duelarcane.sqlite3").unlink()
    blank.env["DATABASE_URL"] = url
    assert contents_of_site(blank) == contents(backup)
    assert int(blank.run("duelarcane", "shell", "-v0", "-c", ADD_A_USER)) > bram.pk


def test_a_backup_from_an_earlier_version_is_upgraded(blank):
    blank.run("duelarcane", "migrate", "accounts")
    blank.run("duelarcane", "shell", "-c", ADD_A_USER)
    blank.run("duelarcane", "backup", "old.zip")

    with blank_site() as new:
        new.run("duelarcane", "restore", Path(blank.folder, "old.zip"))
        restored = contents_of_site(new)

    assert "tables/duels_duel.jsonl" not in contents(blank.folder / "old.zip")
    assert restored["tables/duels_duel.jsonl"] == []
    assert '"late"' in restored["tables/accounts_user.jsonl"][0]
