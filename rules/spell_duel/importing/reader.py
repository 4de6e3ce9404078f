"""Tells a savaged.us export from a stat block, and reads either into a sheet."""

import re
from collections.abc import Sequence

from rules.core.codec import Json
from rules.core.parts import Reader, Reading
from rules.core.script import read_json
from rules.spell_duel.importing.character import read_character
from rules.spell_duel.importing.savaged_us import read_export
from rules.spell_duel.importing.stat_block import is_stat_block, read_stat_block
from rules.spell_duel.library import read_library
from rules.spell_duel.state import View

_JSON = re.compile(r"\W*?(?:\{|\[\s*[\[\]{])")  # and not BBCode, which also starts with a bracket


class SheetReader(Reader[View]):
    sheet_hint = "a stat block (“Attributes: Agility d6, …”), or a savaged.us JSON export"

    def recognises(self, text: str) -> bool:
        return bool(re.search(r'"(abs|savagedUsShareURL)"\s*:', text)) or is_stat_block(text)

    def sheet(self, text: str, definitions: Sequence[Json]) -> Reading:
        library = read_library(definitions)
        if _JSON.match(text[:200]):
            return read_character(read_export(read_json(text)), library)
        export, unread = read_stat_block(text, library)
        return read_character(export, library, unread)
