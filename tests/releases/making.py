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
from arbiter.chronicles.models import Chronicle, Role
from arbiter.duels.models import Duel
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.services.ballots import seal_ballot
from arbiter.duels.services.resolving import resolve_step
from arbiter.duels.services.ruling import make_ruling
from arbiter.duels.services.sealing import seal_order
from arbiter.duels.services.starting import arrange_duel, seat_for
from rules.core.ballots import Ballot
from rules.core.bots import Level, choose_order
from rules.core.playback import play
from rules.core.rulings import Remark
from rules.core.script import write_script
from tests.cast import client_of, member, sheet_of
from tests.every_game import KINDS, any_order, characters_of, game_in
from tests.releases.files import keep_files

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
    for kind in KINDS:
        game = game_in(chronicle, storyteller, kind)
        sheets = [
            sheet_of(player, chronicle, game.id, data, name)
            for player, (name, data) in zip(players, characters_of(game), strict=True)
        ]
        running[kind], finished[kind] = begin(chronicle, sheets), begin(chronicle, sheets)
        play_to_the_end(finished[kind], judge=storyteller)
        seal_next(running[kind], Level.EASY)
        keep_script(folder / f"{kind}-running", running[kind])
        keep_script(folder / f"{kind}-finished", finished[kind])

    told = {duel.address: steps_of(duel) for duel in Duel.objects.filter(shown__gt=0)}
    keep_database(folder)
    keep_files(folder.with_name(f"files-{folder.name}"), storyteller)
    notes = {
        "tokens": tokens,
        "told": told,
        "finished": {kind: duel.address for kind, duel in finished.items()},
        "running": {
            kind: {"address": duel.address, "orders": play_on(duel, STEPS_AFTER)}
            for kind, duel in running.items()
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


def play_to_the_end(duel, judge):
    while duel.status == Duel.Status.RUNNING:
        if duel.is_with_judges:
            ballot = Ballot(winner=duel.seats.first().name, comment="Well *fought*.")
            seal_ballot(duel=duel, author=judge, step=duel.asking_since, ballot=ballot)
            duel.refresh_from_db()
        else:
            seal_next(duel, Level.HARD)


def seal_next(duel, level):
    desks = (Desk(duel, seat) for seat in duel.seats.all())
    desk = next(desk for desk in desks if desk.is_asked and not desk.sealed)
    if duel.game.coach:
        order = choose_order(duel.game, desk.view, desk.seat.name, level, random, effort=0.1)
    else:
        order = any_order(duel.game, desk.view, random)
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
