"""A fourth rule system that lives only in the tests, to prove that a game needs no site code."""

from tests.toy.system import Toy

__all__ = ["Toy"]
