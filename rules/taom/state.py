"""A duel between rounds. What one seat alone knows is kept apart, in `Secrets`."""

from fractions import Fraction

from rules.core.codec import Value
from rules.core.rulings import Waivers
from rules.core.system import Outcome
from rules.taom.definitions import Definition, Kind
from rules.taom.numbers import FULL_MANA, FULL_WARD, Quantity, tidy_fields
from rules.taom.options import Options
from rules.taom.orders import Anticipation, Order, Prediction, Slot
from rules.taom.spells import Spell
from rules.taom.vocabulary import Term, Trait

STEPS = 3  # T8: in a round. Step 0 is the first react.
MAX_SPELLS = 500
DISPEL_RATE = Fraction(3, 2)


class Stage(Term):
    STALLED = "stalled", "paid for, but not yet cast"
    CAST = "cast", "cast, and active from the next step"
    WAITING = "waiting", "waiting to follow up"
    ACTIVE = "active", "active"
    HIT = "hit", "has hit"
    GONE = "gone", "gone"  # only ever within a round


# The engine uses the bare names, since Python 3.11 is slow to look a member up on its enum.
STALLED, CAST, WAITING, ACTIVE, HIT, GONE = Stage


class Profile(Value, frozen=True):
    """A spell's price, traits and numbers, once its ongoing effects are applied."""

    price: Quantity = 0  # for all its copies
    traits: tuple[Trait, ...] = ()
    offers: tuple[str, ...] = ()  # keywords that its caster may add
    speed: int = 0
    knockback: int = 1
    cost_limit: int = 8
    copies: int = 1
    delay: int = 0
    dispel_rate: Quantity = DISPEL_RATE
    force: Quantity = 1

    def __post_init__(self) -> None:
        tidy_fields(self, "price", "dispel_rate", "force")


class Cast(Value, frozen=True):
    """A spell in play."""

    id: int
    caster: str
    spell: Spell
    profile: Profile
    targets: tuple[str, ...]
    stage: Stage
    step: int  # in which it was cast, or will be
    strength: Quantity
    strength_as_cast: Quantity
    due: int = 0  # the step in which an attack resolves
    advantage: bool = False
    shares: int = 1  # T16: the targets that it set out with
    granted: tuple[Trait, ...] = ()  # by anticipations; part of the profile too
    prepared: str = ""  # the keyword that a hit on the caster would cost it
    source: str = ""  # the limit breaker or powered ability that it is
    cell: str = ""  # where it was cast
    extra_damage: Quantity = 0
    follows_up: bool = False  # T22
    tireless: bool = False  # it ignores mana exhaustion
    clashed: bool = False
    hollow: bool = False  # T23: left with knockback only
    coped: bool = False
    resolved: bool = False
    blunted: tuple[str, ...] = ()  # targets who take no damage from it
    spent: tuple[str, ...] = ()  # definitions whose `once` clause has fired

    @property
    def round(self) -> int:
        return self.step // STEPS + 1

    @property
    def round_paid(self) -> int:
        return self.round - self.profile.delay

    @property
    def coping_round(self) -> int:
        """T10: the round after the cast, or that of the resolution if it is earlier."""
        return min(self.round + 1, self.due // STEPS + 1)

    @property
    def is_on_its_way(self) -> bool:
        return not self.spell.defence and self.stage not in (HIT, GONE)

    @property
    def helps(self) -> bool:
        return Trait.HELPS in self.profile.traits

    @property
    def is_a_threat(self) -> bool:
        return self.is_on_its_way and not self.helps

    def is_yet_to_fell(self, name: str) -> bool:
        """Whether it has dealt this fighter its damage, and has yet to resolve."""
        return self.stage is HIT and self.coped and name in self.targets and not self.helps


class Status(Value, frozen=True):
    name: str
    until: int | None = None  # the first step without it; None, until something removes it
    source: str = ""  # who caused it
    x: int = 1


class Asset(Value, frozen=True):
    """An item, ability or BOSS ability that a fighter has."""

    kind: Kind
    name: str
    used: int = 0


class Burst(Value, frozen=True):
    """Damage that comes from no hit, and is taken at the end of `round`."""

    name: str
    strength: Quantity
    round: int
    rule: str
    round_up: bool = False
    spares: bool = False

    def __post_init__(self) -> None:
        tidy_fields(self, "strength")


class Fighter(Value, frozen=True):
    """What everyone knows of a fighter."""

    name: str
    team: str = ""
    ward: Quantity = FULL_WARD
    mana: Quantity = FULL_MANA
    pool: Quantity = 1
    keywords: tuple[str, ...] = ()
    nature: str = ""
    mood: str = ""
    cell: str = ""
    boss: bool = False
    assets: tuple[Asset, ...] = ()
    cloaks: tuple[str, ...] = ()  # cloaked BOSS abilities, as they show: "xxxx xxx"
    weapons: tuple[str, ...] = ()
    statuses: tuple[Status, ...] = ()
    bursts: tuple[Burst, ...] = ()
    cooldown: int = 3
    dispel_ready: int = 1  # the first round in which they may dispel
    last_cast: tuple[str, ...] = ()  # the names of last round's spells
    last_failed: tuple[str, ...] = ()  # and of those that failed or were nullified
    responses_hit: tuple[int, ...] = ()  # the latest rounds whose response has hit
    hits_taken: int = 0
    hits_dealt: int = 0
    marks: int = 0
    spent: tuple[str, ...] = ()  # definitions whose `once` clause has fired
    revealed: tuple[str, ...] = ()  # the secrets of their sheet that have come out
    word_given: bool = False
    limit_broken: bool = False
    out: str = ""  # why they no longer fight

    @property
    def side(self) -> str:
        return self.team or self.name


class Secrets(Value, frozen=True):
    """What only one fighter knows."""

    anticipation: Anticipation = Anticipation()  # last round's, which acts in this one
    predictions: tuple[Prediction, ...] = ()  # about this round
    spellbook: tuple[str, ...] = ()
    limit_breakers: tuple[str, ...] = ()
    assets: tuple[Asset, ...] = ()  # cloaked
    weapons: tuple[str, ...] = ()  # cloaked
    learned: dict[str, Anticipation] = {}  # others' plans for this round, by fighter


class Veil(Value, frozen=True):
    """T51: a fighter whose last round is hidden. `blinded` and the public see them as `before`."""

    before: Fighter
    blinded: tuple[str, ...]


class State(Value, frozen=True):
    """The whole of a duel between two rounds."""

    options: Options
    fighters: tuple[Fighter, ...]
    secrets: dict[str, Secrets]
    definitions: tuple[Definition, ...] = ()  # the chronicle's own
    round: int = 1  # the coming one
    band: int = 2  # T27: 1 close, 2 mid, 3 long
    spells: tuple[Cast, ...] = ()
    casts_made: int = 0
    veils: tuple[Veil, ...] = ()
    held: dict[str, Order] = {}  # T36: the party's orders, while the BOSS answers
    held_waivers: Waivers = Waivers()
    outcome: Outcome | None = None
    max_spells: int = MAX_SPELLS  # T41: with so many in play, effects conjure no more


def slot_of(step: int) -> Slot:
    return _SLOTS[step % STEPS]


def at_moment(step: int) -> str:
    """When a step is, in words: "in the react of round 3", "at the end of round 3"."""
    return f"{'at' if slot_of(step) is Slot.ANTICIPATE else 'in'} {moment(step)}"


def moment(step: int) -> str:
    """T8, in words: "the react of round 3"."""
    name = ("react", "respond", "end")[step % STEPS]
    return f"the {name} of round {step // STEPS + 1}"


_SLOTS = tuple(Slot)
