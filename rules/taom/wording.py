"""An order in sentences, for the log and for the preview. Each follows the fighter's name."""

from functools import lru_cache

from rules.core.wording import listing
from rules.taom.orders import (
    AWAY,
    CLOSER,
    IF_HIT,
    Anticipation,
    Order,
    Plan,
    Prediction,
    React,
    Reaction,
    Respond,
    Slot,
)
from rules.taom.state import STEPS, at_moment

Wording = tuple[str, str]  # the words, and the ruling

_PLAIN_REACTS: dict[Reaction, Wording] = {
    Reaction.WAIT: ("waits", ""),
    Reaction.EVADE: ("evades", "T27"),
    Reaction.BRACE: ("braces", "T23"),
    Reaction.SPITE: ("takes the hit out of spite", "T23"),
    Reaction.ABANDON: ("abandons their anticipation", "T21"),
}


def reacting(react: React) -> Wording:
    if plain := _PLAIN_REACTS.get(react.do):
        return plain
    match react.do:
        case Reaction.DEFEND:
            return f"defends with {react.spell}", "T11"
        case Reaction.PREPARE:
            return f"prepares {react.keyword}", "T5"
        case Reaction.COUNTER:
            return f"counters with {react.spell}{_at(react.targets)}", "T21"
        case Reaction.COMBO:
            return f"opens a combo with {react.spell}{_at(react.targets)}", "T4"
        case Reaction.DISPEL:
            whose = listing(react.targets) or "the enemy"
            return f"dispels whatever {whose} casts in the react", "T20"
    return f"uses {react.item}", "T34"


def responding(respond: Respond) -> list[Wording]:
    phrases = []
    if respond.draw:
        phrases.append((f"draws {respond.draw} from hiding", "T37"))
    if respond.move:
        where = respond.move if respond.move in (CLOSER, AWAY) else f"to {respond.move}"
        phrases.append((f"moves {where}", "T27"))
    if respond.cast:
        phrases.append((f"casts {respond.cast}{_at(respond.targets)}", "T3"))
    if respond.strike:
        phrases.append((f"strikes with {respond.strike}{_at(respond.targets)}", "T37"))
    if respond.reflect:
        phrases.append((f"reflects {respond.reflect}", "T47"))
    if respond.focus:
        phrases.append((f"focuses on {respond.focus.spell}, for {respond.focus.keyword}", "T49"))
    if respond.defend:
        phrases.append((f"defends with {respond.defend}", "T23"))
    if respond.dispel:
        whose = respond.dispel_target or "the enemy"
        phrases.append((f"dispels whatever {whose} casts in the respond", "T20"))
    if respond.flee:
        phrases.append(("tries to flee", "T27"))
    return [*phrases, (f"says “{respond.talk}”", "")] if respond.talk else phrases


def in_between(order: Order) -> list[Wording]:
    """What the order does openly at the end of the round."""
    phrases = []
    if order.adapt:
        phrases.append((f"adapts to {order.adapt}", "T24"))
    if order.dispel == IF_HIT:
        phrases.append(("stands ready to dispel whatever is about to hit", "T20"))
    elif order.dispel:
        phrases.append((f"tries to dispel {order.dispel}", "T20"))
    if order.anticipate.spell and Plan.CAST in order.anticipate.do:
        phrases.append((f"casts {order.anticipate.spell}{_at(order.anticipate.targets)}", "T4"))
    return phrases


def anticipating(order: Order) -> str:
    """Whole sentences: the anticipation, and all that is revealed with it."""
    words = f"anticipates {anticipated(order.anticipate)}."
    for each in order.predict:
        words += f" They predict {predicted(each)}{' next round' if each.next_round else ''}."
    return f"{words} They think: “{order.think}”" if order.think else words


@lru_cache(maxsize=1024)
def anticipated(anticipation: Anticipation) -> str:
    plans = listing(each.label for each in anticipation.do if each is not Plan.CAST)
    if not plans:
        return "nothing"
    detail = anticipation.spell or anticipation.buff
    return f"{plans}, with {detail}" if detail else plans


def landing(coping_round: int | None, due: int | None, *, helps: bool = False) -> str:
    """When a spell's damage and its effects land, in a sentence. None is for what is past."""
    coping = None if coping_round is None else coping_round * STEPS - 1
    if helps:
        return f"It arrives {at_moment(min(step for step in (coping, due) if step is not None))}."
    if coping is None or due is None:
        left = "Its knockback and effects land" if coping is None else "Its damage lands"
        return f"{left} {at_moment(coping or due or 0)}."
    if coping == due:
        return f"Its damage, knockback and effects land {at_moment(due)}."
    return f"Its damage lands {at_moment(coping)}, and its knockback and effects {at_moment(due)}."


def predicted(prediction: Prediction) -> str:
    slot = "anticipation" if prediction.slot is Slot.ANTICIPATE else prediction.slot.value
    details = [prediction.option.replace("_", " ")]
    if prediction.cost or prediction.keywords:
        details += [f"{prediction.cost}%", *prediction.keywords]
    return f"{prediction.seat}'s {slot} ({', '.join(details)})"


def _at(targets: tuple[str, ...]) -> str:
    return f" at {listing(targets)}" if targets else ""
