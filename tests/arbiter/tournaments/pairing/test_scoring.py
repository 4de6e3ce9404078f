import pytest

from arbiter.tournaments.pairing.draw import Match, Side, Stage, Status
from arbiter.tournaments.pairing.ledger import Ledger
from arbiter.tournaments.pairing.plan import DrawRule, Format, Plan
from arbiter.tournaments.pairing.scoring import decide_match


def settled(*results, best_of=1, rule=DrawRule.REPLAY, stage=Stage.KNOCKOUT):
    match = Match("slot", stage, 1, Side(2), Side(1), best_of=best_of)
    ledger = Ledger((1, 2), results={match.meeting: results})
    return decide_match(match, Plan(Format.GROUPS, draw_rule=rule), ledger)


@pytest.mark.parametrize(("results", "winner"), [((1,), None), ((1, 2), None), ((1, 2, 2), 2)])
def test_best_of_three_takes_two_wins(results, winner):
    assert settled(*results, best_of=3).winner == winner


def test_duels_after_the_deciding_one_do_not_count():
    match = settled(1, 1, 2, best_of=3)

    assert (match.score, match.duels) == ((0, 2), 2)


def test_a_drawn_duel_can_be_replayed():
    assert settled(None, stage=Stage.TABLE).status is Status.READY
    assert settled(None, 2, stage=Stage.TABLE).winner == 2


def test_a_drawn_duel_can_go_to_the_higher_seed():
    assert settled(None, rule=DrawRule.HIGHER_SEED).winner == 1


def test_a_shared_duel_draws_a_match_in_a_table():
    match = settled(None, rule=DrawRule.SHARE, stage=Stage.TABLE)

    assert (match.status, match.winner) == (Status.PLAYED, None)


def test_a_shared_duel_uses_up_one_of_the_three():
    assert settled(None, 2, None, best_of=3, rule=DrawRule.SHARE).winner == 2


def test_a_level_match_in_a_bracket_goes_to_sudden_death():
    assert settled(1, 2, None, best_of=2, rule=DrawRule.SHARE).status is Status.READY
    assert settled(1, 2, None, 2, best_of=2, rule=DrawRule.SHARE).winner == 2
