import pytest

from rules.core.refusals import Refused
from rules.house.building.compiling import read_game
from rules.house.trials import try_game
from tests.rules.house.table import TEMPLATES, Table, effect, game, hurt, outcome, pick

ZERO = [{"kind": "zero"}]


@pytest.mark.parametrize(
    ("parts", "field", "message"),
    [
        ({"endings": []}, "endings", "cannot end: it has no ending"),
        ({"endings": ZERO}, "endings", "cannot end: nothing lowers Health"),
        ({"endings": [{"kind": "target", "amount": "5"}]}, "endings", "nothing raises Health"),
        ({"endings": [{"kind": "lose", "when": "Health < 3"}]}, "endings", "nothing changes"),
        ({"rolls": [{"name": "A", "dice": "d6 + Helth"}]}, "rolls.0.dice", "mean “Health”"),
        ({"rolls": [{"name": "A", "dice": "A + 1"}]}, "rolls.0.dice", "not known yet"),
        ({"rolls": [{"name": "health", "dice": "1"}]}, "rolls.0.name", "already the name"),
        ({"rolls": [{"name": "d6", "dice": "1"}]}, "rolls.0.name", "already means something"),
        ({"rolls": [{"name": f"A{n}", "dice": "99d6"} for n in range(3)]}, "rolls", "200 dice"),
        ({"rolls": [{"name": f"A{n}", "dice": "1"} for n in range(25)]}, "rolls", "at most 24"),
        ({"picks": [pick("Act", "A", "a")]}, "picks.0.moves", "twice"),
        ({"picks": [pick("Act", {"name": "A", "cost": "1"})]}, "picks.0.spends", "Choose a gauge"),
        ({"picks": [pick(f"P{n}", *"ABCDEFG") for n in range(4)]}, "picks", "2,000 ways"),
        ({"outcomes": [outcome("Hit", line="{1+1}")]}, "outcomes.0.line", "Between { and }"),
        ({"outcomes": [outcome("Hit", "", hurt(""))]}, "outcomes.0.effects.0.amount", "Type dice"),
        ({"stats": [{"name": "Size", "least": 3}], "points": 2}, "points", "take 3 points"),
    ],
)
def test_a_fault_is_named_at_its_place(parts, field, message):
    with pytest.raises(Refused, match=message) as refused:
        read_game(game(**parts))

    assert refused.value.objections[0].field == field


def test_no_rule_can_look_at_the_foes_sealed_pick():
    peeking = [pick("Aim", "High", "Low"), pick("Duck", {"name": "Down", "open_if": "foe's High"})]

    with pytest.raises(Refused, match="“High” is not known yet"):
        read_game(game(picks=peeking))


def test_a_move_of_two_picks_must_be_named_with_its_pick():
    picks = [pick("Aim", "High", "Low"), pick("Block", "High", "Low")]

    with pytest.raises(Refused, match="Write “Aim is High”"):
        read_game(game(picks=picks, outcomes=[outcome("Hit", "High")]))


def test_a_name_shared_by_a_stat_and_a_move_is_the_move_where_a_condition_is_wanted():
    rules = game(
        stats=[{"name": "Guard"}],
        picks=[pick("Act", "Guard", "Rest")],
        outcomes=[outcome("Shove", "Guard", hurt("Guard"))],
    )

    table = Table(rules, Ada={"guard": 2}, Bram={"guard": 3})

    assert table.play(Ada={"act": "Guard"}, Bram={"act": "Rest"}).numbers() == (10, 8)


def faults_found(definition, effort=1.0):
    return {f.title: f.text for f in try_game(read_game(definition), effort) if f.is_fault}


@pytest.mark.parametrize("name", TEMPLATES)
def test_no_template_has_a_dead_end(name):
    assert faults_found(TEMPLATES[name], effort=0.1) == {}


def test_bots_find_a_game_that_never_ends_and_a_fighter_with_no_move():
    arrows = [pick("Act", {"name": "Shoot", "uses": "3"})]
    rules = game(picks=arrows, outcomes=[outcome("Hit", "Shoot", hurt(1))], endings=ZERO)

    found = faults_found(rules, effort=0.1)

    assert set(found) == {"It may never end", "No move to make"}
    assert "round 4" in found["No move to make"]


def test_bots_find_a_move_that_always_wins_and_an_outcome_that_never_comes():
    rules = game(
        picks=[pick("Weapon", "Twig", "Axe", "Spoon")],
        outcomes=[outcome("Chop", "Axe", hurt(5)), outcome("Tap", "", hurt(2)), outcome("Lost")],
    )

    found = faults_found(rules)

    assert "picks Axe for Weapon" in found["A move that always wins"]
    assert "Lost" in found["Outcomes"]


def test_bots_find_the_first_seats_advantage_and_too_many_draws():
    race = game(outcomes=[outcome("Hit", "", effect("foe", "lose", "Health", 5))])

    assert "first won 100%" in faults_found(race | {"turns": "alternate"})["First seat"]
    assert faults_found(race) == {"Draws": "100% of the duels were drawn."}


def test_bots_find_no_fault_in_a_ring_of_stances():
    assert faults_found(TEMPLATES["Three Stances"]) == {}
