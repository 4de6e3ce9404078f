"""A stock definition is never replaced without the storyteller being asked, in any game."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from arbiter.chronicles.models import Definition
from tests.arbiter.workshop.test_workshop import GAMES, invent
from tests.cast import client_of

pytestmark = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
QUESTION = "Replace the stock"


def stock_name(game):
    return game.workshop.stock()[0]["name"]


def test_the_form_asks_first(chronicle, storyteller, game):
    assert QUESTION not in invent(storyteller, chronicle, game).text
    assert QUESTION in invent(storyteller, chronicle, game, stock_name(game).upper()).text


def test_a_proposal_asks_whoever_approves_it(chronicle, storyteller, ada, game):
    invent(ada, chronicle, game, stock_name(game))
    review = reverse("workshop:review", args=[Definition.objects.get().pk])

    assert QUESTION in client_of(storyteller).get(review).text


def test_a_file_needs_the_tick(chronicle, storyteller, game):
    file = {"format": "duelarcane.definitions", "version": 1, "system": game.id}
    content = json.dumps(file | {"definitions": game.workshop.stock()[:1]}).encode()

    def upload(**more):
        fields = {"file": SimpleUploadedFile("ours.json", content), **more}
        address = reverse("workshop:import", args=[chronicle.pk, game.id])
        return client_of(storyteller).post(address, fields)

    assert "would replace the stock one" in upload().text
    assert not Definition.objects.exists()
    upload(replace="on")
    assert Definition.objects.get().name == stock_name(game)
