"""Twin duels that differ in one judge's sealed ballot and one member's vote."""

from functools import partial

import pytest

from arbiter.accounts.models import User
from arbiter.chronicles.models import Role
from tests.arbiter.duels.judged import RUBRIC, judge, scores, written_duel
from tests.arbiter.walks.twin_views import answered, differences, twin_views
from tests.cast import member

TWINS = {"Ada": scores((9, 5), (2, 1)), "Bram": scores((3, 0), (10, 4))}


@pytest.fixture
def judge_who_seals(chronicle):
    return member(chronicle, "cy", Role.SPECTATOR)


@pytest.fixture
def seen_by(chronicle, storyteller, ada, bram, spectator, judge_who_seals):
    """The other judge owns the chronicle and runs the site."""
    User.objects.filter(pk=storyteller.pk).update(is_superuser=True)
    duel = written_duel(chronicle, ada, bram, judges=["cy", "sage"], vote="shown", **RUBRIC)

    def seal(duel, twin):
        judge(duel, judge_who_seals, scores=TWINS[twin], comment=f"{twin} wrote the better fight.")
        judge(duel, spectator, twin)

    return partial(twin_views, duel=duel, names=TWINS, act=seal, what_if={})


def pages_named(pages, *endings):
    return {page for page in pages if page.endswith(endings)}


@pytest.mark.slow
@pytest.mark.parametrize("viewer", ["storyteller", "ada"])
def test_neither_another_judge_nor_a_duelist_sees_a_sealed_ballot(seen_by, viewer, request):
    one, other = seen_by(request.getfixturevalue(viewer))

    assert differences(one, other) == {}
    assert len(pages_named(answered(one), "/verdict/")) == 2  # the page and the API


def test_the_twins_differ_for_the_judge_who_sealed(seen_by, judge_who_seals):
    one, other = seen_by(judge_who_seals, only=lambda route: route.name.endswith(":ballot"))

    assert len(pages_named(differences(one, other), "/ballot/")) == 2
