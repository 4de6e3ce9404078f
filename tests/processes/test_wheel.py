import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from zipfile import ZipFile

import httpx
import pytest

from rig.sites import CHECKOUT, blank_site, embedded_site
from tests.processes.newcomers import ORDER, PROSE, SHEET, play_a_round


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A new environment, outside the checkout, with the wheel and its locked dependencies."""
    if not shutil.which("uv"):
        pytest.skip("uv is not on the PATH")
    folder = tmp_path_factory.mktemp("wheel")

    def uv(*arguments):
        subprocess.run(["uv", "--quiet", *arguments], cwd=folder, check=True)

    uv("build", CHECKOUT, "--out-dir", ".")
    uv("export", "--project", CHECKOUT, "--frozen", "--no-dev", "--no-emit-project", "-o", "locked")
    uv("venv", "--python", sys.executable, "venv")
    uv("pip", "install", "--python", "venv", "-r", "locked")
    uv("pip", "install", "--python", "venv", *folder.glob("*.whl"))
    return folder


def test_every_python_gets_the_versions_that_were_tested(installed):
    """Where a package has dropped an old Python, the lock forks and the image gets another."""
    pins = re.findall(r"^([\w.-]+)==", (installed / "locked").read_text(), re.MULTILINE)

    assert "django" in pins
    forked = [name for name, count in Counter(pins).items() if count > 1]
    assert forked == ["cryptography"]  # for Intel Macs alone


def test_it_carries_every_template_and_static_file(installed):
    with ZipFile(*installed.glob("*.whl")) as wheel:
        packed = {name.removeprefix("duelarcane/bundled/") for name in wheel.namelist()}

    files = [path for top in ("static", "templates") for path in (CHECKOUT / top).rglob("*.*")]
    assert {path.relative_to(CHECKOUT).as_posix() for path in files} <= packed


def test_it_serves_a_site_on_which_a_round_is_played(installed):
    with embedded_site(programs=installed / "venv/bin") as site:
        duel = play_a_round(site.url)["duel"]
        with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as http:
            page = http.get(f"/duels/{duel['address']}/").text
            statuses = {http.get(path).status_code for path in re.findall(r'"(/static/.+?)"', page)}
            card = http.get(re.search(r'property="og:image" content="(.+?)"', page)[1])

    assert PROSE in page
    assert statuses == {200}
    assert card.headers["content-type"] == "image/png"


def test_it_arbitrates_from_any_folder_and_leaves_nothing_there(installed):
    seats = [{"name": "Ada", "sheet": SHEET}, {"name": "Bram", "sheet": SHEET}]
    steps = [{"orders": {"Ada": ORDER, "Bram": ORDER}}]
    with blank_site(programs=installed / "venv/bin") as site:
        script = site.folder / "duel.json"
        script.write_text(json.dumps({"system": "mage", "seats": seats, "steps": steps}))

        answer = json.loads(site.run("duelarcane", "arbitrate", "--json", "duel.json"))

        assert answer["steps"][0]["seats"]["Ada"]["mana"] == SHEET["mana"]
        assert list(site.folder.iterdir()) == [script]
