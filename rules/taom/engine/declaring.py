"""T25: what each fighter chose, as events."""

from rules.core.events import Event, Part, Secret
from rules.taom import wording
from rules.taom.orders import Anticipation, Order, Reaction, Slot

_MOMENTS = tuple(slot.label for slot in Slot)
_WAIT, _ACTION = Reaction.WAIT, Part.ACTION  # looking them up on their enums is slow


def actions(seat: str, order: Order) -> list[Event]:
    reacts = [wording.reacting(each) for each in order.react.chain if each.do is not _WAIT]
    responses, others = wording.responding(order.respond), wording.in_between(order)
    if not (reacts or responses or others):
        reacts = [("waits", "")]
    return [
        Event("action", _sentence(seat, words), _ACTION, seat, rule, "", when)
        for when, phrases in zip(_MOMENTS, (reacts, responses, others), strict=True)
        for words, rule in phrases
    ]


def anticipation(seat: str, text: str, round_: int) -> Event:
    """A seat's secret plan. Every seat has one every round, so that its absence cannot leak."""
    secret = Secret((seat,), until=round_ + 2)
    return Event("anticipation", text, Part.ACTION, seat, "T25", when="Anticipate", secret=secret)


def learned(seat: str, foe: str, plan: Anticipation, rule: str, round_: int) -> Event:
    """A foe's plan, for the one seat that has learned it before everyone does."""
    text = f"{seat} learns that {foe} anticipates {wording.anticipated(plan)}."
    secret = Secret((seat,), until=round_ + 2)
    return Event("learned", text, seat=seat, rule=rule, when=Slot.ANTICIPATE.label, secret=secret)


def _sentence(seat: str, words: str) -> str:
    return f"{seat} {words}" if words.endswith((".”", "!”", "?”")) else f"{seat} {words}."
