"""Every other part of a game in words."""

from collections.abc import Sequence

from rules.core.formulas import figure, say, say_condition
from rules.core.formulas.nodes import MAX_POOL, Constant
from rules.core.wording import count, listing
from rules.house import keys
from rules.house.definition import Stat
from rules.house.game import (
    MAX_RETHROWS,
    Effect,
    Ending,
    Game,
    Gauge,
    Line,
    Outcome,
    Roll,
    Status,
)
from rules.house.rulebook.picks import whenever


def turn_words(game: Game) -> list[str]:
    if not game.alternates:
        return ["Both fighters act at once. Each seals a post, and neither sees the other's first."]
    first = "A coin decides who goes first."
    if game.initiative:
        first = f"The higher initiative goes first: {say(game.initiative)}."
    again = " That is decided anew each round." * game.definition.initiative_each_round
    return ["The fighters take turns, and two turns make a round.", first + again]


def stat_words(stat: Stat) -> list[str]:
    if stat.levels:
        span = listing((f"{level.name} ({figure(level.value)})" for level in stat.levels), "or")
    else:
        span = f"from {figure(stat.least)} to {figure(stat.most)}"
    return [f"{stat.name} is {span}. {stat.help}".strip()]


def gauge_words(gauge: Gauge) -> list[str]:
    limits = [] if gauge.below_zero else ["falls below 0"]
    if gauge.most:
        limits.append(f"rises above {say(gauge.most)}")
    elif gauge.start != Constant(0):
        limits.append("rises above its start")
    words = [f"Your {gauge.name} starts at {say(gauge.start)}."]
    return [*words, f"It never {listing(limits, 'or')}."] if limits else words


def roll_words(game: Game, roll: Roll) -> list[str]:
    rolls = [each for stage in game.stages for each in stage.rolls if each.name == roll.name]
    opening = whenever(game, roll.who) if roll is rolls[0] else "Otherwise"
    condition = f", if {say_condition(roll.only_if)}," if roll.only_if else ""
    words = [f"{opening}{condition} your {roll.name} is {say(roll.dice)}."]
    if roll.again_if:
        again = f"the dice are thrown again, up to {MAX_RETHROWS} times"
        words.append(f"If {say_condition(roll.again_if)}, {again}.")
    return words


def dice_words(game: Game) -> list[str]:
    """What holds for all of a game's rolls, where a player could meet it."""
    rolls = [roll for stage in game.stages for roll in stage.rolls]
    words = []
    if any(roll.only_if or (game.alternates and roll.who != "both") for roll in rolls):
        words.append("A roll that you do not throw in a turn counts as 0.")
    if any(not isinstance(pool.count, Constant) for roll in rolls for pool in roll.dice.pools):
        words.append(f"A pool of dice that a number sizes has {MAX_POOL} at most.")
    return words


def outcome_words(game: Game, outcome: Outcome) -> list[str]:
    outcomes = next(stage.outcomes for stage in game.stages if outcome in stage.outcomes)
    earlier = outcomes[: outcomes.index(outcome)]
    opening = "Failing that, " if any(not each.goes_on for each in earlier) else ""
    if outcome.when:
        opening += f"if {say_condition(outcome.when)}, "
    effects = f": {_effects(outcome.effects)}" if outcome.effects else ""
    words = [_sentence(f"{opening}your outcome is {outcome.name}{effects}")]
    if outcome.line:
        words.append(f"The log says: “{_line(outcome.line)}”")
    if outcome.goes_on and outcome is not outcomes[-1]:
        words.append("The outcomes below are tried too.")
    return words


def status_words(game: Game, status: Status) -> list[str]:
    words = [status.help] if status.help else []
    if status.effects:
        when = "each of your later turns" if game.alternates else "each later round"
        words.append(
            f"At the end of {when} while you are {status.name}, {_effects(status.effects)}."
        )
    return words or [f"Other rules say what it means to be {status.name}."]


def ending_words(ending: Ending) -> list[str]:
    gauge, amount = ending.gauge, say(ending.amount) if ending.amount else ""
    lead = f" with a lead of {say(ending.lead)}" if ending.lead else ""
    when = say_condition(ending.when) if ending.when else ""
    rule = {
        "zero": f"You lose when your {gauge} is down to 0.",
        "target": f"You win when your {gauge} reaches {amount}{lead}.",
        "rounds": f"After round {amount}, the higher {gauge} wins{lead}.",
        "win": f"You win if {when}.",
        "lose": f"You lose if {when}.",
        "draw": f"It is a draw if {when}.",
    }[ending.kind]
    tie = {
        "draw": "it is a draw",
        "higher": f"the higher {gauge} wins",
        "play_on": "the duel goes on",
    }[ending.tie]
    case = "If neither does" if ending.kind == "rounds" else "If that is so for both at once"
    words = [rule] if ending.kind == "draw" else [rule, f"{case}, {tie}."]
    return [*words, f"The log says: “{_line(ending.line)}”"] if ending.line else words


def _effects(effects: Sequence[Effect]) -> str:
    return listing(map(_effect, effects))


def _effect(effect: Effect) -> str:
    is_foe = effect.side == keys.FOE
    who, whose, s = ("your foe", "your foe's", "s") if is_foe else ("you", "your", "")
    amount, what = say(effect.amount) if effect.amount else "", effect.what
    fixed = effect.amount.number if isinstance(effect.amount, Constant) else None
    match effect.do:
        case "again":
            return f"{who} take{s} the next turn"
        case "set":
            return f"{whose} {what} becomes {amount}"
        case "clear":
            return f"{who} stop{s} being {what}"
        case "give" if effect.amount:
            rounds = f"as many rounds as {amount}" if fixed is None else count(int(fixed), "round")
            return f"{who} become{s} {what} for {'this turn' if fixed == 0 else rounds}"
        case "give":
            return f"{who} become{s} {what}"
    much = f"{what} equal to {amount}" if fixed is None else f"{amount} {what}"
    return f"{who} {effect.do}{s} {much}"


def _line(line: Line) -> str:
    return "".join(part if isinstance(part, str) else f"[{part.words}]" for part in line)


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
