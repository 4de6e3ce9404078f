"""What a seat may do now. Checks, previews, forms and bots all ask here."""

from math import floor

from rules.taom.arena import reachable
from rules.taom.clauses.context import Context
from rules.taom.clauses.ongoing import (
    apply,
    changing,
    constant_profile,
    giving,
    ongoing_effects,
    profile_of,
)
from rules.taom.clauses.sources import (
    fighter_sources,
    signature_of,
    signature_spells,
    spell_sources,
)
from rules.taom.definitions import Definition, Kind
from rules.taom.notation import read_spell
from rules.taom.numbers import UNSTEADY
from rules.taom.options import Extension
from rules.taom.orders import Plan, Reaction
from rules.taom.spells import Spell
from rules.taom.state import Cast, Profile, Stage
from rules.taom.veiling import veiled
from rules.taom.views import View
from rules.taom.vocabulary import Number, Trait, Trigger

# T21: the react that an anticipation binds its maker to.
BINDS = {
    Plan.COUNTER: Reaction.COUNTER,
    Plan.TRUST_INSTINCT: Reaction.DEFEND,
    Plan.BRACE: Reaction.BRACE,
    Plan.SPITE: Reaction.SPITE,
}
COMMITMENTS = {*BINDS, Plan.FORTIFY, Plan.FOLLOW_UP}

_TROUBLE = (Plan.BRACE, Plan.SPITE)
PAIRINGS: tuple[frozenset[Plan], ...] = (
    frozenset({Plan.DOMINATE, Plan.OVERPOWER}),
    frozenset({Plan.GUARD, Plan.MAKE_IT_DOUBLE}),
    *(
        frozenset({trouble, *others})
        for trouble in _TROUBLE
        for others in (
            [Plan.RECOVER_QUICKLY],
            [Plan.GUARD],
            [Plan.GUARD, Plan.MAKE_IT_DOUBLE],
            [Plan.GUARD, Plan.RECOVER_QUICKLY],
            [Plan.GUARD, Plan.MAKE_IT_DOUBLE, Plan.RECOVER_QUICKLY],
        )
    ),
)


class Situation:
    """One seat's view, with the questions that are asked of it while an order is written."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.me = view.me
        self.library = view.library
        self.plans = view.secrets.anticipation.do  # last round's
        self._sources = fighter_sources(self.library, self.me, view.secrets)
        self._ongoing = ongoing_effects(self._sources, self._context()) if self._sources else []

    def spell(self, text: str) -> Spell:
        return read_spell(text, self.library)

    def profile(self, spell: Spell) -> Profile:
        signature = self.signature(spell)
        breaker = signature.name if signature and signature.kind is Kind.LIMIT_BREAKER else ""
        if not self._sources and (known := constant_profile(self.library, spell, breaker)):
            return known
        sources = spell_sources(self.library, spell, breaker) + self._sources
        return profile_of(
            spell.cost, ongoing_effects(sources, Context(self.view.arena, self.me, spell=spell))
        )

    def signature(self, spell: Spell) -> Definition | None:
        """The limit breaker or powered ability that this spell is."""
        return signature_of(spell.name, self.library, self.me, self.view.secrets)

    def cause_of(self, trait: Trait) -> Definition | None:
        """The status, item or ability that gives the fighter a trait."""
        found = giving(trait, self._ongoing) if self._ongoing else None
        return found.source.compiled.definition if found else None

    def is_exhausted(self, threshold: int) -> bool:
        """T26."""
        return self.me.mana <= threshold and not self.cause_of(Trait.TIRELESS)

    def knows(self, keyword: Definition) -> bool:
        if keyword.negative or keyword.slotless or keyword.name in self.me.keywords:
            return True
        return keyword.name.rstrip("+ ") in (each.rstrip("+ ") for each in self.me.keywords)

    @property
    def keywords(self) -> list[Definition]:
        return [each for each in self.library.of_kind(Kind.KEYWORD) if self.knows(each)]

    @property
    def is_committed(self) -> bool:
        return not COMMITMENTS.isdisjoint(self.plans)

    @property
    def can_dispel(self) -> bool:
        return self.view.round >= self.me.dispel_ready and not self.cause_of(Trait.CANNOT_DISPEL)

    @property
    def can_evade(self) -> bool:
        return not self.is_exhausted(UNSTEADY)

    @property
    def allows_physical(self) -> bool:
        """T32, T37."""
        if self.view.uses(Extension.DUELING):
            return self.view.options.consent
        return self.view.uses(Extension.WARFARE)

    @property
    def ready_limit_breakers(self) -> list[Definition]:
        """T33. While there is one, the fighter cannot anticipate."""
        if self.me.limit_broken or not self.view.secrets.limit_breakers:
            return []
        known = (self.library.get(Kind.LIMIT_BREAKER, n) for n in self.view.secrets.limit_breakers)
        return [each for each in known if self._context().meets(each.conditions)]

    @property
    def powered_abilities(self) -> list[Definition]:
        known = signature_spells(self.library, self.me, self.view.secrets)
        return [each for each in known if each.kind is Kind.ABILITY]

    @property
    def usable(self) -> list[str]:
        """What the react can use. Using a cloaked item draws it."""
        names = (
            each.name
            for each in (*self.me.assets, *self.view.secrets.assets)
            if Trigger.USED in self.library.compiled(each.kind, each.name).on
        )
        return list(dict.fromkeys([*names, *self.drawable]))

    @property
    def drawable(self) -> list[str]:
        secrets = self.view.secrets
        return [*(each.name for each in secrets.assets if each.kind is Kind.ITEM), *secrets.weapons]

    @property
    def dispellable(self) -> list[str]:
        """T20: the names of the hostile spells cast in the previous round."""
        hostile = (each for each in self.view.fighters if each.side != self.me.side)
        return list(dict.fromkeys(name for each in hostile for name in each.last_cast))

    @property
    def blinded(self) -> list[str]:
        """T51: those who may not see what this fighter does this round."""
        return list(dict.fromkeys(veiled(self.view).get(self.me.name, ())))

    @property
    def failed(self) -> list[str]:
        """The names of the hostile spells that failed in the previous round."""
        hostile = (each for each in self.view.fighters if each.side != self.me.side)
        return [name for each in hostile for name in each.last_failed]

    @property
    def defences(self) -> list[Cast]:
        """What Adapt can remove."""
        return [c for c in self.view.spells if c.spell.defence and c.stage is Stage.ACTIVE]

    @property
    def incoming(self) -> list[Cast]:
        return [c for c in self.view.spells if self.me.name in c.targets and c.is_a_threat]

    @property
    def reflectable(self) -> list[Cast]:
        cast = (each for each in self.incoming if each.stage is not Stage.STALLED)
        return [each for each in cast if Trait.REFLECTABLE in each.profile.traits]

    @property
    def focusable(self) -> list[Cast]:
        return [c for c in self.view.spells if c.caster == self.me.name and c.profile.offers]

    @property
    def reachable(self) -> list[str]:
        """The cells within one Move; none off the grid."""
        stride = apply(self.view.options.stride, changing(Number.STRIDE, self._ongoing))
        return reachable(self.me.cell, min(9, floor(stride))) if self.me.cell else []

    def _context(self) -> Context:
        enemies = self.view.enemies
        context = Context(self.view.arena, self.me)
        if len(enemies) == 1:
            context.opponent = enemies[0]
        return context
