"""Amounts as a storyteller writes them, "half the spell's strength", and as they are stored."""

import re

from rules.core.spelling import plain
from rules.taom.vocabulary import Measure

PHRASES = {each.value: each.label.partition(" (")[0] for each in Measure}

_MEASURES = {
    phrase.removeprefix("the ").replace(role, synonym).casefold(): name
    for name, phrase in PHRASES.items()
    for role, synonym in (
        ("", ""),
        ("owner", "caster"),
        ("owner", "fighter"),
        ("opponent", "target"),
    )
    if name != Measure.X
}
_MEASURES |= dict.fromkeys(
    ("damage done", "damage taken", "damage it deals", "damage it dealt", "spell's damage"),
    Measure.DAMAGE.value,
)
_A_PHRASE = re.compile(
    rf"\b({'|'.join(map(re.escape, sorted(_MEASURES, key=len, reverse=True)))})\b", re.IGNORECASE
)
_A_UNIT = re.compile(r"(?:(?<=\d)|(?<=\b[Xx])) (?:rounds?|damage)$", re.IGNORECASE)
_AN_ARTICLE = re.compile(r"\b(?:the|its) ", re.IGNORECASE)
_SHARES = {"half": "/ 2", "a third": "/ 3", "a quarter": "/ 4", "twice": "* 2", "double": "* 2"}
# Amounts have no brackets, so a share can only open a term.
_A_SHARE = re.compile(
    rf"(^|[+−-] ?)({'|'.join(_SHARES)}|\d+%(?= of)) (?:of )?([^+−-]*[^ +−-])", re.IGNORECASE
)


def in_words(amount: str) -> str:
    """A share comes first, where a narrow field still shows it."""
    whole, _, rest = amount.partition(" ")
    share = next((words for words, sum_ in _SHARES.items() if sum_ == rest), "")
    if share and whole in PHRASES:
        return f"{share}{' of' * share.startswith('a ')} {PHRASES[whole]}"
    return re.sub(r"[A-Za-z_]+", lambda word: PHRASES.get(word[0].lower(), word[0]), amount)


def from_words(written: str) -> str:
    """What is not understood is left as it was typed, for the formula's reader to refuse."""
    named = _A_PHRASE.sub(
        lambda found: _MEASURES.get(found[0].casefold(), found[0]), _A_UNIT.sub("", plain(written))
    )
    return _A_SHARE.sub(_shared, _AN_ARTICLE.sub("", named))


def _shared(found: re.Match[str]) -> str:
    sign, share, whole = found.groups()
    return f"{sign}{whole} {_SHARES.get(share.casefold(), f'* {share[:-1]} / 100')}"
