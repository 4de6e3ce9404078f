"""What an earlier release stored opens whole. The kept folders are never edited or made again."""

import gzip
import json
from pathlib import Path

import httpx
import pytest

from rig.processes import wait_until
from rig.sites import blank_site
from rules.core.playback import play
from rules.core.script import read_script
from rules.core.verification import verify
from tests.releases.comparing import as_much_as

HERE = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in HERE.glob("*/notes.json.gz"))
SCRIPTS = sorted(path for name in RELEASES for path in (HERE / name).glob("*.json"))


def copy_the_database(site, release):
    (data := site.folder / "data").mkdir()
    stored = gzip.decompress((release / "duelarcane.sqlite3.gz").read_bytes())
    (data / "duelarcane.sqlite3").write_bytes(stored)


def restore_the_backup(site, release):
    site.run("duelarcane", "restore", release / "backup.zip")


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    return HERE / request.param


@pytest.fixture(scope="module")
def notes(release):
    return json.loads(gzip.decompress((release / "notes.json.gz").read_bytes()))


@pytest.fixture(scope="module", params=[copy_the_database, restore_the_backup])
def http(request, release):
    with blank_site() as site:
        request.param(site, release)
        site.start("web", "duelarcane", "serve")
        with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as client:
            yield client


def wait_for_step(http, address, number):
    def is_shown():
        return http.get(f"/api/v1/duels/{address}/").json()["duel"]["step"] >= number

    wait_until(is_shown, f"step {number}")


def test_a_release_is_kept():
    assert RELEASES


def test_every_duel_opens_and_tells_the_same_story(http, notes):
    for address, told in notes["told"].items():
        steps = http.get(f"/api/v1/duels/{address}/steps/").json()

        assert as_much_as(told, steps[: len(told)]) == told
        for page in "", "replay/", "post/", "card.png":
            assert http.get(f"/duels/{address}/{page}", follow_redirects=True).status_code == 200


def test_each_running_duel_goes_on(http, notes):
    for duel in notes["running"].values():
        address, orders = duel["address"], duel["orders"]
        for order in orders:
            wait_for_step(http, address, order["sent"]["step"] - 1)
            token = {"Authorization": f"Bearer {notes['tokens'][order['player']]}"}
            sealed = http.put(f"/api/v1/duels/{address}/order/", json=order["sent"], headers=token)
            assert sealed.is_success, sealed.text

        wait_for_step(http, address, orders[-1]["sent"]["step"])


def test_each_finished_duel_exports_and_verifies_as_it_did(http, release, notes):
    for game, address in notes["finished"].items():
        kept = json.loads((release / f"{game}-finished.json").read_bytes())
        exported = http.get(f"/duels/{address}/script.json").json()

        assert verify(read_script(exported)).fingerprints == verify(read_script(kept)).fingerprints


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_script_plays_back_to_the_same_numbers(path):
    script = read_script(json.loads(path.read_bytes()))

    answer = play(script).answer()

    numbers = {"seats": [step["seats"] for step in answer["steps"]], "outcome": answer["outcome"]}
    assert as_much_as(script.expect, numbers) == script.expect
