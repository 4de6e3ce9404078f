"""The react in the order form."""

from collections.abc import Iterator, Sequence

from rules.core.forms import Choice, Field, Kind, Section, When
from rules.core.quantities import exact
from rules.core.wording import listing
from rules.taom import definitions
from rules.taom.explanations import REACTS
from rules.taom.forms.offer import Offer
from rules.taom.forms.pickers import target_field
from rules.taom.forms.sheet import choice_of
from rules.taom.forms.spell_fields import keyword_choices, spell_fields
from rules.taom.orders import Reaction
from rules.taom.reading.orders import MAX_REACTS

ATTACKS = (Reaction.COUNTER, Reaction.COMBO)
CASTS = (Reaction.DEFEND, *ATTACKS)
_NOTHING_MORE = Choice("", "Nothing more")


def react_section(offer: Offer) -> Section:
    help = f"Your defence, or what you do first. {_threats(offer)}".rstrip()
    return Section("React", tuple(_fields(offer, "react", offer.reacts, None)), help)


def preparable(offer: Offer) -> tuple[Choice, ...]:
    return keyword_choices(offer, (each for each in offer.usable_keywords if not each.negative))


def _threats(offer: Offer) -> str:
    threats = [
        f"{cast.caster}'s {cast.spell.name} at strength {exact(cast.strength)}"
        for cast in offer.incoming
    ]
    if threats:
        return f"Coming at you: {listing(threats)}."
    return "" if offer.view.unseen else "Nothing is coming at you."


def _fields(
    offer: Offer, path: str, options: Sequence[Reaction], when: When | None
) -> Iterator[Field]:
    def chosen(*reactions: Reaction) -> When | None:
        values = tuple(each.value for each in reactions if each in options)
        return When(f"{path}.do", values) if values else None

    choices = tuple(REACTS[each] for each in options)
    if when is None:
        yield Field(f"{path}.do", "Choose one", Kind.ONE, "", choices, choices[0].value)
    else:
        yield Field(
            f"{path}.do", "And then", Kind.ONE, "", (_NOTHING_MORE, *choices), "", when=when
        )
    if casting := chosen(*CASTS):
        attacking, defences = chosen(*ATTACKS), bool(chosen(Reaction.DEFEND))
        yield from spell_fields(
            offer,
            f"{path}.spell",
            when=casting,
            attacks=bool(attacking),
            defences=defences,
            attacking=attacking,
        )
    if preparing := chosen(Reaction.PREPARE):
        label = "Keyword to add to your attack"
        yield Field(
            f"{path}.keyword",
            label,
            Kind.MENU,
            "",
            preparable(offer),
            required=True,
            when=preparing,
        )
    if using := chosen(Reaction.ITEM):
        items = tuple(_item(offer, name) for name in offer.usable)
        yield Field(f"{path}.item", "Which", Kind.MENU, "", items, items[0].value, when=using)
    if aiming := chosen(*ATTACKS, Reaction.DISPEL, Reaction.ITEM):
        yield from target_field(offer.view, f"{path}.targets", aiming)
    leading = [each for each in options if offer.reacts_after([each])]
    if leading and path.count(".") < MAX_REACTS - 1:
        yield from _fields(offer, f"{path}.then", offer.reacts_after(leading), chosen(*leading))


def _item(offer: Offer, name: str) -> Choice:
    kinds = (definitions.Kind.ITEM, definitions.Kind.ABILITY, definitions.Kind.BOSS_ABILITY)
    found = (offer.library.find(kind, name) for kind in kinds)
    return next((choice_of(each) for each in found if each), Choice(name, name, "Draw it."))
