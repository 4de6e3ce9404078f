"""A duelist or a creature, as everyone at the table can see them."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rules.core.codec import Value
from rules.spell_duel.edges.definitions import Edge, edges_in_play
from rules.spell_duel.orders import RECHARGE, Instructions
from rules.spell_duel.sheets import USUAL_BENNIES, Sheet
from rules.spell_duel.statuses import IMPLIED_BY
from rules.spell_duel.traits import UNSKILLED, Die, read_die

WILD_CARD_WOUNDS = 3
EXHAUSTING_FATIGUE = 3


class Effect(Value, frozen=True):
    """A status, or a number that a power or the storyteller has changed."""

    kind: str
    amount: int = 0
    detail: str = ""  # the trait, the kind of attack, the die or the storyteller's reason
    power: str = ""
    caster: str = ""
    last_round: int = 0  # of a lasting power
    turns: int = 0  # of the bearer's own that are left, in ordinary combat
    shrugged_by: str = ""  # the trait that is rolled against it after each turn
    step: int = 0  # what each success on that roll takes off `amount`
    twin: int = 0  # tells apart the effects of one kind that a single power leaves

    @property
    def is_open_ended(self) -> bool:
        """Whether its power decides how long it lasts: until it is shrugged off, or sustained."""
        return bool(self.shrugged_by or self.last_round)


class Fighter(Value, frozen=True):
    name: str
    side: str
    sheet: Sheet
    power_points: int = 0
    bennies: int = 0
    wounds: int = 0
    most_wounds: int = WILD_CARD_WOUNDS  # one more Incapacitates
    fatigue: int = 0
    effects: tuple[Effect, ...] = ()
    instructions: Instructions = Instructions()
    card: str = ""
    watched_by: tuple[str, ...] = ()
    facing: str = ""  # whom they last acted against
    out: str = ""
    master: str = ""  # of a creature
    summoning: Effect | None = None  # the power that holds a summoned creature here
    edges: tuple[Edge, ...] = ()  # and Hindrances: those that are played

    @property
    def seat(self) -> str:
        return self.master or self.name

    def having(self, kind: str) -> list[Effect]:
        return [effect for effect in self.effects if effect.kind == kind]

    def edges_that(self, verb: str, rolls: Collection[str] = ("",)) -> list[tuple[str, int]]:
        """The name and amount of each Edge that does this, for one of these kinds of roll."""
        return [
            (edge.name, benefit.amount)
            for edge in self.edges
            for benefit in edge.benefits
            if benefit.do == verb and benefit.roll in rolls
        ]

    def edge_total(self, verb: str) -> int:
        return sum(amount for _, amount in self.edges_that(verb))

    def is_(self, status: str) -> bool:
        kinds = (status, *IMPLIED_BY.get(status, ()))
        return any(effect.kind in kinds for effect in self.effects)

    def die(self, trait: str) -> Die:
        steps = sum(effect.amount for effect in self.having("trait") if effect.detail == trait)
        if written := self.sheet.attributes.get(trait) or self.sheet.skills.get(trait):
            return read_die(written).stepped(steps)
        return Die(UNSKILLED.sides).stepped(steps - 1) if steps > 0 else UNSKILLED

    @property
    def toughness(self) -> int:
        natural = read_die(self.sheet.attributes["Vigor"]).half
        gained = self.die("Vigor").half - natural + sum(e.amount for e in self.having("armor"))
        return (self.sheet.toughness or 2 + natural) + gained

    @property
    def parry(self) -> int:
        die = self.die("Fighting")
        now = 0 if die == UNSKILLED and "Fighting" not in self.sheet.skills else die.half
        if self.sheet.parry is None:
            return 2 + now
        trained = self.sheet.skills.get("Fighting")
        return self.sheet.parry + now - (read_die(trained).half if trained else 0)

    @property
    def recharged(self) -> int:
        """Their Power Points after a Benny, which cannot fill them past the sheet's."""
        return max(self.power_points, min(self.power_points + RECHARGE, self.sheet.power_points))

    @property
    def most_to_spend(self) -> int:
        return self.recharged if self.bennies else self.power_points

    @property
    def has_dropped_weapon(self) -> bool:
        """Whether they are Disarmed by something other than a power, and so can pick it up."""
        return any(not effect.power for effect in self.having("disarmed"))

    @property
    def has_spare_benny(self) -> bool:
        return self.bennies > self.instructions.keep

    def would_reroll(self, roll: str) -> bool:
        return roll in self.instructions.reroll and self.has_spare_benny

    def would_soak(self, wounds: int) -> bool:
        if not wounds or not self.bennies or self.instructions.soak == "never":
            return False
        return self.instructions.soak == "always" or self.wounds + wounds > self.most_wounds


def new_duelist(name: str, side: str, sheet: Sheet, library: Sequence[Edge]) -> Fighter:
    """A duelist as a sheet and its Edges have them at the start of a duel."""
    edges = edges_in_play((*sheet.edges, *sheet.hindrances), library)
    duelist = Fighter(name, side, sheet, sheet.power_points, edges=edges)
    lucky = max(USUAL_BENNIES + duelist.edge_total("bennies"), 0)
    return replace(
        duelist,
        bennies=lucky if sheet.bennies is None else sheet.bennies,
        wounds=sheet.wounds,
        most_wounds=(0 if sheet.extra else WILD_CARD_WOUNDS) + duelist.edge_total("more_wounds"),
        fatigue=sheet.fatigue,
    )
