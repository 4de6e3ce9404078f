"""A draft as a list of its pieces, each said back in words or with its faults."""

from collections.abc import Iterator, Sequence

from rules.core.codec import Json
from rules.core.designers import FIRST_PAGE, Item, Topic
from rules.core.forms import Choice
from rules.core.refusals import Objection
from rules.house import keys
from rules.house.building.compiling import build, source_of
from rules.house.designer.places import NOUNS, Place, has_room
from rules.house.game import Game, Table
from rules.house.rulebook import parts
from rules.house.rulebook.picks import move_words, pick_words, table_words
from rules.house.sheets import spending

_TOPICS = {
    "stats": ("Stats", "Numbers on a character's sheet."),
    "gauges": ("Gauges", "Numbers that change in a duel: health, points, mana."),
    "picks": ("Picks", "What a player chooses with each post: a stance, a spell, a yes or no."),
    "tables": ("Tables", "What one fighter's pick gets against the other's."),
    "rolls": ("Rolls", "Thrown in this order, after the picks."),
    "outcomes": ("Outcomes", "The first that holds comes about, so move special cases up."),
    "statuses": ("Statuses", "States that last some rounds: Stunned, Burning."),
    "endings": ("Endings", "Tried in this order when a turn is over."),
    "terms": ("Terms", "Numbers that each challenge sets, such as best of 3, 5 or 7."),
}
_ADVANCED = ("tables", "statuses", "terms")
_ORDERED = ("picks", "rolls", "outcomes", "endings")


def outline(draft: Json) -> list[Topic]:
    game, faults = build(source_of(draft))

    def at(field: str) -> tuple[str, ...]:
        return tuple(fault.message for fault in faults if fault.field == field)

    about = (draft["about"],) if draft.get("about") else ()
    turns = tuple(parts.turn_words(game)) if game and not at("initiative") else ()
    basics = (
        Item(FIRST_PAGE, draft["name"], about, at("name")),
        Item("turns", "Turns", turns, at("initiative")),
    )
    topics = [Topic("basics", "Basics", "", basics)]
    for part, (title, hint) in _TOPICS.items():
        items = [
            _item(draft, game, faults, Place(part, i)) for i in range(len(draft.get(part, [])))
        ]
        if part == "stats" and items:
            words = (game and spending(game)) or "A sheet may have each stat at its most."
            items.append(Item("points", "Points", (words,), at("points")))
        noun = NOUNS[part]
        add = Choice(f"{part}-new", f"Add {'an' if noun[0] in 'aeiou' else 'a'} {noun}")
        offer = add if has_room(draft, part) else None
        if items or offer:
            topics.append(
                Topic(part, title, hint, tuple(items), offer, at(part), part in _ADVANCED)
            )
    return topics


def placed(draft: Json, fault: Objection) -> str:
    """A fault, after the name of the piece that has it."""
    part, _, rest = fault.field.partition(".")
    if part not in NOUNS or not rest:
        return fault.message
    return f"{_title(draft, Place(part, int(rest.partition('.')[0])))}: {fault.message}"


def _title(draft: Json, place: Place) -> str:
    name: str = place.entry(draft).get("name", "")
    return name or f"{NOUNS[place.part].title()} {place.index + 1}"


def _item(draft: Json, game: Game | None, faults: Sequence[Objection], place: Place) -> Item:
    entry = place.entry(draft)
    own = tuple(f.message for f in faults if f"{f.field}.".startswith(f"{place.path}."))
    moves = enumerate(entry.get("moves", []))
    stage = [f"In stage {entry['stage']}."] if "stage" in entry else []
    return Item(
        page=place.page,
        title=_title(draft, place),
        words=(*stage, *_words(game, place)) if game and not own else (),
        faults=own,
        can_remove=True,
        can_move_up=place.part in _ORDERED and place.index > 0,
        links=tuple(Choice(f"{place.page}-moves-{n}", move["name"]) for n, move in moves),
    )


def _words(game: Game, place: Place) -> Iterator[str]:
    written = getattr(game.definition, place.part)
    entry = written[place.index]
    match place.part:
        case "stats" | "terms":
            yield from parts.stat_words(entry)
        case "gauges":
            yield " ".join(parts.gauge_words(game.gauges[entry.name]))
        case "picks":
            pick = next(each for each in game.picks if each.name == entry.name)
            yield " ".join(pick_words(game, pick))
            moves = ((m, move_words(game, pick, m)) for m in pick.moves if m.rule != pick.rule)
            yield from (f"{move.name}: {' '.join(words)}" for move, words in moves if words)
        case "tables":
            tables = (table for stage in game.stages for table in stage.tables)
            table = next(each for each in tables if each.index == place.index)
            yield from table_words(table)
            yield from _unused(game, table)
        case "rolls":
            alike = [
                roll for stage in game.stages for roll in stage.rolls if roll.name == entry.name
            ]
            earlier = sum(each.name == entry.name for each in written[: place.index])
            yield " ".join(parts.roll_words(game, alike[earlier]))
        case "outcomes":
            outcome = next(each for each in game.outcomes if each.name == entry.name)
            yield from parts.outcome_words(game, outcome)
        case "statuses":
            yield " ".join(parts.status_words(game, game.statuses[entry.name]))
        case "endings":
            yield " ".join(parts.ending_words(game.endings[place.index]))


def _unused(game: Game, table: Table) -> Iterator[str]:
    used = game.named | {outcome.key for outcome in game.outcomes}
    for name in dict.fromkeys(name for cell in table.cells.values() for name in cell):
        if not {keys.result(name), keys.last(keys.result(name))} & used:
            ways = f"Add an outcome of that name, or add “+ 2 * {name}” to a roll."
            yield f"{name} does nothing yet. {ways}"
