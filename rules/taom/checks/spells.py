"""T3, T5 and T33: what may be cast."""

from rules.core.spelling import key
from rules.core.wording import listing
from rules.taom.checks.review import Review
from rules.taom.clauses.context import STRONG
from rules.taom.definitions import Definition, Kind, Takes
from rules.taom.options import Extension
from rules.taom.spells import Keyword, Spell
from rules.taom.state import Profile
from rules.taom.vocabulary import Trait


def check_attack(
    review: Review, text: str, targets: tuple[str, ...], field: str, prepared: str = ""
) -> Profile:
    spell = review.situation.spell(text)
    if spell.defence:
        review.refuse(f"{spell.name} is a defence, and an attack belongs here.", "", field)
    elif not targets:
        review.refuse(f"Name the target of {spell.name}.", "T35", field)
    elif Trait.HELPS in review.situation.profile(spell).traits:
        if any(review.view.fighter(name).side != review.situation.me.side for name in targets):
            review.refuse(f"{spell.name} helps, so cast it on yourself or an ally.", "T61", field)
    elif review.view.seat in targets and _is_strict(review):
        review.refuse("Dueling rules bar harming yourself.", "T32", field)
    return _check_cast(review, spell, targets, field, prepared)


def check_defence(review: Review, text: str, field: str) -> None:
    spell = review.situation.spell(text)
    if not spell.defence:
        example = f"{spell.name}({spell.power}% Clashing)"
        review.refuse(f"A defence is written with Clashing, as in {example}.", "", field)
    _check_cast(review, spell, (), field, "")


def check_limits(review: Review, spell: Spell, field: str, prepared: str = "") -> Profile:
    situation = review.situation
    profile = situation.profile(spell)
    if Trait.BREACHES_WARD in profile.traits and _is_strict(review):
        review.refuse(f"Dueling rules bar {spell.name}: it gets past the ward.", "T32", field)
    if signature := situation.signature(spell):
        _check_signature(review, spell, signature, field)
        return profile
    cost = spell.cost * profile.copies
    if cost > profile.cost_limit:
        review.refuse(
            f"{spell.name} costs {cost}%; the limit is {profile.cost_limit}%.", "T3", field
        )
    if spell.keywords:
        _check_keywords(review, spell, profile, field, prepared)
    return profile


def is_limit_breaker(review: Review, spell: Spell) -> bool:
    signature = review.situation.signature(spell)
    return signature is not None and signature.kind is Kind.LIMIT_BREAKER


def is_same(spell: Spell, named: Spell) -> bool:
    """T21: exactly the spell that was named, but for a modifier left open."""
    if (key(spell.name), spell.power, spell.defence) != (
        key(named.name),
        named.power,
        named.defence,
    ):
        return False
    left_open = {each.name for each in named.keywords if each.is_open}

    def fixed(of: Spell) -> set[Keyword]:
        return {k for k in of.keywords if k.name not in left_open and not (k.percent and k.x == 0)}

    return fixed(spell) == fixed(named)


def _check_cast(
    review: Review, spell: Spell, targets: tuple[str, ...], field: str, prepared: str
) -> Profile:
    for keyword in spell.keywords:
        if keyword.is_open:
            review.refuse(f"Put a number in place of the X in {keyword}.", "", field)
    profile = check_limits(review, spell, field, prepared)
    if not field.startswith("respond"):
        if is_limit_breaker(review, spell):
            review.refuse("A limit breaker is cast as a response.", "T33", field)
        elif profile.copies > 1:
            review.refuse("Only a response can be cast in several copies.", "T4", field)
    review.casts.append((spell, profile, targets, field))
    return profile


def _is_strict(review: Review) -> bool:
    return review.view.uses(Extension.DUELING) and not review.view.options.consent


def _check_keywords(review: Review, spell: Spell, profile: Profile, field: str, extra: str) -> None:
    positive, negative = [], []
    for keyword in spell.keywords:
        definition = review.situation.library.get(Kind.KEYWORD, keyword.name)
        if (keyword.is_open and not definition.plain_x) or (
            keyword.x == definition.plain_x and (keyword.x or keyword.percent)
        ):
            continue
        _check_keyword(review, spell, keyword, definition, field, is_prepared=keyword.name == extra)
        if definition.negative:
            negative.append(keyword.name)
        elif keyword.name != extra or (definition.prepare_raises and (keyword.x or 0) > 1):
            positive.append(keyword.name)
    cost = spell.cost * profile.copies
    strong = cost >= STRONG or spell.defence or Trait.STRONG in profile.traits
    if not strong and cost == 0 and (positive or negative):
        review.refuse(f"{spell.name} is a null cast, which takes no keyword.", "T3", field)
    elif len(positive) > 1:
        more = "beside the prepared one" if extra else "or two with Prepare"
        message = (
            f"{spell.name} has {listing(positive)}. A spell takes one positive keyword, {more}."
        )
        review.refuse(message, "T3", field)
    elif not strong and positive and not negative:
        message = (
            f"Below {STRONG}%, {positive[0]} needs a negative keyword beside it, such as Slow."
        )
        review.refuse(message, "T3", field)


def _check_keyword(
    review: Review,
    spell: Spell,
    keyword: Keyword,
    definition: Definition,
    field: str,
    *,
    is_prepared: bool,
) -> None:
    if not review.situation.knows(definition):
        review.refuse(f"{keyword.name} is not on your sheet.", "T3", field)
    if spell.defence and not definition.on_defences:
        review.refuse(f"A defence cannot have {keyword.name}.", "T3", field)
    most = definition.most_x + (is_prepared and definition.prepare_raises)
    if definition.takes is Takes.NUMBER and not 1 <= (keyword.x or 0) <= most:
        review.refuse(f"The X of {keyword.name} is from 1 to {most}.", "T3", field)


def _check_signature(review: Review, spell: Spell, signature: Definition, field: str) -> None:
    situation = review.situation
    written = situation.spell(signature.spell)
    rule = "T33" if signature.kind is Kind.LIMIT_BREAKER else "T34"
    alike = spell.defence == written.defence and set(spell.keywords) == set(written.keywords)
    if not alike or spell.power > written.power:
        review.refuse(f"{signature.name} is cast as {written}, or with less power.", rule, field)
    if signature.kind is not Kind.LIMIT_BREAKER:
        return
    if spell.cost > (most := review.view.options.limit_breaker_cost):
        review.refuse(f"A limit breaker costs {most}% at most.", rule, field)
    if situation.me.limit_broken:
        review.refuse("You have cast your one limit breaker of this duel.", rule, field)
    elif signature not in situation.ready_limit_breakers:
        review.refuse(f"The casting conditions of {signature.name} are not met.", rule, field)
    kinds = [situation.library.get(Kind.KEYWORD, k.name).negative for k in spell.keywords]
    if kinds.count(False) > 2 or True not in kinds:
        review.warn(
            "A limit breaker usually has two positive keywords and one negative.", rule, field
        )
