"""A spell in a form: typed whole, picked from the spellbook, or built from fields."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.core.codec import Json
from rules.core.forms import Choice, Field, Kind, When
from rules.core.refusals import Refused
from rules.taom import definitions
from rules.taom.definitions import Definition, Takes
from rules.taom.forms.offer import Offer
from rules.taom.forms.sheet import choice_of
from rules.taom.library import Library
from rules.taom.notation import EXAMPLE, has_power, read_keyword
from rules.taom.orders import Reaction
from rules.taom.reading.fields import about
from rules.taom.reading.names import Names
from rules.taom.spells import Keyword

DEFENCE_EXAMPLE = "Wall(5% Clashing)"
MAX_X_LISTED = 5  # a higher X can be typed
MAX_PERCENT = 999

_ABANDONING = When("react.do", (Reaction.ABANDON.value,))
_COMMITTED = "You committed to this. To drop it, clear it and react with Abandon Anticipation."


def spell_fields(
    offer: Offer,
    name: str,
    *,
    when: When | None = None,
    attacks: bool = True,
    defences: bool = False,
    attacking: When | None = None,
    committed: str = "",
) -> Iterator[Field]:
    """The text field `name`, then the fields under `<name>_parts` that build on it.

    Where the spell may be of either sort, `attacking` says when it is an attack.
    """
    spellbook = offer.view.secrets.spellbook
    saved = [each for each in spellbook if (defences if offer.spell(each).defence else attacks)]
    example = DEFENCE_EXAMPLE if defences else _attack_example(offer)
    ways = "Pick from your spellbook, type" if saved else "Type"
    help = f"{ways} it whole as in {example}, or invent a name and fill in the rest below."
    yield Field(
        name,
        "Spell" if attacks and defences else "Attack" if attacks else "Defence",
        help=_COMMITTED if committed else help,
        choices=tuple(Choice(each, "") for each in saved),
        initial=committed or None,
        when=when,
    )
    parts, label = f"{name}_parts", "Power %" if attacks else "Clashing %"
    power = _percent(f"{parts}.power", label, _ABANDONING if committed else when)
    yield replace(power, placeholder="0 to 8")
    keywords = [each for each in offer.usable_keywords if attacks or each.on_defences]
    building = attacking if attacks and defences else When(power.name)
    left_open = [k.name for k in offer.spell(committed).keywords if k.is_open] if committed else []
    for field, modifier in _modifiers(offer.library).items():
        percent = _percent(f"{parts}.{field}", f"{modifier.name} %", building)
        if modifier.name in left_open:
            yield replace(percent, help="You left this open: give it a number now.", when=when)
        elif modifier in keywords:
            yield percent
    whole = [each for each in keywords if each.takes is not Takes.PERCENT]
    if positive := keyword_choices(offer, (each for each in whole if not each.negative)):
        help = "One, from 5% up. Below that it needs a drawback."
        yield Field(f"{parts}.keyword", "Keyword", Kind.MENU, help, positive, when=building)
    if attacks and (negative := keyword_choices(offer, (each for each in whole if each.negative))):
        yield Field(f"{parts}.drawback", "Drawback", Kind.MENU, choices=negative, when=building)


def keyword_choices(offer: Offer, keywords: Iterable[Definition]) -> tuple[Choice, ...]:
    """One choice for each X, so that a keyword is a single pick. What every spell has goes last."""
    return tuple(
        replace(choice_of(keyword), value=written, label=written)
        for keyword in sorted(keywords, key=lambda each: each.slotless)
        for written in _spellings(keyword, offer.me.mood)
    )


def built_spell(names: Names, filled: Json, path: str, *, defence: bool, also: str = "") -> str:
    """The text that the fields of `path` make, with the keyword `also` if it lacks it."""
    slot, _, name = path.rpartition(".")
    text, parts = filled.get(name, ""), filled.get(f"{name}_parts", {})
    if "power" in parts:
        if has_power(text):
            message = "The spell already has a power in its brackets. Give it in one place only."
            raise Refused(message, field=f"{path}_parts.power")
        clashing = " Clashing" if defence else ""
        text = f"{text or ('Defence' if defence else 'Attack')}({parts['power']}%{clashing})"
    with about(path):
        picked = [
            read_keyword(parts[k], names.library) for k in ("keyword", "drawback") if k in parts
        ]
        extra = [read_keyword(also, names.library)] if also else []
    modifiers = _modifiers(names.library).items()
    picked += [
        Keyword(k.name, parts[field], percent=True) for field, k in modifiers if field in parts
    ]
    if not text or not (picked or extra):
        return str(text)
    spell, targets = names.spell(text, (), slot, name)
    if targets != names.obvious(spell):
        spell = replace(spell, targets=targets)
    keywords = {each.name: each for each in (*spell.keywords, *picked)}
    keywords |= {each.name: each for each in extra if each.name not in keywords}
    return str(replace(spell, keywords=tuple(keywords.values())))


def _attack_example(offer: Offer) -> str:
    """One that this fighter could cast as it stands."""
    return EXAMPLE if "Piercing" in offer.me.keywords else "Blade Bolt(8%)"


def _modifiers(library: Library) -> dict[str, Definition]:
    """By field name. A chronicle's own names may hold dots, which a field's name cannot."""
    keywords = library.of_kind(definitions.Kind.KEYWORD)
    modifiers = (each for each in keywords if each.takes is Takes.PERCENT)
    return {f"modifier_{number}": each for number, each in enumerate(modifiers, start=1)}


def _percent(name: str, label: str, when: When | None) -> Field:
    return Field(name, label, Kind.INTEGER, minimum=0, maximum=MAX_PERCENT, when=when, narrow=True)


def _spellings(keyword: Definition, mood: str) -> list[str]:
    match keyword.takes:
        case Takes.NUMBER:
            xs = range(1, min(keyword.most_x, MAX_X_LISTED) + 1)
            return [f"{keyword.name} {x}" for x in xs if x != keyword.plain_x]
        case Takes.WORD:
            return [f"{keyword.name} {mood}"] if mood else []
    return [keyword.name]
