"""An order said back, with its odds against each thing that the foe might pick."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from rules.core.boards import Fact
from rules.core.formulas import Number, figure
from rules.core.rulings import Waivers
from rules.core.wording import listing, percent
from rules.house.engine.fight import Fight
from rules.house.engine.picks import Order, every_order, look_up, picks_for, reveal
from rules.house.odds import MAX_CASES, Odds, odds_of, places_read
from rules.house.orders import check
from rules.house.state import Fighter, State, View

MAX_ANSWERS = 100  # of the foe's, to give odds against
MAX_CASES_SHOWN = 12

# The game, the stage, whose turn it is, and those of each fighter's values that the odds read.
_Case = tuple[str, int, int, tuple[tuple[str, tuple[tuple[str, Number], ...]], ...]]


def preview(view: View, order: Order, waivers: Waivers) -> list[Fact]:
    fight = Fight(view.state)
    side = fight.side(view.seat)
    before = dict(side.values)
    reveal(fight, {side: order})
    facts = [
        Fact(f"{name} left", f"{figure(side[name])} of {figure(before[name])}", gauge.rule)
        for name, gauge in fight.game.gauges.items()
        if side[name] != before[name]
    ]
    said = Fact("Your move", _moves(order) or ("Nothing picked" if order else "Just your post"))
    is_unfinished = not any(order.values()) and check(view, order).refusals
    if is_unfinished or not fight.stage.outcomes:
        return [*facts, said]
    answers = answers_open(view)
    if len(answers) > MAX_ANSWERS:
        return [*facts, said, Fact("Odds", "Your foe has too many choices to weigh")]
    # The viewer's own odds come last, where they stay on screen.
    attackers = sorted(fight.those("attacker"), key=lambda each: each is side)
    for attacker in attackers:
        whose = "Your odds" if attacker is side else f"{attacker.name}'s odds"
        odds = odds_against(view, order, answers, attacker.name, waivers)
        cases = _cases(answers, [_told(fight, each) for each in odds])
        overall = Fact("On average" if len(cases) > 1 else whose, _told(fight, _mean(odds)))
        if len(cases) > 1:
            word = "against" if attacker is side else "with"
            facts += [
                Fact(f"{whose} {word} {moves}", told) for told, moves in cases[:MAX_CASES_SHOWN]
            ]
        if attacker is attackers[-1]:
            facts += [said, overall]
        elif len(cases) == 1:
            facts.append(overall)
    return facts


def answers_open(view: View) -> list[Order]:
    """The foe's legal orders in this step, up to one more than `MAX_ANSWERS`."""
    fight = Fight(view.state)
    foe = fight.foe(fight.side(view.seat))
    picks = picks_for(fight, foe) if foe.name in view.state.asked else []
    return list(islice(every_order(foe, picks), MAX_ANSWERS + 1))


def odds_against(
    view: View, order: Order, answers: Sequence[Order], attacker: str, waivers: Waivers
) -> list[Odds]:
    """An attacker's odds for each answer. Answers that differ in nothing that counts share them."""
    start = Fight(view.state)
    places = sorted((whose.name, key) for whose, key in places_read(start, start.side(attacker)))
    cases = [_case(_revealed(view, order, answer), places) for answer in answers]
    share = int(MAX_CASES / start.game.weight / len(set(cases)))
    return [_odds(case, attacker, waivers, share) for case in cases]


def _case(fight: Fight, places: Sequence[tuple[str, str]]) -> _Case:
    values = tuple(
        (side.name, tuple((k, side[k]) for whose, k in places if whose == side.name and side[k]))
        for side in fight.sides
    )
    return fight.state.game, fight.stage_number, fight.attacker, values


@lru_cache(maxsize=1024)
def _odds(case: _Case, attacker: str, waivers: Waivers, most_cases: int) -> Odds:
    """Every tap on an order form asks again, and most rounds have the same odds as the last."""
    game, stage, whose_turn, values = case
    first, second = (Fighter.of(name, dict(own)) for name, own in values)
    fight = Fight(State(game, (first, second), stage=stage, attacker=whose_turn))
    return odds_of(fight, fight.side(attacker), waivers, most_cases)


def _revealed(view: View, order: Order, answer: Order) -> Fight:
    fight = Fight(view.state)
    side = fight.side(view.seat)
    reveal(fight, {side: order, fight.foe(side): answer})
    for table in fight.stage.tables:
        look_up(fight, table)
    return fight


def _cases(answers: Sequence[Order], told: Sequence[str]) -> list[tuple[str, str]]:
    """Each different account, with the foe's moves that lead to it. Idle picks are left out."""
    kept = list(answers[0])
    for pick in list(kept):
        others = [each for each in kept if each is not pick]
        rest = [tuple(answer[each] for each in others) for answer in answers]
        if len(set(zip(rest, told, strict=True))) == len(set(rest)):
            kept = others
    groups: dict[str, dict[str, None]] = defaultdict(dict)
    for answer, account in zip(answers, told, strict=True):
        groups[account][_moves({pick: answer[pick] for pick in kept}) or "nothing"] = None
    return [(account, _some(list(moves))) for account, moves in groups.items()]


def _mean(odds: Sequence[Odds]) -> Odds:
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for each in odds:
        for name, chance in each.chances.items():
            chances[name] += chance / len(odds)
    return Odds(chances, all(each.is_exact for each in odds))


def _told(fight: Fight, odds: Odds) -> str:
    names = [each.name for each in fight.stage.outcomes if odds.chances.get(each.name)]
    if odds.is_exact and all(odds.chances[name] == 1 for name in names):
        return ", ".join(names) or "Nothing"
    return ", ".join(f"{name} {_chance(odds.chances[name], odds)}" for name in names) or "Nothing"


def _chance(chance: Fraction, odds: Odds) -> str:
    if odds.is_exact:
        return percent(chance)
    return f"about {percent(max(0.01, round(float(chance), 2)))}"


def _moves(order: Order) -> str:
    answered = [(pick, answer) for pick, answer in order.items() if answer]
    return ", ".join(
        f"{pick.name} " * bool(pick.up_to) + " + ".join(move.name for move in answer)
        for pick, answer in answered
    )


def _some(answers: Sequence[str]) -> str:
    shown = answers if len(answers) <= 6 else [*answers[:5], f"{len(answers) - 5} others"]
    return " / ".join(shown) if any("," in each for each in shown) else listing(shown, "or")
