"""A round's order, in the shape that scripts and the API use. Spells stay as text."""

from rules.core.codec import Value
from rules.taom.vocabulary import Term

IF_HIT = "if_hit"
CLOSER = "closer"
AWAY = "away"


class Slot(Term):
    REACT = "react", "React"
    RESPOND = "respond", "Respond"
    ANTICIPATE = "anticipate", "End of round"


class Reaction(Term):
    WAIT = "wait", "Wait"
    PREPARE = "prepare", "Prepare"
    DEFEND = "defend", "Cast a defence"
    EVADE = "evade", "Evade"
    COUNTER = "counter", "Counter"
    COMBO = "combo", "Combo"
    DISPEL = "dispel", "Dispel"
    BRACE = "brace", "Brace"
    SPITE = "spite", "Spite"
    ITEM = "item", "Use an item or ability"
    ABANDON = "abandon", "Abandon Anticipation"


class Plan(Term):
    """What can be anticipated."""

    FORTIFY = "fortify", "Fortify"
    FOLLOW_UP = "follow_up", "Follow Up"
    DOMINATE = "dominate", "Dominate"
    PENETRATE = "penetrate", "Penetrate"
    BREAKTHROUGH = "breakthrough", "Breakthrough"
    OVERPOWER = "overpower", "Overpower"
    COUNTER = "counter", "Counter"
    TRUST_INSTINCT = "trust_instinct", "Trust Instinct"
    RECOVER_QUICKLY = "recover_quickly", "Recover Quickly"
    REACT_QUICKLY = "react_quickly", "React Quickly"
    GUARD = "guard", "Guard Against Multiple Spells"
    BRACE = "brace", "Prepare For Trouble: Brace"
    SPITE = "spite", "Prepare For Trouble: Spite"
    MAKE_IT_DOUBLE = "make_it_double", "Make It Double"
    CAST = "cast", "Cast a spell instead"  # for a spell with the `afterthought` trait


class React(Value, frozen=True):
    """`targets`, here and below, are names or cells; they may also stand last in the spell."""

    do: Reaction = Reaction.WAIT
    spell: str = ""
    keyword: str = ""
    item: str = ""
    targets: tuple[str, ...] = ()  # of the spell, the dispel or the item
    then: "React | None" = None

    @property
    def chain(self) -> tuple["React", ...]:
        return (self, *self.then.chain) if self.then else (self,)


class Focus(Value, frozen=True):
    spell: str
    keyword: str


class Respond(Value, frozen=True):
    """A limit breaker, a powered ability or a spellbook's spell can be cast by its bare name."""

    cast: str = ""
    targets: tuple[str, ...] = ()  # of the cast or the strike
    defend: str = ""
    dispel: bool = False
    dispel_target: str = ""
    move: str = ""  # "closer", "away" or a cell
    flee: bool = False
    talk: str = ""
    strike: str = ""  # a weapon
    draw: str = ""  # a cloaked item or weapon
    reflect: str = ""  # a reflectable spell's name
    focus: Focus | None = None


class Anticipation(Value, frozen=True):
    do: tuple[Plan, ...] = ()  # one may be written bare
    spell: str = ""
    targets: tuple[str, ...] = ()
    buff: str = ""  # for Spite


class Prediction(Value, frozen=True):
    """T24. `option` is a `Reaction`, a key of `Respond`, a `Plan`, or "wait" for nothing."""

    slot: Slot
    option: str
    seat: str = ""
    next_round: bool = False
    cost: int = 0
    keywords: tuple[str, ...] = ()
    target: str = ""


class Order(Value, frozen=True):
    react: React = React()
    respond: Respond = Respond()
    anticipate: Anticipation = Anticipation()
    dispel: str = ""  # a spell's name, or "if_hit"
    adapt: str = ""
    predict: tuple[Prediction, ...] = ()
    think: str = ""
    postpone: bool = False  # put off coping whatever allows it
    decoy: str = ""  # T51: the post that is shown while the real one is hidden


RESPONSES = ("wait", "cast", "defend", "dispel", "move", "flee", "strike", "reflect", "focus")
