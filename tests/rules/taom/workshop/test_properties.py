"""Random definitions: each is refused, or its sample does what is said, to whom it is said."""

import re
from contextlib import suppress
from random import Random

import pytest

from rules.core.playback import play
from rules.core.refusals import Refused
from rules.core.script import read_script
from rules.taom.vocabulary import Trigger, Verb, Who
from tests.rules.taom.table import TAOM

WORKSHOP = TAOM.workshop
NAME, HERO, RIVAL = "Oddity", "Wren", "Rook"
CONDITIONS = [
    ("their_nature", "is", "Fire"),
    ("mood", "is", "grim"),
    ("ward", "at_most", "12"),
    ("their_ward", "below", "20"),
    ("their_mana", "below", "80"),
    ("their_marks", "at_least", "2"),
    ("has_status", "is", "Sensory Impairment"),
    ("they_have_status", "is_not", "Dizzy"),
    ("distance", "is", "1"),
    ("round", "at_least", "5"),
    ("hits_taken", "at_least", "1"),
    ("roll", "at_least", "19"),
    ("word_given", "is", ""),
    ("power", "at_most", "6"),
]
# Each effect, and the kind of event that shows it. Those with a "who" name that event's seat.
EFFECTS = [
    ({"do": "change", "what": "ward", "how": "subtract", "amount": "1", "who": ""}, "ward"),
    ({"do": "change", "what": "ward", "amount": "damage / 2", "who": ""}, "ward"),
    ({"do": "change", "what": "mana", "how": "subtract", "amount": "2", "who": ""}, "mana"),
    ({"do": "change", "what": "pool", "how": "multiply", "amount": "2", "who": ""}, "changed"),
    ({"do": "change", "what": "marks", "amount": "power + 1", "who": ""}, "changed"),
    ({"do": "change", "what": "cooldown", "amount": "2", "who": ""}, "changed"),
    ({"do": "change", "what": "strength", "amount": "1"}, "changed"),
    ({"do": "change", "what": "extra_damage", "amount": "1"}, "changed"),
    ({"do": "change", "what": "response_power", "amount": "1"}, "changed"),
    ({"do": "burst", "amount": "1", "who": ""}, "ward"),
    ({"do": "burn", "amount": "1", "rounds": "2", "who": ""}, "ward"),
    ({"do": "give_status", "what": "Oddity Mark", "amount": "2", "who": ""}, "status"),
    ({"do": "remove_status", "what": "Oddity Mark", "who": ""}, "status_ends"),
    ({"do": "push", "amount": "1"}, "range"),
    ({"do": "learn_plan", "who": "opponent"}, "learned"),
    ({"do": "add_keyword", "what": "Homing"}, "keyword_added"),
    ({"do": "conjure", "text": "Echo(1%)"}, "conjured"),
    ({"do": "note", "text": "So."}, "note"),
    ({"do": "lose"}, "lost"),
    ({"do": "nullify"}, "nullified"),
    ({"do": "cancel"}, "fails"),
    ({"do": "dissolve"}, "dissolved"),
    ({"do": "pass"}, "passes"),
    ({"do": "turn"}, "turned"),
    ({"do": "scatter"}, "scattered"),
    ({"do": "reflect"}, "reflected"),
    ({"do": "dodge"}, "misses"),
    ({"do": "blunt"}, "blunted"),
]
# Effects that leave every condition as it was, so that clauses cannot get in each other's way.
ASIDES = [each for each in EFFECTS if {"cooldown", "learn_plan", "note"} & {*each[0].values()}]
MOMENTS = [each for each in Trigger if each is not Trigger.ALWAYS]
MARK = {"kind": "status", "name": "Oddity Mark"}
# How each is said back, and whom that means in the sample.
NAMED = {
    Who.OWNER: ("the (caster|fighter)", {HERO}),
    Who.OPPONENT: ("the opponent", {RIVAL}),
    Who.BOTH: ("and the opponent", {HERO, RIVAL}),
    Who.ALLIES: ("'s side", {HERO}),
    Who.ENEMIES: ("every enemy", {RIVAL}),
    Who.EVERYONE: ("everyone", {HERO, RIVAL}),
}


def accepted(random, effect, triggers, kinds=("keyword", "keyword", "item", "ability")):
    """A random definition with this effect that the workshop's form takes."""
    for _ in range(500):
        conditions = random.sample(CONDITIONS, random.choice([0, 1, 1, 2]))
        clause = {
            "when": random.choice(triggers).value,
            "if": [dict(zip(("that", "compare", "value"), c, strict=True)) for c in conditions],
            "then": [effect],
        } | ({"roll": 20} if any(c[0] == "roll" for c in conditions) else {})
        kind = random.choice(kinds)
        with suppress(Refused):
            filled = WORKSHOP.to_form({"name": NAME, "clauses": [clause]})
            return WORKSHOP.read(WORKSHOP.from_form(kind, filled), [MARK])
    raise AssertionError(f"Nothing was accepted with {effect}")


def sample_of(definition):
    return play(read_script(WORKSHOP.sample(definition, [MARK])))


def caused(playback, kind):
    events = (event for entry in playback.entries for event in entry.events)
    return [e for e in events if e.kind == kind and NAME in f"{e.rule} {e.arithmetic}"]


def check_a_triggered_effect(random, effect, kind):
    who = random.choice(list(Who)) if effect.get("who") == "" else None
    definition = accepted(random, effect | ({"who": who.value} if who else {}), MOMENTS)
    said = WORKSHOP.describe(definition)[-1]

    shown = caused(sample_of(definition), kind)
    if effect["do"] == Verb.REMOVE_STATUS:
        shown = [event for event in shown if "thanks to" in event.text]

    assert shown, said
    if who:
        words, fighters = NAMED[who]
        assert re.search(words, said.rpartition(": ")[2]), said
        assert {event.seat for event in shown} == fighters, said


@pytest.mark.parametrize(("effect", "kind"), EFFECTS, ids=lambda each: str(each)[:50])
def test_an_effect_happens_in_its_sample_to_the_one_it_names(effect, kind):
    random = Random(str(effect))
    for _ in range(2):
        check_a_triggered_effect(random, effect, kind)


@pytest.mark.parametrize("seed", range(9))
def test_each_of_several_clauses_acts_in_a_duel_that_meets_its_conditions(seed):
    random, kind = Random(seed), ("keyword", "item", "ability")[seed % 3]
    effects = [(e | {"who": e["who"] or "owner"} if "who" in e else e, k) for e, k in ASIDES]
    random.shuffle(effects)
    alone = [accepted(random, effect, MOMENTS, [kind]) for effect, _ in effects]
    whole = alone[0] | {"clauses": [each["clauses"][0] for each in alone]}

    for definition, (_, shown_by) in zip(alone, effects, strict=True):
        script = WORKSHOP.sample(definition, [MARK])
        script["definitions"][-1] = whole
        assert caused(play(read_script(script)), shown_by), WORKSHOP.describe(whole)
    assert any(caused(sample_of(whole), shown_by) for _, shown_by in effects)


def test_an_ability_with_many_circumstances_to_try_still_gets_its_owner_to_cast():
    def clause(when, that, value):
        condition = {"that": that, "compare": "at_least", "value": value}
        return {"when": when, "if": [condition], "then": [{"do": "note", "text": "So."}]}

    clauses = [clause("hits", "round", "5"), clause("clashed", "hits_taken", "1")]
    ability = WORKSHOP.read({"kind": "ability", "name": NAME, "clauses": clauses}, [MARK])

    assert caused(sample_of(ability), "note")


@pytest.mark.parametrize(
    ("effect", "holds"),
    [
        ({"do": "change", "what": "speed", "amount": "2"}, lambda spell: spell.speed == 2),
        ({"do": "change", "what": "knockback", "amount": "2"}, lambda spell: spell.knockback == 3),
        ({"do": "change", "what": "force", "amount": "2"}, lambda spell: spell.force == 3),
        ({"do": "trait", "what": "auto_hit"}, lambda spell: "auto_hit" in spell.traits),
        ({"do": "offer", "what": "Homing"}, lambda spell: spell.offers == ("Homing",)),
    ],
)
def test_what_holds_at_all_times_shapes_a_spell_in_the_sample(effect, holds):
    definition = accepted(Random(str(effect)), effect, [Trigger.ALWAYS])

    states = [entry.position.state for entry in sample_of(definition).entries]

    spells = [cast for state in states for cast in state.spells if cast.caster == HERO]
    assert any(holds(cast.profile) for cast in spells), WORKSHOP.describe(definition)
