"""Keeps the command of release 1.0, `python -m benchmarks.rig.services`, working."""
