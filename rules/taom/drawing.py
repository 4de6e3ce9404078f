"""What the board's template draws: spells in flight, defences, and where everyone stands."""

from collections.abc import Iterable, Iterator
from itertools import count

from rules.core.codec import Json
from rules.core.quantities import exact
from rules.core.wording import listing
from rules.taom.arena import BANDS, CELLS, ROWS, SIZE
from rules.taom.state import STEPS, Cast, Fighter, Stage, at_moment
from rules.taom.views import View
from rules.taom.wording import landing

ROUNDS_SHOWN = 2
COLOURS = 6
SQUARE = 30  # a cell's side, in the units of the template's SVG
_REACH = {1: 26, 2: 76, 3: 130}  # each fighter's distance from the middle, by band


def drawing(view: View) -> Json:
    marks = tokens(view.fighters)
    sides = list(dict.fromkeys(each.side for each in view.fighters))
    badges = {
        each.name: {
            "name": each.name,
            "mark": marks[each.name],
            "colour": sides.index(each.side) % COLOURS,
        }
        for each in view.fighters
    }
    spells = [] if view.outcome else [each for each in view.spells if each.stage is not Stage.GONE]
    attacks = sorted((c for c in spells if not c.spell.defence), key=lambda c: (c.due, c.id))
    is_grid = any(each.cell for each in view.fighters)
    is_pair = len(view.fighters) == 2
    notes = [f"What {name} did last round is still hidden." for name in view.unseen]
    if not (is_grid or is_pair):
        notes.insert(0, f"Everyone is at {BANDS[view.band].label}.")
    return {
        "rounds": list(range(view.round, view.round + ROUNDS_SHOWN)),
        "attacks": [_spell(each, badges) | _flight(each, view.round) for each in attacks],
        "defences": [_spell(each, badges) for each in spells if each.spell.defence],
        "grid": _grid(view, attacks, badges) if is_grid else None,
        "range": _range(view, badges) if is_pair and not is_grid else None,
        "notes": notes,
    }


def tokens(fighters: Iterable[Fighter]) -> dict[str, str]:
    """A mark for each fighter, short enough for a cell and unlike any other."""
    marks: dict[str, str] = {}
    for fighter in fighters:
        marks[fighter.name] = next(m for m in _marks_for(fighter.name) if m not in marks.values())
    return marks


def _marks_for(name: str) -> Iterator[str]:
    first, *rest = [each for each in name if each.isalnum()] or ["?"]
    yield from (first.upper() + each.lower() for each in rest or [""])
    yield from (f"{first.lower()}{number}" for number in count(2))


def _spell(cast: Cast, badges: dict[str, Json]) -> Json:
    return {
        "caster": badges[cast.caster],
        "spell": str(cast.spell),
        "strength": exact(cast.strength),
        "targets": listing(cast.targets),
        "when": f"It is cast {at_moment(cast.step)}." if cast.stage is Stage.STALLED else "",
    }


def _flight(cast: Cast, now: int) -> Json:
    """One mark for each step of the rounds shown, and the same in words."""
    first, coping = (now - 1) * STEPS, cast.coping_round * STEPS - 1
    coping = max(coping, first + STEPS - 1)  # it may have been put off
    moments = {} if cast.resolved else {cast.due: "resolves"}
    if not (cast.coped or cast.helps):
        moments[coping] = f"{moments.get(coping, '')} hurts".strip()
    coping_round, due = (
        None if cast.coped else coping // STEPS + 1,
        None if cast.resolved else cast.due,
    )
    words = [landing(coping_round, due, helps=cast.helps)]
    if cast.stage is Stage.STALLED:
        words.insert(0, f"It is cast {at_moment(cast.step)}.")
    last = max(moments, default=first)
    steps = range(first, first + ROUNDS_SHOWN * STEPS)
    return {
        "track": [
            {"flying": cast.step <= s <= last, "marks": moments.get(s, "").split()} for s in steps
        ],
        "when": " ".join([*words, *(f"{each.label.capitalize()}." for each in cast.granted)]),
    }


def _range(view: View, badges: dict[str, Json]) -> Json:
    reach = _REACH[view.band]
    ends = zip(badges.values(), (-reach, reach), strict=True)
    return {
        "band": BANDS[view.band].label.capitalize(),
        "reach": reach,
        "fighters": [{**badge, "x": x} for badge, x in ends],
    }


def _grid(view: View, attacks: list[Cast], badges: dict[str, Json]) -> Json:
    standing = {each.name: each.cell for each in view.fighters if each.cell and not each.out}
    lines = (
        (cast.caster, standing.get(cast.caster, cast.cell), standing[target])
        for cast in attacks
        for target in cast.targets
        if cast.is_on_its_way and target in standing
    )
    return {
        "axes": [
            {"at": n * SQUARE + SQUARE // 2, "row": ROWS[n], "column": n + 1} for n in range(SIZE)
        ],
        "fighters": [
            {**badges[name], "cell": cell, **_middle(cell)} for name, cell in standing.items()
        ],
        "lines": [
            {"colour": badges[caster]["colour"], "from": _middle(start), "to": _middle(end)}
            for caster, start, end in dict.fromkeys(lines)
            if start and start != end
        ],
    }


def _middle(cell: str) -> Json:
    row, column = CELLS[cell]
    return {"x": column * SQUARE + SQUARE // 2, "y": row * SQUARE + SQUARE // 2}
