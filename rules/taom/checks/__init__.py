"""T6: an illegal order is refused with its reason, and an unwise one gets a warning."""

from rules.core.system import Verdict
from rules.taom.checks import anticipations, reacts, responses, warnings
from rules.taom.checks.review import Review
from rules.taom.engine.actors import NO_ORDER
from rules.taom.orders import Order
from rules.taom.views import View
from rules.taom.vocabulary import Trait


def check(view: View, order: Order) -> Verdict:
    review = Review(view, order)
    if cause := review.situation.cause_of(Trait.NO_ORDERS):
        if order != NO_ORDER:
            review.refuse(f"You give no orders this round ({cause.name}).", cause.rule, "react.do")
        return Verdict(review.refusals)
    reacts.check(review)
    responses.check(review)
    anticipations.check(review)
    warnings.check(review)
    return Verdict(review.refusals, review.warnings)
