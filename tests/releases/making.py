"""A site with the examples, and in each game one duel that is over and one that is under way."""

import gzip
import json
import tempfile
from io import StringIO
from pathlib import Path
from random import Random

from django.core.management import call_command
from django.db import connection

from arbiter.api.tokens import issue_token
from arbiter.chronicles.models import Chronicle, Definition, Role
from arbiter.duels.models import Duel
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.services.resolving import resolve_step
from arbiter.duels.services.ruling import make_ruling
from arbiter.duels.services.sealing import seal_order
from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.workshop.services import save_definition
from rules.core.bots import Level, choose_order
from rules.core.playback import play
from rules.core.registry import systems
from rules.core.rulings import Remark
from rules.core.script import write_script
from tests.cast import client_of, member, sheet_of

STEPS_BEFORE = 2
STEPS_AFTER = 3
random = Random(1)


def keep_release(folder):
    folder.mkdir()  # a release that is kept is never made again
    call_command("migrate", verbosity=0)
    call_command("demo", stdout=StringIO())
    chronicle = Chronicle.objects.create(name="The Archive")
    storyteller = member(chronicle, "sage", Role.OWNER)
    players = [member(chronicle, name) for name in ("ada", "bram")]
    tokens = {player.username: issue_token(user=player, name="Kept") for player in players}

    running, finished = {}, {}
    for game in (each for each in systems().values() if each.coach):
        if game.workshop:
            definition = Definition(chronicle=chronicle, system=game.id)
            save_definition(definition=definition, content=game.workshop.stock()[0], by=storyteller)
        sheets = [
            sheet_of(player, chronicle, game.id, character.sheet, character.name)
            for player, character in zip(players, game.coach.ready_made, strict=False)
        ]
        running[game.id], finished[game.id] = begin(chronicle, sheets), begin(chronicle, sheets)
        while finished[game.id].status == Duel.Status.RUNNING:
            seal_next(finished[game.id], Level.HARD)
        seal_next(running[game.id], Level.EASY)
        keep_script(folder / f"{game.id}-running", running[game.id])
        keep_script(folder / f"{game.id}-finished", finished[game.id])

    told = {duel.address: steps_of(duel) for duel in Duel.objects.filter(shown__gt=0)}
    keep_database(folder)
    notes = {
        "tokens": tokens,
        "told": told,
        "finished": {system: duel.address for system, duel in finished.items()},
        "running": {
            system: {"address": duel.address, "orders": play_on(duel, STEPS_AFTER)}
            for system, duel in running.items()
        },
    }
    (folder / "notes.json.gz").write_bytes(gzip.compress(json.dumps(notes).encode()))


def begin(chronicle, sheets):
    seats = list(map(seat_for, sheets))
    duel = arrange_duel(
        chronicle=chronicle, system=sheets[0].system, seats=seats, visibility="public"
    )
    play_on(duel, STEPS_BEFORE)
    make_ruling(duel=duel, ruling=Remark(reason="Mind the library.", by="sage"))
    duel.refresh_from_db()
    return duel


def play_on(duel, steps):
    last, orders = duel.shown + steps, []
    assert duel.status == Duel.Status.RUNNING, "It ended too soon. Try again, for other dice."
    while duel.shown < last and duel.status == Duel.Status.RUNNING:
        orders.append(seal_next(duel, Level.EASY))
    return orders


def seal_next(duel, level):
    desks = (Desk(duel, seat) for seat in duel.seats.all())
    desk = next(desk for desk in desks if desk.is_asked and not desk.sealed)
    order = choose_order(duel.game, desk.view, desk.seat.name, level, random, effort=0.1)
    sent = {"step": duel.next_step, "order": order | {"prose": "Frost climbs the circle ☾"}}
    seal_order(seat=desk.seat, step=sent["step"], content=sent["order"])
    resolve_step(duel_id=duel.pk)
    duel.refresh_from_db()
    return {"player": desk.seat.player.username, "sent": sent}


def steps_of(duel):
    path = f"/api/v1/duels/{duel.address}/steps/"
    return client_of(None).get(path, SERVER_NAME="localhost").json()


def keep_script(stem, duel):
    script = script_of(duel)
    answer = play(script).answer()
    numbers = {"seats": [step["seats"] for step in answer["steps"]], "outcome": answer["outcome"]}
    written = write_script(script) | {"expect": numbers}
    stem.with_suffix(".json").write_text(json.dumps(written, ensure_ascii=False) + "\n")


def keep_database(folder):
    call_command("backup", folder / "backup.zip", stdout=StringIO())
    with tempfile.TemporaryDirectory() as scratch, connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [copy := f"{scratch}/copy"])
        (folder / "duelarcane.sqlite3.gz").write_bytes(gzip.compress(Path(copy).read_bytes()))
