"""Which rules an order breaks, and what a referee would warn its writer of."""

from collections.abc import Iterator

from rules.core.refusals import Objection
from rules.core.system import Verdict
from rules.core.wording import count
from rules.spell_duel.fighters import Fighter
from rules.spell_duel.orders import MAX_ACTIONS, Action, Order
from rules.spell_duel.state import LAST_ROUND, Table, View
from rules.spell_duel.statuses import RELIEVED
from rules.spell_duel.trait_rolls import recipient, weapon_of


def check(view: View, order: Order) -> Verdict:
    if order.counter and view.glimpse and view.glimpse.cost > view.me.power_points:
        cost = count(view.glimpse.cost, "Power Point")
        problem = f"Countering costs {cost}, and you have {view.me.power_points}."
        return Verdict([Objection(problem, "S8", "counter")])
    broken = [
        Objection(each.message, each.rule, field)
        for field, actor, action in _actions(view, order)
        for each in breaches(view.table, actor, action)
    ]
    refusals = [*_impossible(view, order), *([] if order.break_rules else broken)]
    return Verdict(refusals, list(_warnings(view, order, broken)))


def breaches(table: Table, name: str, action: Action) -> list[Objection]:
    """S12: what the duel forbids, and a duelist can still do at the price of losing it."""
    return [] if table.in_breach else list(_breaches(table, table[name], action))


def prey(table: Table, name: str) -> list[Fighter]:
    """Whom a fighter may attack. S13 keeps summoned creatures to each other."""
    is_leashed = table[name].summoning and not (table.ordinary and not table.terms.creature_duel)
    return [f for f in table.foes(name) if f.summoning or not is_leashed or table.in_breach]


def is_wasted(table: Table, name: str, cast: Action) -> bool:
    """Whether a power finds no Wound to heal, no status to relieve or no power to dispel."""
    target = recipient(table, name, cast)
    has_work = {
        "heal": target.wounds > target.sheet.wounds,
        "relieve": any(map(target.having, RELIEVED)),
        "dispel": any(effect.caster == target.seat for _, effect in table.in_effect()),
    }
    return not any(has_work.get(clause.do, True) for clause in table.power(cast.power).clauses)


def _cannot_be_lowered(table: Table, cast: Action) -> bool:
    die = table[cast.target].die(cast.trait)
    return table.power(cast.power).is_hostile and die.stepped(-1) == die


def _breaches(table: Table, actor: Fighter, action: Action) -> Iterator[Objection]:
    if action.do == "cast":
        power = table.power(action.power)
        if table.is_early and power.harm != "none":
            yield Objection(f"{power.name} {power.harm}, so it must wait for round 3.", "S3")
        if power.does("summon") and not (table.terms.creature_duel or table.ordinary):
            yield Objection("Summoning is allowed only in a creature duel.", "S12")
    elif action.do == "attack":
        if table.is_early:
            yield Objection("An attack must wait for round 3.", "S3")
        if not (weapon_of(actor, action).bonded or table.terms.any_weapon or table.ordinary):
            yield Objection("Only a bonded or spell-casting weapon may be used.", "S12")
        if action.target not in (each.name for each in prey(table, actor.name)):
            yield Objection("Summoned creatures may attack only each other.", "S13")
    elif action.do == "outside_help":
        yield Objection("No help may come from outside the duel.", "S12")


def _impossible(view: View, order: Order) -> Iterator[Objection]:
    me, verbs = view.me, [action.do for action in order.actions]
    if len(verbs) > MAX_ACTIONS:
        yield Objection("A turn holds three actions at most.", "S3")
    if verbs.count("watch") > 1:
        yield Objection("Watching is a limited action, so a turn holds only one.", "S7")
    if "watch" in verbs and view.table.ordinary:
        yield Objection("Ordinary combat has no dueling counter.", "S27")
    if len({command.by for command in order.commands}) < len(order.commands):
        yield Objection("A creature takes one action a turn.", "S25")
    if order.recharge and not me.bennies:
        yield Objection("You have no Benny to spend on Power Points.", "S28", "recharge")
    casts = [action for action in order.actions if action.do == "cast"]
    cost = sum(view.table.power(cast.power).price(cast.extra) for cast in casts)
    if cost > (purse := me.recharged if order.recharge else me.power_points):
        yield Objection(f"That takes {count(cost, 'Power Point')}, and you have {purse}.", "B8")
    yield from _hampered(view, order)


def _hampered(view: View, order: Order) -> Iterator[Objection]:
    """The actions that their actor's statuses rule out."""
    escapes = any(action.do == "escape" for action in order.actions)
    for field, name, action in _actions(view, order):
        actor = view.table[name]
        if action.do == "escape" and not (actor.is_("entangled") or actor.is_("bound")):
            yield Objection(f"{name} has nothing to escape from.", "B4", field)
        if action.do == "pick_up" and not actor.has_dropped_weapon:
            yield Objection(f"{name} has dropped nothing.", "S29", field)
        if action.is_physical and actor.is_("bound") and (action.by or not escapes):
            yield Objection(f"{name} is Bound, and must escape first.", "B4", field)


def _warnings(view: View, order: Order, broken: list[Objection]) -> Iterator[Objection]:
    table = view.table
    if order.break_rules and broken:
        yield Objection("This breaks the rules: your side loses, whatever follows.", "S12")
    if order.recharge and view.me.recharged == view.me.power_points:
        yield Objection("Your Power Points are full, so the Benny buys nothing.", "S28", "recharge")
    for field, name, action in _actions(view, order):
        if action.inflict and table[action.target].is_(action.inflict):
            problem = f"{action.target} is already {action.inflict.title()}; it does not stack."
            yield Objection(problem, "B4", field)
        if action.do == "disarm" and table[action.target].is_("disarmed"):
            yield Objection(f"{action.target} is already Disarmed.", "S29", field)
        is_futile = all(view.hand_sizes[rival.name] < 2 for rival in table.rivals(name))
        if action.on_raise == "discard" and table.is_early and is_futile:
            yield Objection("No foe has a Hole Card to spare, as things stand.", "S4", field)
        if action.power and is_wasted(table, name, action):
            yield Objection(f"{action.power} has nothing to work on, as things stand.", "B8", field)
        if action.trait and _cannot_be_lowered(table, action):
            problem = f"{action.target}'s {action.trait} is already as low as it can go."
            yield Objection(problem, "B8", field)
        if action.do == "watch" and table.round == LAST_ROUND and action.target not in table.queue:
            yield Objection(f"{action.target} has no turn left in this bout.", "S6", field)


def _actions(view: View, order: Order) -> Iterator[tuple[str, str, Action]]:
    """Each action with its form field and its actor."""
    for number, action in enumerate(order.actions):
        yield f"actions.{number}.do", view.seat, action
    for number, command in enumerate(order.commands):
        yield f"commands.{number}.do", command.by, command
