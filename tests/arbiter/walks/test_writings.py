"""Whatever a user wrote, followed through both exports, a backup, deletion and moderation."""

import json
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib import admin
from django.core.management import call_command
from django.db import models

from arbiter.api.tokens import issue_token
from arbiter.archives.deleting import delete_account
from arbiter.duels.models import KeptDraft
from arbiter.duels.services.drafts import keep, save_draft
from tests.arbiter.archives.moving import exported, imported
from tests.arbiter.walks.routes import ask, http_routes
from tests.arbiter.walks.world import World
from tests.arbiter.walks.writings import MADE_BY_THE_SITE, NOT_PLANTED, WRITINGS, Kept, Moderation
from tests.cast import client_of, play, reauthenticated

TEXT = (models.CharField, models.TextField, models.JSONField, models.BinaryField, models.FileField)
PLAYED = next(each for each in WRITINGS if each.column == "duels.Order.content")
# The proof holds prose as it was sealed, and cannot do otherwise.
PROOF = {"duels:script", "api:script"}


@pytest.fixture
def world(duel, ada):
    """A chronicle where the first row of each table is Ada's, if anyone's, and has her words."""
    play(duel, Ada={"move": "rest", "prose": PLAYED.words}, Bram="rest")
    world = World.around(duel)
    issue_token(user=ada, name="A token")
    save_draft(seat=world.things["seat"], step=2, order={"move": "rest"})
    keep(seat=world.things["seat"], step=1, reason=KeptDraft.Reason.LATE, prose="Too late.")
    ada.dropped_proposals.create(
        chronicle=duel.chronicle, system="taom", kind="keyword", content={}, is_turned_down=True
    )
    hearing = duel.hearings.create(step=0, closes_at=duel.created_at)
    hearing.ballots.create(author=ada, content={})
    world.things["tournament"].prizes.create(place=1, text="A cup")
    for each in WRITINGS:
        if each is not PLAYED:
            write(each, ada)
    return world


def write(writing, author):
    model = apps.get_model(writing.model)
    row = author if isinstance(author, model) else model.objects.order_by("pk").first()
    assert row, f"The world needs a {writing.model}."
    model.objects.filter(pk=row.pk).update(**{writing.field: writing.words})


def columns_in(text):
    return {each.column for each in WRITINGS if each.words in text}


def stored():
    """The columns whose words are still in them, each with the number of rows that have them."""
    found = {}
    for each in WRITINGS:
        values = apps.get_model(each.model).objects.values_list(each.field, flat=True)
        if count := sum(each.words in str(value) for value in values):
            found[each.column] = count
    return found


def kept(where):
    return {each.column for each in WRITINGS if where in each.kept}


def moderated_by(*ways):
    return {each.column for each in WRITINGS if each.moderation in ways}


def test_every_column_that_can_hold_text_is_accounted_for():
    columns = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.fields
        if model.__module__.startswith("arbiter.") and isinstance(field, TEXT) and not field.choices
    }
    listed = [
        *(f"{each.model}.{f}" for each in WRITINGS for f in (each.field, *each.beside.split())),
        *(f"{model}.{f}" for model, names in MADE_BY_THE_SITE.items() for f in names.split()),
        *NOT_PLANTED,
    ]

    assert set(listed) ^ columns == set(), "See tests/arbiter/walks/writings.py."


def test_its_author_can_download_it(world, ada):
    assert columns_in(reauthenticated(ada).post("/accounts/data/").text) == kept(Kept.OWN_EXPORT)


def test_it_moves_with_its_chronicle(world, chronicle, storyteller, stranger):
    file = exported(chronicle, storyteller)
    before = stored()

    imported(file, stranger)

    copied = {column for column, count in stored().items() if count > before[column]}
    assert copied == kept(Kept.CHRONICLE_EXPORT) <= columns_in(json.dumps(file))


def test_it_goes_or_stays_when_its_author_leaves(world, ada):
    delete_account(user=ada)

    assert set(stored()) == kept(Kept.AFTER_DELETION)


def test_a_backup_holds_it(transactional_db, world, tmp_path):
    call_command("backup", tmp_path / "backup.zip")

    with ZipFile(tmp_path / "backup.zip") as backup:
        whole = "".join(backup.read(name).decode() for name in backup.namelist())
    assert columns_in(whole) == {each.column for each in WRITINGS}


def read_by(user, world):
    routes = [each for each in http_routes() if not each.is_in_panel and each.name not in PROOF]
    client = client_of(user)
    answers = (ask(client, "GET", world.path_of(route)) for route in routes)
    return columns_in("".join(each.content.decode(errors="replace") for each in answers))


def hide_everything(client, world):
    duel = world.things["duel"]
    client.post(f"/panel/duels/duel/{duel.pk}/change/", {"step": 1, "seat": "Ada", "hide": ""})
    for route in http_routes():
        if route.name.startswith("story:hide_"):
            client.post(world.path_of(route))


@pytest.mark.slow
def test_a_storyteller_can_take_it_out_of_sight(world, storyteller, spectator):
    client, duel = client_of(storyteller), world.things["duel"]
    hidden, private = moderated_by(Moderation.HIDING), moderated_by(Moderation.PRIVACY)
    in_panel = moderated_by(Moderation.PANEL)

    assert read_by(spectator, world) - in_panel == hidden | private
    hide_everything(client, world)
    assert read_by(spectator, world) - in_panel == private
    client.post(f"/duels/{duel.pk}/visibility/", {"visibility": "private"})
    assert read_by(spectator, world) - in_panel == set()


def test_what_is_moderated_in_the_panel_has_a_page_there():
    pages = {each.panel or each.model for each in WRITINGS if each.moderation is Moderation.PANEL}

    assert pages <= {model._meta.label for model in admin.site._registry}
