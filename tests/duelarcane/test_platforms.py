"""The README's commands need no compiler: the lock holds a wheel of all that they install."""

import tomllib
from itertools import product

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

from rig.sites import CHECKOUT

LOCK = tomllib.loads((CHECKOUT / "uv.lock").read_text())["package"]
PYTHONS = [(3, 11), (3, 12), (3, 13), (3, 14), (3, 15)]


def linux(machine):
    """With the glibc of Debian 12."""
    versions = [f"manylinux_2_{minor}" for minor in range(36, 4, -1)] + [
        "manylinux2014",
        "manylinux1",
    ]
    return "linux", "Linux", machine, [f"{version}_{machine}" for version in versions]


def mac(machine):
    return "darwin", "Darwin", machine, list(tags.mac_platforms((14, 0), machine))


PLATFORMS = {
    "Linux on x86-64": linux("x86_64"),
    "Linux on ARM": linux("aarch64"),
    "macOS on Apple silicon": mac("arm64"),
    "macOS on Intel": mac("x86_64"),
    "Windows on x86-64": ("win32", "Windows", "AMD64", ["win_amd64"]),
    "Windows on ARM": ("win32", "Windows", "ARM64", ["win_arm64"]),
}
CLAIMED = [each for each in product(PLATFORMS, PYTHONS) if each != ("Windows on ARM", (3, 11))]


def installed(requirements, environment):
    """The locked packages that these requirements bring in."""
    found, waiting = {}, list(requirements)
    while waiting:
        wanted = waiting.pop()
        if "marker" in wanted and not Marker(wanted["marker"]).evaluate(environment):
            continue
        [package] = (
            each
            for each in LOCK
            if each["name"] == wanted["name"]
            and wanted.get("version", each["version"]) == each["version"]
        )
        if package["name"] not in found:
            waiting += package.get("dependencies", [])
        found[package["name"]] = package
        for extra in wanted.get("extra", []):
            waiting += package["optional-dependencies"][extra]
    return found.values()


def without_wheels(requirements, platform, python):
    sys_platform, system, machine, platform_tags = PLATFORMS[platform]
    environment = {
        "os_name": "nt" if system == "Windows" else "posix",
        "sys_platform": sys_platform,
        "platform_system": system,
        "platform_machine": machine,
        "python_version": "{}.{}".format(*python),
        "python_full_version": "{}.{}.0".format(*python),
    }
    interpreter = "cp{}{}".format(*python)
    usable = {
        *tags.cpython_tags(python, [interpreter], platform_tags),
        *tags.compatible_tags(python, interpreter, platform_tags),
    }

    def fits(wheel):
        *_, wheel_tags = parse_wheel_filename(wheel["url"].rpartition("/")[2])
        return not usable.isdisjoint(wheel_tags)

    packages = installed(requirements, environment)
    return sorted(each["name"] for each in packages if not any(map(fits, each.get("wheels", []))))


@pytest.mark.parametrize(("platform", "python"), CLAIMED, ids=str)
def test_nothing_must_be_compiled(platform, python):
    [project] = (each for each in LOCK if each["name"] == "duelarcane")
    requirements = project["dependencies"] + project["dev-dependencies"]["dev"]

    assert without_wheels(requirements, platform, python) == []


def test_a_missing_wheel_is_noticed():
    assert without_wheels([{"name": "rustworkx"}], "Windows on ARM", (3, 13)) == ["rustworkx"]


def test_a_site_on_sqlite_starts_without_the_driver_for_postgresql(blank):
    """Which, on Windows on ARM, cannot be imported until PostgreSQL's own library is installed."""
    (blank.folder / "psycopg.py").write_text("raise ImportError('no pq wrapper available')")
    blank.env["PYTHONPATH"] = str(blank.folder)

    assert "no issues" in blank.run("duelarcane", "check")
