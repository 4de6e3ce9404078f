from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone
from hypothesis import settings

from arbiter.bench.services import give_sheet
from arbiter.tournaments.pairing.plan import Format
from arbiter.tournaments.services.advancing import unprocessed_bouts
from rules.core.refusals import Refused
from tests.arbiter.archives.moving import exported, imported
from tests.arbiter.tournaments.holding import hold, play_to_the_end, ranking, running, win
from tests.arbiter.walks.routes import taken_back
from tests.cast import client_of, member
from tests.rules.damage import damaged_json


@pytest.mark.parametrize("format", [each.value for each in Format])
def test_a_tournament_goes_on_where_it_stood_once_the_sheets_have_players(
    format, chronicle, storyteller, stranger
):
    here = hold(chronicle, 5, format=format, group_size=3, advancing=1)
    win(here, *(each.away.name for each in here.bouts.all()))

    result = imported(exported(chronicle, storyteller), stranger)

    (there,) = result.tournaments
    assert running(there) == running(here) != []
    for sheet in result.sheets.values():
        give_sheet(sheet=sheet, player=member(result.chronicle, f"new{sheet.pk}"), by=stranger)
    seats = [
        seat for bout in there.bouts.filter(status="running") for seat in bout.duel.seats.all()
    ]
    assert [seat.player for seat in seats] == [seat.sheet.owner for seat in seats]
    for tournament in here, there:
        play_to_the_end(tournament)
    assert ranking(there) == ranking(here) != []


def test_a_finished_tournament_keeps_its_places_its_prizes_and_its_pace(
    chronicle, storyteller, stranger
):
    here = hold(chronicle, 3, pace=chronicle.paces.create(name="Brisk", hours=12))
    here.prizes.create(place=1, text="A laurel")
    play_to_the_end(here)

    (there,) = imported(exported(chronicle, storyteller), stranger).tournaments

    assert [each.place for each in there.entries.all()] == [1, 2, 3]
    assert (there.pace.name, there.pace.chronicle) == ("Brisk", there.chronicle)
    assert "A laurel" in client_of(stranger).get(there.get_absolute_url()).text
    assert not unprocessed_bouts().exists()


def test_a_tournament_does_not_start_before_its_players_have_come(chronicle, storyteller, stranger):
    hold(chronicle, 2, start=False, starts_at=timezone.now() + timedelta(days=1))

    result = imported(exported(chronicle, storyteller), stranger)

    assert result.tournaments[0].starts_at is None
    assert "will not start by itself" in result.remarks[0]


def test_a_tournament_that_lacks_a_duel_is_left_out_whole(chronicle, storyteller, stranger):
    hold(chronicle, 2)

    result = imported(exported(chronicle, storyteller) | {"duels": []}, stranger)

    assert not result.chronicle.tournaments.exists()
    assert "One of its duels is missing" in result.remarks[0]


def test_a_damaged_file_is_refused_or_makes_pages_that_open(chronicle, storyteller, stranger):
    swiss = hold(chronicle, 3, format="swiss")
    win(swiss, swiss.bouts.get().home.name)
    file, client, opened = exported(chronicle, storyteller), client_of(stranger), 0
    for seed in range(settings().max_examples // 4):
        random = Random(seed)
        part = random.choice([file, {"tournaments": file["tournaments"]}])
        with suppress(Refused), taken_back():
            result = imported(file | damaged_json(part, random), stranger)
            for each in [result.chronicle, *result.tournaments, *result.duels.values()]:
                assert client.get(each.get_absolute_url()).status_code == 200, seed
            opened += 1

    assert opened
