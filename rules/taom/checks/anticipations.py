"""What may be anticipated, and the general abilities beside it."""

from rules.core.wording import listing
from rules.taom.checks import spells
from rules.taom.checks.review import Review
from rules.taom.orders import IF_HIT, Anticipation, Plan, Reaction
from rules.taom.situation import PAIRINGS
from rules.taom.state import Stage
from rules.taom.vocabulary import Trait


def check(review: Review) -> None:
    order = review.order
    if order.anticipate.do:
        _plans(review, order.anticipate)
    _dispels(review)
    if order.adapt and all(each.spell.name != order.adapt for each in review.situation.defences):
        review.warn(f"No defence called “{order.adapt}” is in play to adapt to.", "T24", "adapt")
    if order.predict:
        _predictions(review)


def _plans(review: Review, anticipation: Anticipation) -> None:
    plans, field = anticipation.do, "anticipate.spell"
    if review.situation.ready_limit_breakers:
        message = "You cannot anticipate while a limit breaker of yours is ready."
        review.refuse(message, "T33", "anticipate.do")
    if len(plans) > 1 and frozenset(plans) not in PAIRINGS:
        names = listing(each.label for each in plans)
        review.refuse(f"{names} cannot be anticipated together.", "T23", "anticipate.do")
    if Plan.CAST in plans:
        profile = spells.check_attack(review, anticipation.spell, anticipation.targets, field)
        if Trait.AFTERTHOUGHT not in profile.traits:
            message = "Casting in place of an anticipation needs a keyword such as Thoughtless."
            review.refuse(message, "T4", field)
    elif anticipation.spell:
        _named_spell(review, anticipation, field)


def _named_spell(review: Review, anticipation: Anticipation, field: str) -> None:
    spell = review.situation.spell(anticipation.spell)
    if spell.defence != (Plan.FORTIFY in anticipation.do):
        message = "Fortify names a defence, as in Wall(5% Clashing); Follow Up names an attack."
        review.refuse(message, "", field)
    elif spells.is_limit_breaker(review, spell):
        review.refuse("A limit breaker cannot be anticipated.", "T33", field)
    elif Trait.FOLLOWS_UP in spells.check_limits(review, spell, field).traits:
        review.refuse("A Combo is cast in the react, ahead of the Follow Up.", "T4", field)


def _dispels(review: Review) -> None:
    order, situation = review.order, review.situation
    fields = [
        *("react.do" for each in review.reacts if each.do is Reaction.DISPEL),
        *["respond.dispel"] * order.respond.dispel,
        *["dispel"] * bool(order.dispel),
    ]
    if not fields:
        return
    if len(fields) > 1:
        review.refuse("An order holds one dispel at most.", "T19", fields[-1])
    if cause := situation.cause_of(Trait.CANNOT_DISPEL):
        review.refuse(f"You cannot dispel ({cause.name}).", cause.rule, fields[0])
    elif not situation.can_dispel:
        message = f"Your dispel is cooling down until round {situation.me.dispel_ready}."
        review.refuse(message, "T19", fields[0])
    if order.dispel not in ("", IF_HIT, *situation.dispellable):
        message = f"No enemy cast a spell called “{order.dispel}” in the previous round."
        if order.dispel in situation.failed:
            message = f"{order.dispel} failed, so there is nothing to dispel."
        elif any(
            c.spell.name == order.dispel and c.stage is Stage.STALLED for c in review.view.spells
        ):
            message = f"{order.dispel} is paid for but not cast yet, so there is nothing to dispel."
        review.refuse(message, "T20", "dispel")


def _predictions(review: Review) -> None:
    predictions = review.order.predict
    seats = {each.seat for each in predictions}
    if len(seats) > 1 or not seats <= {each.name for each in review.view.enemies}:
        review.refuse("Special Preparations are about one opponent.", "T24", "predict.0.seat")
    if len({(each.slot, each.next_round) for each in predictions}) < len(predictions):
        review.refuse("Predict each slot once.", "T24", "predict.0.slot")
