"""An order said back before it is sealed: its modifiers, its cost, and last its odds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from dataclasses import replace as altered
from fractions import Fraction

from msgspec.structs import replace

from rules.core.boards import Fact
from rules.core.rulings import Waivers
from rules.core.wording import count, percent
from rules.spell_duel import odds
from rules.spell_duel.blows import Blow, hardness, power_blow, weapon_blow
from rules.spell_duel.cards import DECK, JOKERS, PLACE, card_name
from rules.spell_duel.forecast import forecast
from rules.spell_duel.orders import Action, Order
from rules.spell_duel.state import Glimpse, Table, View
from rules.spell_duel.trait_rolls import (
    TARGET,
    TraitRoll,
    action_roll,
    counter_roll,
    itemised,
    resist_roll,
)
from rules.spell_duel.upkeep import recovery_rolls


def preview(view: View, order: Order, waivers: Waivers) -> list[Fact]:
    if view.table.phase == "reveal":
        return list(_card(view, order.card))
    if view.glimpse:
        return list(_counter(view, view.glimpse, order))
    if view.table.phase == "turn":
        return list(_turn(view, order, waivers))
    return []


def success_and_raise(table: Table, action: Action, check: TraitRoll) -> tuple[float, float]:
    """The chances that the action succeeds, and that it earns a raise."""
    resistance = table.power(action.power).resistance if action.power else "none"
    if action.is_contest or resistance == "opposed":
        ways = odds.contest_odds(check, resist_roll(table, action, action.target)).items()
        won = sum(chance for way, chance in ways if way.contest.won)
        return won, sum(chance for way, chance in ways if way.contest.raised)
    rolls = odds.roll_odds(check).items()
    raised = sum(chance for way, chance in rolls if way.result.raised)
    return float(_succeeding(check)), float(raised)


def _as_ordered(view: View, order: Order) -> Table:
    """The table once the order's own Benny and instructions have taken effect."""
    me = view.me
    bennies = max(me.bennies - order.recharge, 0)
    me = replace(me, instructions=order.bennies or me.instructions, bennies=bennies)
    fighters = tuple(me if each.name == me.name else each for each in view.table.fighters)
    return replace(view.table, fighters=fighters)


def _turn(view: View, order: Order, waivers: Waivers) -> Iterator[Fact]:
    table, seat = _as_ordered(view, order), view.seat
    plans = [_Plan(table, seat, each, order.actions) for each in dict.fromkeys(order.actions)]
    plans += [_Plan(table, each.by, each, (each,)) for each in order.commands if each.do != "wait"]
    for status, check in recovery_rolls(table[seat]):
        chance = f"{percent(_succeeding(check))} to recover and act"
        yield Fact(status.title(), f"{chance}: {_sum(check)}", check.rule)
    is_for_cards = table.is_early and not waivers.set_aside(seat, "S4")
    for plan in plans:
        yield from plan.rolls(is_alone=len(plans) == 1, is_for_cards=is_for_cards)
    if order.first_cast and table.watchers(seat):
        yield Fact("Watched", "A counter would lower these odds.", "S7")
    if cost := sum(table.power(a.power).price(a.extra) for a in order.actions if a.power):
        purse = view.me.recharged if order.recharge else view.me.power_points
        saving = view.me.edge_total("channel")
        less = f", and {saving} less for each casting with a raise" * bool(saving)
        yield Fact("Cost", f"{cost} of {count(purse, 'Power Point')}{less}", "B8")
    if not order.actions:
        yield Fact("Action", "None", "S3")
    yield from (plan.chances(is_for_cards=is_for_cards) for plan in plans)
    chances = forecast(view.table, seat, order, waivers)
    if chances is None:
        yield Fact("Ends the duel", "Too many outcomes to count", "S10")
    elif chances.ends or (order.actions and not table.is_early):
        ends, wins = map(percent, chances)
        yield Fact("Ends the duel", ends + f", and {wins} that you win" * (wins != ends), "S10")


@dataclass(frozen=True, slots=True)
class _Plan:
    """One action of a turn, as the table stands before the turn's other actions land."""

    table: Table
    actor: str
    action: Action
    turn: Sequence[Action]

    @property
    def label(self) -> str:
        action, times = self.action, self.turn.count(self.action)
        name = action.skill if action.do == "test" else action.power or action.weapon
        name = name or action.do.replace("_", " ").capitalize()
        return name + f" ({action.by})" * bool(action.by) + f" ×{times}" * (times > 1)

    @property
    def check(self) -> TraitRoll:
        return action_roll(self.table, self.actor, self.action, len(self.turn))

    @property
    def resistance(self) -> str:
        return self.table.power(self.action.power).resistance if self.action.power else "none"

    def rolls(self, *, is_alone: bool, is_for_cards: bool) -> Iterator[Fact]:
        table, action = self.table, self.action
        if not action.is_rolled:
            return
        label = "Roll" if is_alone else f"Roll for {self.label}"
        yield Fact(label, f"{_sum(self.check)}, against {self.check.target}", "B1")
        if action.is_contest or self.resistance in ("opposed", "roll"):
            yield Fact("Resisted by", _sum(resist_roll(table, action, action.target)))
        yield from _damage(table, self.actor, action, is_for_cards=is_for_cards)

    def chances(self, *, is_for_cards: bool) -> Fact:
        table, action = self.table, self.action
        if action.do == "outside_help":
            return Fact(self.label, "The storyteller says what it brings.", "S12")
        if not action.is_rolled:
            return Fact(self.label, "No roll is needed.", "S29")
        success, raised = success_and_raise(table, action, self.check)
        chances = f"{percent(success)} success"
        if action.do != "watch":
            chances += f", {percent(raised)} raise"
        if self.resistance == "roll":
            plain, harder = (
                1 - _succeeding(resist_roll(table, action, action.target, raised=is_raised))
                for is_raised in (False, not is_for_cards)
            )
            chances += f", {percent((success - raised) * plain + raised * harder)} unresisted"
        return Fact(self.label, chances, self.check.rule)


def _damage(table: Table, name: str, action: Action, *, is_for_cards: bool) -> Iterator[Fact]:
    def blows(raised: bool) -> list[Blow]:
        if action.do == "attack":
            return [weapon_blow(table[name], table[action.target], action, raised=raised)]
        clauses = table.power(action.power).clauses if action.power else ()
        return [
            power_blow(table[name], table[action.target], "", c, raised=raised, extra=action.extra)
            for c in clauses
            if c.do == "damage"
        ]

    raise_counts = action.do == "attack" or not is_for_cards
    for blow, better in zip(blows(False), blows(raise_counts), strict=True):
        victim = table[blow.victim]
        wall = f", behind a barrier of Hardness {hardness(victim)}" if hardness(victim) else ""
        more = f" ({better.pool} on a raise)" * (better != blow)
        dice = f"{blow.pool}{more}{itemised(blow.modifiers)}"
        yield Fact("Damage", f"{dice}, against Toughness {victim.toughness}{wall}", "B5")


def _counter(view: View, glimpse: Glimpse, order: Order) -> Iterator[Fact]:
    table = _as_ordered(view, order)
    caster, theirs = table.queue[0], table.power(glimpse.power)
    cast = Action("cast", theirs.name, target=view.seat if theirs.is_hostile else caster)
    casting = action_roll(table, caster, cast, 1)
    left_alone = _succeeding(casting)
    unhindered = f"{percent(1 - left_alone)} if left alone"
    yield Fact("Supposing", f"that it is {caster}'s only action")
    if not order.counter:
        yield Fact("Cost", "Nothing", "S7")
        yield Fact("It fails", unhindered, "S7")
        return
    check = counter_roll(table, view.seat, table.power(order.counter), theirs)
    stopped = sum(
        chance * (left_alone - _succeeding(altered(casting, target=total)))
        for total, chance in odds.totals(check, TARGET + 1)
    )
    yield Fact("Roll", _sum(check), "B1")
    yield Fact("Cost", f"{glimpse.cost} of {count(view.me.power_points, 'Power Point')}", "S8")
    yield Fact("It fails", f"{percent(1 - left_alone + stopped)}, or {unhindered}", "S8")


def _card(view: View, card: str) -> Iterator[Fact]:
    if card in JOKERS:
        yield Fact("Joker", "+2 to your trait and damage rolls this round", "S17")
    unseen = [each for each in DECK if each not in (*view.hand, *view.table.face_up)]
    higher = sum(PLACE[each] < PLACE[card] for each in unseen)
    yield Fact("Your card", card_name(card), "S9")
    yield Fact("Beaten by", f"{higher} of the {count(len(unseen), 'card')} not in sight", "S2")


def _sum(check: TraitRoll) -> str:
    reroll = f", with {check.free_reroll or 'a Benny'} to reroll" * check.reroll
    reroll += itemised(check.reroll_modifiers)
    return f"{check.trait} {check.die}{itemised(check.modifiers)}{reroll}"


def _succeeding(check: TraitRoll) -> Fraction:
    ways = odds.roll_odds(check).items()
    return sum((chance for way, chance in ways if way.result.success), Fraction())
