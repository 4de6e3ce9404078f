"""The order form. It offers a choice only if `checks` would let it through."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.codec import Json
from rules.core.forms import Choice, Field, Form, Kind, Section, When
from rules.core.rulings import Waivers
from rules.mage import hints
from rules.mage.arcana import Arcanum
from rules.mage.checks import refusals
from rules.mage.orders import Do, Turn, best_attribute
from rules.mage.pools import PLAIN_ATTACK, trash_talk_pool
from rules.mage.state import Attribute, View

# What an attack can give the shield up for. The form asks once, since it is one shield (M14).
_GAMBITS = ("all_out", "banish")
_NEW_SHIELD = "new_shield"


def order_form(view: View, waivers: Waivers) -> Form:
    offer = _Offer(view, waivers)
    return offer.opening() if view.state.is_opening else offer.turn()


def from_form(filled: Json) -> Json:
    order = {key: value for key, value in filled.items() if key not in ("gambit", _NEW_SHIELD)}
    chosen = filled.get("gambit", [])
    for gambit in _GAMBITS:
        if gambit in (chosen if isinstance(chosen, list) else [chosen]):
            order[gambit] = True
    if _NEW_SHIELD in filled:
        order["shield"] = filled[_NEW_SHIELD]
    return order


def to_form(view: View, order: Json) -> Json:
    if order.get("do") != Do.ATTACK:
        return order
    filled = {key: value for key, value in order.items() if key not in (*_GAMBITS, "shield")}
    chosen = [gambit for gambit in _GAMBITS if order.get(gambit)]
    if order.get("shield"):
        chosen.append(_NEW_SHIELD)
        filled[_NEW_SHIELD] = order["shield"]
    if view.options.stack_shield_costs or len(chosen) > 1:
        return {**filled, "gambit": chosen}
    return {**filled, "gambit": chosen[0] if chosen else "keep"}


@dataclass(frozen=True, slots=True)
class _Offer:
    view: View
    waivers: Waivers

    def opening(self) -> Form:
        view = self.view
        swords = tuple(hints.sword(view, each) for each in self._arcana())
        shields = tuple(hints.shield(view, each) for each in self._arcana())
        arms = (
            Field(
                "sword",
                "Sword",
                Kind.ONE,
                "The Arcanum that you attack with.",
                swords,
                required=True,
            ),
            Field("shield", "Shield", Kind.ONE, "Another, to defend with.", shields, required=True),
        )
        hint = (
            f"{view.foe.name} learns your arms only when both of you have sealed. "
            "Each dot is worth a die, and so is being strong or weak against their choice."
        )
        return Form((Section("Take up arms", arms, hint), *self._trash_talk()))

    def turn(self) -> Form:
        # A switch is always possible: at the least, Sword and Shield can change places.
        deeds = (do for do in Do if do == Do.SWITCH or self._allows(Turn(do)))
        choices = tuple(hints.action(self.view, do, self.waivers) for do in deeds)
        do = Field(
            "do", "What do you do?", Kind.ONE, choices=choices, initial="attack", required=True
        )
        return Form(
            (
                Section("Action", (do,)),
                Section("Your attack", tuple(self._attack()), when=When("do", ("attack",))),
                Section("New arms", tuple(self._switch()), when=When("do", ("switch",))),
            )
        )

    def _trash_talk(self) -> Iterator[Section]:
        me, options = self.view.me, self.view.options
        if me.named_pool:
            return
        pools = {each: trash_talk_pool(replace(me, attribute=each), options) for each in Attribute}
        choices = tuple(Choice(a.value, a.title(), p.arithmetic, "M5") for a, p in pools.items())
        best = best_attribute(me.sheet).value
        field = Field("attribute", "Rely on", Kind.ONE, "", choices, best, required=True)
        stakes = "The winner goes first in every round. The loser has one die fewer."
        yield Section("Trash Talk", (field,), stakes)

    def _attack(self) -> Iterator[Field]:
        me = self.view.me
        if self._allows(Turn(Do.ATTACK, mana=True)):
            yield Field("mana", "Spend 1 Mana", Kind.FLAG, f"+1 die. You have {me.mana}.")
        if self._allows(Turn(Do.ATTACK, burn=True)):
            hint = f"+3 dice, paid from your health. You have {me.willpower}."
            yield Field("burn", "Burn 1 Willpower", Kind.FLAG, hint)
        shields = [each for each in self._arcana() if self._is_new_shield(each)]
        yield self._gambit(shields)
        if shields:
            choices = tuple(hints.shield(self.view, each) for each in shields)
            when = When("gambit", (_NEW_SHIELD,))
            yield Field(_NEW_SHIELD, "New Shield", Kind.ONE, "", choices, required=True, when=when)

    def _gambit(self, shields: list[Arcanum]) -> Field:
        view = self.view
        choices = [hints.all_out()]
        banishings = (Turn(Do.ATTACK, shield=each, banish=True) for each in (None, *shields))
        if any(map(self._allows, banishings)):
            choices.append(hints.banish(view))
        if shields:
            choices.append(Choice(_NEW_SHIELD, "Change it", "Attack as you raise another.", "M11"))
        if view.options.stack_shield_costs or self._waives("M14"):
            hint = "Any of these leaves your shield down until your next turn."
            return Field("gambit", "Your shield", Kind.MANY, hint, tuple(choices))
        hint = "Unless you keep it up, it is down until your next turn."
        return Field("gambit", "Your shield", Kind.ONE, hint, (hints.keep(view), *choices), "keep")

    def _switch(self) -> Iterator[Field]:
        held, view = self.view.me.held, self.view
        swords = tuple(hints.sword(view, each) for each in self._arcana())
        shields = tuple(hints.shield(view, each) for each in self._arcana())
        yield Field("sword", "Sword", Kind.ONE, f"Now {held.sword}.", swords, held.sword.value)
        hint = f"Now {held.shield}. A new one is down until your next turn."
        yield Field("shield", "Shield", Kind.ONE, hint, shields, held.shield.value)

    def _is_new_shield(self, arcanum: Arcanum) -> bool:
        is_new = arcanum != self.view.me.held.shield
        return is_new and self._allows(replace(PLAIN_ATTACK, shield=arcanum))

    def _arcana(self) -> list[Arcanum]:
        return list(Arcanum) if self._waives("M4") else self.view.me.sheet.known

    def _allows(self, turn: Turn) -> bool:
        return all(self._waives(objection.rule) for objection in refusals(self.view, turn))

    def _waives(self, rule: str) -> bool:
        return self.waivers.allow(self.view.me.name, rule)
