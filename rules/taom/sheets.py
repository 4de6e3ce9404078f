"""The combat sheet."""

from rules.core.codec import Value
from rules.taom.numbers import FULL_MANA, FULL_WARD, Quantity


class Sheet(Value, frozen=True):
    """The spellbook, limit breakers and cloaked things are known to the owner alone."""

    keywords: tuple[str, ...] = ()
    pool: Quantity = 1
    ward: Quantity = FULL_WARD
    mana: Quantity = FULL_MANA
    nature: str = ""
    mood: str = ""
    spellbook: tuple[str, ...] = ()
    dispel_cooldown: int | None = None  # None: as the duel's options say
    cell: str = ""
    items: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    limit_breakers: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    cloaked: tuple[str, ...] = ()  # further items and weapons, hidden until drawn
    boss: bool = False
    boss_abilities: tuple[str, ...] = ()
