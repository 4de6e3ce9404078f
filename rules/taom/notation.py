"""Reads a spell as players type it: `Blade Bolt(8%, Piercing, Dizzy 1)`."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import chain

from rules.core.refusals import Refused
from rules.core.spelling import find, plain, suggest
from rules.taom.definitions import Definition, Kind, Takes
from rules.taom.library import Library
from rules.taom.spells import Keyword, Spell

MAX_LENGTH = 1_600  # room for nineteen targets with long names
MAX_NAME_LENGTH = 80
MAX_KEYWORDS = 12
MAX_PART_WORDS = 24
EXAMPLE = "Blade Bolt(8%, Piercing)"

_TAG = re.compile(
    r"\[/?(?:[bius]|color|size|font|quote|center|hider|spoiler)(?:=[^\[\]]{0,40})?\]", re.I
)
_DEFENCE = r"clashing|clash|defen[cs]e"
_UNIT = r"power|damage|dmg|mana|strength|cost|attack"
_POWER = re.compile(
    rf"(?:(?:{_UNIT}):? )?(\d{{1,3}}) ?(?:%|per ?cent)? ?(?:{_UNIT}|({_DEFENCE}))?", re.I
)
_POWER_LAST = re.compile(rf"({_DEFENCE}):? ?(\d{{1,3}}) ?%?", re.I)
_OTHER_BRACKETS = re.compile(r"(.*)[\[{]([^\[\]{}()]*)[\]}]")
_NO_BRACKETS = re.compile(r"([^()%]*?[^()%\d ])(?: ?[-–—:,]| at| for| with)? ?(\d{1,3} ?%[^()]*)")
_JOINTS = re.compile(r" ?[&/|] ?| [-–—+] |\b(?:and|with|plus)\b", re.I)
_MARK = re.compile(rf"instant|({_DEFENCE})", re.I)
_X_FIRST = re.compile(r"(\d{1,3} ?%?|x ?%) ?(\D.*)", re.I)
_X_LAST = re.compile(r"(?<!\d)(\d{1,3}|(?<= )x) ?%?$", re.I)
_MODIFIER = re.compile(r" mod(?:ifier)?$", re.I)


@lru_cache(maxsize=4096)
def read_spell(text: str, library: Library, names: tuple[str, ...] = ()) -> Spell:
    """Whatever is among `names`, and is no keyword, is a target."""
    name, parts = _split(text)
    powers: list[int] = []
    defence = False
    keywords: list[Keyword] = []
    targets: list[str] = []
    separated = (_separated(p, library, names, is_first=n == 0) for n, p in enumerate(parts))
    for part in chain.from_iterable(separated):
        if match := _POWER.fullmatch(part):
            powers.append(int(match[1]))
            defence |= bool(match[2])
        elif match := _POWER_LAST.fullmatch(part):
            powers.append(int(match[2]))
            defence = True
        elif match := _MARK.fullmatch(part):
            defence |= bool(match[1])
        elif (target := find(part, names)) and not library.find(Kind.KEYWORD, part):
            targets.append(target)
        else:
            keywords.append(read_keyword(part.strip("*_"), library, names))
    if len(powers) != 1:
        raise Refused(f"{name} needs one power, first in the brackets, as in {EXAMPLE}.")
    _check_distinct(name, keywords)
    return Spell(name, powers[0], defence, tuple(keywords), tuple(dict.fromkeys(targets)))


def read_keyword(text: str, library: Library, names: tuple[str, ...] = ()) -> Keyword:
    """One keyword with its X: `Dizzy 2`, `4% Speed`, `Fickle angry`."""
    definition, x = _identify(plain(text), library, names)
    name = definition.name
    match definition.takes:
        case Takes.NOTHING if not x:
            return Keyword(name)
        case Takes.NUMBER if not x or x.isdecimal():
            return Keyword(name, int(x or 1))
        case Takes.PERCENT if x.isdecimal() or x.lower() == "x":
            return Keyword(name, int(x) if x.isdecimal() else None, percent=True)
        case Takes.WORD if x and len(x) <= MAX_NAME_LENGTH:
            return Keyword(name, word=x.lower())
    wanted = {
        Takes.NOTHING: "takes no X",
        Takes.NUMBER: f"takes a number, as in {name} 1",
        Takes.PERCENT: f"takes a part of the cost, as in 2% {name}",
        Takes.WORD: f"takes a word, as in {name} angry",
    }
    raise Refused(f"{name} {wanted[definition.takes]}.")


def name_keyword(text: str, library: Library) -> Definition:
    """The keyword that is meant, whatever its X: `Dizzy X`, `Speed Mod`, `Dizzy 1`."""
    return _identify(plain(text[:MAX_LENGTH]), library, ())[0]


def has_power(text: str) -> bool:
    """Whether this is a whole spell, and not only a name."""
    return _in_brackets(text[:MAX_LENGTH]).endswith(")")


def _split(text: str) -> tuple[str, list[str]]:
    if len(text) > MAX_LENGTH:
        raise Refused(f"A spell has {MAX_LENGTH:,} characters at most.")
    name, bracket, inside = _in_brackets(text).rpartition("(")
    if not bracket or not inside.endswith(")") or ")" in inside[:-1]:
        raise Refused(f"Write a spell as its name and then brackets, as in {EXAMPLE}.")
    name = name.strip("\"'*_` ")
    if not name or len(name) > MAX_NAME_LENGTH:
        raise Refused(
            f"A spell needs a name of 1 to {MAX_NAME_LENGTH} characters before its brackets."
        )
    if "%" in name and "(" in name:
        raise Refused("This looks like two spells. Give one at a time.")
    if re.search(r"\d[.,/-]\d{1,3} ?%(?! ?[a-z])|\d ?[-–] ?\d{1,3} ?%|^ ?-\d|\d\.\d", inside, re.I):
        raise Refused(f"{name} must be declared in whole percents, from 0 up.", rule="T1")
    parts = (part.strip() for part in inside[:-1].replace(";", ",").split(","))
    return name, [part for part in parts if part]


def _in_brackets(text: str) -> str:
    """Reads `Bolt [8%, Piercing]` and `Bolt 8% Piercing` as `Bolt(8%, Piercing)`."""
    text = plain(_TAG.sub("", text)).strip("\"'*_` .!")
    if text.endswith(")"):
        return text
    match = _OTHER_BRACKETS.fullmatch(text) or _NO_BRACKETS.fullmatch(text)
    return f"{match[1]}({match[2]})" if match else text


def _separated(part: str, library: Library, names: tuple[str, ...], *, is_first: bool) -> list[str]:
    """Supplies the commas that `8% Piercing & Dizzy 1` lacks. `6% Speed` lacks none."""

    def is_one(words: str) -> bool:
        if find(words, names) or any(p.fullmatch(words) for p in (_POWER, _POWER_LAST, _MARK)):
            return True
        with suppress(Refused):
            keyword = read_keyword(words.strip("*_"), library)
            return keyword.percent or not (is_first and re.match(r"\d+ ?%", words))
        return False

    words = _JOINTS.sub(" ", part.replace("%", "% ")).split()
    if is_one(part) or len(words) > MAX_PART_WORDS:
        return [part]
    pieces: list[str] = []
    while words:
        longest = next((n for n in range(len(words), 0, -1) if is_one(" ".join(words[:n]))), 0)
        if not longest or (pieces and words[0].isdecimal() and longest == 1):
            # What is left is then refused by name, with a hint.
            return [*pieces, " ".join(words)] if pieces and _POWER.fullmatch(pieces[0]) else [part]
        pieces.append(" ".join(words[:longest]))
        words = words[longest:]
    return pieces


def _identify(text: str, library: Library, names: tuple[str, ...]) -> tuple[Definition, str]:
    """The keyword's definition, and its X as written."""
    readings = [(text, "")]
    if match := _X_FIRST.fullmatch(text):
        readings.append((match[2], match[1].rstrip("% ")))
    if match := _X_LAST.search(text):
        readings.append((text[: match.start()].rstrip(), match[1]))
    for name, x in readings:
        for spelling in (name, _MODIFIER.sub("", name)):
            if found := library.find(Kind.KEYWORD, spelling):
                return found, x
    words = text.split(" ", 6)
    for length in range(len(words) - 1, 0, -1):
        found = library.find(Kind.KEYWORD, " ".join(words[:length]))
        if found and found.takes is Takes.WORD:
            return found, " ".join(words[length:])
    known = [*(each.name for each in library.of_kind(Kind.KEYWORD)), *names]
    what = "keyword or fighter" if names else "keyword"
    raise Refused(f"There is no {what} “{text[:60]}”.{suggest(readings[-1][0], known)}")


def _check_distinct(name: str, keywords: list[Keyword]) -> None:
    if len(keywords) > MAX_KEYWORDS:
        raise Refused(f"A spell has {MAX_KEYWORDS} keywords at most.")
    seen = set()
    for keyword in keywords:
        if keyword.name in seen:
            raise Refused(f"{name} has {keyword.name} twice.")
        seen.add(keyword.name)
