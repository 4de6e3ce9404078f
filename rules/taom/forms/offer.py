"""What the order form offers a seat: whatever is legal now, or has been allowed by a ruling."""

from collections.abc import Iterable

from rules.core.rulings import Waivers
from rules.taom.definitions import Definition, Kind
from rules.taom.orders import Plan, Reaction
from rules.taom.situation import BINDS, Situation
from rules.taom.spells import Keyword, Spell
from rules.taom.views import View
from rules.taom.vocabulary import Trait

_AFTER_A_DISPEL = {
    Reaction.DEFEND: Plan.GUARD,
    Reaction.COUNTER: Plan.COUNTER,
    Reaction.BRACE: Plan.BRACE,
    Reaction.SPITE: Plan.SPITE,
}
_NOT_AFTER_BRACING = {Reaction.BRACE, Reaction.SPITE, Reaction.ABANDON, Reaction.WAIT}


class Offer(Situation):
    """A seat's situation, widened by the rules that a storyteller has waived."""

    def __init__(self, view: View, waivers: Waivers) -> None:
        super().__init__(view)
        self._waivers = waivers

    def waived(self, *rules: str) -> bool:
        return any(self._waivers.allow(self.me.name, rule) for rule in rules)

    @property
    def reacts(self) -> list[Reaction]:
        bound = [BINDS[plan] for plan in self.plans if plan in BINDS]
        if not bound or self.waived("T21"):
            return self._free_reacts
        dispel = [Reaction.DISPEL] if self.may_dispel and set(bound) & self._after_a_dispel else []
        return [*bound, *dispel, Reaction.ABANDON]

    def reacts_after(self, earlier: Iterable[Reaction]) -> list[Reaction]:
        """T20, T23: what may follow any of these in the same react."""
        following = set(self._after_a_dispel) if Reaction.DISPEL in earlier else set()
        if Reaction.BRACE in earlier:
            following |= set(self._free_reacts) - _NOT_AFTER_BRACING
        return [each for each in Reaction if each in following]

    @property
    def may_dispel(self) -> bool:
        return self.can_dispel or self.waived("T19")

    def has_planned(self, plan: Plan) -> bool:
        return plan in self.plans or self.waived("T6")

    @property
    def anticipations(self) -> list[Plan]:
        if self.ready_limit_breakers and not self.waived("T33"):
            return []
        lacking = set() if self._can_cast_with(Trait.AFTERTHOUGHT) else {Plan.CAST}
        if not self.library.of_kind(Kind.SPITE):
            lacking.add(Plan.SPITE)
        return [each for each in Plan if each not in lacking]

    @property
    def usable_keywords(self) -> list[Definition]:
        return self.library.of_kind(Kind.KEYWORD) if self.waived("T3") else self.keywords

    @property
    def signatures(self) -> list[Definition]:
        """The limit breakers and powered abilities that can be cast."""
        breakers = self.ready_limit_breakers
        if self.waived("T33"):
            names = self.view.secrets.limit_breakers
            breakers = [self.library.get(Kind.LIMIT_BREAKER, name) for name in names]
        return [*breakers, *self.powered_abilities]

    def committed(self, plan: Plan) -> str:
        """The spell named for this plan last round, if any."""
        return self.view.secrets.anticipation.spell if plan in self.plans else ""

    @property
    def _free_reacts(self) -> list[Reaction]:
        is_open = {
            Reaction.WAIT: True,
            Reaction.DEFEND: True,
            Reaction.PREPARE: any(not each.negative for each in self.usable_keywords),
            Reaction.COUNTER: self.has_planned(Plan.COUNTER),
            Reaction.COMBO: self._can_cast_with(Trait.SECOND_ATTACK),
            Reaction.ITEM: bool(self.usable),
            Reaction.EVADE: self.can_evade or self.waived("T26"),
            Reaction.DISPEL: self.may_dispel,
            Reaction.BRACE: self.has_planned(Plan.BRACE),
            Reaction.SPITE: self.has_planned(Plan.SPITE),
            Reaction.ABANDON: bool(self.plans),
        }
        return [reaction for reaction, offered in is_open.items() if offered]

    @property
    def _after_a_dispel(self) -> set[Reaction]:
        following = _AFTER_A_DISPEL.items()
        return {react for react, plan in following if plan in self.plans or self.waived("T20")}

    def _can_cast_with(self, trait: Trait) -> bool:
        for keyword in self.usable_keywords:
            traits = self.profile(Spell("", 5, keywords=(Keyword(keyword.name, 1),))).traits
            lacks_a_plan = Trait.FOLLOWS_UP in traits and not self.has_planned(Plan.FOLLOW_UP)
            if trait in traits and not lacks_a_plan:
                return True
        return False
