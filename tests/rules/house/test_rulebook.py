"""The rules page says what the engine does."""

from tests.rules.house.table import HOUSE, Table, game, hurt, outcome


def said(definition):
    return " ".join(rule.text for each in HOUSE.rulebook([definition]) for rule in each.rules)


def test_it_says_that_a_roll_not_thrown_is_0():
    rolls = [{"name": "Attack", "dice": "d100", "only_if": "round > 1"}]
    under = game(rolls=rolls, outcomes=[outcome("Hit", "Attack <= 50", hurt(1))])

    assert Table(under).play().numbers() == (9, 9)
    assert "do not throw in a turn counts as 0" in said(under)
    assert "do not throw" not in said(under | {"rolls": [{"name": "Attack", "dice": "d100"}]})


def test_it_says_how_large_a_pool_can_grow():
    rolls = [{"name": "Attack", "dice": "(Health x 5)d6"}]
    pools = game(rolls=rolls, outcomes=[outcome("Hit", "Attack > 100", hurt(1))])

    assert Table(pools).play().events[0].arithmetic.startswith("30d6")
    assert "has 30 at most" in said(pools)
