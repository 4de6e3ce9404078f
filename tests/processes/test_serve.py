import re
import signal
from importlib.metadata import version

import httpx
import pytest

from duelarcane.server import listen
from rig.sites import blank_site, embedded_site, status_of
from tests.processes.newcomers import signed_up


@pytest.fixture(scope="module")
def served():
    with embedded_site() as site:
        yield site


def test_it_says_where_it_is_and_what_to_do_first(served):
    link = re.search(r"http://\S+/setup/\w+/", served.logs)[0]

    assert f"Duel Arcane is at {served.url}/" in served.logs
    assert "`duelarcane demo`" in served.logs
    assert "Sign up" in httpx.get(link, trust_env=False).text


def test_its_workers_and_scheduler_run(served):
    served.wait_until_ready()

    assert all(httpx.get(f"{served.url}/readyz", trust_env=False).json().values())


def test_the_doctor_finds_it_without_being_told_its_port(served):
    served.wait_until_ready()

    assert f"{served.url} answers" in served.run("duelarcane", "doctor")


def test_nobody_else_can_read_its_data(served):
    status_of(f"{served.url}/")
    data = served.folder / "data"

    assert data.stat().st_mode & 0o777 == 0o700
    assert (data / "secret-key").stat().st_mode & 0o777 == 0o600


def test_it_runs_with_debug_off(served):
    missing = httpx.get(f"{served.url}/nowhere/", trust_env=False)

    assert missing.status_code == 404
    assert "URLconf" not in missing.text


def test_ctrl_c_stops_it_cleanly_and_it_starts_again_with_the_same_key(served):
    [web] = served.processes["web"]

    web.running.send_signal(signal.SIGINT)
    assert web.running.wait(30) == 0
    assert web.output.endswith("Stopped.\n")
    web.start()

    first, second = re.findall(r"/setup/\w+/", web.output)
    assert first == second
    complaints = re.findall(".*(?:Traceback|WARNING|ERROR).*", web.output)
    assert [line for line in complaints if "/readyz" not in line] == []  # it may be asked early


def test_a_second_server_on_its_folder_is_refused(served):
    with pytest.raises(RuntimeError, match=f"Another `serve` is already using {served.folder}"):
        served.run("duelarcane", "serve", "--port", "0")


def test_a_taken_port_gets_a_clear_message(blank):
    with listen("127.0.0.1", 0) as taken, pytest.raises(RuntimeError, match=r"Port \d+ is taken"):
        blank.run("duelarcane", "serve", "--port", str(taken.getsockname()[1]))


def test_the_version_is_its_own_and_not_djangos(blank):
    assert blank.run("duelarcane", "--version") == f"{version('duelarcane')}\n"


def test_a_command_that_needs_no_data_makes_none(blank):
    blank.run("duelarcane", "check")

    assert not list(blank.folder.iterdir())


def test_a_command_prints_utf_8_whatever_the_locale(tmp_path):
    script = tmp_path / "duel.json"
    script.write_text('{"system": "taom", "seats": [{"name": "Zo\\u00eb"}, {"name": "Bram"}]}')

    with blank_site({"PYTHONIOENCODING": "ascii"}) as site:
        assert "Zoë" in site.run("duelarcane", "arbitrate", script)


def test_a_site_on_https_passes_the_deployment_checks():
    with blank_site({"SITE_URL": "https://duels.example.org"}) as site:
        said = site.run("duelarcane", "check", "--deploy", "--fail-level", "WARNING")

    assert "no issues" in said


def test_a_site_on_https_serves_only_its_own_name_and_only_through_the_proxy():
    def get(**headers):
        return httpx.get(f"{site.url}/accounts/login/", headers=headers, trust_env=False)

    proxied = {"X-Forwarded-Proto": "https"}
    with embedded_site({"SITE_URL": "https://duels.example.org"}) as site:
        plain = get(host="duels.example.org")
        secure = get(host="duels.example.org", **proxied)
        misnamed = get(host="other.example.org", **proxied)

    assert plain.headers["location"] == "https://duels.example.org/accounts/login/"
    assert "Secure" in secure.headers["set-cookie"]
    assert "max-age" in secure.headers["strict-transport-security"]
    assert misnamed.status_code == 400


def test_a_lost_secret_key_is_not_replaced_in_silence():
    with embedded_site() as site:
        with signed_up(site.url, "ada"):
            [web] = site.processes["web"]
        web.stop()
        (key := site.folder / "data/secret-key").unlink()
        web.start()

        assert f"put the old one back in {key}" in web.output
