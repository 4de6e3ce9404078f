"""The order form of each kind of step."""

from collections.abc import Iterator

from rules.core.forms import Choice, Field, Form, Kind, Section, When
from rules.core.rulings import Waivers
from rules.core.wording import count, signed
from rules.spell_duel.cards import JOKERS, PLACE, card_name
from rules.spell_duel.checks import breaches
from rules.spell_duel.descriptions import gist
from rules.spell_duel.forms.action import WAIT, ActionFields, move_value
from rules.spell_duel.moves import legal_moves, possible_moves
from rules.spell_duel.orders import RECHARGE, Action
from rules.spell_duel.state import Glimpse, View
from rules.spell_duel.trait_rolls import counter_modifiers

DECLINE = "-"  # no power can be called this

_SOAK = (
    Choice("always", "Whenever I am Wounded"),
    Choice("to_stay_up", "Only if I would go down"),
    Choice("never", "Never"),
)
_REROLLS = (
    Choice("cast", "A failed casting or attack"),
    Choice("test", "A failed Test"),
    Choice("resist", "A failed roll to resist"),
    Choice("damage", "Damage that does nothing"),
)


def order_form(view: View, waivers: Waivers) -> Form:
    if view.table.phase == "reveal":
        return Form((_card(view), *_bennies(view)))
    if view.glimpse:
        return Form((_counter(view, view.glimpse), *_bennies(view)))
    if view.table.phase == "turn":
        return Form(tuple(_turn(view, waivers)))
    return Form((Section("Play on", (), "A ruling has left nobody to act. Seal to go on."),))


def _turn(view: View, waivers: Waivers) -> Iterator[Section]:
    table, seat = view.table, view.seat
    moves = [*possible_moves(table, seat, purse=view.me.most_to_spend), Action("outside_help")]
    forbidden = [
        move
        for move in moves
        if any(not waivers.allow(seat, each.rule) for each in breaches(table, seat, move))
    ]
    allowed = [move for move in moves if move not in forbidden]
    first = ActionFields(table, seat, "actions.0", allowed)
    yield Section("Your turn", first.fields("Action", Choice(WAIT, "Do nothing")), _advice(view))
    acting = tuple(move_value(move) for move in allowed)
    for number, title in ((1, "A second action"), (2, "A third action")):
        more = ActionFields(table, seat, f"actions.{number}", allowed)
        yield Section(
            title,
            more.fields("Action", Choice(WAIT, "None"), Kind.MENU),
            f"Then every action this turn is at −{2 * number}.",
            folded=True,
            when=When(f"actions.{number - 1}.do", acting),
        )
    for number, creature in enumerate(table.creatures(seat)):
        name = creature.name
        fields = ActionFields(table, name, f"commands.{number}", legal_moves(table, name))
        hunts = creature.summoning and not table.is_early
        idle = Choice(WAIT, "Leave it be", "It attacks another creature." if hunts else "It waits.")
        yield Section(name, fields.fields("Command", idle), "It acts after you, on your card.")
    if view.me.bennies and view.me.recharged > view.me.power_points:
        gain = view.me.recharged - view.me.power_points
        label = f"Spend a Benny on {count(gain, 'Power Point')} first"
        field = Field("recharge", label, Kind.FLAG, f"You would have {view.me.recharged}.")
        yield Section("More Power Points", (field,), folded=view.me.power_points >= RECHARGE)
    yield from _bennies(view)
    if forbidden:
        yield _breach(view, forbidden)


def _advice(view: View) -> str:
    table = view.table
    advice = "Attacks are allowed."
    if table.is_early:
        advice = (
            "No attacks until round 3. Protect yourself or weaken your foe. A roll 4 above its "
            "target is a raise, and wins a Hole Card: the highest one strikes first in round 3."
        )
    if table.watchers(view.seat):
        advice += " You are watched: your first power will be seen, and may be countered."
    return f"{advice} You have {count(view.me.power_points, 'Power Point')}."


def _breach(view: View, forbidden: list[Action]) -> Section:
    fields = ActionFields(view.table, view.seat, "breach", forbidden)
    when = When("breach.do", tuple(move_value(move) for move in forbidden))
    help = "The fight goes on as ordinary combat, though the duel is lost."
    return Section(
        "Break the rules",
        (
            *fields.fields("Forbidden action", Choice(WAIT, "None"), Kind.MENU),
            Field("fight_on", "Fight on afterwards", Kind.FLAG, help, when=when),
        ),
        "It is added to your actions, and your side loses the duel whatever follows.",
        folded=True,
    )


def _counter(view: View, glimpse: Glimpse) -> Section:
    table, theirs = view.table, view.table.power(glimpse.power)
    choices = []
    if can_pay := glimpse.cost <= view.me.power_points:
        reasons = {p.name: counter_modifiers(p, theirs) for p in table.powers_of(view.seat)}
        totals = {name: sum(each.amount for each in why) for name, why in reasons.items()}
        for name in sorted(totals, key=lambda name: -totals[name]):
            why = ", ".join(each.label for each in reasons[name])
            choices.append(Choice(name, f"Counter with {name}", f"{signed(totals[name])}: {why}."))
    choices.append(Choice(DECLINE, "Let it pass", "You pay nothing."))
    cost = count(glimpse.cost, "Power Point")
    price = "your roll becomes their target number" if can_pay else "you have too few"
    help = f"{gist(theirs)} Countering costs {cost}, and {price}."
    field = Field("counter", "Your answer", Kind.ONE, "", tuple(choices), required=True)
    return Section(f"{table.queue[0]} is casting {theirs.name}", (field,), help)


def _card(view: View) -> Section:
    hand = sorted(view.hand, key=PLACE.__getitem__)
    choices = tuple(
        Choice(card, card_name(card), "+2 to your rolls this round." * (card in JOKERS))
        for card in hand
    )
    field = Field("card", "Hole Card", Kind.ONE, "", choices, hand[0], required=True)
    help = "All cards are turned up together, and the highest strikes first."
    return Section("Your card for round 3", (field,), help)


def _bennies(view: View) -> Iterator[Section]:
    if not view.me.bennies:
        return
    now, soaking = view.me.instructions, "Spend a Benny on a Vigor roll that cancels new Wounds."
    fields = (
        Field("bennies.soak", "Soak", Kind.ONE, soaking, _SOAK, now.soak, required=True),
        Field("bennies.reroll", "Roll again, once", Kind.MANY, "", _REROLLS, list(now.reroll)),
        Field("bennies.unshake", "End Shaken if my Spirit fails", Kind.FLAG, initial=now.unshake),
        Field(
            "bennies.redraw", "Replace an Action Card of 5 or less", Kind.FLAG, "", (), now.redraw
        ),
        Field(
            "bennies.keep", "Keep this many for Soaking", Kind.INTEGER, "", (), now.keep, minimum=0
        ),
    )
    help = "A Benny is a luck token. Say when to spend yours; this holds until you change it."
    yield Section(f"Bennies ({view.me.bennies})", fields, help, folded=True)
