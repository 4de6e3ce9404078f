"""The line that explains each choice on the order form, worked out for this duel."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.forms import Choice
from rules.core.rulings import Waivers
from rules.core.wording import count, listing
from rules.mage.arcana import Arcanum, cycle_modifier
from rules.mage.orders import Do
from rules.mage.pools import PLAIN_ATTACK, attack_pool
from rules.mage.state import Arms, View


def action(view: View, do: Do, waivers: Waivers) -> Choice:
    pool = attack_pool(view.me, view.foe, PLAIN_ATTACK, view.options).under(waivers, view.me.name)
    luck = " on a Gnosis roll" if view.options.invoking_roll else ""
    label, hint, rule = {
        Do.ATTACK: ("Attack", f"Roll {pool}, before bonuses. A success takes 1 Willpower.", "M8"),
        Do.SWITCH: ("Switch arms", "Spend the turn on a new Sword, Shield or both.", "M11"),
        Do.INVOKE: ("Invoke", f"Hold back. If attacked, regain 1 Willpower{luck}.", "M12"),
        Do.RALLY: ("Rally", "Spend the turn on Trash Talk, to stop being Unnerved.", "M7"),
        Do.YIELD: ("Yield", "Concede the duel.", "M15"),
    }[do]
    return Choice(do.value, label, hint, rule)


def keep(view: View) -> Choice:
    pool = attack_pool(view.foe, view.me, PLAIN_ATTACK, view.options)
    return Choice("keep", "Keep it up", f"It holds {view.foe.name} to {pool}.", "M8")


def all_out() -> Choice:
    return Choice("all_out", "Go all-out", "+2 dice.", "M10")


def banish(view: View) -> Choice:
    shield = view.me.held.shield
    dice = count(view.me.sheet.dots(shield), "die", "dice")
    return Choice("banish", "Banish", f"Your Shield's dots join the attack: +{dice}.", "M13")


def sword(view: View, arcanum: Arcanum) -> Choice:
    me, foe = view.me, view.foe
    if foe.arms:
        armed, guarded = replace(me, arms=Arms(arcanum, arcanum)), replace(foe, shield_down=False)
        pool = attack_pool(armed, guarded, PLAIN_ATTACK, view.options)
        return _arcanum(view, arcanum, f"You would roll {pool} against {foe.arms.shield}.")
    edges = {each: cycle_modifier(arcanum, each) for each in foe.sheet.known}
    return _arcanum(view, arcanum, *_edges(edges))


def shield(view: View, arcanum: Arcanum) -> Choice:
    me, foe = view.me, view.foe
    if foe.arms:
        guarded = replace(me, arms=Arms(arcanum, arcanum))
        pool = attack_pool(foe, guarded, PLAIN_ATTACK, view.options)
        facts = [f"{foe.name} would roll {pool} against it."]
    else:
        edges = {each: -cycle_modifier(each, arcanum) for each in foe.sheet.known}
        facts = list(_edges(edges))
    powers = {each: Arms(each, arcanum).power(view.options) for each in me.sheet.known}
    for power in ("Invoke", "Banish"):
        if swords := [each for each in powers if powers[each] == power]:
            facts.append(f"Can {power} with {listing(swords, 'or')}.")
    return _arcanum(view, arcanum, *facts)


def _arcanum(view: View, arcanum: Arcanum, *facts: str) -> Choice:
    label = f"{arcanum} {view.me.sheet.dots(arcanum)}"
    return Choice(arcanum.value, label, " ".join(facts), "M9")


def _edges(edges: dict[Arcanum, int]) -> Iterator[str]:
    if not any(edges.values()):
        yield "Even against all their Arcana."
    for edge, word in ((1, "Strong"), (-1, "Weak")):
        if arcana := [each for each in edges if edges[each] == edge]:
            yield f"{word} against {listing(arcana, 'or')}."
