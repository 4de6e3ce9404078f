"""A proposal that is turned down or taken back is kept for its author."""

import pytest
from django.urls import reverse

from arbiter.archives.personal import data_of
from arbiter.chronicles.models import Definition
from arbiter.workshop.models import DroppedProposal
from arbiter.workshop.services import save_definition
from tests.cast import client_of

LANCE = {"kind": "limit_breaker", "name": "Lance", "spell": "(16%)"}


@pytest.fixture
def lance(chronicle, bram):
    new = Definition(chronicle=chronicle, system="taom")
    return save_definition(definition=new, content=LANCE, by=bram)


def drop(user, definition, **sent):
    return client_of(user).post(reverse("workshop:drop", args=[definition.pk]), sent)


def index(user, chronicle):
    return client_of(user).get(reverse("workshop:game", args=[chronicle.pk, "taom"]))


def again(user, chronicle):
    [(proposal, address)] = index(user, chronicle).context["dropped"]
    return f"{address}?again={proposal.pk}"


def test_its_author_is_told_why_and_can_work_on_it_again(lance, chronicle, storyteller, bram):
    drop(storyteller, lance, remark="Too cheap by half")

    assert not chronicle.definitions.exists()
    assert "Too cheap by half" in index(bram, chronicle).text
    assert "turned down “Lance”" in bram.notices.get().text
    assert 'value="(16%)"' in client_of(bram).get(again(bram, chronicle)).text
    assert data_of(bram)["dropped_proposals"][0]["remark"] == "Too cheap by half"


def test_a_change_that_is_taken_back_leads_to_the_definition_in_force(lance, chronicle, bram):
    Definition.objects.update(approved=LANCE | {"spell": "(12%)"})

    drop(bram, lance)

    assert again(bram, chronicle).startswith(reverse("workshop:edit", args=[lance.pk]))
    assert 'value="(16%)"' in client_of(bram).get(again(bram, chronicle)).text
    assert not bram.notices.exists()


def test_nobody_else_can_read_or_discard_it(lance, chronicle, storyteller, ada, bram):
    drop(storyteller, lance)
    discard = reverse("workshop:discard", args=[chronicle.pk, "taom"])
    sent = {"proposal": DroppedProposal.objects.get().pk}

    client_of(ada).post(discard, sent)
    assert 'value="Lance"' not in client_of(ada).get(again(bram, chronicle)).text
    assert index(ada, chronicle).context["dropped"] == []

    client_of(bram).post(discard, sent)
    assert not DroppedProposal.objects.exists()
