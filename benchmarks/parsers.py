"""Each parser on a usual input, and on ten times as much."""

import json
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import suppress

from arbiter.prose import read
from benchmarks.figures import Figure, at_most
from benchmarks.scale import Scale
from rules.core.playback import Playback, play
from rules.core.refusals import Refused
from rules.core.registry import find_system
from rules.core.script import read_json, read_script
from rules.taom.notation import read_spell
from rules.taom.reading.definitions import read_library

TIMES = 10
MAX_GROWTH = 15  # in proportion is 10; growing with the square would be 100
SEATS = [{"name": "Ada", "sheet": {"keywords": ["Piercing", "Dizzy"]}}, {"name": "Bram"}]
# Openings that never close are what sends a careless pattern back over its text.
UNCLOSED = ("(", "[b", "[quote=", "“", "a ", "1,", " \n")
# Each is repeated, then closed by its second half as often.
MARKS = (
    *((piece, "") for piece in ("[b]", "[/b]", "*a ", "a* ", "_a*", "||", "> ", "> a\nb\n", "[")),
    *((piece, "") for piece in ("[a](https://a", "![", "[url]a", "[color=", "https://_", "-_")),
    *(("[b]a", "[/b]"), ("[color=red]a", "[/color]"), ("[quote]a", "[/quote]"), ("*a ", " a*")),
    *(("[b][i]a", "[/b][/i]"), ("[a", "](https://a.example)"), ("*", "a*")),
)

Parser = Callable[[str], object]


def spell(size: int) -> str:
    return f"Lance(8%, Piercing, Dizzy 1, {', '.join(['Bram'] * 8 * size)})"


def sheet(size: int) -> str:
    spells = (f"Spellbook: Jab {n}(5%, Homing)\nBorn in the year {n}.\n" for n in range(4 * size))
    return "[b]Isolde[/b]\nWard: 18/25\nKeywords: Dizzy X, Homing\n" + "".join(spells)


def turn(size: int) -> str:
    story = "She circles, and the frost follows her across the floor. [i]He is tiring.[/i]\n"
    return story * 10 * size + "Prepares Dizzy 1. Casts Lance(8%, Piercing, Dizzy 1)."


def prose(size: int) -> str:
    """400 words."""
    story = (
        "She *circles*, and the frost follows her across the floor, one slow flagstone at a time."
    )
    return f'{story} [color=#9b59b6]"You **came**. ||Oh, good.||"[/color]\n\n' * 20 * size


def savaged_us(size: int) -> str:
    names = ("agility", "smarts", "spirit", "strength", "vigor")
    export = {
        "name": "Odile",
        "wildcard": True,
        "attributes": [{"name": name, "value": "d6"} for name in names],
        "skills": [{"name": f"Lore {n}", "value": "d6"} for n in range(5 * size)],
        "edges": [{"name": f"Edge {n}", "description": "Words. " * 50} for n in range(6 * size)],
    }
    return json.dumps(export)


def script(size: int) -> str:
    step = {"orders": {"Ada": {"respond": {"cast": "Jab(0%)"}, "prose": "On. " * 100}, "Bram": {}}}
    return json.dumps({"system": "taom", "seats": SEATS, "steps": [step] * 3 * size})


def seconds(parse: Parser, text: str) -> float:
    """Processor time, the best of several runs."""
    timer = timeit.Timer(lambda: parse(text), timer=time.process_time)
    return min(timer.repeat(repeat=5, number=4)) / 4


def growth(parse: Parser, write: Callable[[int], str]) -> tuple[float, float]:
    usual, large = (seconds(parse, write(size)) for size in (1, TIMES))
    return large / usual, large


def figures(scale: Scale) -> Iterator[Figure]:
    taom, library = find_system("taom").reader, read_library(())
    savaged = find_system("spell_duel").reader
    assert taom
    assert savaged
    duel = Playback.begin(read_script({"system": "taom", "seats": SEATS}))
    view = duel.referee.system.view(duel.position.state, "Ada")
    parsers: dict[str, tuple[Parser, Callable[[int], str]]] = {
        "A spell": (lambda text: read_spell.__wrapped__(text, library, ("Bram",)), spell),
        "A pasted sheet": (lambda text: taom.sheet(text, []), sheet),
        "A pasted turn": (lambda text: taom.turn(text, view), turn),
        "Prose": (read, prose),
        "A savaged.us export": (lambda text: savaged.sheet(text, []), savaged_us),
        "A duel script, read": (lambda text: read_script(read_json(text)), script),
        "A duel script, read and played": (lambda t: play(read_script(read_json(t))), script),
    }
    for what, (parse, write) in parsers.items():
        yield _figure(f"{what}, at ten times the size", *growth(parse, write))
    for what, length in ("A spell", 150), ("A pasted sheet", 5_000), ("A pasted turn", 5_000):
        worst = max(_growth_unclosed(parsers[what][0], piece, length) for piece in UNCLOSED)
        yield _figure(f"{what} of unclosed marks, the worst at ten times the size", *worst)
    worst = max(_growth_of_marks(*pair) for pair in MARKS)
    yield _figure("Prose of unclosed or nested marks, the worst at ten times the size", *worst)


def _growth_of_marks(opening: str, closing: str) -> tuple[float, float]:
    count = len(prose(1)) // len(opening + closing)
    return growth(read, lambda size: opening * count * size + closing * count * size)


def _growth_unclosed(parse: Parser, piece: str, length: int) -> tuple[float, float]:
    def read_or_refuse(text: str) -> None:
        with suppress(Refused):
            parse(text)

    return growth(read_or_refuse, lambda size: piece * (length * size // len(piece)))


def _figure(what: str, ratio: float, large: float) -> Figure:
    return at_most(what, ratio, MAX_GROWTH, "times", f" ({large * 1000:.2f} ms)")
