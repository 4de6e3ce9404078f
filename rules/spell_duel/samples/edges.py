"""An Edge's sample: for each of its benefits, a turn in which that benefit counts."""

from rules.core.codec import Json, dump
from rules.spell_duel.edges.definitions import ROLL_VERBS, Benefit, Edge
from rules.spell_duel.samples.builder import CASTER, DART, DECK, FOE, GUARD, SCARE, Sample, cast
from rules.spell_duel.state import LAST_ROUND

_DRAWING = ("best_card", "worst_card")
_DEALT = (*_DRAWING, "redraw", "joker_points")
_HIGH_CARDS = ("KH", "KD", "KC", "QH", "QD", "QC")
# Watching needs the duel's own rounds, and a felling blow ends the sample.
_PLACE = {
    "occult": -2,
    "counter": -1,
    "soak": 1,
    "duration": 2,
    "more_wounds": 3,
    "cling_to_life": 4,
}


def edge_sample(edge: Edge) -> Json:
    verbs = {benefit.do for benefit in edge.benefits}
    sheet = {"edges": [edge.name], **({} if "bennies" in verbs else {"bennies": 3})}
    sample = Sample(dump(edge), sheet, {"toughness": 8}, {"after_third": "open"}, _deck(edge))
    if "joker_points" in verbs:
        sample.adjust(CASTER, "power_points", -20)
    for benefit in sorted(edge.benefits, key=lambda each: _PLACE.get(each.roll or each.do, 0)):
        if benefit.do in ROLL_VERBS:
            _make_roll(sample, benefit)
        else:
            _bring_about(sample, benefit.do)
    return sample.script


def _deck(edge: Edge) -> tuple[str, ...]:
    """The cards to stack for a sample of this Edge.

    The first deal is not shown, so the second is the one that the Edge changes.
    """
    verbs = {benefit.do for benefit in edge.benefits}
    if verbs.isdisjoint(_DEALT):
        return DECK
    extra = sum(benefit.amount for benefit in edge.benefits if benefit.do in _DRAWING)
    good = "RJ" if "joker_points" in verbs else "AH"
    second = (good, "9S") if verbs.isdisjoint((*_DRAWING, "redraw")) else ("2S", "9S", good)
    return (*DECK[:4], *_HIGH_CARDS[:extra], *second)


def _make_roll(sample: Sample, benefit: Benefit) -> None:
    first = [2] * (benefit.do == "free_reroll")  # a failure, to be rolled again
    purpose, _, skill = benefit.roll.partition("_")
    test = {"do": "test", "skill": skill if skill not in ("", "test") else "Taunt"}
    match purpose:
        case "cast":
            sample.turn(CASTER, cast(GUARD), cast=first)
        case "test":
            sample.turn(CASTER, test, test=first)
        case "occult":
            sample.turn(CASTER, {"do": "watch"}, occult=first)
        case "counter":
            sample.turn(CASTER, {"do": "watch"}, occult=[10, 5])
            sample.turn(FOE, cast(GUARD))
            if sample.table.phase == "counter":
                sample.answer({CASTER: {"counter": DART.name}}, counter=first or [7])
        case "attack":
            sample.wait_for(CASTER, LAST_ROUND)
            sample.turn(CASTER, {"do": "attack"}, attack=first)
        case "resist":
            sample.turn(FOE, cast(SCARE) if skill in ("power", "fear") else test)
        case "recover":
            sample.add_status(CASTER, "shaken")
            sample.turn(CASTER, recover=first)
        case "soak":
            _hit_caster(sample, [5, 5])


def _bring_about(sample: Sample, verb: str) -> None:
    match verb:
        case "bennies" | "reroll_bonus":
            sample.turn(CASTER, cast(GUARD), order={"bennies": {"reroll": ["cast"]}}, cast=[2])
        case "damage_reroll_bonus":
            sample.wait_for(CASTER, LAST_ROUND)
            sample.turn(CASTER, cast(DART), order={"bennies": {"reroll": ["damage"]}})
        case "channel":
            sample.turn(CASTER, cast(GUARD), cast=[10, 9])
        case "duration":
            sample.wait_for(CASTER, LAST_ROUND + 1)
            sample.turn(CASTER, cast(GUARD))
        case "ward" | "dodge":
            _hit_caster(sample, [])
        case "fear_table":
            sample.turn(FOE, cast(SCARE), resist=[1])
        case "ignore_wounds":
            sample.adjust(CASTER, "wounds", 2)
            sample.turn(CASTER, cast(GUARD))
        case "more_wounds":
            sample.adjust(CASTER, "wounds", 4 - sample.table[CASTER].wounds)
        case "cling_to_life":
            caster = sample.table[CASTER]
            sample.adjust(CASTER, "wounds", caster.most_wounds - caster.wounds)
            _hit_caster(sample, [6, 6, 6, 5, 5])
        case _:
            sample.wait_for(CASTER, 2)


def _hit_caster(sample: Sample, damage: list[int]) -> None:
    sample.wait_for(FOE, LAST_ROUND)
    sample.turn(FOE, cast(DART), damage=damage)
