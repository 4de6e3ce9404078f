"""A setting is read as it was typed, or refused in one line that says what to change."""

import subprocess
import sys

import pytest

from rig.sites import blank_site


def settings_from(env, *names):
    code = f"import duelarcane.settings as s; print(*(getattr(s, n) for n in {names}), sep='\\n')"
    with blank_site(env) as site:
        return subprocess.check_output(
            [sys.executable, "-c", code], env=site.env, text=True
        ).split()


def refusal(site, *arguments):
    with pytest.raises(RuntimeError) as failure:
        site.run("duelarcane", *arguments)
    _, line = str(failure.value).splitlines()
    return line


def test_a_secret_may_start_with_a_dollar():
    env = {"SECRET_KEY": "$ecret", "METRICS_TOKEN": "$HOME"}

    assert settings_from(env, *env) == ["$ecret", "$HOME"]


@pytest.mark.parametrize(("typed", "meant"), [("12#a/b?c@d", "12#a/b?c@d"), ("a%23b", "a#b")])
def test_a_mail_password_may_hold_any_mark(typed, meant):
    env = {"EMAIL_URL": f"smtp+tls://me@example.org:{typed}@mail.example.org:587"}

    read = settings_from(env, "EMAIL_HOST_USER", "EMAIL_HOST_PASSWORD", "EMAIL_HOST", "EMAIL_PORT")

    assert read == ["me@example.org", meant, "mail.example.org", "587"]


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("SITE_URL", "https://www.example.org/duels/", "such as https://duels.example.org"),
        ("SITE_URL", "duels.example.org", "must look like https://"),
        ("EMAIL_URL", "smtp://me:hunter2", "must look like smtp"),
        ("RATE_LIMIT_SCALE", "lots", "whole number"),
        ("LOG_LEVEL", "loud", "debug, info"),
        ("WEBHOOK_ALLOWED_NETWORKS", "home", "network"),
    ],
)
def test_a_wrong_setting_is_refused_in_one_line(name, value, advice):
    with blank_site({name: value}) as site:
        line = refusal(site, "serve", "--port", "0")

    assert line.startswith(name)
    assert advice in line
    assert "hunter2" not in line


def test_an_empty_key_file_is_named(blank):
    (blank.folder / "data").mkdir()
    (key := blank.folder / "data/secret-key").touch()

    assert refusal(blank, "serve", "--port", "0").startswith(f"{key} is empty. Restore it")


@pytest.mark.parametrize("command", [["serve", "--port", "0"], ["migrate"]])
def test_a_folder_that_cannot_be_written_is_named(blank, command):
    (blank.folder / "data").touch()  # a file in its place stops even root

    assert refusal(blank, *command).startswith(f"Cannot use the data folder {blank.folder}/data")
