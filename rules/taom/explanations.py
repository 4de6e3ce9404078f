"""Each option in one line, as the order form and the rulebook both explain it."""

from collections.abc import Mapping

from rules.core.forms import Choice
from rules.taom.orders import Plan, Reaction


def _by_value(*lines: tuple[str, str, str, str]) -> Mapping[str, Choice]:
    return {str(value): Choice(str(value), label, text, rule) for value, label, rule, text in lines}


def _of(option: Reaction | Plan, rule: str, text: str) -> tuple[str, str, str, str]:
    return option, option.label, rule, text


REACTS = _by_value(
    _of(Reaction.WAIT, "T8", "Do nothing yet, and spend nothing."),
    _of(Reaction.DEFEND, "T11", "Raise a wall that takes its strength off attacks aimed at you."),
    _of(Reaction.PREPARE, "T5", "Let this round's attack carry one more keyword."),
    _of(Reaction.COUNTER, "T4", "Attack now, a step early, in place of attacking in your respond."),
    _of(Reaction.COMBO, "T-Combo", "Cast a second attack ahead of your Follow Up."),
    _of(Reaction.EVADE, "T27", "Dodge physical attacks and Slow spells. Other magic still hits."),
    _of(Reaction.DISPEL, "T20", "Cancel a defence or Counter cast now, for 1.5× its power."),
    _of(Reaction.BRACE, "T23", "Suffer 1 less knockback, and take another react as well."),
    _of(Reaction.SPITE, "T23", "Take the buff that you named, and let the blow come."),
    _of(Reaction.ITEM, "T34", "Spend your react on something that you carry or know."),
    _of(Reaction.ABANDON, "T21", "Drop last round's plan: its duty and its benefit both go."),
)

RESPONSES = _by_value(
    ("cast", "Attack", "T3", "Cast a spell of up to 8%. From 5% it may carry a keyword."),
    ("defend", "Cast a defence", "T23", "Raise the defence that you named when you Fortified."),
    ("dispel", "Dispel", "T20", "Cancel what is cast in this respond, for 1.5× its power."),
    ("move", "Move", "T27", "Change the range. It is too late to dodge what is already coming."),
    ("flee", "Flee", "T27", "Escape from long range with no attack on its way. It is a loss."),
    ("talk", "Talk", "T25", "Say something aloud. It is free, and everyone hears it."),
    ("strike", "Strike", "T37", "A weapon passes the ward, but any defence or Evade stops it."),
    ("draw", "Draw", "T37", "Bring a cloaked item or weapon into the open."),
    ("reflect", "Reflect", "T-Reflectable", "Pay a Reflectable spell's cost to send it back."),
    ("focus", "Focus", "T-Focused", "Give up your attack to add a keyword to one in flight."),
)

PLANS = _by_value(
    _of(Plan.FOLLOW_UP, "T22", "Name your next attack. If this round's hits, it skips clashes."),
    _of(Plan.FORTIFY, "T23", "Name a defence to cast in your next respond, beside an attack."),
    _of(Plan.COUNTER, "T21", "Commit to attacking in your next react, a step early."),
    _of(Plan.PENETRATE, "T23", "Your next attack slips past attacks. Defences still stop it."),
    _of(Plan.OVERPOWER, "T23", "Your next attack survives a tied clash, with knockback only."),
    _of(Plan.DOMINATE, "T23", "Your next attack ignores mana exhaustion."),
    _of(Plan.BREAKTHROUGH, "T20", "You may dispel in your next respond, and still attack."),
    _of(Plan.TRUST_INSTINCT, "T17", "Commit to a defence in your next react. It stops auto-hit."),
    _of(Plan.RECOVER_QUICKLY, "T23", "Statuses on you are 1 weaker next round."),
    _of(Plan.REACT_QUICKLY, "T23", "What you cast in your next react goes before anything lands."),
    _of(Plan.GUARD, "T20", "In your next react you may dispel and then defend."),
    _of(Plan.BRACE, "T23", "Commit to Bracing: 1 less knockback, and a second react."),
    _of(Plan.SPITE, "T23", "Commit to Spite: take a blow in return for a buff."),
    _of(Plan.MAKE_IT_DOUBLE, "T23", "Does nothing, with style."),
    _of(Plan.CAST, "T-Thoughtless", "Cast a Thoughtless spell now, as a second attack."),
)

GENERAL = _by_value(
    (
        "dispel",
        "Dispel a spell in play",
        "T20",
        "Cancel a spell of last round, or the next to hit you, for 1.5× its power.",
    ),
    ("adapt", "Adapt", "T24", "Remove a defence from an earlier round, theirs or yours, for free."),
    (
        "predict",
        "Special Preparations",
        "T24",
        "Foretell an action exactly and it fails. Get all of it wrong and you lose your plan.",
    ),
    ("think", "Think", "T24", "Private thoughts, revealed with your anticipation."),
    (
        "postpone",
        "Put off the damage",
        "T-Prolonged",
        "Take a Prolonged spell's damage a round later.",
    ),
)
