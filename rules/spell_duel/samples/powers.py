"""A power's sample: the scene is set for it, it is cast, and what it leaves is put to the test."""

from rules.core.codec import Json
from rules.spell_duel.power_definitions import write_power
from rules.spell_duel.powers import Power
from rules.spell_duel.samples.builder import CASTER, DART, FOE, GUARD, Sample, cast
from rules.spell_duel.state import LAST_ROUND


def power_sample(power: Power) -> Json:
    target, other = (FOE, CASTER) if power.is_hostile else (CASTER, FOE)
    caster = {"powers": [power.name], "bennies": 0}
    foe = {"toughness": 1} if power.does("leech") else {}
    options = {"creature_duel": power.does("summon"), "after_third": "open"}
    sample = Sample(write_power(power), caster, foe, options)
    sample.wait_for(CASTER, 1 if power.harm == "none" else LAST_ROUND)
    _set_scene(sample, power, target)
    sample.turn(CASTER, cast(power))
    if power.does("watch"):
        sample.turn(FOE, cast(GUARD))
        sample.answer({CASTER: {"counter": None}})
    elif power.is_hostile and (power.resistance == "later" or power.does("field")):
        sample.turn(FOE, resist=[5])
    elif power.does("blind", "rolls", "casting"):
        sample.turn(target, cast(GUARD) if power.does("casting") else {"do": "test"})
    if power.does("ward", "deflect", "barrier", "armor"):
        sample.wait_for(other, LAST_ROUND)
        sample.turn(other, cast(DART))
    if power.does("smite"):
        sample.wait_for(target, LAST_ROUND)
        sample.turn(target, {"do": "attack"})
    return sample.script


def _set_scene(sample: Sample, power: Power, target: str) -> None:
    if power.does("heal"):
        sample.adjust(target, "wounds", 1)
    if power.does("relieve"):
        sample.add_status(target, "vulnerable")
    if power.does("dispel"):
        sample.add_power(FOE, GUARD)
    if power.does("leech"):
        sample.adjust(CASTER, "wounds", 1)
        sample.add_status(FOE, "shaken")  # so that any hit is a Wound
