"""T25: what each fighter chose, as events."""

from rules.core.events import Event, Part, Secret
from rules.taom import wording
from rules.taom.orders import Anticipation, Order, Reaction, Slot

_REACT, _RESPOND, _END = (slot.label for slot in Slot)
_WAIT, _ACTION = Reaction.WAIT, Part.ACTION  # looking them up on their enums is slow


def actions(seat: str, order: Order) -> list[Event]:
    events = []
    for react in order.react.chain:
        if react.do is not _WAIT:
            events.append(_action(seat, wording.reacting(react), _REACT))
    for phrase in wording.responding(order.respond):
        events.append(_action(seat, phrase, _RESPOND))
    for phrase in wording.in_between(order):
        events.append(_action(seat, phrase, _END))
    return events or [_action(seat, ("waits", ""), _REACT)]


def anticipation(seat: str, text: str, round_: int) -> Event:
    """A seat's secret plan. Every seat has one every round, so that its absence cannot leak."""
    secret = Secret((seat,), until=round_ + 2)
    return Event("anticipation", text, _ACTION, seat, "T25", when="Anticipate", secret=secret)


def learned(seat: str, foe: str, plan: Anticipation, rule: str, round_: int) -> Event:
    """A foe's plan, for the one seat that has learned it before everyone does."""
    text = f"{seat} learns that {foe} anticipates {wording.anticipated(plan)}."
    secret = Secret((seat,), until=round_ + 2)
    return Event("learned", text, seat=seat, rule=rule, when=Slot.ANTICIPATE.label, secret=secret)


def _action(seat: str, phrase: wording.Wording, when: str) -> Event:
    words, rule = phrase
    stop = "" if words.endswith((".”", "!”", "?”")) else "."
    return Event("action", f"{seat} {words}{stop}", _ACTION, seat, rule, "", when)
