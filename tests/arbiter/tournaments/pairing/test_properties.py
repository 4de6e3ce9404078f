"""Whole tournaments of 2 to 64, with withdrawals, latecomers and corrections thrown in."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arbiter.tournaments.pairing.derive import derive
from arbiter.tournaments.pairing.difference import counted_duels
from arbiter.tournaments.pairing.draw import Stage, Status
from arbiter.tournaments.pairing.ledger import Departure, Reason
from arbiter.tournaments.pairing.plan import DrawRule, Format, Plan, TieBreak
from tests.arbiter.tournaments.pairing.playing import field_of, ready

every_format = pytest.mark.parametrize("format", Format)
options = st.fixed_dictionaries(
    {
        "best_of": st.sampled_from([1, 1, 2, 3]),
        "draw_rule": st.sampled_from(DrawRule),
        "tie_breaks": st.lists(st.sampled_from(TieBreak), max_size=3).map(tuple),
        "third_place": st.booleans(),
        "swiss_rounds": st.none() | st.integers(1, 9),
        "group_size": st.integers(3, 8),
        "advancing": st.integers(1, 3),
    }
)


def upset(ledger, draw, chance):
    """One of the things that go wrong."""
    present = [each for each in ledger.entrants if each not in ledger.departed]
    played = sorted(counted_duels(draw))
    match chance.choice(["leave", "leave", "correct", "correct", "join", "return"]):
        case "leave" if present:
            leaver = Departure(chance.choice(present), chance.random() < 0.3, draw.has_qualifiers)
            return ledger.with_departure(leaver)
        case "correct" if played:
            meeting, number = chance.choice(played)
            result = chance.choice([*draw.by_meeting()[meeting].entrants, None])
            return ledger.with_result(meeting, number, result)
        case "join":
            return ledger.with_latecomer(len(ledger.entrants) + 1)
        case "return" if ledger.departures:
            return ledger.with_return(chance.choice(ledger.departures).entrant)
    return ledger


def play(plan, size, chance, *, upsets):
    ledger = field_of(size)
    while True:
        draw = derive(plan, ledger)
        check_nobody_is_paired_twice(draw)
        assert not any(set(match.entrants) & ledger.departed for match in ready(draw))
        if len(draw.swiss_rounds) > len(ledger.swiss_rounds):
            check_swiss_round(draw.swiss_rounds, ledger)
            ledger = replace(ledger, swiss_rounds=draw.swiss_rounds)
        if upsets and (draw.is_finished or chance.random() < 0.4):
            ledger, upsets = upset(ledger, draw, chance), upsets - 1
            continue
        if draw.is_finished:
            return ledger, draw
        assert ready(draw), "the tournament is stuck"
        # A large round robin is played several rounds at a go, to keep the test quick.
        ahead = [m for m in draw.matches if m.meeting and not m.is_decided][: size**3 // 128 + 1]
        results = dict(ledger.results)
        for match in ahead if plan.format is Format.ROUND_ROBIN else ready(draw):
            result = None if chance.random() < 0.1 else chance.choice(match.entrants)
            results[match.meeting] = (*results.get(match.meeting, ()), result)
        ledger = replace(ledger, results=results)


def check_nobody_is_paired_twice(draw):
    seats = [(m.stage, m.round, entrant) for m in draw.matches for entrant in m.entrants]
    assert len(seats) == len(set(seats))
    if not draw.swiss_rounds:  # where a correction can reopen a match of an earlier round
        fighting = [entrant for match in ready(draw) for entrant in match.entrants]
        assert len(fighting) == len(set(fighting))


def check_swiss_round(rounds, ledger):
    *earlier, latest = rounds
    past = [pairing for pairings in earlier for pairing in pairings]
    met = {frozenset((each.home, each.away)) for each in past}
    byes = Counter(each.home for each in past if each.away is None)
    present = frozenset(ledger.entrants) - ledger.departed
    due_a_bye = {each for each in present if byes[each] == min(byes[one] for one in present)}

    @cache
    def can_all_meet_strangers(waiting):
        if len(waiting) % 2:
            return any(can_all_meet_strangers(waiting - {each}) for each in due_a_bye)
        return not waiting or any(
            can_all_meet_strangers(waiting - {min(waiting), other})
            for other in waiting - {min(waiting)}
            if frozenset((min(waiting), other)) not in met
        )

    assert {one for each in latest for one in (each.home, each.away)} - {None} == present
    assert sum(each.away is None for each in latest) == len(present) % 2
    for pairing in latest:
        if pairing.away is None:
            assert pairing.home in due_a_bye
        elif frozenset((pairing.home, pairing.away)) in met:
            assert pairing.reason is Reason.REMATCH
            assert not can_all_meet_strangers(present)


def check_ending(plan, ledger, draw):
    assert sorted(draw.ranking) == sorted(ledger.entrants)
    assert all(match.is_decided for match in draw.matches)
    assert set(draw.ranking[len(draw.ranking) - len(ledger.disqualified) :]) == ledger.disqualified
    if plan.format is Format.SWISS:
        return
    byes = [match.winner for match in draw.matches if match.status is Status.BYE]
    assert len(byes) == len(set(byes))
    if plan.format is Format.DOUBLE_ELIMINATION:
        defeats = Counter(match.loser for match in draw.matches if match.meeting)
        stayed = [each for each in draw.ranking[1:] if each not in ledger.departed]
        assert ledger.departures or defeats[draw.ranking[0]] <= 1
        assert ledger.disqualified or all(defeats[each] == 2 for each in stayed)
        return
    met = Counter((m.stage is Stage.TABLE, frozenset(m.entrants)) for m in draw.matches)
    assert set(met.values()) == {1}
    for table in draw.tables:
        assert all(met[True, frozenset((a.entrant, b.entrant))] for a, b in combinations(table, 2))


@every_format
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(size=st.integers(2, 64) | st.integers(2, 9), options=options, luck=st.integers(0, 10**6))
def test_a_troubled_tournament_is_fair_and_ends_with_a_full_ranking(format, size, options, luck):
    plan = Plan(format, **options)

    ledger, draw = play(plan, size, random.Random(luck), upsets=6)

    check_ending(plan, ledger, draw)


@every_format
def test_every_size_from_2_to_64_ends_with_a_full_ranking(format):
    plan = Plan(format, third_place=True, draw_rule=DrawRule.HIGHER_SEED)
    for size in range(2, 65):
        ledger, draw = play(plan, size, random.Random(size), upsets=2)

        check_ending(plan, ledger, draw)
