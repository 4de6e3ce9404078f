"""Sheets and a duel's terms. Both are numbers that the game names, typed or chosen by level."""

from collections.abc import Sequence
from random import Random
from typing import Any

from rules.core.boards import Fact
from rules.core.codec import Json, as_key, load, tidied
from rules.core.forms import Choice, Field, Form, Kind, Section
from rules.core.formulas import figure
from rules.core.formulas.vocabulary import plain
from rules.core.refusals import Refused
from rules.core.setup import Entrant
from rules.core.wording import count, listing
from rules.house import keys
from rules.house.definition import Stat
from rules.house.game import SHEET_RULE, Game
from rules.house.state import Values


def sheet_form(game: Game) -> Form:
    stats, usual = game.definition.stats, even_sheet(game)
    fields = tuple(_field(stat, usual[as_key(stat.name)], "stats.") for stat in stats)
    return Form((Section("Stats", fields, spending(game)),) if fields else ())


def read_sheet(game: Game, sheet: Json) -> Json:
    given = tidied(sheet)
    if strangers := given.keys() - {"stats"}:
        raise Refused(f"A sheet has “stats”, and no “{min(strangers)[:40]}”.")
    stats = _read(game.definition.stats, given.get("stats", {}), "stats.")
    points = game.definition.points
    spent = sum(stats[as_key(stat.name)] for stat in _paid_for(game))
    if points is not None and spent > points:
        raise Refused(f"These stats take {spent} points. {spending(game)}", rule=SHEET_RULE)
    return {"stats": stats} if stats else {}


def describe_sheet(game: Game, sheet: Json) -> list[Fact]:
    stats = read_sheet(game, sheet).get("stats", {})
    return [Fact(each.name, str(stats[as_key(each.name)])) for each in game.definition.stats]


def values_of(game: Game, entrant: Entrant) -> Values:
    try:
        return _values(game.definition.stats, read_sheet(game, entrant.sheet).get("stats", {}))
    except Refused as refused:
        raise Refused(f"{entrant.name}'s sheet: {refused}") from None


def terms_form(game: Game) -> Form:
    fields = tuple(_field(term, _lowest(term), "") for term in game.definition.terms)
    return Form((Section("Terms", fields),) if fields else ())


def read_terms(game: Game, options: Json) -> Json:
    return _read(game.definition.terms, options, "")


def term_values(game: Game, options: Json) -> Values:
    return _values(game.definition.terms, read_terms(game, options))


def spending(game: Game) -> str:
    paid, points = [stat.name for stat in _paid_for(game)], game.definition.points
    if points is None or not paid:
        return ""
    return f"A sheet has {count(points, 'point')} to share among {listing(paid)}."


def even_sheet(game: Game, random: Random | None = None) -> Json:
    """Stats with the points spread evenly or, given `random`, anyhow."""
    stats: Json = {}
    paid, points = _paid_for(game), game.definition.points
    for stat in game.definition.stats:
        if stat.levels:
            value: int | str = (random.choice(stat.levels) if random else stat.levels[0]).name
        elif points is not None and stat in paid:
            value = stat.least
        else:
            value = (
                random.randint(stat.least, stat.most) if random else (stat.least + stat.most) // 2
            )
        stats[as_key(stat.name)] = value
    left = (points or 0) - sum(stat.least for stat in paid) if points is not None else 0
    while left > 0 and (room := [s for s in paid if stats[as_key(s.name)] < s.most]):
        for stat in [random.choice(room)] if random else room:
            share = min(max(1, left // (2 * len(room))), left, stat.most - stats[as_key(stat.name)])
            stats[as_key(stat.name)] += share
            left -= share
    return stats


def _paid_for(game: Game) -> list[Stat]:
    return [stat for stat in game.definition.stats if not stat.is_free and not stat.levels]


def _lowest(stat: Stat) -> int | str:
    return stat.levels[0].name if stat.levels else stat.least


def _field(stat: Stat, initial: int | str, prefix: str) -> Field:
    name = prefix + as_key(stat.name)
    if stat.levels:
        choices = tuple(Choice(level.name, level.name) for level in stat.levels)
        return Field(name, stat.name, Kind.MENU, stat.help, choices, initial, required=True)
    return Field(
        name,
        stat.name,
        Kind.INTEGER,
        f"{stat.help} From {figure(stat.least)} to {figure(stat.most)}.".strip(),
        initial=initial,
        minimum=stat.least,
        maximum=stat.most,
        narrow=True,
    )


def _read(stats: Sequence[Stat], written: Any, prefix: str) -> Json:
    """A number that is left out is at its lowest. One that the game no longer has is refused."""
    given = tidied(load(written, dict[str, Any]))
    named = {as_key(stat.name): stat for stat in stats}
    if strangers := given.keys() - named.keys():
        known = listing(stat.name for stat in stats) or "none"
        raise Refused(f"This game has no “{min(strangers)[:40]}”. It has: {known}.")
    return {k: _one(stat, given.get(k, _lowest(stat)), prefix + k) for k, stat in named.items()}


def _one(stat: Stat, value: Any, field: str) -> int | str:
    if stat.levels:
        names = {plain(level.name): level.name for level in stat.levels}
        if plain(str(value)) not in names:
            raise Refused(f"{stat.name} is {listing(names.values(), 'or')}.", field=field)
        return names[plain(str(value))]
    span = f"{stat.name} is a whole number from {figure(stat.least)} to {figure(stat.most)}."
    try:
        number = load(value, int)
    except Refused:
        raise Refused(span, field=field) from None
    if not stat.least <= number <= stat.most:
        raise Refused(span, field=field)
    return number


def _values(stats: Sequence[Stat], read: Json) -> Values:
    values: Values = {}
    for stat in stats:
        values[stat.name] = given = read[as_key(stat.name)]
        for level in (level for level in stat.levels if level.name == given):
            values |= {stat.name: level.value, keys.level(stat.name, level.name): 1}
    return values
