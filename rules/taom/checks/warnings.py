"""What is legal, but likely to go wrong."""

from rules.core.quantities import exact
from rules.taom.arena import CLOSE
from rules.taom.checks.review import Review
from rules.taom.engine.dispelling import price_of
from rules.taom.numbers import FAINT, REELING, UNSTEADY, Quantity
from rules.taom.orders import IF_HIT, Plan, Reaction
from rules.taom.spells import Spell
from rules.taom.state import STEPS, Profile, Stage
from rules.taom.vocabulary import Trait


def check(review: Review) -> None:
    _mana(review)
    for spell, profile, targets, field in review.casts:
        if Trait.UNHINDERED not in profile.traits:
            _hindrances(review, spell, field)
            _aim(review, spell, profile, targets, field)
    if review.order.respond.move or review.order.respond.flee:
        _movement(review)
    if review.react(Reaction.PREPARE):
        _preparation(review)
    if review.view.options.fall_on_resolving and review.situation.me.ward == 0:
        message = (
            "Your ward is broken. Unless your react mends it, you fall before you can respond."
        )
        review.warn(message, "T28")
    if review.order.decoy and not review.situation.blinded:
        review.warn("Everyone can see you this round, so the decoy is not posted.", "T51", "decoy")


def costs(review: Review) -> list[tuple[str, Quantity]]:
    """What the order is known to cost. A dispel of a spell not yet cast has no price yet."""
    order, situation = review.order, review.situation
    known = [(spell.name, profile.price) for spell, profile, _, _ in review.casts]
    if review.surcharge:
        known.append(("Prepare", review.surcharge))
    if order.respond.reflect:
        sent = [each for each in situation.reflectable if each.spell.name == order.respond.reflect]
        known += [(each.spell.name, situation.profile(each.spell).price) for each in sent[:1]]
    if order.dispel not in ("", IF_HIT):
        named = [
            each
            for each in review.view.spells
            if each.spell.name == order.dispel
            and each.stage is Stage.ACTIVE
            and review.view.fighter(each.caster).side != situation.me.side
        ]
        if not named and order.dispel in situation.failed:
            review.warn(f"{order.dispel} failed, so a dispel would do nothing.", "T20", "dispel")
        elif not named or Trait.UNDISPELLABLE in named[0].profile.traits:
            review.warn(f"{order.dispel} is gone, or cannot be dispelled.", "T20", "dispel")
        else:
            known.append(("dispel", price_of(named[0], situation.me.pool)))
    return known


def _mana(review: Review) -> None:
    mana = review.situation.me.mana
    total = sum([price for _, price in costs(review)])
    if total > mana:
        message = f"This costs {exact(total)} mana and you have {exact(mana)}."
        review.warn(f"{message} What you cannot pay for is nullified.", "T7")
    elif mana - total <= FAINT and not review.situation.cause_of(Trait.TIRELESS):
        message = f"You will have {exact(mana - total)} mana. At {FAINT} or less you faint,"
        review.warn(f"{message} unless an attack is on its way to you.", "T29")


def _hindrances(review: Review, spell: Spell, field: str) -> None:
    situation = review.situation
    if cause := situation.cause_of(Trait.CANNOT_CAST):
        review.warn(f"You cannot cast ({cause.name}).", cause.rule, field)
    if field.startswith("respond") and (cause := situation.cause_of(Trait.TRIPPED)):
        review.warn(f"You are tripped: {spell.name} will fail, and be paid for.", cause.rule, field)
    for cast in review.view.spells:
        if Trait.EXCLUSIVE in cast.profile.traits and cast.caster == situation.me.name:
            message = f"Until {cast.spell.name} takes effect, anything else you cast is nullified."
            review.warn(message, "T7", field)


def _aim(
    review: Review, spell: Spell, profile: Profile, targets: tuple[str, ...], field: str
) -> None:
    situation, view = review.situation, review.view
    me = situation.me
    tires = not (Plan.DOMINATE in review.plans and field == "respond.cast")
    if Trait.NEEDS_AIM in profile.traits and tires and situation.is_exhausted(UNSTEADY):
        review.refuse(f"At {UNSTEADY} mana or less you cannot aim {spell.name}.", "T26", field)
    needs_close = (
        Trait.FIXED in profile.traits
        or situation.cause_of(Trait.NEEDS_CLOSE)
        or (tires and situation.is_exhausted(REELING))
    )
    for name in targets:
        target = view.fighter(name)
        if target.side == me.side and Trait.HELPS not in profile.traits:
            review.warn(f"{spell.name} is aimed at {name}, on your own side.", "T35", field)
        elif (
            needs_close
            and name != me.name
            and Trait.NEVER_MISSES not in profile.traits
            and view.arena.band_between(me.cell, target.cell) > CLOSE
        ):
            message = f"{spell.name} needs close range, and misses {name} unless the gap closes."
            review.warn(message, "T27", field)


def _movement(review: Review) -> None:
    situation, respond = review.situation, review.order.respond
    if respond.move and (cause := situation.cause_of(Trait.CANNOT_MOVE)):
        review.warn(f"You cannot Move ({cause.name}).", cause.rule, "respond.move")
    for other in review.view.fighters:
        if (
            respond.move
            and other.cell == respond.move
            and not other.out
            and other is not situation.me
        ):
            message = f"{other.name} stands on {other.cell}; you get there only if they leave."
            review.warn(message, "T35", "respond.move")
    if respond.flee:
        message = "Fleeing counts as a loss. It needs long range, and no attack on its way to you."
        review.warn(message, "T27", "respond.flee")


def _preparation(review: Review) -> None:
    me, last_step = review.situation.me, review.view.round * STEPS + 2
    for cast in review.view.spells:
        is_landing = cast.due <= last_step and cast.stage is Stage.HIT
        is_coming = review.view.options.any_hit_undoes_prepare and cast.is_on_its_way
        if me.name in cast.targets and not cast.helps and (is_landing or is_coming):
            message = f"{cast.spell.name} is about to strike you, which will undo Prepare."
            review.warn(message, "T5", "react.keyword")
