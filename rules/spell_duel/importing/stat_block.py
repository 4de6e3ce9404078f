"""Reads a stat block as books print it and players post it."""

import re
from collections.abc import Iterator

from rules.core.pasted import MAX_PASTE_LENGTH, name_among, outside_brackets, plain_lines
from rules.core.refusals import Refused
from rules.spell_duel.edges.definitions import find_edge
from rules.spell_duel.importing.savaged_us import (
    Ability,
    Arm,
    Background,
    Entry,
    Export,
    Known,
    Trait,
)
from rules.spell_duel.importing.sections import Sections, described_name, split_sections
from rules.spell_duel.library import Library
from rules.spell_duel.powers import called
from rules.spell_duel.spelling import letters, match, split_list
from rules.spell_duel.traits import ARCANE_SKILLS, ATTRIBUTES, RANKS
from rules.spell_duel.weapons import weapon_in

MAX_LINES = 400
MAX_UNREAD = 8  # lines that are quoted back

_DIE = r"1?d ?\d{1,3}(?: ?[-+−–] ?\d{1,2}\b)?"
_ATTRIBUTE_NAME = r"ag(?:ility|i|l)?|sm(?:arts?|a)?|sp(?:irit|i)?|st(?:rength|r)?|vi(?:gou?r|g)?"
_ATTRIBUTE = re.compile(rf"\b({_ATTRIBUTE_NAME})\b[ :=.,;–—-]*\s*({_DIE})", re.I)
_TABLE = re.compile(
    rf"^((?:(?:{_ATTRIBUTE_NAME}) ?){{5}})\n[-: \n]{{0,99}}((?:{_DIE} ?){{5}})$", re.I | re.M
)
_DIE_FIRST_LIST = re.compile(
    rf"^(?:(?:attributes|skills): ?)?(?:{_DIE} [^\W\d][^\d,;\n]{{0,40}}(?:[,;] ?|$)){{2,40}}$",
    re.I | re.M,
)
_SKILL = re.compile(rf"([^\W\d][^\d,;:=]{{0,60}}?)[ :=,;–—-]*\b({_DIE})", re.I)
_POINTS = re.compile(r"(\d{1,3}) ?(?:pp|power ?points)\b", re.I)
# "bolt, healing (10 PP)": no other power has a cost beside it, so this is the caster's pool.
_POINTS_AFTER_LIST = re.compile(r"[^(,]*,[^(]*\((\d{2,3}) ?(?:pp|power ?points)\)\W*", re.I)
_LEAD_IN = re.compile(r"\b(?:has|have|knows?)\b")  # "She has 20 Power Points and knows these"
_SKILL_OF_BACKGROUND = {
    "magic": "Spellcasting",
    "miracles": "Faith",
    "blessed": "Faith",
    "gifted": "Focus",
    "psionics": "Psionics",
    "weird science": "Weird Science",
}


def is_stat_block(text: str) -> bool:
    lines = _lines(text[:MAX_PASTE_LENGTH])
    return len(_attributes("\n".join(lines))) >= len(ATTRIBUTES) - 1


def read_stat_block(text: str, library: Library) -> tuple[Export, list[str]]:
    """The character, and a sentence for each part of the text that was not read."""
    lines = _lines(text)
    if sum(map(bool, lines)) > MAX_LINES:
        raise Refused(f"A stat block may have {MAX_LINES} lines at most.")
    whole = "\n".join(lines)
    if not (attributes := _attributes(whole)):
        raise Refused(
            "This has no attributes. Paste a stat block, such as “Attributes: Agility d6, Smarts "
            "d8, …; Skills: …; Powers: …”, or a savaged.us JSON export."
        )
    if sum(found[1].lower().startswith("ag") for found in _ATTRIBUTE.finditer(whole)) > 1:
        raise Refused("This gives Agility twice. Paste one character's stat block at a time.")
    sections = split_sections(lines)
    texts, opening = sections.texts, [_ATTRIBUTE.split(line)[0] for line in sections.opening]
    unlabelled = (line for line in sections.opening if _SKILL.match(line))
    skills = _skills(
        texts["skills"] or _ATTRIBUTE.sub("", ", ".join((*unlabelled, texts["attributes"])))
    )
    gear = _entries(texts["gear"])
    heading = " ".join((*opening, texts["name"], texts["rank"]))
    export = Export(
        name=_name(texts["name"].strip(" \n;,") or name_among(opening)),
        attributes=attributes,
        skills=skills,
        abs=tuple(_background(sections, skills, library)),
        abilities=tuple(Ability(_head(each)) for each in texts["abilities"].splitlines()),
        edges=tuple(Entry(each) for each in _entries(texts["edges"], library)),
        hindrances=tuple(Entry(each) for each in _entries(texts["hindrances"], library)),
        weapons=tuple(filter(None, map(_arm, gear))),
        wildcard=not re.search(r"\bextra\b", heading, re.I),
        rank_name=next((r for r in RANKS if re.search(rf"\b{r}\b", heading, re.I)), ""),
        toughness_total=_number(texts["toughness"]),
        parry_total=_number(texts["parry"]),
        bennies=_number(texts["bennies"]),
    )
    return export, list(_unread(sections, [each for each in gear if not _arm(each)]))


def _lines(text: str) -> list[str]:
    """The text's lines, with each die after its trait and shorthand written out."""
    text = _TABLE.sub(_table_as_a_list, "\n".join(plain_lines(text)))
    text = _DIE_FIRST_LIST.sub(_names_first, text)
    text = re.sub(r"\bAB: ?(\w+(?: Science)?)", r"AB (\1)", text)
    return text.replace("(M)", "(Major)").replace("(m)", "(Minor)").splitlines()


def _table_as_a_list(table: re.Match[str]) -> str:
    pairs = zip(table[1].split(), re.findall(_DIE, table[2], re.I), strict=False)
    return ", ".join(map(" ".join, pairs))


def _names_first(listed: re.Match[str]) -> str:
    return re.sub(rf"\b({_DIE}) ([^,;\n]+)", r"\2 \1", listed[0], flags=re.I)


def _attributes(text: str) -> tuple[Trait, ...]:
    """The first die after each attribute. A weapon's "Min Str d4" is in brackets."""
    found: dict[str, Trait] = {}
    for written, die in _ATTRIBUTE.findall(outside_brackets(_unwrapped(text))):
        name = next(each for each in ATTRIBUTES if each.lower().startswith(written[:2].lower()))
        found.setdefault(name, Trait(name, die))
    return tuple(found.values())


def _unwrapped(text: str) -> str:
    """The text without brackets around its dice: "Agility (d6)" becomes "Agility d6"."""
    return re.sub(rf"[(\[] ?({_DIE}) ?[)\]]", r"\1", text, flags=re.I)


def _skills(text: str) -> tuple[Trait, ...]:
    text = re.sub(r"knowledge \(arcana\)", "Occult", _unwrapped(text), flags=re.I)
    text = re.sub(rf" ?\((?:{_ATTRIBUTE_NAME})\)", "", " ".join(text.split()), flags=re.I)
    return tuple(Trait(name.removeprefix("and "), die) for name, die in _SKILL.findall(text))


def _entries(text: str, library: Library | None = None) -> list[str]:
    """A list's entries. "Level" and "Headed" are one if the library knows them together."""
    lines = [text[slice(*found.span())] for found in re.finditer(".+", outside_brackets(text))]
    entries: list[str] = []
    for line in lines:
        for number, entry in enumerate(_names_in(line, library) if library else split_list(line)):
            if library and entries and not number and _is_one_name(entries[-1], entry, library):
                entries[-1] += f" {entry}"
            elif letters(entry) not in ("none", "na"):
                entries.append(entry)
    return entries


def _names_in(line: str, library: Library) -> list[str]:
    """A line's entries. After "Vow: to the king", only a known name is more than description."""
    if not (named := described_name(line)):
        return split_list(line)
    later = (_head(each) for each in split_list(line[len(named) :])[1:])
    known = (each for each in later if each[:1].isupper() and _is_known(each, library))
    return [*split_list(named), *known]


def _is_known(name: str, library: Library) -> bool:
    return bool(called(name, library.powers) or find_edge(name, library.edges))


def _is_one_name(start: str, end: str, library: Library) -> bool:
    if re.search(r"[(\[]", start):
        return False
    return _is_known(f"{start} {_head(end, '(')}", library)


def _head(entry: str, mark: str = ":") -> str:
    return entry.partition(mark)[0].strip(" .;")


def _background(
    sections: Sections, skills: tuple[Trait, ...], library: Library
) -> Iterator[Background]:
    texts = sections.texts
    listed = texts["powers"]
    points = _number(texts["power_points"])
    beside = (
        sections.asides.get("powers", ""),
        outside_brackets(listed),
        texts["background"],
        texts["edges"],
    )
    if points is None and (found := _POINTS.search(" ".join(beside))):
        points = int(found[1])
    if points is None and (found := _POINTS_AFTER_LIST.fullmatch(listed.strip())):
        points = int(found[1])
    if found := _POINTS.search(outside_brackets(listed)):
        listed = f"{listed[: found.start()]},{listed[found.end() :]}"
    names = _entries(re.sub(r",? and (?![^()]*\))", ", ", listed), library)
    trappings = texts["trappings"].strip(" \n.;")
    powers = tuple(
        Known(name, trappings=_trappings(name) or trappings)
        for name in names
        if not _LEAD_IN.search(name)
    )
    if powers or points:
        yield Background("", _arcane_skill(texts, skills), points, powers)


def _trappings(power: str) -> str:
    """The words in "Bolt (fire)", but not those in "Bolt (1 PP, Range 12)" or "Sunlance (Bolt)"."""
    found = re.search(r"\((?:trappings?: )?([^\W\d][^\d():]*)\)$", power, re.I)
    return found[1] if found else ""


def _arcane_skill(texts: dict[str, str], skills: tuple[Trait, ...]) -> str:
    if named := match(re.sub(_DIE, "", texts["arcane_skill"]), ARCANE_SKILLS):
        return named
    trained = [name for skill in skills if (name := match(skill.name, ARCANE_SKILLS))]
    said = " ".join(
        (texts["background"], *re.findall(r"(?:background|AB) ?[(:][\w ]*", texts["edges"], re.I))
    )
    implied = [skill for word, skill in _SKILL_OF_BACKGROUND.items() if word in said.lower()]
    likely = implied or [name for name in trained if name != "Performance"]
    return likely[0] if len(likely) == 1 and likely[0] in trained else ""


def _arm(entry: str) -> Arm | None:
    if not (weapon := weapon_in(entry)):
        return None
    return Arm(weapon.name, weapon.damage, "ranged" * weapon.ranged, "bonded" * weapon.bonded)


def _name(written: str) -> str:
    """The character's name, without the Rank or "(Wild Card)" that may follow it."""
    return re.sub(
        rf"(?: ?[(,–—]| -) ?(?:{'|'.join(RANKS)}|wild ?card|extra)\b.*", "", written, flags=re.I
    )


def _number(text: str) -> int | None:
    """The first number: "7 (2)" is 7. Of a pool written "8/15", the full 15."""
    found = re.match(r"\W*(?:\d{1,4} ?/ ?)?(\d{1,4})", text)
    return int(found[1]) if found else None


def _unread(sections: Sections, gear: list[str]) -> Iterator[str]:
    if gear:
        yield f"Gear that is no weapon is left out; armor counts in Toughness: {', '.join(gear)}."
    skills = _SKILL.sub("", " ".join(_unwrapped(sections.texts["skills"]).split()))
    if letters(rest := skills.strip(" ,;.")):
        yield f"Among the skills, “{rest[:60]}” has no die."
    unread = [line for line in sections.unread if not _ATTRIBUTE.match(line)]
    for line in unread[:MAX_UNREAD]:
        yield f"“{line[:60]}{'…' * (len(line) > 60)}” is no part of a duelist's sheet."
    if (more := len(unread) - MAX_UNREAD) > 0:
        yield f"Nor are {more} more lines."
