"""What simulating a round costs, so that bots can keep to a budget without a clock.

The unit is a round between two ready-made characters. The numbers were fitted to measured times.
"""

from rules.taom.clauses.sources import fighter_sources, spell_sources
from rules.taom.definitions import Kind
from rules.taom.library import Library, library_of
from rules.taom.state import Fighter, Secrets, State

_PLAIN_SIZE = 40  # about that of a ready-made character's keywords and spellbook


def round_work(state: State, events: int) -> float:
    """The work of guessing everyone's order, and of playing a round that tells so many events."""
    library = library_of(state.definitions)
    standing = [each for each in state.fighters if not each.out]
    sizes = [_size(library, each, state.secrets[each.name]) for each in standing]
    guessing = len(standing) * (0.35 + len(state.spells) / 300)
    guessing += sum(max(0, size - _PLAIN_SIZE) for size in sizes) / 60
    # Any event may be a trigger, at which a fighter's clauses and a spell's are tried.
    of_spells = (spell_sources(library, cast.spell, cast.source) for cast in state.spells)
    largest = max((sum(source.compiled.size for source in each) for each in of_spells), default=0)
    tried = max(sizes, default=0) + largest
    playing = (events + len(state.spells)) * (0.012 + tried / 4000) + len(state.spells) ** 2 / 5000
    return guessing + playing + len(state.definitions) / 1000


def _size(library: Library, fighter: Fighter, secrets: Secrets) -> int:
    """The size of all the definitions that are read when this fighter's orders are checked."""
    known = [library.compiled(Kind.KEYWORD, name) for name in fighter.keywords]
    known += [library.compiled(Kind.LIMIT_BREAKER, name) for name in secrets.limit_breakers]
    known += [source.compiled for source in fighter_sources(library, fighter, secrets)]
    return sum(each.size for each in known) + len(secrets.spellbook)
