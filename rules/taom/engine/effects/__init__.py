"""What each verb of a clause does."""

from collections.abc import Callable

from rules.taom.definitions import Effect
from rules.taom.engine.effects import on_fighters, on_numbers, on_spells
from rules.taom.engine.triggers import Firing
from rules.taom.vocabulary import Verb

_VERBS: dict[Verb, Callable[[Firing, Effect], None]] = {
    Verb.CHANGE: on_numbers.change,
    Verb.BURST: on_fighters.burst,
    Verb.BURN: on_fighters.burn,
    Verb.LEARN_PLAN: on_fighters.learn_plan,
    Verb.GIVE_STATUS: on_fighters.give_status,
    Verb.REMOVE_STATUS: on_fighters.remove_status,
    Verb.PUSH: on_fighters.push,
    Verb.FAIL_RESPONSE: on_fighters.fail_response,
    Verb.LOSE: on_fighters.lose,
    Verb.NOTE: on_fighters.say,
    Verb.ASK: on_fighters.say,
    Verb.CONJURE: on_spells.conjure,
}


def perform(firing: Firing, effect: Effect) -> None:
    if verb := _VERBS.get(effect.do):
        verb(firing, effect)
    elif firing.flight and not firing.flight.is_gone:
        on_spells.VERBS[effect.do](firing, firing.flight, effect)
