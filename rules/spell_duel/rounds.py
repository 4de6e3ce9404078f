"""The course of a duel: its start, each step, and what follows each round."""

from collections.abc import Mapping

from rules.core.dice import Dice
from rules.core.events import Part, Secret
from rules.core.refusals import Refused
from rules.core.setup import Entrant, Setup
from rules.core.system import Advance
from rules.core.wording import count, listing
from rules.spell_duel import action_cards, dealing
from rules.spell_duel.cards import JOKERS
from rules.spell_duel.clauses import free_name
from rules.spell_duel.endings import end_if_decided, judge, judge_creatures, sides
from rules.spell_duel.fighters import Effect, Fighter, new_duelist
from rules.spell_duel.harm import bleed, end_powers
from rules.spell_duel.library import Library, read_library
from rules.spell_duel.options import read_options, tell_terms
from rules.spell_duel.orders import Order
from rules.spell_duel.rolls import Thrown
from rules.spell_duel.sheets import above_rank, creature_sheet, read_sheet
from rules.spell_duel.state import LAST_ROUND, Secrets, State, Table
from rules.spell_duel.statuses import BLEEDING_OUT, HARM, TEST_RESULTS
from rules.spell_duel.step_state import StepState
from rules.spell_duel.turns import Turn


def start(setup: Setup, dice: Dice, version: int) -> Advance[State]:
    terms, library = read_options(setup.options), read_library(setup.definitions, version)
    duelists = tuple(_duelist(entrant, library) for entrant in setup.seats)
    known = {name for duelist in duelists for name in duelist.sheet.powers}
    powers = tuple(power for power in library.powers if power.name in known)
    table = Table(terms, powers, duelists, version=version)
    secrets = Secrets(stacked=dealing.read_stack(setup.deck, len(duelists)))
    step = StepState(table, secrets, Thrown(), dice)
    step.tell("terms", " ".join(tell_terms(terms)), "", "S1")
    for duelist in duelists:
        if early := above_rank(duelist.sheet, powers):
            names = listing(power.name for power in early)
            text = f"{duelist.name} is {duelist.sheet.rank}, and knows {names} ahead of that Rank."
            step.tell("above_rank", text, duelist.name, "B8")
        if duelist.edges:
            text = f"{duelist.name} brings {listing(edge.name for edge in duelist.edges)}."
            step.tell("edges", text, duelist.name, "S30")
        if terms.familiars and (familiar := duelist.sheet.familiar):
            name = free_name(step.table, f"{duelist.name}'s {familiar.name}")
            sheet = creature_sheet(familiar.die, familiar.toughness)
            creature = Fighter(name, duelist.side, sheet, most_wounds=0, master=duelist.name)
            step.set(fighters=(*step.table.fighters, creature))
    _begin_bout(step)
    return step.finish()


def advance(step: StepState, orders: Mapping[str, Order]) -> None:
    table = step.table
    if table.phase == "turn":
        [(seat, order)] = orders.items()
        if order.first_cast and table.watchers(seat):
            _hold(step, seat, order)
            return
        _take_turn(step, Turn(seat, order, {}))
    else:
        _answer(step, orders)
    step.set(clock=table.clock + 1)
    _carry_on(step)


def close_round(step: StepState) -> None:
    """If nobody is left to act, end the round, and the duel if it is to be judged."""
    step.set(phase="turn", queue=tuple(filter(step.table.can_act, step.table.queue)))
    if step.table.outcome or step.table.queue:
        return
    _end_round(step)
    table = step.table
    if table.outcome:
        return
    if table.round == LAST_ROUND and not table.ordinary:
        _lift_effects(step)
    if _is_time_to_judge(table):
        judge(step)


def _answer(step: StepState, orders: Mapping[str, Order]) -> None:
    for seat, order in orders.items():
        if order.bennies:
            step.change(seat, instructions=order.bennies)
        if step.table.phase == "counter":
            answer = f"counters with {order.counter}" if order.counter else "does not counter"
            step.tell("answer", f"{seat} {answer}.", seat, "S7", part=Part.ACTION)
    if step.table.phase == "reveal":
        action_cards.reveal(step, {seat: order.card for seat, order in orders.items()})
    elif held := step.secrets.held:
        step.hide(held=None)
        counters = {seat: order.counter for seat, order in orders.items() if order.counter}
        _take_turn(step, Turn(step.table.queue[0], held, counters))


def _hold(step: StepState, seat: str, order: Order) -> None:
    """S7: the turn waits, sealed, while its watchers are shown its first power."""
    table, cast = step.table, order.first_cast
    assert cast is not None
    watchers = table.watchers(seat)
    step.set(phase="counter")
    step.hide(held=order)
    text = f"{seat} begins a spell, and {listing(watchers)} may counter it."
    step.tell("held", text, seat, "S7", part=Part.ACTION)
    cost = count(table.power(cast.power).price(cast.extra), "Power Point")
    secret = Secret((seat, *watchers), until=table.clock + 1)
    text = f"{seat}'s first power is {cast.power}, at {cost}."
    step.tell("glimpse", text, seat, "S7", secret=secret, power=cast.power)


def _take_turn(step: StepState, turn: Turn) -> None:
    turn.play(step)
    step.set(queue=step.table.queue[1:])


def _carry_on(step: StepState) -> None:
    close_round(step)
    table = step.table
    if table.outcome or table.queue:
        return
    if table.ordinary or table.round < LAST_ROUND:
        _begin_round(step)
    else:
        _after_third(step)


def _is_time_to_judge(table: Table) -> bool:
    terms = table.terms
    if table.ordinary:
        return LAST_ROUND * (table.bout - 1) + table.round >= LAST_ROUND * terms.bouts
    return table.round == LAST_ROUND and (terms.after_third == "judge" or table.bout >= terms.bouts)


def _end_round(step: StepState) -> None:
    for duelist in step.table.present:
        if duelist.out == BLEEDING_OUT:
            bleed(step, duelist.name)
    end_if_decided(step)
    table = step.table
    is_due = table.round >= LAST_ROUND and not (table.outcome or table.in_breach)
    if table.terms.creature_duel and is_due:
        judge_creatures(step)
    if step.table.outcome:
        return
    had_joker = any(card in JOKERS for card in table.face_up)
    for fighter in step.table.fighters:
        step.change(fighter.name, card="")
    if had_joker:
        dealing.shuffle(step)
    if ended := end_powers(step, lambda effect: 0 < effect.last_round <= table.round):
        step.tell("expired", f"Time runs out on {listing(ended)}.", "", "B8")
    if table.round == LAST_ROUND and table.ordinary:  # after a breach, what the duel left
        for fighter in step.table.fighters:
            step.drop(fighter.name, _is_left_from_the_duel)


def _is_left_from_the_duel(effect: Effect) -> bool:
    return effect.kind in TEST_RESULTS and not (effect.turns or effect.is_open_ended)


def _after_third(step: StepState) -> None:
    is_unopposed = len(sides(step.table.standing)) < 2
    if step.table.terms.after_third == "open" or is_unopposed:
        step.set(ordinary=True)
        step.hide(hands={})
        step.tell("ordinary", "The fight goes on as ordinary combat.", "", "S11")
        _begin_round(step)
    else:
        end_powers(step, lambda effect: effect.kind == "summon")
        step.set(bout=step.table.bout + 1)
        text = f"Bout {step.table.bout} begins with a fresh deck. Wounds and Power Points stand."
        step.tell("bout", text, "", "S11")
        _begin_bout(step)


def _lift_effects(step: StepState) -> None:
    """S6 ends bonuses and penalties. Harm stays (S23), unless a sustained power holds it."""
    before, is_old = step.table.fighters, step.table.version == 1
    for fighter in before:
        step.drop(fighter.name, lambda e: e.kind not in HARM or (e.last_round > 0 and not is_old))
        step.change(fighter.name, watched_by=())
    if step.table.fighters != before:
        step.tell("lifted", "Round 3 is over, and with it every bonus and penalty.", "", "S6")


def _begin_bout(step: StepState) -> None:
    step.set(round=0, face_up=())
    step.hide(hands={}, discarded=())
    text = "Each duelist is dealt a Hole Card, face down. The highest strikes first in round 3."
    step.tell("hole_cards", text, "", "S2")
    for duelist in step.table.standing:
        dealing.deal_hole_card(step, duelist.name, "", "S2")
    _begin_round(step)


def _begin_round(step: StepState) -> None:
    step.set(round=step.table.round + 1)
    if step.table.round == LAST_ROUND and not step.table.ordinary:
        step.set(phase="reveal")
        text = "Round 3 deals no cards: each duelist chooses a Hole Card to act on."
        step.tell("showdown", text, "", "S9")
    else:
        action_cards.deal(step)


def _duelist(entrant: Entrant, library: Library) -> Fighter:
    try:
        sheet = read_sheet(entrant.sheet, library.powers)
    except Refused as refused:
        raise Refused(f"{entrant.name}'s sheet is refused: {refused}") from None
    return new_duelist(entrant.name, entrant.side, sheet, library.edges)
