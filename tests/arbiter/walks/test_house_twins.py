"""Twin duels of a house game that differ in Ada's sealed picks, seen through every route."""

import pytest

from arbiter.accounts.models import User
from arbiter.chronicles.models import Role
from arbiter.duels.services.starting import start_duel
from tests.arbiter.walks.twin_views import answered, differences, twin_views
from tests.arbiter.workshop.designing import define
from tests.cast import duel_between, seal

TWINS = {"bold": {"remark": "Boast", "flourish": "Flourish"}, "quiet": {"remark": "Silence"}}
WHAT_IF = {"step": 1, "order": {"picks": {"remark": "Jibe"}}}


@pytest.fixture
def duel(chronicle, storyteller, ada, bram):
    """Ada's foe owns the chronicle and runs the site."""
    chronicle.memberships.filter(user=bram).update(role=Role.OWNER)
    User.objects.filter(pk=bram.pk).update(is_superuser=True)
    system = define(chronicle, storyteller, "Battle of Wits").system
    return duel_between(chronicle, ada, bram, system=system, server_seed="twin", start=False)


def seal_picks(duel, twin):
    start_duel(duel=duel)
    seal(duel, "Ada", {"picks": TWINS[twin]})


def test_a_foe_with_every_right_sees_nothing_of_sealed_picks(duel, bram):
    one, other = twin_views(bram, duel, TWINS, seal_picks, what_if=WHAT_IF)

    assert differences(one, other) == {}
    assert answered(one) >= {f"GET /duels/{duel.pk}/", f"POST /api/v1/duels/{duel.pk}/what-if/"}


def is_duel_page(route):
    return route.name == "duels:duel"


def test_the_twins_differ_for_ada_herself(duel, ada):
    one, other = twin_views(ada, duel, TWINS, seal_picks, what_if=WHAT_IF, only=is_duel_page)

    assert set(differences(one, other)) == {f"GET /duels/{duel.pk}/"}
