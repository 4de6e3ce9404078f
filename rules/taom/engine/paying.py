"""T7: costs fall due one by one, and come off the sheet when the round ends."""

from rules.core.quantities import exact
from rules.taom.engine.actors import Actor
from rules.taom.engine.fight import Fight
from rules.taom.numbers import FULL_MANA, Quantity, tidy
from rules.taom.sums import term, total, unsigned


def mana_left(actor: Actor) -> Quantity:
    return max(0, actor.now.mana - actor.owed)


def can_pay(fight: Fight, actor: Actor, price: Quantity) -> bool:
    return price <= mana_left(actor) or fight.sets_aside("T7", actor)


def lack(actor: Actor, price: Quantity) -> str:
    return f"it costs {exact(price)} mana, and {actor.name} has {exact(mana_left(actor))} left"


def pay(actor: Actor, what: str, price: Quantity) -> None:
    if price:
        actor.owed += price
        actor.ledger.append((what, -price))


def apply_ledger(fight: Fight, actor: Actor) -> None:
    """Take this round's costs and gains off a fighter's sheet."""
    before = worked_out = actor.now.mana
    terms = [exact(before)]
    for what, amount in actor.ledger:
        worked_out += amount
        terms.append(f"{term(amount)} ({what})")
    actor.ledger.clear()
    actor.owed = 0
    mana = tidy(max(0, min(FULL_MANA, worked_out)))
    actor.set(mana=mana)
    left = exact(mana)
    arithmetic = f"{' '.join(terms)} = {total(worked_out, mana)}"
    change = f"{'regains' if mana > before else 'spends'} {unsigned(mana - before)}"
    text = f"{actor.name} {change} mana and has {left}."
    fight.tell_action("mana", text, actor, "T7", arithmetic, {"from": terms[0], "to": left})
