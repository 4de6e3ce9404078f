"""How a duel is won: by the last side standing, by a breach, on creatures or on Wounds."""

from collections.abc import Collection, Iterable

from rules.core.system import Outcome
from rules.core.wording import count, listing
from rules.spell_duel import statuses
from rules.spell_duel.fighters import EXHAUSTING_FATIGUE, WILD_CARD_WOUNDS, Fighter
from rules.spell_duel.harm import fall
from rules.spell_duel.options import quoted
from rules.spell_duel.state import Table
from rules.spell_duel.step_state import StepState


def sides(fighters: Iterable[Fighter]) -> list[str]:
    return list(dict.fromkeys(fighter.side for fighter in fighters))


def end_if_decided(step: StepState) -> None:
    """S10: end the duel if one side at most is left in it."""
    table = step.table
    if table.outcome:
        return
    left = sides(fighter for fighter in table.present if not fighter.master)
    if len(left) < 2:
        fallen = (f"{d.name} is {d.out}" for d in table.duelists if d.side not in left)
        _conclude(step, left, f"{listing(fallen)}.", "S10")
    elif not table.standing:
        judge(step)


def judge(step: StepState) -> None:
    """S11, S24: end the duel in favour of the standing side with the fewest Wounds."""
    table = step.table
    contenders = sides(d for d in table.standing if d.side != table.in_breach)
    wounds = {
        side: sum(duelist.wounds for duelist in table.duelists if duelist.side == side)
        for side in contenders or sides(table.present)
    }
    best = [side for side in wounds if wounds[side] == min(wounds.values())]
    tally = listing(f"{side} has {count(number, 'Wound')}" for side, number in wounds.items())
    reason = f"Judged on Wounds: {tally}." if len(wounds) > 1 else f"Only {best[0]} still stands."
    _conclude(step, best if len(best) == 1 else [], reason, "S11")


def judge_creatures(step: StepState) -> None:
    """S13: a side with no summoned creature left has lost."""
    table = step.table
    served = sides(fighter for fighter in table.fighters if fighter.summoning)
    bereft = [side for side in sides(table.standing) if side not in served]
    reason = f"No creature is left to {listing(bereft, 'or')}."
    if bereft and len(served) < 2:
        _conclude(step, served, reason, "S13")
        return
    for duelist in table.standing:
        if duelist.side in bereft:
            text = f"{duelist.name}'s side has no creature left, and withdraws."
            fall(step, duelist.name, statuses.WITHDRAWN, text, "S13")


def breach(step: StepState, name: str, what: str, *, fights_on: bool) -> None:
    """S12: the side loses whatever follows."""
    table = step.table
    side = table[name].side
    loses = "loses" if side == name else f"{side} loses"
    step.tell("breach", f"{name} breaks the rules, and so {loses}. {what}", name, "S12")
    others = sides(fighter for fighter in table.present if fighter.side != side)
    if fights_on and not table.in_breach:
        step.set(in_breach=side, ordinary=True)
        step.hide(hands={}, discarded=(*step.secrets.discarded, *_held(step)))
        step.tell("ordinary", "The fight goes on as ordinary combat.", "", "S27")
    elif len(others) < 2 and not table.in_breach:
        step.set(in_breach=side)
        _conclude(step, others, "", "S12")
    else:
        for duelist in table.duelists:
            if duelist.side == side and step.table.is_present(duelist.name):
                text = f"{duelist.name} is disqualified."
                fall(step, duelist.name, statuses.DISQUALIFIED, text, "S12")


def harm_carried(table: Table, name: str) -> dict[str, int]:
    """What a duelist takes to their next duel, once they are on their feet again."""
    duelist = table[name]
    hurt = duelist.sheet if table.terms.safe_yard and _is_spared(duelist) else duelist
    wounds = min(hurt.wounds, 0 if duelist.sheet.extra else WILD_CARD_WOUNDS)
    harm = {"wounds": wounds, "fatigue": min(hurt.fatigue, EXHAUSTING_FATIGUE - 1)}
    return {kind: amount for kind, amount in harm.items() if amount}


def _held(step: StepState) -> list[str]:
    return sorted(card for hand in step.secrets.hands.values() for card in hand)


def _conclude(step: StepState, winning: Collection[str], reason: str, rule: str) -> None:
    table = step.table
    if table.in_breach:
        honest = [side for side in sides(table.duelists) if side != table.in_breach]
        winning = [side for side in winning if side in honest] or honest
        reason, rule = f"{table.in_breach} broke the rules of the duel.", "S12"
    winners = tuple(duelist.name for duelist in table.duelists if duelist.side in winning)
    step.set(outcome=Outcome(winners, reason))
    verdict = f"{listing(winners)} {'wins' if len(winners) == 1 else 'win'}"
    step.tell("outcome", f"{verdict if winners else 'The duel is a draw'}. {reason}", "", rule)
    if table.terms.stakes and winners:
        step.tell("stakes", f"The stakes were: {quoted(table.terms.stakes)}", "", "S1")
    if table.terms.safe_yard:
        spared = [d.name for d in table.duelists if _is_spared(d) and _is_harmed(d)]
        if spared:
            step.tell("safe_yard", f"The yard undoes the harm to {listing(spared)}.", "", "S14")


def _is_spared(duelist: Fighter) -> bool:
    """Whether a safe yard undoes their harm. It does unless its protection failed."""
    is_felled = duelist.wounds > duelist.most_wounds
    return not is_felled or duelist.out in (statuses.UNCONSCIOUS, statuses.STONE)


def _is_harmed(duelist: Fighter) -> bool:
    return duelist.wounds > duelist.sheet.wounds or duelist.fatigue > duelist.sheet.fatigue
