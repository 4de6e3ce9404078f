"""One duelist's turn (M7 to M15)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.events import Event, Part
from rules.core.system import Advance, Outcome
from rules.mage.opening import talk_trash
from rules.mage.orders import Do, Turn
from rules.mage.pools import attack_pool, braced, invoking_pool
from rules.mage.state import Duelist, State
from rules.mage.throws import Roller


def play_turn(state: State, turn: Turn, roller: Roller) -> Advance[State]:
    before = state.duelist(state.to_act)
    actor = braced(before, turn)
    events = [*_declare(actor, state.foe_of(actor.name), turn), *_costs(before, actor, turn)]
    acted = _act(state.having(actor), actor, turn, roller)
    # The foe's turn starts here, which ends whatever their last one left open.
    foe = replace(acted.state.foe_of(actor.name), shield_down=False, invoking=False)
    after = replace(acted.state.having(foe), played=state.played + 1, to_act=foe.name)
    return Advance(after, [*events, *acted.events])


def outcome(state: State) -> Outcome | None:
    standing = [each.name for each in state.duelists if each.is_standing]
    if len(standing) == len(state.duelists):
        return None
    if not standing:
        return Outcome((), "Neither duelist is left standing.")
    loser = state.foe_of(standing[0])
    if loser.left:
        return Outcome((standing[0],), f"{loser.name} {loser.left.lower()}.")
    fate = "was knocked out of the ring" if loser.thrown_out else "has no Willpower left"
    return Outcome((standing[0],), f"{loser.name} {fate}.")


def changed(name: str, number: str, before: int, after: int, text: str, rule: str = "") -> Event:
    """Tell of a change to one of a duelist's numbers, with its sum."""
    arithmetic = f"{before} {'−' if after < before else '+'} {abs(after - before)} = {after}"
    return Event(number, text, seat=name, rule=rule, arithmetic=arithmetic, numbers={number: after})


def _act(state: State, actor: Duelist, turn: Turn, roller: Roller) -> Advance[State]:
    match turn.do:
        case Do.ATTACK:
            return _attack(state, actor, turn, roller)
        case Do.RALLY:
            return _rally(state, actor, roller)
        case Do.YIELD:
            return Advance(state.having(replace(actor, left="Yielded")))
        case Do.SWITCH | Do.INVOKE:
            return Advance(state)


def _declare(actor: Duelist, foe: Duelist, turn: Turn) -> Iterator[Event]:
    def action(kind: str, words: str, rule: str) -> Event:
        return Event(kind, f"{actor.name} {words}.", Part.ACTION, actor.name, rule)

    sword, shield = actor.held.sword, actor.held.shield
    if turn.sword:
        yield action("new_sword", f"draws a new Sword of {sword}", "M11")
    if turn.shield:
        yield action("new_shield", f"begins to raise a new Shield of {shield}", "M11")
    if turn.banish:
        yield action("banish", f"banishes, pouring {shield} into the Sword", "M13")
    if turn.do == Do.ATTACK:
        manner = " all-out" if turn.all_out else ""
        bare = ", whose shield is down," if foe.shield_down else ""
        yield action("strike", f"strikes{manner} at {foe.name}{bare} with {sword}", "M8")
    elif turn.do == Do.INVOKE:
        yield action("invoking", f"holds back, invoking {sword} and {shield}", "M12")
    elif turn.do == Do.RALLY:
        yield action("rally", "gives up the turn to rally", "M7")
    elif turn.do == Do.YIELD:
        yield action("yield", "yields", "M15")


def _costs(before: Duelist, actor: Duelist, turn: Turn) -> Iterator[Event]:
    name = actor.name
    if actor.mana != before.mana:
        yield changed(name, "mana", before.mana, actor.mana, f"{name} spends 1 Mana.", "M10")
    if turn.burn:
        text = f"{name} burns 1 Willpower."
        yield changed(name, "willpower", before.willpower, actor.willpower, text, "M10")
    if actor.shield_down:
        rule = "M13" if turn.banish else "M10" if turn.all_out else "M11"
        text = f"{name}'s shield is down until their next turn, and takes no dice off an attack."
        yield Event("shield_down", text, seat=name, rule=rule)


def _attack(state: State, attacker: Duelist, turn: Turn, roller: Roller) -> Advance[State]:
    defender = state.foe_of(attacker.name)
    pool = attack_pool(attacker, defender, turn, state.options)
    throw = roller.throw(attacker.name, "attack", pool)
    struck = _suffer(defender, throw.successes)
    state, events = state.having(struck), [throw.event, *_tell_damage(defender, struck)]
    if struck.invoking and struck.is_standing:
        invoked = _invoke(state, struck, roller)
        return Advance(invoked.state, [*events, *invoked.events])
    return Advance(state, events)


def _suffer(defender: Duelist, damage: int) -> Duelist:
    absorbed = min(damage, defender.willpower)
    return replace(
        defender,
        willpower=defender.willpower - absorbed,
        bashing=defender.bashing + damage - absorbed,
        thrown_out=damage > absorbed,
    )


def _tell_damage(before: Duelist, after: Duelist) -> Iterator[Event]:
    name = after.name
    if lost := before.willpower - after.willpower:
        text = f"{name} loses {lost} Willpower{'' if after.willpower else ', and has none left'}."
        rule = "M8" if after.willpower else "M15"
        yield changed(name, "willpower", before.willpower, after.willpower, text, rule)
    if after.thrown_out:
        damage = after.bashing - before.bashing
        text = f"{name} is knocked out of the ring, and takes {damage} bashing damage (bruises)."
        yield changed(name, "bashing", before.bashing, after.bashing, text, "M15")


def _invoke(state: State, invoker: Duelist, roller: Roller) -> Advance[State]:
    name, willpower, events = invoker.name, invoker.willpower, []
    if state.options.invoking_roll:
        throw = roller.throw(name, "invoke", invoking_pool(invoker, state.options))
        events.append(throw.event)
        if not throw.successes:
            return Advance(state, events)
    if willpower >= invoker.sheet.full_willpower:
        text = f"{name}'s Willpower is already full."
        return Advance(state, [*events, Event("full", text, seat=name, rule="M12")])
    text = f"{name} regains 1 Willpower."
    events.append(changed(name, "willpower", willpower, willpower + 1, text, "M12"))
    return Advance(state.having(replace(invoker, willpower=willpower + 1)), events)


def _rally(state: State, actor: Duelist, roller: Roller) -> Advance[State]:
    name = actor.name
    own, foes = (talk_trash(state, each, roller) for each in (actor, state.foe_of(name)))
    if own.successes > foes.successes:
        state = state.having(replace(actor, unnerved=False))
        result = Event("rallied", f"{name} is no longer Unnerved.", seat=name, rule="M7")
    else:
        text = f"{name} needed more successes than that, and fails to rally."
        result = Event("rally_failed", text, seat=name, rule="M7")
    return Advance(state, [own.event, foes.event, result])
