"""An uploaded chronicle is imported by a task, while its page shows the progress."""

import json
from datetime import timedelta
from io import BytesIO, StringIO

import pytest
from django.core.management import call_command

from arbiter.archives import services, tasks
from arbiter.archives.chronicle import importing, reading
from arbiter.archives.models import ChronicleImport
from arbiter.chronicles.models import Chronicle
from tests.arbiter.archives.moving import exported, upload
from tests.cast import client_of, play

PAGE = "/chronicles/import/"


@pytest.fixture
def file(duel, storyteller):
    for _ in range(3):
        play(duel, Ada="rest", Bram="rest")
    return json.dumps(exported(duel.chronicle, storyteller)).encode()


@pytest.fixture
def sweep(django_capture_on_commit_callbacks):
    def sweep():
        with django_capture_on_commit_callbacks(execute=True):
            tasks.sweep()

    return sweep


def queued(file, owner):
    """Uploaded, with its task lost."""
    services.queue_import(stream=BytesIO(file), owner=owner)
    return ChronicleImport.objects.get(owner=owner)


def test_its_page_follows_it_from_the_queue_to_the_end(file, stranger, ada, sweep, monkeypatch):
    client, pages = client_of(stranger), []
    monkeypatch.setattr(services, "REPORT_EVERY", 0)
    monkeypatch.setattr(services.time, "sleep", lambda _: pages.append(client.get(PAGE).text))
    queued(file, stranger)
    assert "waiting for its turn" in client.get(PAGE).text

    sweep()

    assert '<progress value="2" max="3"' in pages[2]
    assert "The Academy is here" in client.get(PAGE).text
    assert "The Academy is here" not in client_of(ada).get(PAGE).text
    assert not ChronicleImport.objects.get().content


def test_a_file_sent_twice_or_a_task_run_twice_makes_one_chronicle(file, stranger):
    job = queued(file, stranger)
    assert "waiting for its turn" in upload(stranger, file).text

    for _ in range(2):
        tasks.run_import(job.pk)

    assert Chronicle.objects.filter(name="The Academy").count() == 2


def test_one_whose_worker_died_fails_and_lets_the_next_start(
    file, stranger, ada, sweep, time_machine
):
    time_machine.move_to(timedelta(0))
    queued(file, stranger)
    ChronicleImport.objects.update(status="running")
    second = queued(file, ada)
    tasks.run_import(second.pk)
    assert "waiting for its turn" in client_of(ada).get(PAGE).text

    time_machine.shift(services.GIVE_UP_AFTER)
    sweep()

    assert "cut short" in client_of(stranger).get(PAGE).text
    assert "is here" in client_of(ada).get(PAGE).text

    time_machine.shift(services.KEEP_FOR * 2)
    sweep()

    assert not ChronicleImport.objects.exists()


def test_a_fault_half_way_says_where_the_first_half_is(file, stranger, monkeypatch):
    monkeypatch.setattr(importing, "import_duel_part", lambda result, part: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        tasks.run_import(queued(file, stranger).pk)

    assert "What had arrived is in" in client_of(stranger).get(PAGE).text


def test_the_wrong_file_is_named_and_another_can_be_sent(file, stranger):
    assert "This is not a file that" in upload(stranger, b"{}").text
    assert "The Academy is here" in upload(stranger, file).text


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_ROWS", "MAX_LINES", "MAX_STEPS"])
def test_a_file_too_large_to_upload_is_read_by_the_command(
    limit, file, stranger, monkeypatch, tmp_path
):
    monkeypatch.setattr(reading, limit, 2)
    (path := tmp_path / "academy.json").write_bytes(file)
    said = StringIO()

    assert "can import it with “manage.py import_chronicle”" in upload(stranger, file).text
    call_command("import_chronicle", path, owner="otto", stdout=said)

    assert "Duels: 1." in said.getvalue()


def test_a_chronicle_of_2_300_duels_is_read(file):
    long = json.loads(file)
    long["duels"] = [long["duels"][0] | {"entries": [], "script": {}}] * 2_300

    assert len(reading.read_chronicle(BytesIO(json.dumps(long).encode()))["duels"]) == 2_300
