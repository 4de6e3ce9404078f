import json
import re
import shutil
import subprocess

import httpx
import pytest
import yaml

from rig.sites import CHECKOUT, production_site
from tests.processes.newcomers import PROSE, play_a_round

READ_BY_LIBRARIES = {"FORWARDED_ALLOW_IPS", "PGPASSWORD"}


def test_the_compose_file_is_valid_and_keeps_its_databases_private():
    if not shutil.which("docker-compose"):
        pytest.skip("docker-compose is not installed")

    config = subprocess.check_output(["docker-compose", "--profile", "tls", "config"], cwd=CHECKOUT)

    services = yaml.safe_load(config)["services"]
    assert {name for name, service in services.items() if "ports" in service} == {"web", "proxy"}


def test_every_setting_is_in_the_manual_and_reaches_the_containers():
    source = "".join(path.read_text() for path in (CHECKOUT / "duelarcane").rglob("*.py"))
    read = set(re.findall(r'\benv\.\w+\(\s*"(\w+)"', source)) | READ_BY_LIBRARIES
    for names in re.findall(r'_all_or_none\((".*")\)', source):
        read |= set(re.findall(r"\w+", names))
    manual = (CHECKOUT / "docs/deploying.md").read_text()
    compose = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())

    assert set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)) == read
    assert set(compose["services"]["web"]["environment"]) == read


@pytest.mark.usefixtures("installed_services")
def test_its_commands_play_a_round_on_postgresql_and_redis():
    with production_site({"METRICS_TOKEN": "sesame"}) as site:
        pushed = play_a_round(site.url)
        metrics = httpx.get(
            f"{site.url}/metrics", headers={"Authorization": "Bearer sesame"}, trust_env=False
        )
        logs = site.logs

    assert PROSE in pushed["html"]["steps"]
    assert "duelarcane_resolve_seconds_count 1.0" in metrics.text  # as the worker counted it
    entries = [json.loads(line) for line in logs.splitlines() if line.startswith("{")]
    assert {entry["level"] for entry in entries if "readyz" not in entry["message"]} == {"INFO"}
    assert "api:order" in {entry.get("route") for entry in entries}
    assert PROSE not in logs
