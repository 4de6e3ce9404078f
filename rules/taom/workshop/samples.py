"""A sample exchange for a definition.

Short duels are set up to meet its conditions, and rehearsed with it and with a blank of the same
name. The first in which the most clauses act, and make the plainest difference, is shown.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from operator import itemgetter

from msgspec.structs import replace

from rules.core.codec import Json
from rules.core.playback import Playback
from rules.core.refusals import Refused
from rules.core.rulings import Allow, Amend, Ruling
from rules.core.script import Script, ScriptStep
from rules.core.spelling import key
from rules.taom.definitions import Definition, Effect, Kind
from rules.taom.reading.clauses import MAX_PARTS
from rules.taom.state import Profile
from rules.taom.vocabulary import Check, Measure, Trigger, Verb
from rules.taom.workshop import scripts
from rules.taom.workshop.circumstances import Circumstances, circumstances_for
from rules.taom.workshop.scripts import HERO, RIVAL, Orders

ROUNDS = 3  # after the warm-up
MAX_REHEARSALS = 180
MAX_FURTHER_REHEARSALS = 20  # for a plainer difference, once every clause acts

_REASON = "For this sample, its conditions count as met."
_MARK = "Clause acts:"


def sample(definition: Definition, others: Sequence[Json]) -> Script:
    namesake = (definition.kind, key(definition.name))
    rest = [each for each in others if (each["kind"], key(each["name"])) != namesake]
    marked, blank = _marked(definition), replace(definition, clauses=())
    most = sum(each.when is not Trigger.ALWAYS for each in definition.clauses)
    best, best_score = scripts.setup(definition, rest, Circumstances(), worn=False), (-1, -1)
    last = MAX_REHEARSALS
    for number, (met, worn, hero, rival) in enumerate(_exchanges(definition, rest)):
        if number >= last:
            break
        setup = partial(scripts.setup, others=rest, met=met, worn=worn)
        script, playback = _rehearse(setup(marked), definition, met, hero, rival)
        acting = _clauses_acting(playback)
        if acting < best_score[0] or not _is_played(hero, script):
            continue
        _, plain = _rehearse(setup(blank), definition, met, hero, rival)
        difference = _difference(definition, playback, plain)
        if (acting, difference) > best_score:
            best, best_score = replace(setup(definition), steps=script.steps), (acting, difference)
        if best_score == (most, 3) or not definition.clauses:
            break
        if acting == most and difference:
            last = min(last, number + MAX_FURTHER_REHEARSALS)
    return best


def _exchanges(
    definition: Definition, others: Sequence[Json]
) -> Iterator[tuple[Circumstances, bool, Orders, Orders]]:
    """Every setup and pair of orders to try. The hero's likeliest orders come first."""
    ways = [
        (rank, met, hero)
        for met in circumstances_for(definition)
        for rank, hero in enumerate(_legal_orders(definition, others, met))
    ]
    for _, met, hero in sorted(ways, key=itemgetter(0)):
        for worn, rival in product((False, True), scripts.rival_orders(met)):
            yield met, worn, hero, rival


def _legal_orders(
    definition: Definition, others: Sequence[Json], met: Circumstances
) -> Iterator[Orders]:
    setup = scripts.setup(definition, others, met, worn=False)
    for hero in scripts.hero_orders(definition, met):
        if _is_played(hero, _rehearse(setup, definition, met, hero, ())[0]):
            yield hero


def _marked(definition: Definition) -> Definition:
    """The definition with a note at the start of each clause, to tell which of them act."""
    clauses = (
        clause
        if clause.when is Trigger.ALWAYS or len(clause.effects) == MAX_PARTS
        else replace(clause, effects=(Effect(Verb.NOTE, text=f"{_MARK} {n}"), *clause.effects))
        for n, clause in enumerate(definition.clauses)
    )
    return replace(definition, clauses=tuple(clauses))


def _rehearse(
    setup: Script, definition: Definition, met: Circumstances, hero: Orders, rival: Orders
) -> tuple[Script, Playback]:
    """Each fighter gives their orders where the rules allow, and otherwise waits."""
    playback, steps = Playback.begin(setup), list[ScriptStep]()
    system = playback.referee.system
    first, theirs = scripts.warm_up(met)
    planned = {HERO: [*first, *hero], RIVAL: [*theirs, *rival]}
    while not playback.outcome and (state := playback.position.state).round <= len(first) + ROUNDS:
        rulings = _rulings(definition, met) if state.round == len(first) + 1 else ()
        is_allowed = any(isinstance(each, Allow) for each in rulings)
        orders = {}
        for seat in system.asked(state):
            view = system.view(state, seat)
            order = next(iter(planned.get(seat, ())[state.round - 1 :]), {})
            orders[seat] = system.default_order(view)
            with suppress(Refused):
                refusals = system.check(view, system.read_order(view, order)).refusals
                if not refusals or (is_allowed and seat == HERO and all(r.rule for r in refusals)):
                    orders[seat] = order
        steps.append(ScriptStep(orders, rulings=rulings, rolls=_rolls(definition, met)))
        playback.play(steps[-1])
    return replace(setup, steps=tuple(steps)), playback


def _rulings(definition: Definition, met: Circumstances) -> tuple[Ruling, ...]:
    rulings: list[Ruling] = []
    if Check.WORD_GIVEN in met.facts:
        rulings.append(Amend(seat=HERO, change="give_word", reason=_REASON, before=True))
    if definition.kind is Kind.LIMIT_BREAKER:
        rulings.append(Allow(seat=HERO, reason=_REASON, before=True))
    return tuple(rulings)


def _rolls(definition: Definition, met: Circumstances) -> dict[str, dict[str, tuple[int, ...]]]:
    """The face that its conditions ask for, on each die that has it."""
    face, sides = met.numbers.get(Measure.ROLL), {c.roll for c in definition.clauses if c.roll}
    dice = {"coin": sides & {2}, "clause": sides - {2}}
    given: dict[str, tuple[int, ...]] = {
        name: (face,) * 8 for name, used in dice.items() if face and used and face <= min(used)
    }
    return {HERO: given} if given else {}


def _is_played(hero: Orders, script: Script) -> bool:
    given = [step.orders[HERO] for step in script.steps if step.orders and HERO in step.orders]
    return all(not order or order in given for order in hero)


def _clauses_acting(playback: Playback) -> int:
    notes = (e.text for entry in playback.entries for e in entry.events if e.kind == "note")
    return len({text.partition(_MARK)[2] for text in notes if _MARK in text})


def _difference(definition: Definition, playback: Playback, plain: Playback) -> int:
    """2 if the definition changed ward or mana, and 1 more if it shows in the log or on a spell."""
    events = (e for entry in playback.entries for e in entry.events if _MARK not in e.text)
    is_cited = any(e.rule == definition.rule or definition.name in e.arithmetic for e in events)
    shows = is_cited or _profiles(playback) != _profiles(plain)
    return 2 * (_tallies(playback) != _tallies(plain)) + shows


def _tallies(playback: Playback) -> list[Json]:
    return [playback.tally(entry) for entry in playback.entries]


def _profiles(playback: Playback) -> list[Profile]:
    return [cast.profile for entry in playback.entries for cast in entry.position.state.spells]
