"""One page of the designer: its form, filled in from the draft, with its faults and hints."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace as changed

from msgspec.structs import replace

from rules.core.codec import Json
from rules.core.designers import FIRST_PAGE, Page
from rules.core.forms import Form, Section
from rules.core.refusals import Objection
from rules.core.wording import listing
from rules.house.building.compiling import build, source_of
from rules.house.designer import forms
from rules.house.designer.places import NOUNS, Place, moves_in, names_in, place_of

WHOLE_PAGES = {
    FIRST_PAGE: ("Make it yours", "basics", forms.first_page),
    "turns": ("Turns", "basics", forms.turns_page),
    "points": ("Points on a sheet", "stats", forms.points_page),
}
_FORMS: dict[str, Callable[[Json, Json], Iterator[Section]]] = {
    "stats": forms.stat,
    "terms": forms.term,
    "gauges": forms.gauge,
    "picks": forms.pick,
    "tables": forms.table,
    "rolls": forms.roll,
    "outcomes": forms.outcome,
    "statuses": forms.status,
    "endings": forms.ending,
}
_SYNTAX = (
    "Dice: d20 + 5, 2d6, d%, 4d6kh3 (keep the highest 3), 2d6kl1, 3d6! (exploding), 6d6>=4 "
    "(count successes), 4dF, or a stat before the die for a pool. Sums may use + − * / ( ), "
    "max(a, b), min(a, b), floor(a) and ceil(a).",
    "Conditions: compare with > >= < <= = !=, “is 1 to 3” or “is even”, "
    "and join with “and”, “or” and “not”. "
    "A move, a status, a level or an outcome is a condition by itself.",
    "A name means your own, or that of whoever makes the roll or the pick. Put “foe's” or “my” "
    "before it to say otherwise, “last” before a move or an outcome for the time before, "
    "“natural” before a roll for its dice alone, and “full” before a gauge for its most.",
)


def page_of(draft: Json, page: str) -> Page | None:
    faults = build(source_of(draft))[1]
    if page in WHOLE_PAGES:
        title, topic, sections = WHOLE_PAGES[page]
        form = _filled_in(sections(draft), draft | _lists(draft))
        fields = {field.name for field in form.fields}
        return Page(
            title, topic, form, tuple(f for f in faults if f.field in fields), _hints(draft)
        )
    if not (place := place_of(draft, page)):
        return None
    entry, noun = place.entry(draft), NOUNS[place.part] if place.move is None else "move"
    title = f"{noun.title()}: {entry['name']}" if "name" in entry else noun.title()
    values = _values(draft, place)
    build_form = _FORMS[place.part] if place.move is None else forms.move
    form = _filled_in(build_form(draft, values | entry), values)
    own = tuple(changed(f, field=field_on(place, f)) for f in faults if is_about(place, f))
    hints = () if place.part in ("stats", "terms", "tables") else _hints(draft)
    return Page(title if entry else f"New {noun}", place.part, form, own, hints)


def is_about(place: Place, fault: Objection) -> bool:
    rest = f"{fault.field}.".removeprefix(f"{place.path}.")
    return rest != f"{fault.field}." and not (rest.startswith("moves.") and rest != "moves.")


def field_on(place: Place, fault: Objection) -> str:
    field = fault.field.removeprefix(place.path).lstrip(".")
    return "move_names" if field == "moves" else field


def table_picks(draft: Json, entry: Json) -> Json:
    """The two picks whose moves a table's form shows: its own, or else the last with moves."""
    usual = next((name for name in names_in(draft, "picks")[::-1] if moves_in(draft, name)), "")
    return {side: entry.get(side, usual) for side in ("rows", "columns")}


def _lists(draft: Json) -> Json:
    picks = enumerate(draft.get("picks", []))
    return {
        "stat_names": names_in(draft, "stats"),
        "move_names": {f"p{index}": names_in(pick, "moves") for index, pick in picks},
    }


def _values(draft: Json, place: Place) -> Json:
    """The entry as its form spells it."""
    entry = place.entry(draft)
    values = entry | {"stage": str(entry["stage"])} if "stage" in entry else dict(entry)
    values["move_names"] = names_in(entry, "moves")
    values["levels"] = [f"{e['name']}: {e.get('value', 0)}" for e in entry.get("levels", [])]
    values["effects"] = [_effect(effect) for effect in entry.get("effects", [])]
    if place.move is not None:
        values["spends"] = draft["picks"][place.index].get("spends")
    if place.part in ("stats", "terms"):
        values = {"least": 0, "most": 5} | values
    if place.part == "tables":
        values |= table_picks(draft, entry)
        rows, columns = (moves_in(draft, values[side]) for side in ("rows", "columns"))
        cells = entry.get("cells", {})
        values["cells"] = {
            f"r{r}": {f"c{c}": cells.get(mine, {}).get(theirs) for c, theirs in enumerate(columns)}
            for r, mine in enumerate(rows)
        }
    return values


def _effect(effect: Json) -> Json:
    what, amount = (
        ("status", "rounds") if effect["do"] in ("give", "clear") else ("number", "amount")
    )
    doing = f"{effect.get('who', 'you')} {effect['do']}"
    return {"doing": doing, what: effect.get("what"), amount: effect.get("amount")}


def _filled_in(sections: Iterable[Section], values: Json) -> Form:
    """A folded section is opened if it holds anything, unless it is one row of a table."""
    form = Form(tuple(section for section in sections if section.fields))
    given = {name: value for name, value in form.flatten(values).items() if value != []}
    return Form(
        tuple(
            replace(
                section,
                fields=tuple(
                    replace(f, initial=given.get(f.name, f.initial)) for f in section.fields
                ),
                folded=section.folded
                and not any(f.name in given and "cells." not in f.name for f in section.fields),
            )
            for section in form.sections
        )
    )


def _hints(draft: Json) -> tuple[str, ...]:
    moves = [move for pick in draft.get("picks", []) for move in names_in(pick, "moves")]
    cells = (row.values() for t in draft.get("tables", []) for row in t.get("cells", {}).values())
    numbers = [*names_in(draft, "stats", "terms", "gauges", "picks", "rolls"), "round"]
    flags = [*moves, *(c for row in cells for c in row), *names_in(draft, "outcomes", "statuses")]
    names = f"Numbers in this game: {listing(numbers)}."
    if flags:
        names += f" Conditions: {listing(dict.fromkeys(flags))}."
    return (names, *_SYNTAX)
