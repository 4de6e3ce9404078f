"""Turns a filled order form into an order, and back."""

from rules.core.codec import Json, dump, load
from rules.core.refusals import Refused
from rules.spell_duel.checks import breaches
from rules.spell_duel.forms.action import WAIT, move_value
from rules.spell_duel.forms.order import DECLINE
from rules.spell_duel.orders import Action, Instructions
from rules.spell_duel.reading import read_order
from rules.spell_duel.state import View

# Form fields that fill the same key of an action as another field does.
_ORDER_KEYS = {"friend": "target", "disarm_with": "skill"}


def order_from_form(view: View, filled: Json) -> Json:
    order = {name: value for name, value in filled.items() if name not in ("breach", "commands")}
    if "bennies" in order and load(order["bennies"], Instructions) == view.me.instructions:
        del order["bennies"]
    if order.get("counter") == DECLINE:
        order["counter"] = None
    if view.table.phase != "turn":
        return order
    order["actions"] = [_action(each) for each in filled.get("actions", ()) if _acts(each)]
    if _acts(breach := filled.get("breach", {})):
        order |= {"actions": [*order["actions"], _action(breach)], "break_rules": True}
    given = zip(view.table.creatures(view.seat), filled.get("commands", ()), strict=False)
    if commands := [{"by": creature.name, **each} for creature, each in given if _acts(each)]:
        order["commands"] = commands
    return order


def order_to_form(view: View, written: Json) -> Json:
    try:
        order = read_order(view, {name: v for name, v in written.items() if name != "prose"})
    except Refused:
        return written  # a draft from before a ruling changed the table
    filled = dict(written)
    if order.bennies:
        filled["bennies"] = {name: getattr(order.bennies, name) for name in ("soak", "keep")} | {
            "unshake": order.bennies.unshake,
            "redraw": order.bennies.redraw,
            "reroll": list(order.bennies.reroll),
        }
    if view.table.phase == "counter":
        return filled | {"counter": order.counter or DECLINE}
    if view.table.phase != "turn":
        return filled
    actions = list(order.actions)
    if order.break_rules and actions and breaches(view.table, view.seat, actions[-1]):
        filled["breach"] = _fields(view, actions.pop())
    commands = {command.by: _fields(view, command) for command in order.commands}
    return filled | {
        "actions": [_fields(view, action) for action in actions] or [{"do": WAIT}],
        "commands": [commands.get(c.name, {"do": WAIT}) for c in view.table.creatures(view.seat)],
    }


def _acts(fields: Json) -> bool:
    return bool(fields.get("do", WAIT) != WAIT)


def _action(fields: Json) -> Json:
    do, _, detail = fields["do"].partition(":")
    action = {_ORDER_KEYS.get(name, name): value for name, value in fields.items()}
    return action | {"do": do} | ({"power" if do == "cast" else "weapon": detail} if detail else {})


def _fields(view: View, action: Action) -> Json:
    fields: Json = dump(action)
    if action.target and view.table[action.target].side == view.me.side:
        fields["friend"] = fields.pop("target")
    if action.do == "disarm":
        fields["disarm_with"] = fields.pop("skill")
    return fields | {"do": move_value(action), "on_raise": action.on_raise}
