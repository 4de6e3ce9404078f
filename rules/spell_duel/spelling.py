"""Reading names as players type them."""

import re
from collections.abc import Iterable, Sequence

from rules.core.pasted import outside_brackets
from rules.core.refusals import Refused
from rules.core.setup import folded
from rules.core.spelling import suggest


def letters(name: str) -> str:
    """A name's letters and digits, in lower case.

    Unlike the core's `key`, it drops all punctuation: stored orders may say "Sound Silence".
    """
    return "".join(filter(str.isalnum, name.casefold()))


def match(written: str, names: Iterable[str]) -> str | None:
    """The name that is meant. Punctuation is ignored only if no name has it as written."""
    names = list(names)
    if written in names:
        return written
    wanted = letters(written)
    alike = sorted((name for name in names if letters(name) == wanted), key=len)
    return next(
        (name for name in alike if folded(name) == folded(written)), next(iter(alike), None)
    )


def stock_spelling(name: str, stock: Iterable[str]) -> str:
    """A definition's name. Only case and spacing may differ from the stock one that it corrects."""
    return next((each for each in stock if folded(each) == folded(name)), name)


def pick(written: str, names: Iterable[str], what: str, *, field: str, rule: str = "") -> str:
    """The standard spelling of one of `names`."""
    names = list(names)
    if (found := match(written, names)) is not None:
        return found
    raise Refused(unknown(written, names, what), field=field, rule=rule)


def unknown(written: str, names: Sequence[str], what: str) -> str:
    written = written.strip()[:60]
    problem = f"“{written}” is not {what}." if written else f"Name {what}."
    if suggestion := suggest(written, names):
        return problem + suggestion
    return f"{problem} Choose from: {', '.join(names)}." if names else f"{problem} There is none."


def split_list(text: str) -> list[str]:
    """The items of "Quick, Vow (Major, to the king); Luck.", split outside their brackets."""
    spans = (found.span() for found in re.finditer(r"[^,;•·\n]+", outside_brackets(text)))
    items = (text[start:end].strip(" .").removeprefix("and ") for start, end in spans)
    return [" ".join(item.split()) for item in items if letters(item)]


def within(value: int, least: int, most: int, what: str, *, field: str) -> int:
    if not least <= value <= most:
        raise Refused(f"{what} must be from {least} to {most}.", field=field)
    return value


def tidy(text: str, most: int, what: str, *, field: str) -> str:
    if len(text) > most:
        raise Refused(f"{what} may be {most:,} characters long at most.", field=field)
    return " ".join(text.split())
