"""Every phrase that a game's formulas may use, and from what moment of a turn it is known.

A bare name belongs to whoever does the thing: in an outcome, "Defence" is the defender's roll.
"my" or "foe's" before it says otherwise.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.core.formulas import Name, Vocabulary
from rules.core.formulas.vocabulary import plain
from rules.house import keys
from rules.house.building.naming import can_stand_alone, results_in
from rules.house.definition import MAX_STAGES, Definition, Move, Pick, Stat, Who
from rules.house.keys import FOE, OWN

Moment = tuple[int, int, int]  # the stage, the phase within it, and the place in its list
PICKS, TABLES, ROLLS, OUTCOMES = range(4)
ON_THE_SHEET: Moment = (-1, 0, 0)
STANDING: Moment = (0, 0, 0)
END_OF_TURN: Moment = (MAX_STAGES + 1, 0, 0)

_OWN_WORDS = ("my", "your", "own")
_FOE_WORDS = ("foe's", "foe", "your foe's", "their", "enemy's", "enemy", "opponent's")
_PEOPLE = (
    {"you": "you", "your": "your", "are": "are"},
    {"you": "your foe", "your": "your foe's", "are": "is"},
)


@dataclass(frozen=True, slots=True)
class Known(Name):
    """A name that the game's formulas may use.

    `as_flag` is the move or outcome of the same name, meant where a yes or a no is wanted.
    """

    label: str = ""
    since: Moment = STANDING
    as_flag: "Known | None" = None
    doubt: str = ""


@dataclass(frozen=True, slots=True)
class _Entry:
    """A name in the glossary, with the phrases that may be typed for it.

    `{you}`, `{your}` and `{are}` in its words follow whose it is; `{}` is its label.
    """

    phrases: Sequence[str]
    key: str
    label: str
    words: str = "{your} {}"
    denial: str = ""
    since: Moment = STANDING
    foe_since: Moment | None = None
    who: Who = "both"
    doubt: str = ""

    def seen(self, side: int) -> Known:
        words, denial = (w.format(self.label, **_PEOPLE[side]) for w in (self.words, self.denial))
        since = self.foe_since if side == FOE and self.foe_since else self.since
        return Known((side, self.key), words, denial, self.label, since, doubt=self.doubt)


def vocabulary(definition: Definition, *, defending: bool) -> Vocabulary:
    mine, theirs = ("defender", "attacker") if defending else ("attacker", "defender")
    owners = (*_OWN_WORDS, f"{mine}'s"), (*_FOE_WORDS, f"{theirs}'s")
    found: dict[str, Known] = {}

    def add(phrase: str, name: Known) -> None:
        first = found.setdefault(phrase, name)
        if name.is_flag and not first.is_flag and first.as_flag is None:
            found[phrase] = replace(first, as_flag=name)

    for entry in _entries(definition):
        names = entry.seen(OWN), entry.seen(FOE)
        for phrase in entry.phrases:
            add(phrase, names[entry.who == theirs])
            for side in (OWN, FOE):
                for owner in owners[side]:
                    add(f"{owner} {phrase}", names[side])
    for name in (status.name for status in definition.statuses):
        add(f"I am {name}", found[f"my {name}"])
        add(f"you are {name}", found[f"my {name}"])
        add(f"foe is {name}", found[f"foe {name}"])
    return Vocabulary(found)


def moves_of(pick: Pick, definition: Definition) -> tuple[Move, ...]:
    """A pick's own moves, or those of the pick that it chooses among."""
    if not pick.among:
        return () if pick.up_to else pick.moves
    return next((p.moves for p in definition.picks if plain(p.name) == plain(pick.among)), ())


def table_results(definition: Definition) -> dict[str, tuple[str, int, Who]]:
    """What tables give, by plain name: its spelling, its stage, and who gets it."""
    spelt = {plain(outcome.name): outcome.name for outcome in definition.outcomes}
    picks = {plain(pick.name): pick for pick in definition.picks}
    found: dict[str, tuple[str, int, Who]] = {}
    for table in definition.tables:
        rows, columns = picks.get(plain(table.rows)), picks.get(plain(table.columns))
        cells = sorted({cell for row in table.cells.values() for cell in row.values()})
        for name in (name for cell in cells for name in results_in(cell)):
            if rows and columns:
                stage = max(rows.stage, columns.stage)
                found.setdefault(plain(name), (spelt.get(plain(name), name), stage, rows.who))
    return found


def _entries(definition: Definition) -> Iterator[_Entry]:
    """Every name that the definition gives its formulas. Of two alike, the earlier wins."""
    yield _Entry(["round"], keys.ROUND, "Round", "the round's number", since=(0, 0, 1))
    for stat in definition.stats:
        yield _Entry([stat.name], stat.name, stat.name, since=ON_THE_SHEET)
    for term in definition.terms:
        yield _Entry([term.name], term.name, term.name, "{}", since=ON_THE_SHEET)
    for name in (gauge.name for gauge in definition.gauges):
        yield _Entry([name], name, name)
        yield _Entry([f"full {name}", f"max {name}"], keys.most(name), f"full {name}")
    for index, roll in reversed(list(enumerate(definition.rolls))):
        thrown = _Entry([roll.name], roll.name, roll.name, since=(roll.stage, ROLLS, index + 1))
        yield replace(thrown, who=roll.who)
        bare = f"natural {roll.name}"
        yield _Entry([bare], keys.natural(roll.name), bare, since=thrown.since, who=roll.who)
    for name in (status.name for status in definition.statuses):
        yield _Entry([name], keys.status(name), name, "{you} {are} {}", "{you} {are} not {}")
    yield from _picks(definition)
    yield from _results(definition)
    for stat in (*definition.stats, *definition.terms):
        yield from _levels(stat, "{your} " if stat in definition.stats else "")


def _picks(definition: Definition) -> Iterator[_Entry]:
    narrowed = {plain(pick.among) for pick in definition.picks}
    final = [pick for pick in definition.picks if plain(pick.name) not in narrowed]
    counts = Counter(plain(move.name) for pick in final for move in moves_of(pick, definition))
    for index, pick in enumerate(definition.picks):
        revealed = (pick.stage, TABLES, 0)
        since = (pick.stage, PICKS, index + 1) if pick.count == 1 else revealed
        made = _Entry([pick.name], pick.name, pick.name, since=since, foe_since=revealed)
        made = replace(made, who=pick.who)
        yield made
        for name in (move.name for move in moves_of(pick, definition)):
            is_bare = pick in final and can_stand_alone(name)
            suffix = "" if is_bare and counts[plain(name)] == 1 else f" for {pick.name}"
            picked = replace(
                made,
                key=keys.move(pick.name, name),
                label=name,
                words="{you} picked {}" + suffix,
                denial="{you} did not pick {}" + suffix,
            )
            yield from _with_last(replace(picked, phrases=_named(pick.name, name)))
            if is_bare:
                doubt = suffix and f"Two picks have “{name}”. Write “{pick.name} is {name}”."
                yield from _with_last(replace(picked, phrases=[name], doubt=doubt))


def _results(definition: Definition) -> Iterator[_Entry]:
    for name, stage, who in table_results(definition).values():
        words = "the table gave {you} {}", "the table did not give {you} {}"
        given = _Entry([name], keys.result(name), name, *words, (stage, TABLES, 1), who=who)
        yield from _with_last(given)
    for index, outcome in enumerate(definition.outcomes):
        name, since = outcome.name, (outcome.stage, OUTCOMES, index + 1)
        words = "{your} outcome was {}", "{your} outcome was not {}"
        phrases = [name, *_named("outcome", name)]
        yield from _with_last(
            _Entry(phrases, keys.result(name), name, *words, since, who="attacker")
        )


def _levels(stat: Stat, whose: str) -> Iterator[_Entry]:
    for name in (level.name for level in stat.levels):
        phrases = [*_named(stat.name, name), *([name] if can_stand_alone(name) else [])]
        words = f"{whose}{stat.name} is {{}}", f"{whose}{stat.name} is not {{}}"
        yield _Entry(phrases, keys.level(stat.name, name), name, *words, ON_THE_SHEET)


def _named(owner: str, name: str) -> list[str]:
    return [f"{owner} is {name}", f"{owner} = {name}"]


def _with_last(entry: _Entry) -> Iterator[_Entry]:
    yield entry
    yield replace(
        entry,
        phrases=[f"last {phrase}" for phrase in entry.phrases],
        key=keys.last(entry.key),
        words=f"{entry.words} last time",
        denial=f"{entry.denial} last time",
        since=STANDING,
        foe_since=None,
    )
