"""Finds the spells in a sentence, and where each one's name begins."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.core.refusals import Refused
from rules.core.spelling import plain
from rules.taom.clauses.sources import signature_spells
from rules.taom.notation import MAX_NAME_LENGTH, read_spell
from rules.taom.pastes import cues
from rules.taom.situation import Situation

MAX_NAME_WORDS = 5
MAX_BARE_WORDS = 12  # after the power of a spell that has no brackets


@dataclass(frozen=True, slots=True)
class WrittenSpell:
    """A spell at `start:end` of its sentence. `inside` is what its brackets hold."""

    start: int
    end: int
    name: str
    inside: str
    is_name_sure: bool = True


_POWER = re.compile(
    r"[(\[{](?P<inside>(?=[^()\[\]{}]{0,300}%| ?\d)[^()\[\]{}]{1,1500})[)\]}]"
    r"|(?<![\w.,/])\d{1,2} ?%"
)
_WORD = r"(?:[^\W\da-z][\w'&-]*[:.]?|\d+\w*)"
_TITLE = re.compile(
    rf"(?<![\w'-]){_WORD}(?: (?:(?:of|the|and|in|from|de|la|no|&|o') ){{0,2}}{_WORD})*$"
)
_LEADING_TITLE = re.compile(rf" ({_WORD}(?: (?:of (?:the )?)?{_WORD}){{0,4}})(?<![.:])")
_OPENER = re.compile(
    r"(?:i|she|he|they|we|my|his|her|their|an?|and|but|so|then|now|also|next|first|instead|with"
    r"|again|another|meanwhile|suddenly|finally|quickly|immediately|if|when|as|not|no|maybe"
    r"|perhaps|will|(?:prepares?|readies|plans?) to):? ",
    re.I,
)
_VERB = re.compile(
    rf"(?:(?=\w+(?:s|ing|ed):? )(?!\w+ of )(?:{cues.CAST_VERBS})|cast|use|dispels?|adapts?|notices?"
    r"|prepares?|readies|anticipates?|(?:counter|combo|attack|defen[cs]e|defend|spell)(?=:| with)"
    r"|counters|follows?[- ]?up|fortif(?:y|ies))(?: with)?:? ",
    re.I,
)
_BEFORE_A_NAME = re.compile(
    rf"\b(?:(?:{cues.CAST_VERBS})(?: (?:up|out|off|forth|loose|fly))?|with|up|dispels?|notices?"
    r"|readies|prepares|counter|combo|fortify)\b:? (?:[-–—] )?"
    r"(?:(?:an?|the|my|his|her|their) )?(?!of )",
    re.I,
)
_JOINS_A_BARE_POWER = re.compile(r"(?: ?[-–—:,]| at| for| with)? $")
_MORE_KEYWORDS = re.compile(
    r" ?[(\[]([^()\[\]]{1,200})[)\]]"
    r"|(?:,? with|,| [-–—+]| and gives it) ([A-Z]\w+(?:,? (?:and )?[A-Z\d]\w*){0,5})"
)
_NOT_A_NAME = re.compile(r"mana|ward|i|at|only|about|just|down to|cost|total", re.I)


class SpellFinder:
    def __init__(self, situation: Situation) -> None:
        view = situation.view
        self._library = situation.library
        self._fighters = tuple(each.name for each in view.fighters)
        names = {part for name in self._fighters for part in (name, name.split()[0])}
        self._fighter = re.compile(
            rf"(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?:'s?)? ", re.I
        )
        signatures = signature_spells(self._library, situation.me, view.secrets)
        saved = (*view.secrets.spellbook, *(each.spell for each in signatures))
        self._saved = {
            name: inside.rstrip(")")
            for name, _, inside in (
                s.rpartition("(") for s in (*saved, view.secrets.anticipation.spell)
            )
            if name
        }

    def find(self, words: str) -> list[WrittenSpell]:
        spells: list[WrittenSpell] = []
        for power in _POWER.finditer(words):
            floor = spells[-1].end if spells else 0
            read = self._bracketed if power["inside"] else self._bare
            if power.start() >= floor and (spell := read(words, power, floor)):
                spells.append(self._with_what_follows(spell, words))
        return sorted([*spells, *self._named(words, spells)], key=lambda each: each.start)

    def _bracketed(self, words: str, power: re.Match[str], floor: int) -> WrittenSpell | None:
        inside = plain(power["inside"])
        if not (re.match(r"[\dx]+ ?%", inside, re.I) or self._is_legible(inside)):
            return None
        start, name, is_sure = self._name(words, floor, power.start())
        return WrittenSpell(start, power.end(), name, inside, is_sure)

    def _bare(self, words: str, power: re.Match[str], floor: int) -> WrittenSpell | None:
        """A spell that is written without brackets.

        As in "Blade Bolt 8% Piercing": it runs for as long as its words are keywords.
        """
        if re.search(r"\ban? $", words[: power.start()][-4:], re.I):
            title = _LEADING_TITLE.match(words, power.end())
            return title and WrittenSpell(power.start(), title.end(), title[1], power[0])
        joint = _JOINS_A_BARE_POWER.search(words, max(floor, power.start() - 6), power.start())
        start, name, is_sure = self._name(words, floor, joint.start() if joint else power.start())
        if not (name and is_sure) or _NOT_A_NAME.fullmatch(name) or name in self._fighters:
            return None
        if not name[0].isupper() and not cues.CASTS.search(words[:start][-60:]):
            return None
        following = re.finditer(r"\w[\w+]*%?", words[power.end() : power.end() + 200])
        ends = [power.end() + word.end() for word in following][:MAX_BARE_WORDS]
        end = next(
            (end for end in reversed(ends) if self._is_legible(words[power.start() : end], ())),
            power.end(),
        )
        return WrittenSpell(start, end, name, plain(words[power.start() : end]))

    def _with_what_follows(self, spell: WrittenSpell, words: str) -> WrittenSpell:
        """Keywords may stand after a spell: "Bolt 8% (Piercing)", "Bolt(8%) with Piercing"."""
        if more := _MORE_KEYWORDS.match(words, spell.end):
            inside = f"{spell.inside}, {plain(more[1] or more[2])}"
            if self._is_legible(inside, ()):
                return replace(spell, end=more.end(), inside=inside)
        return spell

    def _named(self, words: str, found: list[WrittenSpell]) -> Iterator[WrittenSpell]:
        """The saved or committed spells named, with no brackets, after a verb of casting."""
        taken = [(each.start, each.end) for each in found]
        for name in sorted(self._saved, key=len, reverse=True):
            for match in re.finditer(rf"(?<!\w){re.escape(name)}(?![\w'])", words):
                start, end = match.span()
                lead = words[max(0, start - 60) : start]
                is_free = all(end <= first or start >= last for first, last in taken)
                is_alone = words.strip(" .!") == name
                if is_free and (is_alone or cues.CASTS.search(lead) or cues.AHEAD.search(lead)):
                    taken.append((start, end))
                    yield WrittenSpell(start, end, name, self._saved[name])

    def _name(self, words: str, floor: int, end: int) -> tuple[int, str, bool]:
        """Where the name before `end` starts, the name, and whether it is more than a guess."""
        floor = max(floor, end - 2 * MAX_NAME_LENGTH)
        lead = words[floor:end].rstrip(" ,!\"'")
        said = lead.rpartition('"')[2] if lead.count('"') % 2 else ""
        is_all_a_name = said.istitle() or said.isupper() or '"' in words[floor + len(lead) : end]
        if 0 < len(said) <= MAX_NAME_LENGTH and is_all_a_name:
            return floor + len(lead) - len(said), plain(said), True
        if not lead[-1:].isalnum():
            return end, "", False
        if title := _TITLE.search(lead):
            at = self._past_the_verb(lead, title.start())
            return floor + at, plain(lead[at:]), True
        part = re.split(r"[,;\"(]| (?:and|then|but) ", lead)[-1].lstrip()
        cue = [*_BEFORE_A_NAME.finditer(part)][-1:]
        name = part[cue[0].end() :] if cue else part
        if (count := len(name.split())) > MAX_NAME_WORDS or (not cue and _OPENER.match(name)):
            return end, "", False
        return floor + len(lead) - len(name), plain(name), count <= 3

    def _past_the_verb(self, lead: str, at: int) -> int:
        """Where a name starts, past capitalised words such as those of "Then Ada Casts Bolt"."""
        before = lead[:at]
        is_an_object = re.search(r"[a-z] $", before) and cues.CASTS.search(before[-60:])
        if is_an_object and not re.match(r"\w+ (?:and|with) ", lead[at:]):
            return at
        while word := _OPENER.match(lead, at) or self._fighter.match(lead, at):
            at = word.end()
        while verb := _VERB.match(lead, at):
            at = verb.end()
            if re.search(rf"\b(?:{cues.CAST_VERBS}|with):? $", verb[0], re.I):
                break
        if article := re.compile(r"(?:(?:the|and|of|in|from) )+").match(lead, at):
            return article.end()
        return at

    def _is_legible(self, inside: str, fighters: tuple[str, ...] | None = None) -> bool:
        with suppress(Refused):
            read_spell(
                f"Spell({inside})", self._library, self._fighters if fighters is None else fighters
            )
            return not re.search(r"\b(?:and|with)$", inside, re.I)
        return False
