from importlib import import_module

from django.apps import apps

from arbiter.duels.models import Draft
from arbiter.duels.selectors.desks import Desk

split_drafts = import_module("arbiter.duels.migrations.0004_prose_of_drafts").split_drafts


def test_a_draft_of_the_first_release_keeps_its_prose_and_is_still_played(duel):
    ada, bram = duel.seats.all()
    order = {"move": "guard", "prose": "One\nTwo"}
    Draft.objects.create(seat=ada, step=1, order=order)
    Draft.objects.create(seat=bram, step=1, typed={"move": [""], "prose": ["One\r\nTwo"]})

    split_drafts(apps, None)

    assert Desk(duel, ada).plan == order
    assert Desk(duel, bram).draft.prose == "One\nTwo"
