import subprocess
import sys

from benchmarks.figures import at_most
from rig.sites import CHECKOUT


def test_the_benchmarks_print_a_table():
    command = [sys.executable, "-m", "benchmarks", "--tiny", "engine", "pairing", "embedded"]

    table = subprocess.check_output(command, cwd=CHECKOUT, text=True)

    for row in "A 20-fighter round", "Pairing a Swiss round", "Embedded: one round to 20":
        assert f"\n| {row}" in table
    assert ", 0 errors |" in table


def test_a_miss_is_reported_as_a_miss():
    assert str(at_most("Start", 3.01, 3, "s")) == "| Start | 3.01 s | 3 s | **missed** |"
    assert str(at_most("Start", 2.99, 3, "s")) == "| Start | 2.99 s | 3 s | met |"
