"""The definitions that bear on a fighter or on a spell."""

from functools import lru_cache
from typing import NamedTuple

from rules.core.spelling import key
from rules.taom.definitions import Definition, Kind
from rules.taom.library import Compiled, Library
from rules.taom.spells import Spell
from rules.taom.state import Fighter, Secrets


class Source(NamedTuple):
    """A definition as one spell or fighter has it."""

    compiled: Compiled
    x: int = 0
    word: str = ""
    cause: str = ""  # who gave the status


def fighter_sources(library: Library, fighter: Fighter, secrets: Secrets) -> tuple[Source, ...]:
    """T37: a cloaked item does nothing until it is drawn. A cloaked BOSS ability is at work."""
    if not (fighter.assets or fighter.statuses or secrets.assets):
        return ()
    cloaked = (each for each in secrets.assets if each.kind is Kind.BOSS_ABILITY)
    return (
        *(Source(library.compiled(each.kind, each.name)) for each in (*fighter.assets, *cloaked)),
        *(
            Source(library.compiled(Kind.STATUS, each.name), each.x, cause=each.source)
            for each in fighter.statuses
        ),
    )


@lru_cache(maxsize=4096)
def spell_sources(library: Library, spell: Spell, limit_breaker: str = "") -> tuple[Source, ...]:
    sources = [
        Source(library.compiled(Kind.KEYWORD, each.name), each.x or 0, each.word)
        for each in spell.keywords
    ]
    if limit_breaker:
        sources.append(Source(library.compiled(Kind.LIMIT_BREAKER, limit_breaker)))
    return tuple(sources)


def is_helpful(library: Library, spell: Spell) -> bool:
    """Whether a spell is for oneself or an ally, by its keywords or as a limit breaker."""
    breaker = library.find(Kind.LIMIT_BREAKER, spell.name)
    return bool(breaker and breaker.helpful) or any(
        library.get(Kind.KEYWORD, each.name).helpful for each in spell.keywords
    )


def signature_spells(library: Library, fighter: Fighter, secrets: Secrets) -> list[Definition]:
    """The limit breakers and powered abilities that a fighter casts by name."""
    abilities = (library.get(a.kind, a.name) for a in fighter.assets if a.kind is Kind.ABILITY)
    return [
        *(library.get(Kind.LIMIT_BREAKER, name) for name in secrets.limit_breakers),
        *(each for each in abilities if each.spell),
    ]


def signature_of(
    name: str, library: Library, fighter: Fighter, secrets: Secrets
) -> Definition | None:
    if not (secrets.limit_breakers or fighter.assets):
        return None
    known = signature_spells(library, fighter, secrets)
    return next((each for each in known if key(each.name) == key(name)), None)
