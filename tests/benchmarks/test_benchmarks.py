import subprocess
import sys

import pytest

from benchmarks import __main__ as command
from benchmarks import browsers, rates
from benchmarks.checkouts import Checkout
from benchmarks.figures import Figure, at_most
from benchmarks.scale import TINY
from rig.chromium import chromium_options
from rig.services import NotInstalled
from rig.sites import CHECKOUT


def table_of(*parts):
    command = [sys.executable, "-m", "benchmarks", "--tiny", *parts]
    return subprocess.check_output(command, cwd=CHECKOUT, text=True)


def test_the_benchmarks_print_a_table():
    table = table_of("engine", "pairing", "embedded", "costly")

    for row in "A 20-fighter round", "Pairing a Swiss round", "Embedded: one round to 20":
        assert f"\n| {row}" in table
    assert ", 0 errors |" in table
    assert "another duel's rounds" in table


@pytest.mark.usefixtures("installed_services")
def test_two_browsers_play_a_round():
    try:
        chromium_options()
    except NotInstalled as error:
        pytest.skip(str(error))

    assert table_of("browsers").count("processor time of a round in two browsers") == 2


def test_a_miss_is_reported_as_a_miss():
    assert str(at_most("Start", 3.01, 3, "s")) == "| Start | 3.01 s | 3 s | **missed** |"
    assert str(at_most("Start", 2.99, 3, "s")) == "| Start | 2.99 s | 3 s | met |"


@pytest.mark.parametrize(("ours", "is_met"), [(29, False), (30, True)])
def test_a_rate_is_held_against_the_other_commits(ours, is_met):
    figure = rates.compared("Rounds", [lambda: ours, lambda: 20], Checkout("old", None, None))

    assert (figure.what, figure.is_met) == ("Rounds, against old", is_met)


def test_a_rounds_cost_is_a_share_of_the_other_commits():
    ours, theirs = (
        browsers.Costs(200, 20, 5, 25, 140, 1),
        browsers.Costs(1_000, 90, 5, 152, 438, 21),
    )

    _, share, *_ = browsers.compared(ours, theirs, "old")

    assert (share.measured, share.is_met) == ("0.20 times (old: 1000 ms)", True)


def test_a_part_that_fails_is_named_and_does_not_stop_the_rest(monkeypatch, capsys):
    parts = {"broken": lambda scale: 1 / 0, "sound": lambda scale: [Figure("Start", "1 s")]}
    monkeypatch.setattr(command, "PARTS", parts)

    assert command.run_parts(parts, TINY) == ["broken"]
    assert "| Start | 1 s |" in capsys.readouterr().out
