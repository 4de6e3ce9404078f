from collections import Counter

import pytest

from rules.core.dice import Dice
from rules.spell_duel import action_cards, odds
from rules.spell_duel.blows import power_blow
from rules.spell_duel.cards import DECK
from rules.spell_duel.orders import Action
from rules.spell_duel.powers import Clause
from rules.spell_duel.rolls import Thrown
from rules.spell_duel.step_state import StepState
from rules.spell_duel.trait_rolls import action_roll, resist_roll
from tests.rules.spell_duel.duels import SHEET, SYSTEM, Duel, cast, dice, taunt


def having(*edges, **more):
    return {"edges": list(edges), **more}


@pytest.mark.parametrize(
    ("edges", "dealt", "kept"),
    [
        (["Level Headed"], ["4H", "QD"], "QD"),
        (["Level Headed"], ["QD", "4H"], "QD"),
        (["Level Headed", "Level Headed (Imp)"], ["4H", "7D", "JD", "AH"], "JD"),
        (["Quick"], ["5S", "2D", "6C", "AH"], "6C"),
        (["Quick"], ["6C", "AH"], "6C"),
        (["Quick", "Level Headed"], ["2D", "5S", "9H"], "9H"),
        (["Hesitant (minor)"], ["QD", "4H"], "4H"),
        (["Hesitant"], ["4H", "RJ"], "RJ"),
        (["Alertness"], ["4H", "QD"], "4H"),
    ],
)
def test_s30_edges_change_the_action_card_and_never_the_hole_card(edges, dealt, kept):
    duel = Duel(ada=having(*edges), deck=["2C", "3C", dealt[0], "8S", *dealt[1:]])

    assert (duel["Ada"].card, duel["Bram"].card, duel.hand("Ada")) == (kept, "8S", ("2C",))


@pytest.mark.parametrize(
    ("change", "bennies"),
    [
        (having("Luck"), 4),
        (having("Luck", "Great Luck"), 5),
        ({"hindrances": ["Bad Luck (major)"]}, 2),
        ({"hindrances": ["Young (Major, twelve years old)"]}, 5),
        (having("Luck", bennies=4), 4),
    ],
)
def test_luck_changes_the_usual_bennies_and_is_not_added_to_a_stated_number(change, bennies):
    assert Duel(ada={"bennies": None} | change)["Ada"].bennies == bennies


def test_channeling_saves_a_point_on_a_raise_that_also_wins_its_card():
    raised = Duel(ada=having("Channeling")).turn(cast("Protection"), ada=dice(cast=9))
    plain = Duel(ada=having("Channeling")).turn(cast("Protection"), ada=dice(cast=5))

    assert (raised["Ada"].power_points, len(raised.hand("Ada"))) == (20, 2)
    assert plain["Ada"].power_points == 19


def test_power_surge_refills_on_a_joker_and_tells_the_true_gain():
    duel = Duel(ada=having("Power Surge"), deck=["2C", "3C", "AS", "4C", "RJ"])
    duel.turn(cast("Barrier"), ada=dice(cast=5)).idle()

    assert duel["Ada"].power_points == 20
    assert "regains 2 Power Points" in duel.told


def test_arcane_resistance_lowers_the_casting_its_odds_and_its_damage():
    duel = Duel(bram=having("Arcane Resistance", "Imp. Arcane Resistance")).to_round_three()
    facts = duel.facts(cast("Bolt"))

    assert facts["Roll"] == "Spellcasting d8 − 4 (Improved Arcane Resistance), against 4"
    assert "− 4 (Improved Arcane Resistance)" in facts["Damage"]
    assert facts["Bolt"].startswith("24.7% success")  # 71/288, as for a raise


@pytest.mark.parametrize(
    ("edge", "action", "counts"),
    [
        ("Strong Willed", taunt(), True),
        ("Strong Willed", taunt() | {"skill": "Athletics"}, False),
        ("Strong Willed", cast("Fear"), False),
        ("Iron Will", cast("Puppet"), True),
        ("Brave", cast("Fear"), True),
        ("Brave", cast("Puppet"), False),
        ("Thin Skinned", taunt(), True),
        ("Yellow", taunt(), False),
        ("Yellow", taunt() | {"skill": "Intimidation"}, True),
    ],
)
def test_an_edge_counts_only_against_what_it_names(edge, action, counts):
    assert (f"({edge})" in Duel(bram=having(edge)).facts(action)["Resisted by"]) == counts


def test_combat_reflexes_helps_to_recover():
    duel = Duel(ada=having("Combat Reflexes")).amend("add_status", "Ada", status="shaken")

    assert not duel.turn(ada=dice(recover=2))["Ada"].is_("shaken")


def test_nerves_of_steel_ignores_no_more_than_the_wounds_taken():
    duel = Duel(ada=having("Improved Nerves of Steel")).adjust("Ada", "wounds", 1)

    assert "− 1 (Wounds) + 1 (Improved Nerves of Steel)" in duel.sum(cast("Protection"))


def test_tough_as_nails_stands_through_a_fourth_wound_and_carries_a_legal_sheet_away():
    duel = Duel(ada=having("Tough as Nails")).adjust("Ada", "wounds", 4)

    assert duel.winners is None
    assert duel.adjust("Ada", "wounds", 1).winners == ["Bram"]
    assert SYSTEM.read_sheet(SYSTEM.sheet_after(duel.state, "Ada", SHEET), ())["wounds"] == 3


def test_elan_adds_to_the_reroll_alone():
    duel = Duel(ada=having("Elan", bennies=1))
    duel.turn(cast("Protection"), order={"bennies": {"reroll": ["cast"]}}, ada=dice(cast=(3, 2)))

    assert [event.numbers["total"] for event in duel.events if event.kind == "cast"] == [3, 4]


def test_a_free_reroll_costs_no_benny():
    duel = Duel(ada=having("Humiliate", bennies=1))
    duel.turn(taunt(), ada=dice(test=(2, 5)), bram=dice(resist=2))

    assert (duel["Ada"].bennies, duel["Bram"].is_("distracted")) == (1, True)


def test_the_odds_of_rerolls_with_edges_agree_with_the_dice():
    sheet = having("Elan", "No Mercy", bennies=1)
    order = {"bennies": {"reroll": ["test", "resist", "damage"], "soak": "never"}}
    duel = Duel(ada=sheet, bram=sheet | {"toughness": 9}).turn(order=order).turn(order=order)
    table, test, throws = duel.table, Action("test", skill="Taunt", target="Bram"), 3_000
    rolls = action_roll(table, "Ada", test, 2), resist_roll(table, test, "Bram")
    blow = power_blow(duel["Ada"], duel["Bram"], "", Clause("damage", 2), raised=False, extra=False)
    seen = Counter()
    for number in range(throws):
        step = StepState(table, duel.state.secrets, Thrown(), Dice("odds", number))
        contest = step.chance.contest(step, *rolls)
        step.table = table
        seen.update(
            won=contest.won, raised=contest.raised, hit=step.chance.strike(step, blow).landed
        )
    contests, hits = odds.contest_odds(*rolls), odds.strike_odds(duel["Ada"], duel["Bram"], blow)

    assert (sum(contests.values()), sum(hits.values())) == pytest.approx((1, 1))
    assert {name: times / throws for name, times in seen.items()} == pytest.approx(
        {
            "won": sum(p for way, p in contests.items() if way.contest.won),
            "raised": sum(p for way, p in contests.items() if way.contest.raised),
            "hit": sum(p for way, p in hits.items() if way.hit.landed),
        },
        abs=0.025,
    )


def test_drawing_more_cards_stops_when_full_hands_hold_the_whole_deck():
    names = dict.fromkeys(("A", "B", "C", "D", "E", "F"), "")
    duel = Duel(teams=names, a=having("Quick", "Level Headed"))
    step = StepState(duel.table, duel.state.secrets, Thrown(), Dice("", 0))
    step.hide(hands={name: DECK[8 * n : 8 * n + 8] for n, name in enumerate(names)}, stacked=())
    for name in names:
        step.change(name, card="")

    action_cards.deal(step)

    assert {duelist.card for duelist in step.table.duelists} == set(DECK[48:])


def test_any_other_edge_stays_on_the_sheet_for_the_storyteller():
    sheet = SYSTEM.read_sheet(having("quick, Alertness", hindrances=["Vow (Major, to Ys)"]), ())
    facts = {fact.label: fact.value for fact in SYSTEM.describe_sheet(sheet, ())}

    assert facts["Edges"] == "quick"
    assert facts["For the storyteller"] == "Alertness, Vow (Major, to Ys)"
