"""Understands an order: standard spellings, and a default for whatever it leaves out."""

from msgspec.structs import replace

from rules.core.codec import Json, as_key, load, tidied
from rules.core.refusals import Refused
from rules.core.wording import listing
from rules.spell_duel.cards import card_name, read_card
from rules.spell_duel.checks import prey
from rules.spell_duel.fighters import Fighter
from rules.spell_duel.orders import Action, Order
from rules.spell_duel.powers import Power, called
from rules.spell_duel.spelling import letters, match, pick, unknown, within
from rules.spell_duel.state import Table, View
from rules.spell_duel.statuses import RELIEVED, TEST_RESULTS
from rules.spell_duel.traits import ATTRIBUTES, SKILLS, TEST_SKILLS

MAX_LISTED = 6  # a storyteller can allow more than three actions, but not without end
ACTIONS = ("cast", "test", "disarm", "pick_up", "watch", "attack", "escape", "outside_help")
DISARMING_SKILLS = ("Athletics", "Fighting")
COMMANDS = ("attack", "test", "escape", "wait")

_TURN = ("actions", "commands", "recharge", "break_rules", "fight_on")
_EXPECTED = {
    "turn": (_TURN, "a turn's actions", "S3"),
    "counter": (("counter",), "the watcher's counter", "S7"),
    "reveal": (("card",), "a Hole Card", "S9"),
    "resume": ((), "nothing but a nod to go on", "S18"),
}


def read_order(view: View, written: Json) -> Order:
    given = [as_key(name) for name in written]  # a null "counter" is an answer too
    written = {
        name: list(map(tidied, value)) if isinstance(value, list) else tidied(value)
        for name, value in tidied(written).items()
    }
    order = load(written, Order, what="The order")
    keys, wanted, rule = _EXPECTED[view.table.phase]
    if stray := [name for name in given if name not in (*keys, "bennies")]:
        raise Refused(f"This step asks for {wanted}, not “{stray[0]}”.", rule=rule)
    if order.bennies:
        within(order.bennies.keep, 0, 20, "The Bennies kept back", field="bennies.keep")
    if view.table.phase == "reveal":
        return replace(order, card=_card(view, order.card))
    if order.counter and order.counter.strip():
        return replace(order, counter=_powers(view, order.counter, "counter")[0].name)
    if max(len(order.actions), len(order.commands)) > MAX_LISTED:
        raise Refused("A turn holds three actions at most.", rule="S3")
    actions = (_action(view, each, f"actions.{n}") for n, each in enumerate(order.actions))
    commands = (_command(view, each, f"commands.{n}") for n, each in enumerate(order.commands))
    return replace(order, counter=None, actions=tuple(actions), commands=tuple(commands))


def skills_for(fighter: Fighter, do: str) -> list[str]:
    """The skills that a Test, or an attempt to disarm, can be made with."""
    skills = TEST_SKILLS if do == "test" else DISARMING_SKILLS
    return list(dict.fromkeys((*skills, fighter.sheet.arcane_skill)))


def best_skill(fighter: Fighter, do: str) -> str:
    skills = skills_for(fighter, do)
    if fighter.is_("bound"):
        skills = [skill for skill in skills if not Action("test", skill=skill).is_physical]
    dice = {skill: fighter.die(skill) for skill in skills or [fighter.sheet.arcane_skill]}
    return max(dice, key=lambda skill: dice[skill].sides + 2 * dice[skill].bonus)


def traits_of(fighter: Fighter) -> list[str]:
    return list(dict.fromkeys((fighter.sheet.arcane_skill, *ATTRIBUTES, *SKILLS)))


def targets(table: Table, actor: str, action: Action) -> list[Fighter]:
    """Whom an action can be aimed at, the likeliest first."""
    if action.do == "attack":
        return prey(table, actor) or table.foes(actor)
    if action.do in ("watch", "disarm"):
        return table.rivals(actor)
    if action.do == "test":
        return [foe for foe in table.foes(actor) if not foe.out]
    if action.do != "cast":
        return []
    power = table.power(action.power)
    if power.is_hostile:
        return [foe for foe in table.foes(actor) if not foe.out or power.does("damage")]
    friends = table.friends(actor) if power.aim == "ally" else [table[actor]]
    return sorted(friends, key=lambda friend: friend.name != actor)


def _card(view: View, written: str) -> str:
    hand = listing(f"the {card_name(card)} ({card})" for card in view.hand)
    if not written.strip():
        raise Refused(f"Choose a Hole Card. You hold {hand}.", rule="S9", field="card")
    if (card := read_card(written, field="card")) not in view.hand:
        raise Refused(f"You do not hold the {card_name(card)}.", rule="S9", field="card")
    return card


def _powers(view: View, written: str, field: str) -> list[Power]:
    if found := called(written, view.table.powers_of(view.seat)):
        return found
    problem = unknown(written, view.me.sheet.powers, f"one of {view.seat}'s powers")
    raise Refused(problem, rule="B8", field=field)


def _action(view: View, action: Action, path: str) -> Action:
    do = pick(action.do, ACTIONS, "an action", field=f"{path}.do")
    if action.by:
        raise Refused("A creature's action goes under “commands”.", rule="S13", field=f"{path}.do")
    if do != "cast":
        return _aimed(view.table, view.me, replace(action, do=do), path)
    table = view.table
    # "Boost/Lower Trait" names two powers, and its target tells which is meant.
    is_at_foe = match(action.target, (foe.name for foe in table.foes(view.seat))) is not None
    named = _powers(view, action.power, f"{path}.do")
    power = next((each for each in named if each.is_hostile == is_at_foe), named[0])
    if action.extra and not power.extra:
        raise Refused(f"{power.name} cannot be strengthened.", rule="B8", field=f"{path}.extra")
    aimed = _aimed(table, view.me, replace(action, do=do, power=power.name), path)
    return _detailed(table, power, aimed, action, path)


def _command(view: View, command: Action, path: str) -> Action:
    creatures = [creature.name for creature in view.table.creatures(view.seat)]
    written = command.by or (creatures[0] if len(creatures) == 1 else "")
    name = pick(written, creatures, "a creature of yours", field=f"{path}.do", rule="S13")
    do = pick(command.do, COMMANDS, "a command", field=f"{path}.do")
    return _aimed(view.table, view.table[name], replace(command, do=do, by=name), path)


def _aimed(table: Table, actor: Fighter, action: Action, path: str) -> Action:
    on_raise = pick(action.on_raise, ("draw", "discard"), "a use of a raise", field=f"{path}.do")
    action = replace(action, on_raise=on_raise)
    aimed = Action(action.do, target=_target(table, actor, action, path), on_raise=on_raise)
    if action.do == "cast":
        return replace(aimed, power=action.power, extra=action.extra)
    aimed = replace(aimed, by=action.by)
    if action.do == "attack" and action.weapon.strip():
        names = [weapon.name for weapon in actor.sheet.weapons]
        weapon = pick(action.weapon, names, "one of your weapons", field=f"{path}.do")
        return replace(aimed, weapon=weapon if weapon != names[0] else "")
    if not action.is_contest:
        return aimed
    skill, skills = action.skill or best_skill(actor, action.do), skills_for(actor, action.do)
    what = f"a skill to {'Test' if action.do == 'test' else 'disarm'} with"
    aimed = replace(aimed, skill=pick(skill, skills, what, field=f"{path}.skill"))
    if action.do == "disarm":
        return aimed
    inflict = _one_of(action.inflict, TEST_RESULTS, "a result of a Test", f"{path}.inflict")
    return replace(aimed, inflict=inflict)


def _target(table: Table, actor: Fighter, action: Action, path: str) -> str:
    if action.do in ("escape", "pick_up", "outside_help", "wait"):
        return ""
    field, possible = f"{path}.target", targets(table, actor.name, action)
    is_friendly = action.do == "cast" and not table.power(action.power).is_hostile
    if action.target.strip():
        if action.do == "attack":
            possible = table.foes(actor.name)
        elif is_friendly and action.on_raise == "discard":
            possible = possible + table.rivals(actor.name)
        return pick(action.target, (f.name for f in possible), "a target for this", field=field)
    if not possible:
        raise Refused("There is nobody to aim this at.", field=f"{path}.do")
    duelists = [fighter.name for fighter in possible if not fighter.master]
    if len(duelists) > 1 and not is_friendly:
        raise Refused(f"Name a target: {listing(duelists, 'or')}.", field=field)
    return possible[0].name


def _detailed(table: Table, power: Power, aimed: Action, written: Action, path: str) -> Action:
    details = {}
    if power.does("confuse"):
        details["inflict"] = _one_of(written.inflict, TEST_RESULTS, "a status", f"{path}.inflict")
    if power.does("relieve"):
        details["clear"] = _one_of(written.clear, RELIEVED, "a status to clear", f"{path}.clear")
    if power.does("deflect"):
        kinds = ("ranged", "melee")
        details["against"] = _one_of(written.against, kinds, "a kind of attack", f"{path}.against")
    if power.does("trait"):
        traits = tuple(traits_of(table[aimed.target]))
        details["trait"] = _one_of(written.trait, traits, "a trait", f"{path}.trait")
    if power.does("dispel") and letters(written.ends):
        names = tuple(each.name for each in table.powers)
        details["ends"] = _one_of(written.ends, names, "a power in this duel", f"{path}.ends")
    return replace(aimed, **details)


def _one_of(written: str, choices: tuple[str, ...], what: str, field: str) -> str:
    """The first is the default."""
    return pick(written, choices, what, field=field) if written.strip() else choices[0]
