"""Freeform duels that are ready for their judges."""

from arbiter.duels.services.ballots import seal_ballot
from rules.core.ballots import Ballot
from tests.cast import duel_between, play

RUBRIC = {"rubric": ["Story 10 x2", "Tactics 5"]}


def write_posts(duel):
    play(duel, Ada={"prose": "She lunges."}, Bram={"prose": "He is not there."})


def written_duel(chronicle, ada, bram, *, visibility="public", **options):
    options = {"posting": "sealed", "posts": 1} | options
    duel = duel_between(
        chronicle, ada, bram, system="freeform", options=options, visibility=visibility
    )
    write_posts(duel)
    return duel


def judge(duel, user, winner="", **more):
    sealed = seal_ballot(
        duel=duel, author=user, step=duel.asking_since, ballot=Ballot(winner=winner, **more)
    )
    duel.refresh_from_db()
    return sealed


def scores(ada, bram):
    """Each is a pair: Story, then Tactics."""
    given = {"Ada": ada, "Bram": bram}
    return {seat: dict(zip(("Story", "Tactics"), own, strict=True)) for seat, own in given.items()}
