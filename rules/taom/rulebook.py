"""The rules page: every option, ruling and definition, a chronicle's own included."""

from collections.abc import Iterator, Mapping

from rules.core.forms import Choice
from rules.core.system import Chapter, Rule
from rules.taom import explanations, rulings
from rules.taom.definitions import Definition, Kind
from rules.taom.finer_points import FINER_POINTS
from rules.taom.library import Library
from rules.taom.workshop.wording import heading, summarise

_CHAPTERS = {
    Kind.STATUS: "Statuses",
    Kind.ITEM: "Items",
    Kind.ABILITY: "Abilities",
    Kind.LIMIT_BREAKER: "Limit breakers",
    Kind.BOSS_ABILITY: "BOSS abilities",
    Kind.SPITE: "Spite buffs",
}


def rulebook(library: Library) -> list[Chapter]:
    return [
        rulings.IN_SHORT,
        _options("React: choose one", "react", explanations.REACTS),
        _options("Respond: do any of these", "respond", explanations.RESPONSES),
        _options("Anticipate: choose one, in secret", "anticipate", explanations.PLANS),
        _options("Free beside your anticipation", "general", explanations.GENERAL),
        rulings.CASTING,
        rulings.TIME,
        rulings.CLASHES,
        rulings.ANTICIPATING,
        rulings.THE_END,
        rulings.EXTENSIONS,
        FINER_POINTS,
        *_definitions(library),
    ]


def _options(title: str, slot: str, options: Mapping[str, Choice]) -> Chapter:
    rules = (
        Rule(f"{slot}-{name.replace('_', '-')}", each.label, f"{each.help} See {each.rule}.")
        for name, each in options.items()
    )
    return Chapter(title, tuple(rules))


def _definitions(library: Library) -> Iterator[Chapter]:
    keywords = library.of_kind(Kind.KEYWORD)
    shelves = {
        "Positive keywords": [each for each in keywords if not each.negative],
        "Negative keywords": [each for each in keywords if each.negative],
        **{title: library.of_kind(kind) for kind, title in _CHAPTERS.items()},
    }
    # A keyword and its status may share a name, and so a ruling: one entry tells both.
    namesakes: dict[str, list[Definition]] = {}
    for shelf in shelves.values():
        for definition in shelf:
            if not definition.cloaked:
                namesakes.setdefault(definition.rule, []).append(definition)
    for title, shelf in shelves.items():
        rules = [_entry(*same) for same in namesakes.values() if same[0] in shelf]
        if rules:
            yield Chapter(title, tuple(sorted(rules, key=lambda rule: rule.title.casefold())))


def _entry(first: Definition, *others: Definition) -> Rule:
    more = (f"The {each.kind.label.lower()}: {summarise(each)}" for each in others)
    return Rule(first.rule, heading(first), " ".join([summarise(first), *more]))
