"""Fits an imported character to a sheet, and says what was changed or left out."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from rules.core.codec import Json, dump
from rules.core.parts import Reading
from rules.core.refusals import Refused
from rules.core.setup import MAX_NAME_LENGTH
from rules.core.wording import listing, signed
from rules.spell_duel.edges.definitions import find_edge
from rules.spell_duel.fighters import new_duelist
from rules.spell_duel.importing.gear import read_edges, read_weapons
from rules.spell_duel.importing.savaged_us import Background, Export, Known, Trait
from rules.spell_duel.library import Library
from rules.spell_duel.powers import Power, called
from rules.spell_duel.sheets import LIMITS, MAX_SKILL_NAME, Sheet, read_sheet
from rules.spell_duel.spelling import letters, match
from rules.spell_duel.traits import ARCANE_SKILLS, ATTRIBUTES, RANKS, SIDES, SKILLS, Die, read_die

MAX_TRAPPINGS = 60  # characters; more is a description, and not a list
NEARLY = 0.88  # how alike two spellings of one Edge are; Quick and Quirk are less so

# Special abilities that only repeat the powers, or that no duel has a use for.
_NOT_MISSED = ("powers", "powerpoints", "languagesknown")


def read_character(export: Export, library: Library, unread: Sequence[str] = ()) -> Reading:
    fitting = _Fitting(export, library.powers)
    written = fitting.sheet() | read_edges(export)
    written |= read_weapons(export, fitting.doubts, fitting.left_out)
    sheet = read_sheet(written, library.powers)
    left_out = (*fitting.left_out, *_left_out(export, sheet, library), *unread)
    name = " ".join(export.name.split())[:MAX_NAME_LENGTH]
    doubts = (*fitting.doubts, *_misspelt((*sheet.edges, *sheet.hindrances), library))
    return Reading(dump(sheet), name, left_out, doubts)


def _misspelt(lines: Sequence[str], library: Library) -> Iterator[str]:
    """The lines that nearly name an Edge or a Hindrance, such as "Channelling"."""
    names = {edge.name.casefold(): edge.name for edge in library.edges}
    for line in lines:
        near = get_close_matches(line.casefold(), names, n=1, cutoff=NEARLY)
        if near and not find_edge(line, library.edges):
            yield f"“{line}” is kept as text, and is not played. Did you mean {names[near[0]]}?"


class _Fitting:
    """Builds the sheet. `doubts` is about what was kept with a change, and `left_out` the rest."""

    def __init__(self, export: Export, powers: Sequence[Power]) -> None:
        self.export, self.powers = export, powers
        self.doubts: list[str] = []
        self.left_out: list[str] = []

    def sheet(self) -> Json:
        export, background = self.export, self._background()
        if export.player_character and not export.swade:
            self.doubts.append("It was built for an older edition, so check the skills and powers.")
        skills = {
            match(skill.name, SKILLS) or skill.name.strip()[:MAX_SKILL_NAME]: str(die)
            for skill in export.skills
            if letters(skill.name) not in ("", "unskilled") and (die := self._die(skill))
        }
        numbers = {
            "power_points": self._power_points(background),
            "toughness": export.toughness_total or None,  # 0 stands for "not worked out"
            "parry": export.parry_total or None,
            "bennies": export.bennies_max if export.bennies is None else export.bennies,
        }
        return {
            "attributes": self._attributes(),
            "arcane_skill": self._arcane_skill(background, skills),
            "skills": skills,
            "extra": not export.wildcard,
            **{name: self._limited(name, n) for name, n in numbers.items() if n is not None},
            **self._magic(background),
        }

    def _limited(self, field: str, number: int) -> int:
        label, least, most = LIMITS[field]
        if (kept := min(max(number, least), most)) != number:
            self.doubts.append(f"{label}: the file has {number}, and the limit here is {kept}.")
        return kept

    def _attributes(self) -> dict[str, str]:
        found = {match(each.name, ATTRIBUTES): each for each in self.export.attributes}
        dice = {name: self._die(found[name], True) for name in ATTRIBUTES if name in found}
        for name in [name for name in dice if not dice[name] and _is_dash(found[name].value)]:
            self.doubts.append(f"{name} has no die, so it is entered as d4.")
            dice[name] = Die(SIDES[0])
        if missing := [name for name in ATTRIBUTES if not dice.get(name)]:
            raise Refused(f"This character has no die for {listing(missing)}. Each needs one.")
        return {name: str(die) for name, die in dice.items()}

    def _die(self, trait: Trait, is_attribute: bool = False) -> Die | None:
        """A character's skill has its modifier in `value`; any other trait has it in `mod`."""
        written = re.sub(r"\(.*", "", trait.value).strip(" .")  # an animal's "d6 (A)"
        if not written or _is_dash(written):
            return Die(trait.die_value, trait.mod) if trait.die_value else None
        try:
            die = read_die(written)
        except Refused:
            self.left_out.append(f"{trait.name.strip()}: “{trait.value[:20]}” is not a die.")
            return None
        is_apart = is_attribute or not self.export.player_character
        return Die(die.sides, trait.mod) if is_apart and trait.mod else die

    def _background(self) -> Background:
        backgrounds = sorted(self.export.backgrounds, key=lambda each: -len(each.powers))
        if not backgrounds:
            self.doubts.append("There is no Arcane Background, so the sheet has no powers.")
            return Background()
        for other in backgrounds[1:]:
            powers = listing(known.title for known in other.powers) or "no powers"
            self.left_out.append(
                f"A duelist has one Arcane Background, so {other.name} ({powers}) is left out."
            )
        return backgrounds[0]

    def _arcane_skill(self, background: Background, skills: dict[str, str]) -> str:
        named = re.sub(r"\(.*", "", background.arcane_skill).strip()
        if known := match(named, ARCANE_SKILLS):
            return known
        if own := named and match(named, skills):
            self.doubts.append(f"The arcane skill {own} is entered as Spellcasting.")
            skills["Spellcasting"] = skills[own]
            return "Spellcasting"
        guess = next((skill for skill in ARCANE_SKILLS if skill in skills), "Spellcasting")
        if background.powers:
            self.doubts.append(f"No trained arcane skill is named, so {guess} is taken for it.")
        return guess

    def _power_points(self, background: Background) -> int:
        if background.powers and not background.power_points_max:
            lack = "shows" if background.power_points_max is None else "uses"
            self.doubts.append(
                f"This caster {lack} no Power Points. A duel needs them, so they get 10."
            )
            return 10
        return background.power_points_max or 0

    def _magic(self, background: Background) -> Json:
        export, powers, trappings = self.export, [], []
        rank = match(export.rank_name, RANKS)
        if not rank and export.player_character and export.rank is not None:
            rank = RANKS[min(max(export.rank, 0), len(RANKS) - 1)]
        for known in background.powers:
            if not (names := [power.name for power in self._recognise(known, rank)]):
                continue
            powers += names
            if match(known.trappings, names):  # "Sunlance (Bolt)" names the power, not its look
                continue
            if len(known.trappings) > MAX_TRAPPINGS or ":" in known.trappings:
                self.left_out.append(
                    f"The Trappings of {known.title} are not a short list of words."
                )
            else:
                trappings += [f"{name}: {known.trappings}" for name in names]
            if known.skill_modifier:
                modifier = signed(known.skill_modifier)
                self.left_out.append(f"The {modifier} to cast {known.title} is not carried over.")
        return {"rank": rank or "", "powers": powers, "trappings": trappings}

    def _recognise(self, known: Known, rank: str | None) -> list[Power]:
        found = next(filter(None, (called(name, self.powers) for name in known.names)), [])
        if not found:
            self.left_out.append(
                f"The power {known.title} is not in this chronicle. A storyteller can add it in "
                "the workshop."
            )
        elif rank and RANKS.index(found[0].rank) > RANKS.index(rank):
            self.left_out.append(
                f"{known.title} needs {found[0].rank} Rank here, so it is left out."
            )
            return []
        elif (cost := str(known.power_points).strip()).isdecimal() and cost != str(found[0].cost):
            self.doubts.append(
                f"{known.title} is kept. It costs {cost} in the file, and {found[0].cost} here."
            )
        return found


def _is_dash(written: str) -> bool:
    """What a stat block prints for a trait that its creature lacks."""
    return written.strip().startswith(("-", "–", "—"))


def _left_out(export: Export, sheet: Sheet, library: Library) -> Iterator[str]:
    not_missed = {*_NOT_MISSED, *(letters(each.name) for each in export.abs)}
    abilities = [each for each in export.abilities if letters(each.name) not in not_missed]
    for what, entries in (("Special abilities", abilities), ("Allies", export.allied_extras)):
        if names := dict.fromkeys(filter(None, (entry.name.strip() for entry in entries))):
            yield f"{what} are not carried over: {listing(names)}."
    if export.wounds or export.fatigue:
        yield "Wounds and Fatigue are left out: the duelist starts rested."
    wounds = new_duelist("", "", sheet, library.edges).most_wounds
    if export.wildcard and export.wounds_max not in (None, wounds):
        yield f"The file allows {export.wounds_max} Wounds; this duelist takes {wounds}."
