"""Builds a game's endings, and finds a game that none of them can end."""

from rules.core.formulas import Formula
from rules.core.formulas.nodes import Constant
from rules.core.refusals import Objection
from rules.house import keys
from rules.house.building.glossary import END_OF_TURN, STANDING, Known
from rules.house.building.reader import Reader
from rules.house.definition import Definition
from rules.house.game import Ending, Game

BY_GAUGE = ("zero", "target", "rounds")


def build_ending(reader: Reader, definition: Definition, index: int) -> Ending:
    ending, field = definition.endings[index], f"endings.{index}"
    gauge, amount, lead, when = "", None, None, None
    if ending.kind in BY_GAUGE or ending.tie == "higher":
        gauges = [each.name for each in definition.gauges]
        written = ending.gauge or next(iter(gauges), "")
        gauge = reader.one_of(written, gauges, f"{field}.gauge", "gauge")
    if ending.kind in ("target", "rounds"):
        amount = reader.number(ending.amount, f"{field}.amount", END_OF_TURN)
        lead = reader.number(ending.lead, f"{field}.lead", END_OF_TURN)
        if amount is None:
            reader.fault(f"{field}.amount", "Give the number at which the duel ends.")
    elif ending.kind != "zero":
        when = reader.condition(ending.when, f"{field}.when", END_OF_TURN)
        if not ending.when.strip():
            reader.fault(f"{field}.when", "Say when the duel ends so.")
    names = [name for formula in (amount, lead, when) if formula for name in formula.names]
    return Ending(
        kind=ending.kind,
        rule=reader.rule(f"Ending {index + 1}"),
        gauge=gauge,
        amount=amount,
        lead=lead,
        when=when,
        tie=ending.tie,
        line=reader.line(ending.line, f"{field}.line", END_OF_TURN),
        is_standing=ending.kind != "rounds"
        and all(isinstance(name, Known) and name.since <= STANDING for name in names),
    )


def endless(game: Game) -> list[Objection]:
    """A fault if the game plainly can never end. Bots find the subtler cases by playing."""
    reasons = [_why_never(game, ending) for ending in game.endings]
    if not all(reasons):
        return []
    why = "; ".join(dict.fromkeys(reasons)) or "it has no ending"
    return [Objection(f"This game cannot end: {why}.", field="endings")]


def _why_never(game: Game, ending: Ending) -> str:
    changes = {effect.do for effect in game.effects if effect.what == ending.gauge}
    is_spent = any(pick.spends == ending.gauge for pick in game.picks)
    if ending.kind == "zero" and not (changes & {"lose", "set"} or is_spent):
        return f"nothing lowers {ending.gauge}"
    if ending.kind == "target" and not changes & {"gain", "set"}:
        return f"nothing raises {ending.gauge}"
    if ending.kind == "target" and _is_out_of_reach(game, ending):
        return f"{ending.gauge} cannot rise as high as its target"
    if ending.when and not _can_change(game, ending.when):
        return "nothing changes what an ending's condition looks at"
    return ""


def _is_out_of_reach(game: Game, ending: Ending) -> bool:
    gauge = game.gauges[ending.gauge]
    most = gauge.most or (None if gauge.start == Constant(0) else gauge.start)
    target = ending.amount
    return (
        isinstance(most, Constant) and isinstance(target, Constant) and most.number < target.number
    )


def _can_change(game: Game, condition: Formula) -> bool:
    fixed = {stat.name for stat in (*game.definition.stats, *game.definition.terms)}
    fixed |= {*game.gauges, *map(keys.status, game.statuses)}
    fixed -= {key for effect in game.effects for key in (effect.what, keys.status(effect.what))}
    fixed -= {pick.spends for pick in game.picks}
    return any(name.key[1] not in fixed for name in condition.names)
