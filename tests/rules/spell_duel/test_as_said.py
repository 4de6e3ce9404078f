"""A definition plays as it is said back. What is expected here is read from those words alone."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.playback import play
from rules.core.refusals import Refused
from rules.core.script import read_script
from rules.spell_duel.edges.definitions import ROLLS, VERBS
from tests.rules.spell_duel.duels import SYSTEM, TEAMS, Duel, cast, dice

WORKSHOP = SYSTEM.workshop
FORM = {field.name: field for field in WORKSHOP.form("power", ()).fields}
seeds = st.integers(0, 10**6)


def hex_that(*clauses, **more):
    return {"name": "Hex", "school": "Necromancy", "cost": 1, "clauses": list(clauses), **more}


def duel_with(power, **more):
    return Duel(definitions=[power], ada={"powers": ["Hex"]}, **more)


def random_power(random):
    def any_of(name):
        return random.choice([c.value for c in FORM[name].choices if c.value != "asleep"])

    while True:
        clauses = [
            {
                "do": any_of("clauses.0.do"),
                "amount": random.choice((1, 1, 2, -1)),
                "sides": int(any_of("clauses.0.sides")),
                "status": any_of("clauses.0.status"),
                "text": "What now?",
            }
            for _ in range(random.randint(1, 3))
        ]
        if random.random() < 0.2:
            clauses[-1] = dict(clauses[0])
        if sum(clause["amount"] for clause in clauses if clause["do"] == "fatigue") > 2:
            continue  # nothing more happens to someone who has collapsed
        more = {name: any_of(name) for name in ("aim", "harm", "resistance", "resisted_by")}
        try:
            return WORKSHOP.read(hex_that(*clauses, lasting=random.random() < 0.5, **more), ())
        except Refused:
            continue


def total(pattern, words):
    return sum(int(number.replace("−", "-")) for number in re.findall(pattern, words))


def from_hex(fighter, kind):
    return sum(effect.amount for effect in fighter.having(kind) if effect.power == "Hex")


def hits(events, name):
    """The dice of each blow of the Hex on someone, such as "2d6"."""
    blows = (e for e in events if e.text.startswith(f"{name} is hit by Hex"))
    return [event.arithmetic.split()[0] for event in blows]


def rolls():
    return dice(cast=15, resist=(2,) * 9, recover=(7,) * 3, damage=[1] * 40, fear=[5] * 6)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(seeds)
def test_every_effect_that_is_said_back_happens_to_the_one_it_names(seed):
    power = random_power(Random(seed))
    aimed, _, said = WORKSHOP.describe(power)[1].partition(". ")
    named = {
        "On yourself": ["Ada"],
        "On yourself or a friend": ["Cleo"],
        "At one foe": ["Bram"],
        "At a foe's whole side": ["Bram", "Dara"],
    }[aimed]
    sturdy = {name.lower(): {"toughness": 30} for name in TEAMS}
    sturdy["ada"] |= {"powers": ["Hex"], "skills": {"Spellcasting": "d8"}}
    terms = {"creature_duel": "ummons" in said}
    duel = Duel(definitions=[power], teams=TEAMS, terms=terms, **sturdy).to_round_three()
    for name in TEAMS:
        duel.adjust(name, "wounds", 3).amend("add_status", name, status="vulnerable")
    for name in ("Bram", "Dara"):
        duel.amend("add_power", name, power="Smite")
    before = duel.table
    # 7 less 3 Wounds is a success, and 2 more at a Vulnerable foe is still no raise.
    own = rolls() | dice(cast=7)
    foes = rolls() | (dice(resist=7) if power.get("resistance") == "opposed" else {})
    action = cast("Hex", target=named[0], trait="Agility")
    duel.turn(action, ada=own, bram=foes, cleo=foes, dara=foes)
    events, said = duel.events, said[0].lower() + said[1:]

    for name in TEAMS:
        check(before[name], duel[name], said if name in named else "", events)
    summons = said.count("summons a creature") * len(named)
    assert len(duel.table.creatures("Ada")) == min(summons, 3)
    questions = [event for event in events if event.kind == "question"]
    assert len(questions) == said.count("the storyteller decides") * len(named)
    if named != ["Ada"]:
        check_their_turn(duel, named[0], said)


def check(was, now, said, events):
    """What the casting did to one fighter. Of someone whom it does not name, nothing is said."""
    name = now.name
    assert now.toughness - was.toughness == total(r"([+−]\d) Toughness", said)
    assert now.fatigue == total(r"(\d) Fatigue", said)
    assert was.wounds - now.wounds == min(total(r"heals (\d) Wounds? taken", said), 3)
    steps = total(r"goes up (\d)", said) - total(r"goes down (\d)", said)
    assert now.die("Agility") == was.die("Agility").stepped(steps)
    for kind, pattern in {
        "ward": r"their damage take −(\d)",
        "deflect": r"ranged attacks take −(\d)",
        "blind": r"−(\d) to actions against a foe",
        "smite": r"([+−]\d) weapon damage",
        "rolls": r"([+−]\d) to trait rolls",
        "casting": r"([+−]\d) to casting",
        "barrier": r"blow under (\d) damage",
    }.items():
        assert from_hex(now, kind) == total(pattern, said), kind
    if name != "Ada":
        assert was.power_points - now.power_points == total(r"takes (\d)d\d+ Power Points", said)
        assert ("Ada" in now.watched_by) == ("sees the first power" in said)
    if name in ("Bram", "Dara"):
        has_smite = any(effect.power == "Smite" for effect in now.effects)
        assert has_smite != ("ends one of their powers" in said)
    struck = re.findall(r"(\dd\d+) damage(?! to)", said)
    assert hits(events, name)[: len(struck)] == struck
    told, relieves = " ".join(event.text for event in events), "of Shaken, Distracted" in said
    for status in re.findall(r"leaves them (\w+)", said):
        assert f"{name} is {status}" in told
        assert now.is_(status.lower()) or relieves
    assert (f"{name} is no longer" in told) == relieves
    assert (f"{name} gives way to the fear" in told) == ("Fear table" in said)
    assert said or now.effects == was.effects


def check_their_turn(duel, name, said):
    while duel.asked != [name]:
        duel.idle()
    recovered = ("shaken", "stunned", "controlled")  # as the turn starts
    lingering = any(e.power == "Hex" and e.kind not in recovered for e in duel[name].effects)
    duel.turn(**{seat.lower(): rolls() | dice(recover=(23,) * 3) for seat in TEAMS})
    burns = re.findall(r"(\dd\d+) damage to them after each of their turns", said)
    guards = re.findall(r"(\dd\d+) damage to the nearest foe", said)

    assert hits(duel.events, name) == burns
    assert hits(duel.events, "Ada") == []
    assert name == "Bram" or hits(duel.events, "Bram") == guards
    promised = bool(re.search("until they shrug|may shrug", said))
    assert (f"{name} tries to shrug off Hex" in duel.told) == (promised and lingering)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(seeds)
def test_any_power_has_a_sample_in_which_it_finds_something_to_work_on(seed):
    power = random_power(Random(seed))
    playback = play(read_script(WORKSHOP.sample(power, ())))
    told = " ".join(event.text for entry in playback.entries for event in entry.events)

    assert re.search(r"Caster rolls for Hex: \d+", told)
    if len({clause["do"] for clause in power["clauses"]}) == len(power["clauses"]):
        assert not re.search("has no|has nothing", told)


EVERY_BENEFIT = [
    {"do": do, "amount": verb.most, **({"roll": roll} if roll else {})}
    for do, verb in VERBS.items()
    for roll in (ROLLS if do in ("bonus", "free_reroll") else [""])
    if (do, roll) != ("free_reroll", "soak")
]


@pytest.mark.parametrize("benefit", EVERY_BENEFIT, ids=lambda b: f"{b['do']} {b.get('roll', '')}")
def test_every_benefit_of_an_edge_shows_in_its_sample_and_only_for_its_owner(benefit):
    edge = WORKSHOP.read({"kind": "edge", "name": "Knack", "benefits": [benefit]}, ())
    entries = play(read_script(WORKSHOP.sample(edge, ()))).entries[1:]
    events = [event for entry in entries for event in entry.events]
    unnamed = {"bennies": "8 − 1 = 7", "duration": "through round 18", "more_wounds": "becomes 4"}
    shown = [e for e in events if unnamed.get(benefit["do"], "Knack") in e.text + e.arithmetic]

    assert {event.seat for event in shown} == {
        "Foe" if benefit["do"] in ("ward", "dodge") else "Caster"
    }
    if benefit["do"] == "bonus":
        assert WORKSHOP.describe(edge)[0].startswith("+6 when")
        assert all("+ 6 (Knack)" in event.arithmetic for event in shown)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(EVERY_BENEFIT), min_size=2, max_size=3, unique_by=str))
def test_an_edge_with_several_benefits_has_a_sample_too(benefits):
    edge = WORKSHOP.read({"kind": "edge", "name": "Knack", "benefits": benefits}, ())

    assert play(read_script(WORKSHOP.sample(edge, ()))).steps


@pytest.mark.parametrize("status", ["distracted", "vulnerable"])
def test_a_status_that_is_resisted_later_is_rolled_against_after_the_turn(status):
    power = hex_that({"do": "inflict", "status": status}, resistance="later", resisted_by="Spirit")
    duel = duel_with(power).turn(cast("Hex"), ada=dice(cast=5))
    assert "until they shrug it off with Spirit" in duel.told

    assert not duel.turn(bram=dice(resist=7))["Bram"].is_(status)


@pytest.mark.parametrize("status", ["distracted", "vulnerable", "shaken", "stunned"])
def test_dispel_ends_any_status_that_a_power_left(status):
    power = hex_that({"do": "inflict", "status": status}, harm="incapacitates")
    duel = duel_with(power, teams=TEAMS).to_round_three()
    duel.turn(cast("Hex", target="Dara"), ada=dice(cast=5))
    duel.turn(cast("Dispel", target="Ada"), bram=dice(cast=7), ada=dice(resist=2))

    assert duel["Dara"].effects == ()


def test_damage_after_each_turn_burns_the_foe_that_it_was_cast_on():
    duel = duel_with(hex_that({"do": "field", "amount": 2}, harm="injures")).to_round_three()
    duel.turn(cast("Hex"), ada=dice(cast=5)).turn(ada=dice(damage=[5, 5]))

    assert (duel["Ada"].wounds, duel["Bram"].wounds) == (0, 1)


def test_a_caster_can_heal_by_the_wounds_dealt():
    power = hex_that({"do": "damage", "amount": 2}, {"do": "leech", "amount": 3}, harm="injures")
    duel = duel_with(power).to_round_three().adjust("Ada", "wounds", 3)
    duel.turn(cast("Hex"), ada=dice(cast=7, damage=[6, 3, 5]))

    assert (duel["Ada"].wounds, duel["Bram"].wounds) == (3 - 2, 2)
    with pytest.raises(Refused, match="an earlier effect must deal damage"):
        WORKSHOP.read(power | {"clauses": power["clauses"][::-1]}, ())


def test_a_power_can_show_its_caster_alone_the_foes_next_spell():
    duel = duel_with(hex_that({"do": "watch"})).turn(cast("Hex"), ada=dice(cast=5))
    duel.turn(cast("Barrier"))

    assert duel.view("Ada").glimpse.power == "Barrier"
    assert not any("Barrier" in event.text for event in duel.known_to(None))


def test_a_sustained_status_ends_with_round_three_as_it_says():
    power = hex_that({"do": "inflict", "status": "petrifying"}, harm="injures", lasting=True)
    duel = duel_with(power).to_round_three().turn(cast("Hex"), ada=dice(cast=5))

    assert duel.turn(bram=dice(resist=7))["Bram"].effects == ()
