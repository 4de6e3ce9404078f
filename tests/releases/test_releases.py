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

HERE = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in HERE.glob("*/notes.json.gz"))
GAMES = sorted({path.stem.removesuffix("-finished") for path in HERE.glob("*/*-finished.json")})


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


@pytest.fixture(params=GAMES)
def game(request, notes):
    if request.param not in notes["finished"]:
        pytest.skip("This release did not have the game")
    return request.param


@pytest.fixture(scope="module", params=[copy_the_database, restore_the_backup])
def http(request, release):
    with blank_site() as site:
        request.param(site, release)
        site.start("web", "duelarcane", "serve")
        with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as client:
            yield client


def as_much_as(old, new):
    """The new answer, less the keys that have been added since."""
    if isinstance(old, dict):
        return {key: as_much_as(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [as_much_as(*pair) for pair in zip(old, new, strict=True)]
    return new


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


def test_a_running_duel_goes_on(http, notes, game):
    address, orders = notes["running"][game]["address"], notes["running"][game]["orders"]

    for order in orders:
        wait_for_step(http, address, order["sent"]["step"] - 1)
        token = {"Authorization": f"Bearer {notes['tokens'][order['player']]}"}
        sealed = http.put(f"/api/v1/duels/{address}/order/", json=order["sent"], headers=token)
        assert sealed.is_success, sealed.text

    wait_for_step(http, address, orders[-1]["sent"]["step"])


def test_a_finished_duel_exports_and_verifies_as_it_did(http, release, notes, game):
    kept = json.loads((release / f"{game}-finished.json").read_bytes())
    exported = http.get(f"/duels/{notes['finished'][game]}/script.json").json()

    assert verify(read_script(exported)).fingerprints == verify(read_script(kept)).fingerprints


@pytest.mark.parametrize("stage", ["running", "finished"])
def test_a_script_plays_back_to_the_same_numbers(release, game, stage):
    script = read_script(json.loads((release / f"{game}-{stage}.json").read_bytes()))

    answer = play(script).answer()

    numbers = {"seats": [step["seats"] for step in answer["steps"]], "outcome": answer["outcome"]}
    assert as_much_as(script.expect, numbers) == script.expect
