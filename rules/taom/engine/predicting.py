"""T24 and T50: Special Preparations are judged as the round begins."""

from typing import NamedTuple

from rules.taom.engine.actors import Actor
from rules.taom.engine.fight import Fight
from rules.taom.notation import read_spell
from rules.taom.orders import RESPONSES, Plan, Prediction, Reaction, Slot
from rules.taom.wording import predicted

_WITH_A_SPELL = {"cast", "defend", "counter", "combo", "fortify", "follow_up"}


class Action(NamedTuple):
    option: str
    spell: str = ""
    targets: tuple[str, ...] = ()


def judge(fight: Fight, actor: Actor) -> None:
    current = (each for each in actor.order.predict if not each.next_round)
    predictions = [p for p in (*actor.secrets.predictions, *current) if p.seat in fight.actors]
    if not predictions:
        return
    scores = [_score(fight, each) for each in predictions]
    if all(all(score) for score in scores):
        for each in predictions:
            _foil(fight, actor, each)
    elif any(not any(score) for score in scores):
        actor.keeps_anticipation = False
        actor.verdicts += ("A prediction was wholly wrong, so the anticipation is cancelled.",)
    else:
        actor.verdicts += ("The prediction was only partly right, and nothing comes of it.",)


def _foil(fight: Fight, actor: Actor, prediction: Prediction) -> None:
    victim = fight.actors[prediction.seat]
    victim.foiled += ((prediction.slot, prediction.option),)
    if prediction.slot is Slot.ANTICIPATE:  # T25: told only with the anticipations
        victim.keeps_anticipation = False
        victim.verdicts += (f"{actor.name} predicted it, so it fails.",)
        actor.verdicts += (f"The prediction of {victim.name}'s anticipation came true.",)
        return
    if prediction.option == Reaction.BRACE:
        victim.plans = tuple(each for each in victim.plans if each is not Plan.BRACE)
    text = f"{actor.name} had predicted {predicted(prediction)}, and is right."
    fight.tell("predicted", text, actor, "T24")
    fight.mark_telltale(victim)


def _score(fight: Fight, prediction: Prediction) -> list[bool]:
    """Each statement, right or wrong, against the action in that slot that fits it best."""
    actions = _actions(fight.actors[prediction.seat], prediction.slot) or [Action("wait")]
    return max((_statements(fight, prediction, action) for action in actions), key=sum)


def _statements(fight: Fight, prediction: Prediction, action: Action) -> list[bool]:
    option = prediction.option == action.option
    if prediction.option not in _WITH_A_SPELL or not action.spell:
        return [option]
    spell = read_spell(action.spell, fight.library)
    keywords = sorted(each.name for each in spell.keywords if not each.percent or each.x != 0)
    statements = [option, prediction.cost == spell.cost, list(prediction.keywords) == keywords]
    if prediction.option not in ("defend", "fortify"):
        statements.append(prediction.target in action.targets)
    return statements


def _actions(actor: Actor, slot: Slot) -> list[Action]:
    order = actor.order
    if slot is Slot.REACT:
        return [Action(each.do, each.spell, each.targets) for each in order.react.chain]
    if slot is Slot.ANTICIPATE:
        plan = order.anticipate
        return [Action(each, plan.spell, plan.targets) for each in plan.do]
    spells = {"cast": order.respond.cast, "defend": order.respond.defend}
    return [
        Action(option, spells.get(option, ""), order.respond.targets if option == "cast" else ())
        for option in RESPONSES
        if getattr(order.respond, option, None)
    ]
