"""Keywords, items, abilities, statuses and limit breakers, as data."""

import msgspec

from rules.core.codec import Value
from rules.taom.vocabulary import Compare, How, Term, Trigger, Verb, Who


class Kind(Term):
    KEYWORD = "keyword", "Keyword"
    STATUS = "status", "Status"
    ITEM = "item", "Item"
    ABILITY = "ability", "Ability"
    LIMIT_BREAKER = "limit_breaker", "Limit breaker"
    BOSS_ABILITY = "boss_ability", "BOSS ability"
    SPITE = "spite", "Spite buff"


ON_SPELLS = (Kind.KEYWORD, Kind.LIMIT_BREAKER)  # the other kinds belong to a fighter


class Takes(Term):
    """What a keyword's X is."""

    NOTHING = "nothing", "no X"
    NUMBER = "number", "a number, as in Dizzy 2"
    PERCENT = "percent", "a part of the cost, as in 4% Speed"
    WORD = "word", "a word, as in Fickle angry"


class Family(Term):
    PASSIVE = "passive", "Passive ability"
    POWERED = "powered", "Powered ability"
    CLASS = "class", "Class"


class Condition(Value, frozen=True):
    """`that` is a `Measure`, compared with the amount in `value`, or a `Check`."""

    that: str
    compare: Compare = Compare.IS
    value: str = ""


class Effect(Value, frozen=True):
    """An `amount` is a sum of products of numbers and measures: `2 * X + strength / 4`."""

    do: Verb
    who: Who = Who.OWNER
    what: str = ""
    how: How = How.ADD
    amount: str = ""
    round_up: bool = False
    text: str = ""
    rounds: str = ""  # an amount too


class Clause(Value, frozen=True):
    """When the trigger fires and every condition holds, the effects happen in order.

    A `roll` throws a die of that many sides first, and later clauses of the same trigger see it.
    Of a definition's `once` clauses only one ever fires: per spell, or per fighter and duel.
    """

    when: Trigger
    conditions: tuple[Condition, ...] = msgspec.field(default=(), name="if")
    effects: tuple[Effect, ...] = msgspec.field(default=(), name="then")
    roll: int = 0
    once: bool = False


class Definition(Value, frozen=True, cache_hash=True):
    """One house rule or stock rule. `FIELDS` says which fields belong to which kind.

    Its hash is kept, since every round and every check finds its library by all the definitions.
    """

    kind: Kind
    name: str  # a keyword whose name ends in + is a variant, and shares its base's sheet slot
    text: str = ""  # in a cloaked ability, [brackets] hide only what they hold
    clauses: tuple[Clause, ...] = ()
    negative: bool = False
    takes: Takes = Takes.NOTHING
    most_x: int = 3
    plain_x: int = 0  # the X that every spell has anyway, which is no added effect
    slotless: bool = False  # need not be on the sheet
    on_defences: bool = False
    prepare_price: int = 0
    prepare_raises: bool = False  # Prepare raises its X by 1, instead of adding the keyword
    uses: int = 0  # how often its triggers can fire; 0 is without end
    family: Family = Family.PASSIVE
    spell: str = ""  # what a limit breaker or a powered ability casts: "(16%, Piercing)"
    conditions: tuple[Condition, ...] = ()  # when a limit breaker may be cast
    cloaked: bool = False
    helpful: bool = False  # its spell does no harm, and is cast on oneself or an ally

    @property
    def rule(self) -> str:
        return rule_of(self.name)


FIELDS: dict[Kind, tuple[str, ...]] = {
    Kind.KEYWORD: (
        *("negative", "takes", "most_x", "plain_x", "slotless", "on_defences"),
        *("prepare_price", "prepare_raises", "helpful"),
    ),
    Kind.STATUS: (),
    Kind.ITEM: ("uses",),
    Kind.ABILITY: ("family", "uses", "spell"),
    Kind.LIMIT_BREAKER: ("spell", "conditions", "helpful"),
    Kind.BOSS_ABILITY: ("uses", "cloaked"),
    Kind.SPITE: (),
}


def rule_of(name: str) -> str:
    """The ruling that events cite for a definition: "T-Balance-Snaring"."""
    return "-".join(["T", *name.split()])
