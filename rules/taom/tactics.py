"""The orders that a practised player would weigh, the most obvious first."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.taom.checks import check
from rules.taom.clauses.sources import is_helpful
from rules.taom.definitions import Kind, Takes
from rules.taom.library import Library
from rules.taom.notation import read_spell
from rules.taom.numbers import FAINT, REELING
from rules.taom.orders import CLOSER, IF_HIT, Plan, Reaction
from rules.taom.reading.orders import read_order
from rules.taom.situation import Situation
from rules.taom.spells import Keyword, Spell
from rules.taom.state import Fighter
from rules.taom.views import View
from rules.taom.vocabulary import Trait

FULL_POWER = 8
MAX_ORDERS = 12
_FAVOURITES = 3


def sensible_orders(view: View) -> list[Json]:
    orders: list[Json] = []
    for order in _Tactician(view).ideas():
        if len(orders) < MAX_ORDERS and order not in orders and _is_legal(view, order):
            orders.append(order)
    return orders


def _is_legal(view: View, order: Json) -> bool:
    try:
        return not check(view, read_order(view, order)).refusals
    except Refused:
        return False


class _Tactician(Situation):
    def ideas(self) -> Iterator[Json]:
        if not self.view.enemies:
            yield {}
        elif self.is_committed:
            yield from self._commitments()
        else:
            yield from self._free_choices()

    def _commitments(self) -> Iterator[Json]:
        named = self.view.secrets.anticipation.spell.replace("X%", "0%")
        attack, wall = self._attacks[0], self._wall()
        kept: dict[Plan, Json] = {
            Plan.FOLLOW_UP: {"respond": {"cast": named}},
            Plan.FORTIFY: {"respond": {"defend": named}},
            Plan.COUNTER: {"react": {"do": "counter", "spell": attack, **self._aim}},
            Plan.TRUST_INSTINCT: wall,
            Plan.BRACE: {"react": {"do": "brace"}} | self._cast(attack),
            Plan.SPITE: {"react": {"do": "spite"}} | self._cast(attack),
        }
        yield from (kept[plan] for plan in self.plans if plan in kept)
        abandon = {"react": {"do": Reaction.ABANDON.value}}
        yield abandon | self._cast(attack)
        yield abandon

    def _free_choices(self) -> Iterator[Json]:
        attacks, wall = self._attacks, self._wall()
        first, is_fresh = self._cast(attacks[0]), self.me.mana - FULL_POWER > FAINT
        for special in (*self.ready_limit_breakers, *self.powered_abilities):
            yield self._cast(special.spell)
        if is_fresh:
            yield first
        yield {}
        if self.incoming:
            yield wall
            yield wall | first
            yield {"dispel": IF_HIT} | first
        yield from (self._cast(each) for each in attacks[:_FAVOURITES])
        if self.usable:
            yield {"react": {"do": "item", "item": self.usable[0]}} | first
        if is_fresh:
            yield from self._combinations(attacks)

    def _combinations(self, attacks: tuple[str, ...]) -> Iterator[Json]:
        first = self._cast(attacks[0])
        main, *others = (self.spell(each) for each in attacks)
        if extra := next((k for each in others for k in each.keywords if not k.percent), None):
            both = Spell(main.name, main.power, keywords=(*main.keywords, extra))
            yield {"react": {"do": "prepare", "keyword": extra.name}} | self._cast(str(both))
        yield first | {"anticipate": {"do": ["follow_up"], "spell": attacks[0], **self._aim}}
        yield first | {"anticipate": {"do": ["penetrate"]}}
        yield first | {"anticipate": {"do": ["counter"]}}

    @property
    def _attacks(self) -> tuple[str, ...]:
        return _attack_spells(self.library, self.me.keywords, self.view.secrets.spellbook)

    @property
    def _weakest_enemy(self) -> Fighter:
        return min(self.view.enemies, key=lambda each: (bool(each.out), each.ward * each.pool))

    @property
    def _aim(self) -> Json:
        return {"targets": [self._weakest_enemy.name]} if len(self.view.fighters) > 2 else {}

    def _cast(self, spell: str) -> Json:
        needs_close = self.is_exhausted(REELING + FULL_POWER) or self.cause_of(Trait.NEEDS_CLOSE)
        can_close = not self.me.cell and self.view.band > 1 and not self.cause_of(Trait.CANNOT_MOVE)
        return {
            "respond": {"cast": spell, **self._aim}
            | ({"move": CLOSER} if needs_close and can_close else {})
        }

    def _wall(self) -> Json:
        """Just enough to stop what is coming."""
        coming = sum(cast.strength for cast in self.incoming) / self.me.pool
        saved = (self.spell(each) for each in self.view.secrets.spellbook)
        name = next((each.name for each in saved if each.defence), "Barrier")
        wall = Spell(name, min(FULL_POWER, ceil(coming)), defence=True)
        return {"react": {"do": "defend", "spell": str(wall)}}


@lru_cache(maxsize=256)
def _attack_spells(
    library: Library, keywords: tuple[str, ...], spellbook: tuple[str, ...]
) -> tuple[str, ...]:
    """The spellbook's plain attacks, then a full-power spell for each keyword not in it."""
    saved = [read_spell(each, library) for each in spellbook]
    spells = [
        each
        for each in saved
        if not (each.defence or is_helpful(library, each))
        and len(each.keywords) <= 1
        and all(k.name in keywords for k in each.keywords)
    ]
    for name in keywords:
        keyword = library.get(Kind.KEYWORD, name)
        is_simple = keyword.takes in (Takes.NOTHING, Takes.NUMBER) and not (
            keyword.negative or keyword.helpful
        )
        if is_simple and not any(each.keyword(name) for each in spells):
            x = 1 if keyword.takes is Takes.NUMBER else None
            spells.append(Spell("Bolt", FULL_POWER, keywords=(Keyword(name, x),)))
    return tuple(map(str, [*spells, Spell("Bolt", FULL_POWER)]))
