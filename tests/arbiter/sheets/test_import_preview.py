"""The preview of a character from savaged.us or from a post."""

import json

import pytest
from django.urls import reverse

from tests.cast import api_of, client_of
from tests.rules.mage.test_pasting import POST
from tests.rules.spell_duel.exports import WIZARD
from tests.rules.spell_duel.test_stat_block import BLOCK

MAGIC = WIZARD["abs"][0]


@pytest.fixture
def preview(chronicle, bram):
    def post(text, system=""):
        address = reverse("sheets:import", args=[chronicle.pk])
        return client_of(bram).post(address, {"system": system, "text": text})

    return post


def test_it_shows_default_numbers_and_one_list_of_skills(preview):
    usual = WIZARD | {"bennies": 3, "abs": [MAGIC | {"powerPointsMax": 10}]}
    facts = {fact.label: fact.value for fact in preview(json.dumps(usual)).context["facts"]}

    assert (facts["Bennies"], facts["Power Points"], facts["Edges"]) == ("3", "10", "Level Headed")
    assert facts["Skills"] == "Athletics d4-1, Boating d6, Spellcasting d10+1"
    assert not any("Boating" in label or "Spellcasting" in label for label in facts)


def test_a_kept_power_is_not_among_what_is_left_out(preview, chronicle, bram):
    page = preview(json.dumps(WIZARD)).text
    address = f"/api/v1/chronicles/{chronicle.pk}/sheets/read/"
    answer = api_of(bram).post(address, {"system": "spell_duel", "text": json.dumps(WIZARD)}).json()

    assert page.index("Boost/Lower Trait is kept") < page.index("is left out:")
    assert "Boost/Lower Trait is kept" in answer["doubts"][0]


def test_a_character_who_cannot_hurt_anyone_is_not_called_ready(preview, chronicle, bram):
    shown = preview(json.dumps(WIZARD | {"abs": [MAGIC | {"powers": [{"name": "Barrier"}]}]}))
    confirm = reverse("sheets:confirm_import", args=[chronicle.pk])
    saved = client_of(bram).post(confirm, shown.context["form"].initial, follow=True).text

    assert "cannot hurt anyone" in shown.text
    assert "Everything was understood" not in shown.text
    assert "cannot hurt anyone" in saved
    assert "ready to duel" not in saved


@pytest.mark.parametrize(
    ("text", "chosen", "right"),
    [
        (json.dumps(WIZARD), "mage", "Savage Worlds spell duel"),
        (BLOCK, "taom", "Savage Worlds spell duel"),
        (POST, "spell_duel", "Mage: Duel Arcane"),
    ],
    ids=["export", "stat block", "mage"],
)
def test_with_the_wrong_game_chosen_it_names_the_right_one(preview, text, chosen, right):
    assert f"This is a sheet for {right}" in preview(text, chosen).text
    assert preview(text).context["game"].name == right
