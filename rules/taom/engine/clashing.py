"""T14 to T17: who meets whom, in what order, and what is left of them."""

from collections.abc import Iterable
from itertools import combinations, groupby
from operator import attrgetter

from rules.core.quantities import exact
from rules.core.wording import listing
from rules.taom.engine import flights
from rules.taom.engine.actors import Flight
from rules.taom.engine.fight import Fight
from rules.taom.engine.triggers import fire_spell
from rules.taom.numbers import Quantity, divide, tidy
from rules.taom.state import ACTIVE, Cast
from rules.taom.sums import total, unsigned
from rules.taom.vocabulary import Trait, Trigger

MAX_PASSES = 20  # a clause may turn or conjure spells, which then look for clashes of their own

_PASS_ATTACKS = frozenset({Trait.AUTO_HIT, Trait.PHYSICAL})
_Pair = tuple[Flight, Flight]


def run_clashes(fight: Fight) -> None:
    """Clash each newly active spell with those that it meets. Older ones have met already."""
    for _ in range(MAX_PASSES):
        if not fight.arrivals:
            return
        arrivals, fight.arrivals = list(dict.fromkeys(fight.arrivals)), []
        if len(pairs := _pairs(fight, arrivals)) == 1:
            if _engage(fight, *pairs[0]):
                _clash(fight, *pairs[0])
        elif pairs:
            for _, tied in groupby(sorted(pairs, key=_rank), key=_rank):
                _run_tied(fight, list(tied), arrivals)
    if fight.arrivals:
        text = "Spells keep setting each other off in the clash, so the loop is stopped here."
        fight.tell("loop", text, fight.arrivals[0].caster, "T41")
        fight.arrivals = []


def _pairs(fight: Fight, arrivals: list[Flight]) -> list[_Pair]:
    """The pairs of spells that meet. In one with a defence, the attack comes first."""
    pairs, done = [], set()
    active = [each for each in fight.flights if each.now.stage is ACTIVE]
    for one in arrivals:
        done.add(one)
        for other in active:
            if other not in done and _meet(fight, one, other):
                pairs.append((other, one) if one.now.spell.defence else (one, other))
    return pairs


def _meet(fight: Fight, one: Flight, other: Flight) -> bool:
    first, second = one.now, other.now
    if first.spell.defence:
        first, second = second, first
    if second.caster not in first.targets or first.spell.defence:
        return False
    if not first.stage is second.stage is ACTIVE:
        return False
    if fight.waivers.granted and (
        fight.sets_aside("T14", one.caster) or fight.sets_aside("T14", other.caster)
    ):
        return False
    mine, theirs = first.profile.traits, second.profile.traits
    if not (mine or theirs):
        return second.spell.defence or _face_each_other(first, second)
    if Trait.NEVER_CLASHES in mine or Trait.NEVER_CLASHES in theirs:
        return False
    if second.spell.defence:
        return Trait.AUTO_HIT not in mine or Trait.STOPS_AUTO_HIT in theirs
    if not _face_each_other(first, second) or not _PASS_ATTACKS.isdisjoint(mine + theirs):
        return False
    return (Trait.PENETRATES in mine) == (Trait.PENETRATES in theirs)


def _face_each_other(first: Cast, second: Cast) -> bool:
    return first.caster in second.targets and first.caster != second.caster


def _rank(pair: _Pair) -> tuple[int, int, bool]:
    first, second = pair[0].now, pair[1].now
    return min(first.step, second.step), max(first.step, second.step), not second.spell.defence


def _run_tied(fight: Fight, pairs: list[_Pair], arrivals: list[Flight]) -> None:
    if len(pairs) > 1:
        for group in _multi_clashes(fight, pairs, arrivals):
            pairs = [pair for pair in pairs if not (pair[0] in group and pair[1] in group)]
            _multi_clash(fight, group)
        pairs = _by_lot(fight, [pair for pair in pairs if _meet(fight, *pair)])
    for pair in pairs:
        if _meet(fight, *pair) and _engage(fight, *pair):
            _clash(fight, *pair)


def _multi_clashes(fight: Fight, pairs: list[_Pair], arrivals: list[Flight]) -> list[list[Flight]]:
    """T16, T43: the groups of three or more new attacks that all meet each other."""
    new = set(arrivals)
    rivals: dict[Flight, set[Flight]] = {}
    for one, other in pairs:
        if one in new and other in new and not other.now.spell.defence and _meet(fight, one, other):
            rivals.setdefault(one, set()).add(other)
            rivals.setdefault(other, set()).add(one)
    groups = []
    free = sorted(rivals, key=lambda each: (-len(rivals[each]), each.now.id))
    while free:
        group = [free.pop(0)]
        for candidate in free:
            if rivals[candidate].issuperset(group):
                group.append(candidate)
        if len(group) > 2:
            groups.append(group)
            free = [each for each in free if each not in group]
    return groups


def _by_lot(fight: Fight, pairs: list[_Pair]) -> list[_Pair]:
    """T12: the pairs, in an order that dice choose if one spell meets two different ones."""
    met: dict[Flight, set[str]] = {}
    for one, other in pairs:
        met.setdefault(one, set()).add(other.label)
        met.setdefault(other, set()).add(one.label)
    torn = [each for each, others in met.items() if len(others) > 1]
    if not torn:
        return pairs
    text = f"{listing(dict.fromkeys(each.label for each in torn))} must clash more than once"
    fight.tell("lot", f"{text}; the dice decide the order.", torn[0], "T12")
    _mark_telltales(fight, torn)
    return fight.by_lot(pairs)


def _engage(fight: Fight, one: Flight, other: Flight) -> bool:
    """Whether the two still clash once their keywords have had their say."""
    if not (one.sources or other.sources or one.caster.sources or other.caster.sources):
        return True
    first, second = one.now, other.now
    fire_spell(fight, Trigger.MEETS, one, (first, second))
    fire_spell(fight, Trigger.MEETS, other, (second, first))
    passes, one.passes, other.passes = one.passes or other.passes, False, False
    return not passes and _meet(fight, one, other)


def _clash(fight: Fight, one: Flight, other: Flight) -> None:
    first, second = one.now, other.now
    if one.has(Trait.PHYSICAL):
        flights.fail(fight, one, f"{other.label} stops it", "T37")
        return
    force = first.profile.force if second.spell.defence else 1
    pressure = first.strength * force
    left = min(first.strength, pressure - second.strength), second.strength - pressure
    shown = exact(first.strength) if force == 1 else f"{exact(force)} × {exact(first.strength)}"
    terms = (shown, exact(second.strength)) if left[1] <= 0 else (exact(second.strength), shown)
    arithmetic = f"{terms[0]} − {terms[1]} = {unsigned(left[1])}"
    if -left[1] > first.strength:
        arithmetic += f", but no more than {exact(first.strength)}"
    survivor = None
    if left[1] == 0 and pressure > 0 and one.has(Trait.WINS_TIES) != other.has(Trait.WINS_TIES):
        survivor = one if one.has(Trait.WINS_TIES) else other
    _conclude(fight, {one: left[0], other: left[1]}, arithmetic, survivor)


def _multi_clash(fight: Fight, group: list[Flight]) -> None:
    for one, other in combinations(list(group), 2):
        if one in group and other in group and not _engage(fight, one, other):
            group = [each for each in group if each.now.stage is ACTIVE]
            group = [each for each in group if any(_meet(fight, each, o) for o in group)]
    if len(group) < 2:
        return
    others = len(group) - 1
    shares = {each: divide(each.now.strength, others) for each in group}
    together = sum(shares.values())
    left = {each: each.now.strength - (together - shares[each]) for each in group}
    arithmetic = "; ".join(
        f"{exact(each.now.strength)} − {exact((together - shares[each]) * others)} ÷ {others}"
        f" = {total(left[each], max(0, left[each]))}"
        for each in group
    )
    _conclude(fight, left, arithmetic, None)


def _conclude(
    fight: Fight, left: dict[Flight, Quantity], arithmetic: str, tie_winner: Flight | None
) -> None:
    before = {}
    who, fates, ids = [], [], []
    for each, strength in left.items():
        before[each] = cast = each.now
        ids.append(cast.id)
        who.append(f"{each.label} ({exact(cast.strength)})")
        if strength > 0:
            fates.append(f"{cast.spell.name} goes on at {exact(strength)}")
        each.set(strength=tidy(strength) if strength > 0 else 0, clashed=True)
    if tie_winner:
        fates = [f"{tie_winner.now.spell.name} wins the tie, and goes on with knockback only"]
    text = f"{listing(who)} clash: {listing(fates) if fates else 'nothing is left of them'}."
    rule = "T23" if tie_winner else "T16" if len(left) > 2 else "T15"
    fight.tell("clash", text, next(iter(left)).caster, rule, arithmetic, {"spells": ids})
    _mark_telltales(fight, left)
    for each in left:
        if each.sources or each.caster.sources:
            fire_spell(fight, Trigger.CLASHED, each, (before[each], _strongest_other(each, before)))
    for each, strength in left.items():
        if each is tie_winner:
            each.set(hollow=True)
        elif strength <= 0:
            flights.cancel(fight, each)


def _strongest_other(flight: Flight, before: dict[Flight, Cast]) -> Cast:
    others = [cast for each, cast in before.items() if each is not flight]
    return max(others, key=attrgetter("strength"))


def _mark_telltales(fight: Fight, involved: Iterable[Flight]) -> None:
    for each in involved:
        if each.is_new:
            fight.mark_telltale(each.caster)
