"""The respond in the order form."""

from collections.abc import Iterable, Iterator

from rules.core.forms import Choice, Field, Kind, Section, When
from rules.taom.arena import BANDS
from rules.taom.explanations import RESPONSES
from rules.taom.forms.offer import Offer
from rules.taom.forms.pickers import move_field, target_field, targetable
from rules.taom.forms.spell_fields import spell_fields
from rules.taom.orders import AWAY, CLOSER, Plan

_WAYS = (Choice(CLOSER, "Closer"), Choice(AWAY, "Further away"))
_HEADING = Field("respond.heading", "Or, from the nearest enemy", Kind.MENU, choices=_WAYS)


def respond_sections(offer: Offer) -> Iterator[Section]:
    help = "Your attack, which lands next round unless it is stopped. Leave it empty to save mana."
    yield Section("Respond", (*_attack(offer), *_earned(offer), *_instead(offer)), help)
    if offer.me.cell:
        yield Section("Move", (move_field(offer.view, offer.reachable), _HEADING), folded=True)
        yield Section("Talk or flee", tuple(_aside(offer)), folded=True)
    else:
        yield Section("Move, talk or flee", (_step(offer), *_aside(offer)), folded=True)


def option(name: str, kind: Kind, choices: Iterable[str] = ()) -> Field:
    explained = RESPONSES[name]
    listing = tuple(Choice(each, each) for each in dict.fromkeys(choices))
    return Field(f"respond.{name}", explained.label, kind, explained.help, listing)


def _attack(offer: Offer) -> Iterator[Field]:
    if signatures := offer.signatures:
        choices = tuple(Choice(each.name, each.spell, each.text) for each in signatures)
        label = "Limit breaker" if offer.ready_limit_breakers else "Special spell"
        yield Field("respond.signature", label, Kind.ONE, "", (Choice("", "Not now"), *choices), "")
    yield from spell_fields(offer, "respond.cast", committed=offer.committed(Plan.FOLLOW_UP))
    aimed = offer.view.secrets.anticipation.targets if Plan.FOLLOW_UP in offer.plans else ()
    yield from target_field(offer.view, "respond.targets", None, aimed)
    allies = [f.name for f in offer.view.fighters if f.side == offer.me.side and not f.out]
    if len(allies) > 1 and any(each.helpful for each in (*offer.usable_keywords, *signatures)):
        choices = tuple(Choice(name, name) for name in allies)
        help = "For a helpful spell. Pick nobody to cast it on yourself."
        yield Field("respond.allies", "Whom it helps", Kind.MANY, help, choices)


def _earned(offer: Offer) -> Iterator[Field]:
    """What last round's anticipation has opened up."""
    if offer.has_planned(Plan.FORTIFY):
        named = offer.committed(Plan.FORTIFY)
        yield from spell_fields(
            offer, "respond.defend", attacks=False, defences=True, committed=named
        )
    if offer.may_dispel and offer.has_planned(Plan.BREAKTHROUGH):
        yield option("dispel", Kind.FLAG)
        if enemies := tuple(Choice(each.name, each.name) for each in targetable(offer.view)):
            yield Field(
                "respond.dispel_target",
                "Whose",
                Kind.MENU,
                choices=enemies,
                when=When("respond.dispel"),
            )


def _instead(offer: Offer) -> Iterator[Field]:
    weapons = [*offer.me.weapons, *offer.view.secrets.weapons]
    is_steady = offer.can_evade or Plan.DOMINATE in offer.plans or offer.waived("T26")
    if weapons and is_steady and (offer.allows_physical or offer.waived("T37")):
        yield option("strike", Kind.MENU, weapons)
    if offer.reflectable:
        yield option("reflect", Kind.MENU, (each.spell.name for each in offer.reflectable))
    if focusable := offer.focusable:
        yield option("focus", Kind.MENU, (each.spell.name for each in focusable))
        offered = dict.fromkeys(name for each in focusable for name in each.profile.offers)
        choices = tuple(Choice(name, name) for name in offered)
        yield Field(
            "respond.focus_keyword",
            "Add",
            Kind.MENU,
            "",
            choices,
            choices[0].value,
            when=When("respond.focus"),
        )


def _step(offer: Offer) -> Field:
    choices = (Choice("", "Stay"), *_WAYS)
    help = f"You are at {BANDS[offer.view.band].label}. {RESPONSES['move'].help}"
    return Field("respond.move", "Move", Kind.MENU, help, choices, "")


def _aside(offer: Offer) -> Iterator[Field]:
    yield option("talk", Kind.PARAGRAPH)
    if offer.drawable:
        yield option("draw", Kind.MENU, offer.drawable)
    yield option("flee", Kind.FLAG)
