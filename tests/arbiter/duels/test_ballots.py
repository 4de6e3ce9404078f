"""Judging a duel: who may, when it is counted, and what happens if nobody comes."""

from datetime import timedelta
from functools import partial

import pytest
import time_machine
from django.utils import timezone

from arbiter.archives.deleting import delete_account
from arbiter.chronicles.models import Role
from arbiter.chronicles.services import set_default_options
from arbiter.duels.models import Duel
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.selectors.ways_out import Act, ways_out
from arbiter.duels.services.ballots import seal_ballot
from arbiter.duels.services.challenges import issue_challenge
from arbiter.duels.services.enforcing import duels_due, enforce
from arbiter.duels.services.ruling import make_ruling
from arbiter.duels.services.sealing import TooLate
from arbiter.duels.services.unblocking import take_way_out
from arbiter.tournaments.services.starting import set_options
from rules.core.ballots import Ballot
from rules.core.refusals import Refused
from rules.core.rulings import Undo
from rules.core.script import read_script, write_script
from rules.core.verification import Mismatch, verify
from tests.arbiter.archives.moving import exported, imported
from tests.arbiter.duels.judged import RUBRIC, judge, scores, write_posts, written_duel
from tests.arbiter.tournaments.holding import announce
from tests.cast import client_of, member, sheet_of


@pytest.fixture
def written(chronicle, storyteller, ada, bram):
    return lambda **options: written_duel(chronicle, ada, bram, **options)


def told(user):
    return [each.text for each in user.notices.still_true()]


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days, minutes=1))


def tick(duel):
    for duel_id in duels_due():
        enforce(duel_id=duel_id)
    duel.refresh_from_db()


def ways_of(duel, name):
    ways = ways_out(Duel.objects.with_seats().get(pk=duel.pk))
    return {way.act: way.opens_at for way in ways if way.seat and way.seat.name == name}


def test_the_storyteller_is_told_and_their_ballot_decides(written, storyteller, ada):
    duel = written()
    assert told(storyteller) == ["Ada vs Bram is written, and your ballot is wanted."]
    assert told(ada) == ["Ada vs Bram is written, and awaits its verdict."]

    judge(duel, storyteller, "Bram")

    assert duel.outcome == {"winners": ["Bram"], "reason": "Bram wins on ballots, 1 to 0."}
    assert told(storyteller) == ["The verdict on Ada vs Bram is out. Bram wins on ballots, 1 to 0."]


def test_a_named_panel_is_counted_when_all_have_sealed(written, chronicle, storyteller, spectator):
    cy = member(chronicle, "cy")
    duel = written(judges=["WREN", "@cy"], **RUBRIC)
    with pytest.raises(Refused, match="not a judge"):
        judge(duel, storyteller, scores=scores((1, 1), (1, 1)))

    judge(duel, spectator, scores=scores((1, 1), (9, 5)))
    judge(duel, spectator, scores=scores((8, 1), (6, 5)))
    assert (duel.outcome, told(spectator), len(told(cy))) == (None, [], 1)
    judge(duel, cy, scores=scores((7, 2), (5, 4)))

    assert duel.outcome["reason"] == f"Ada wins on points, {16 + 1 + 14 + 2} to {12 + 5 + 10 + 4}."


def test_a_judges_home_page_lists_the_duel_until_their_ballot_is_in(written, storyteller, ada):
    cy = member(ada.memberships.get().chronicle, "cy")
    duel = written(judges=["cy", storyteller.username], visibility="private")

    def to_judge(user):
        return client_of(user).get("/").context["agenda"].to_judge

    assert (to_judge(cy), to_judge(ada)) == ([duel], [])
    judge(duel, cy, "Ada")
    assert (to_judge(cy), to_judge(storyteller)) == ([], [duel])


def test_a_storyteller_who_fights_does_not_judge(written, chronicle, ada):
    chronicle.memberships.filter(user=ada).update(role=Role.STORYTELLER)

    with pytest.raises(Refused, match="not a judge"):
        judge(written(), ada, "Ada")


@pytest.mark.parametrize("name", ["wrenn", "bram"])
def test_a_challenge_cannot_name_a_judge_who_could_not_sit(chronicle, ada, bram, spectator, name):
    with pytest.raises(Refused, match=f"username: {name}"):
        issue_challenge(
            chronicle=chronicle,
            challenger=ada,
            system="freeform",
            sheet=sheet_of(ada, chronicle, "freeform"),
            opponents=[bram],
            options={"judges": ["wren", name]},
        )

    assert not Duel.objects.exists()


def test_a_tournament_and_a_chronicle_name_only_members_as_judges(
    chronicle, storyteller, spectator
):
    tournament = announce(chronicle, system="freeform")

    for save in (
        partial(set_options, tournament=tournament),
        partial(set_default_options, chronicle=chronicle, system="freeform"),
    ):
        save(options={"judges": "@Wren"}, by=storyteller)
        with pytest.raises(Refused, match="username: wrenn"):
            save(options={"judges": "sage, wrenn"}, by=storyteller)

    tournament.refresh_from_db()
    assert (
        tournament.options["judges"]
        == tournament.chronicle.default_options["freeform"]["judges"]
        == ["Wren"]
    )


def test_a_ballot_sent_twice_is_counted_once_and_another_is_too_late(written, storyteller):
    duel = written()
    sent = {"duel": duel, "author": storyteller, "step": duel.asking_since}

    first = seal_ballot(**sent, ballot=Ballot(winner="Ada"))

    assert seal_ballot(**sent, ballot=Ballot(winner="Ada")) == first
    with pytest.raises(TooLate):
        seal_ballot(**sent, ballot=Ballot(winner="Bram"))
    assert duel.steps.filter(kind="ruling").count() == 1


def test_a_tie_brings_one_more_post_and_a_new_hearing(written, storyteller, ada):
    duel = written()

    judge(duel, storyteller)
    assert told(ada)[0].startswith("Your move in Ada vs Bram: Round 2.")
    write_posts(duel)
    assert len(told(storyteller)) == 1
    judge(duel, storyteller, "Ada")

    assert verify(script_of(duel)).outcome.winners == ("Ada",)


def test_a_tie_can_go_to_another_judge(written, storyteller, spectator):
    duel = written(judges=["wren"], ties="another_judge")

    judge(duel, spectator)
    assert (told(spectator), len(told(storyteller))) == ([], 1)
    with pytest.raises(Refused, match="not a judge"):
        judge(duel, spectator, "Ada")
    judge(duel, storyteller, "Bram")

    assert duel.outcome["winners"] == ["Bram"]


def test_a_vote_stays_open_for_its_days_and_breaks_a_tie(
    written, chronicle, storyteller, spectator
):
    member(chronicle, "cy")
    duel = written(vote="breaks_ties")
    judge(duel, storyteller)
    judge(duel, spectator, "Bram")
    assert duel.outcome is None

    with days_later(3):
        tick(duel)
        assert duels_due() == []

    assert duel.outcome["reason"] == "Bram wins on the members' vote, 1 to 0."
    assert "wren" not in str(write_script(script_of(duel)))


def test_a_storyteller_stands_in_for_a_judge_who_is_late(written, storyteller, spectator):
    duel = written(judges=["wren"])

    with days_later(3):
        tick(duel)
        assert "Your ballot would settle it" in told(storyteller)[0]
        judge(duel, storyteller, "Ada")

    assert duel.outcome["winners"] == ["Ada"]


def test_after_a_last_call_it_is_decided_without_the_judges(written, storyteller):
    duel = written()
    seat = duel.seats.get(name="Ada")

    take_way_out(duel=duel, seat=seat, act=Act.LAST_CALL)
    assert told(storyteller)[0].startswith("Last call")
    with pytest.raises(Refused, match="runs until"):
        take_way_out(duel=duel, seat=seat, act=Act.CARRY_ON)
    with days_later(7):
        take_way_out(duel=duel, seat=seat, act=Act.CARRY_ON)

    duel.refresh_from_db()
    assert verify(script_of(duel)).outcome.reason == "Nobody came to judge, so it is a draw."


def test_with_nobody_who_could_judge_there_is_no_wait(chronicle, ada, bram):
    assert ways_of(written_duel(chronicle, ada, bram), "Ada") == {
        Act.CONCEDE: None,
        Act.CARRY_ON: None,
    }


def test_a_deleted_judges_sealed_ballot_goes_with_them(written, storyteller, spectator):
    duel = written(judges=["wren", "sage"])
    judge(duel, spectator, "Ada", comment="Never to be read.")

    delete_account(user=spectator)
    judge(duel, storyteller, "Bram")

    assert duel.outcome["winners"] == ["Bram"]
    assert "Never" not in str(write_script(script_of(duel)))


def test_an_undone_verdict_is_judged_anew(written, storyteller):
    duel = written()
    judge(duel, storyteller, "Ada")

    make_ruling(duel=duel, ruling=Undo(only_ruling=True, reason="The wrong button."))
    duel.refresh_from_db()
    judge(duel, storyteller, "Bram")

    assert verify(script_of(duel)).outcome.winners == ("Bram",)


def test_a_changed_ballot_does_not_verify(written, storyteller):
    duel = written()
    judge(duel, storyteller, "Ada", comment="Close.")
    script = write_script(script_of(duel))

    script["steps"][-1]["rulings"][0]["ballots"][0]["comment"] = "Not close."

    with pytest.raises(Mismatch, match="the ruling does not match"):
        verify(read_script(script))


def test_verdicts_and_open_hearings_move_with_the_chronicle(
    written, chronicle, storyteller, stranger
):
    duel = written(**RUBRIC)
    judge(duel, storyteller, scores=scores((8, 1), (6, 4)), comment="Well *fought*.")
    other = written_duel(chronicle, *(seat.player for seat in duel.seats.all()))

    copies = imported(exported(chronicle, storyteller), stranger).chronicle.duels

    assert script_of(copies.get(status="over")) == script_of(duel)
    judge(waiting := copies.get(status="running"), stranger, "Bram")
    assert (waiting.outcome["winners"], other.outcome) == (["Bram"], None)
