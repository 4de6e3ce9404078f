"""The options that play the author's own rules, and the decoy post."""

import pytest

from rules.core.events import Part
from tests.rules.taom.duels import Duel, cast, knowing, plan, react
from tests.rules.taom.table import Table


def duel_with(option, is_on, **sheets):
    return Duel("items", options={option: is_on}, **sheets)


@pytest.mark.parametrize(("is_on", "is_dizzied"), [(False, True), (True, False)])
def test_t5_taking_damage_may_undo_prepare(is_on, is_dizzied):
    duel = duel_with("any_hit_undoes_prepare", is_on, Ada=knowing("Piercing", "Dizzy"))
    prepared = react("prepare", keyword="Dizzy") | cast("Whirl(6%, Piercing, Dizzy 1)")

    duel.play(Ada=prepared, Bram=cast("Jab(5%)")).wait(2)

    assert bool(duel.told("status")) == is_dizzied


@pytest.mark.parametrize(("is_on", "ward"), [(False, 25 - 5 - 6), (True, 25 - 5)])
def test_t22_a_follow_up_that_does_not_wait_comes_too_soon_for_auto_hit(is_on, ward):
    duel = duel_with("follow_up_at_once", is_on)
    duel.play(Ada=cast("Jab(5%)") | plan("follow_up", spell="Hook(6%)")).play(Ada=cast("Hook(6%)"))

    duel.play(Bram=react("defend", spell="Wall(8% Clashing)"))

    assert duel["Bram"].ward == ward


def test_t22_a_fast_response_earns_auto_hit_without_the_wait():
    duel = duel_with("follow_up_at_once", True, Ada=knowing("Speed"))
    duel.play(Ada=cast("Jab(2%, 6% Speed)") | plan("follow_up", spell="Hook(6%)"))

    duel.play(Ada=cast("Hook(6%)")).play(Bram=react("defend", spell="Wall(8% Clashing)"))

    assert duel["Bram"].ward == 25 - 2 - 6


def doomed(**sheet):
    duel = duel_with("fall_on_resolving", True, Bram={"ward": 5, **sheet})
    return duel.play(Ada=cast("Bolt(8%)")).play()


def test_t28_a_fighter_stands_until_the_spell_resolves_and_gets_no_response():
    duel = doomed()
    assert (duel["Bram"].ward, duel.asked) == (0, ["Ada", "Bram"])
    assert "fall before you can respond" in duel.appraise("Bram", {}).warnings[0].message

    duel.play(Bram=cast("Jab(5%)"))

    assert (duel.winners, duel["Bram"].mana) == (["Ada"], 100)


def test_t28_the_last_react_can_mend_the_ward():
    duel = doomed(items=["Ward Salve"]).play(Bram=react("item", item="Ward Salve"))

    assert (duel["Bram"].ward, duel.winners) == (3, None)


def test_t28_the_doomed_cannot_win_by_outlasting_a_faint():
    duel = duel_with("fall_on_resolving", True, Ada={"mana": 34}, Bram={"ward": 5})
    duel.play(Ada=cast("Bolt(8%)")).play(Ada=react("defend", spell="Wall(2% Clashing)"))
    assert (duel["Ada"].out, duel.winners) == ("Fainted", None)

    assert duel.play().winners == []


@pytest.mark.parametrize(("is_on", "winners"), [(False, ["Ada"]), (True, [])])
def test_t29_a_winner_may_faint(is_on, winners):
    duel = duel_with("winners_faint", is_on, Ada={"mana": 38}, Bram={"ward": 5})

    duel.play(Ada=cast("Bolt(8%)")).play(Ada=cast("Bolt(8%)"))

    assert duel.winners == winners


def in_smoke():
    table = Table(Ada=knowing("Sensory Impairment"))
    assert table.field("decoy") is None
    return table.play(Ada=cast("Smoke(5%, Sensory Impairment 2)")).play()


def test_only_the_hidden_fighter_is_asked_for_a_decoy():
    table = in_smoke()

    assert table.fill({"decoy": "She kneels."}) == {"decoy": "She kneels."}
    assert table.field("decoy", "Bram") is None


def test_the_decoy_is_read_now_and_the_real_post_a_round_later():
    table = in_smoke().play(Ada=cast("Bolt(8%)") | {"prose": "She leaps.", "decoy": "She kneels."})

    def read_by(seat):
        known = (
            e for e in table.events if e.is_known_to(seat, clock=table.state.round, over=False)
        )
        return {event.text for event in known if event.part is Part.PROSE}

    assert read_by("Bram") == read_by(None) == {"She kneels."}
    table.play()
    assert read_by("Bram") == {"She kneels.", "She leaps."}


def test_a_decoy_is_not_posted_by_one_who_can_be_seen():
    duel = Duel()

    assert "not posted" in duel.appraise("Ada", {"decoy": "Boo."}).warnings[0].message
    assert not duel.play(Ada={"decoy": "Boo."}).told("decoy")
