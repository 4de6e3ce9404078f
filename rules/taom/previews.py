"""An order said back, with what it costs."""

from rules.core.boards import Fact
from rules.core.quantities import exact
from rules.taom import wording
from rules.taom.checks import anticipations, reacts, responses
from rules.taom.checks.review import Review
from rules.taom.checks.warnings import costs
from rules.taom.engine.flights import timing
from rules.taom.orders import IF_HIT, Order, Reaction, Slot
from rules.taom.state import STEPS
from rules.taom.views import View
from rules.taom.vocabulary import Trait

_STEP_OF = {"react": 0, "respond": 1, "anticipate": 2}


def preview(view: View, order: Order) -> list[Fact]:
    review = Review(view, order)
    for slot in (reacts, responses, anticipations):
        slot.check(review)
    said = {
        "React": [wording.reacting(each) for each in review.reacts],
        "Respond": wording.responding(order.respond) or [("does nothing", "")],
        Slot.ANTICIPATE.label: wording.in_between(order),
    }
    seat = review.situation.me.name
    return [
        *(
            Fact(label, f"{seat} {', and '.join(words for words, _ in phrases)}.", phrases[0][1])
            for label, phrases in said.items()
            if phrases
        ),
        Fact("Anticipate", f"{seat} {wording.anticipating(order)}", "T25"),
        *_timings(review),
        *_account(review),
    ]


def _timings(review: Review) -> list[Fact]:
    facts = []
    for spell, profile, _, field in review.casts:
        if spell.defence:
            continue
        step = (review.view.round - 1 + profile.delay) * STEPS + _STEP_OF[field.partition(".")[0]]
        due, advantage = timing(step, profile.speed)
        coped = min(step // STEPS + 2, due // STEPS + 1)
        strength = exact(spell.power * review.situation.me.pool)
        helps = Trait.HELPS in profile.traits
        lands = wording.landing(coped, due, helps=helps)
        early = " It has advantage, so it goes first in that step." if advantage else ""
        facts.append(Fact(spell.name, f"Strength {strength}. {lands}{early}", "T9"))
    return facts


def _account(review: Review) -> list[Fact]:
    order, known = review.order, costs(review)
    total = sum([price for _, price in known])
    cost = exact(total)
    if len(known) > 1:
        cost += f" = {' + '.join(f'{exact(price)} ({what})' for what, price in known)}"
    left = exact(max(0, review.situation.me.mana - total))
    if order.dispel == IF_HIT or order.respond.dispel or review.react(Reaction.DISPEL):
        cost += ", and the price of whatever the dispel stops"
        left += " at most"
    return [Fact("Cost", cost, "T7"), Fact("Mana left", left, "T7")]
