import copy
import json
from fractions import Fraction
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from arbiter.duels.models import Duel
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.services.importing import import_duel
from arbiter.duels.services.ruling import make_ruling
from arbiter.duels.services.sealing import seal_order
from arbiter.files import MAX_SCRIPT_FILE_BYTES
from arbiter.replays.findings import cautions
from rules.core import rulings
from rules.core.codec import dump
from rules.core.proof import Seeding, seed_hash
from rules.core.refusals import Refused
from rules.core.script import MAX_SCRIPT_BYTES, read_script, write_script
from rules.core.verification import Mismatch, verify
from tests.cast import hearts, play


def export(duel):
    duel.refresh_from_db()
    return json.loads(json.dumps(write_script(script_of(duel))))


def finish(duel):
    while not duel.outcome:
        play(duel, Ada="strike", Bram="rest")
    return export(duel)


@pytest.fixture
def exported(duel):
    seal_order(seat=duel.seats.get(name="Ada"), step=1, content={"move": "guard"}, entropy="mine")
    play(duel, Bram={"move": "strike", "whisper": "psst", "prose": "Have at you."})
    make_ruling(duel=duel, ruling=rulings.Adjust("Bram", "hearts", Fraction(-1), reason="A tile."))
    make_ruling(duel=duel, ruling=rulings.EnterDice("Ada", "omen", (4,), reason="At the table."))
    return finish(duel)


def places(node, path=()):
    yield path
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield from places(node[key], (*path, key))


def other_than(value):
    if isinstance(value, bool):
        return st.just(not value)
    if isinstance(value, int):
        return st.integers(0, 7).filter(lambda other: other != value)
    words = st.sampled_from(["rest", "strike", "guard", "Ada", "Bram", "2", f"{value}x"])
    return words.filter(lambda other: other != value)


def test_an_honest_duel_verifies_and_matches_what_was_published(duel, exported):
    verified = verify(read_script(exported))

    assert verified.outcome.winners == ("Ada",)
    assert verified.seed_hashes == [seed_hash(duel.server_seed)]
    assert (verified.entropy, verified.rulings, verified.dice_by_hand) == ([("Ada", "mine")], 2, 1)
    assert all(verified.find(step.fingerprint) for step in duel.steps.all())
    assert verified.find("0" * 12) is None
    assert verified.late_entropy == []


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_change_to_an_order_roll_ruling_or_result_is_caught(exported, data):
    forged = copy.deepcopy(exported)
    paths = [path for path in places(forged) if path and path[0] not in ("title", "format")]
    *branches, leaf = data.draw(st.sampled_from(paths))
    node = forged
    for key in branches:
        node = node[key]
    if isinstance(node[leaf], dict | list) or data.draw(st.booleans()):
        del node[leaf]
    else:
        node[leaf] = data.draw(other_than(node[leaf]))

    with pytest.raises(Refused):
        verify(read_script(forged))


@pytest.mark.parametrize(
    ("forge", "named"),
    [
        (lambda s: s["steps"][1]["orders"]["Bram"].update(move="guard"), "Step 2: Bram's order"),
        (lambda s: s["steps"][2].update(rolls={"Ada": {"omen": [6]}}), "Step 3 .*other dice"),
        (lambda s: s["steps"][0]["rulings"][0].update(reason="Spite."), "Step 1 .*the ruling"),
        (lambda s: s["proof"]["links"][-1].update(winners=["Bram"]), "Step 3 .*other winners"),
        (lambda s: s["seats"][0].update(team="Red"), "The start: the setup"),
        (lambda s: s["steps"].pop(), "stops before the end"),
        (lambda s: s["steps"][1].update(seed="luckier"), "Step 2 .*dice seed"),
    ],
)
def test_the_first_thing_that_does_not_match_is_named(exported, forge, named):
    forge(exported)

    with pytest.raises(Mismatch, match=named):
        verify(read_script(exported))


def test_a_server_that_swaps_its_seed_in_mid_duel_is_caught(duel):
    play(duel, Ada="rest", Bram="rest")
    Duel.objects.update(server_seed="a luckier one")

    with pytest.raises(Mismatch, match="changed in the middle"):
        verify(read_script(finish(duel)))


def test_a_server_that_adds_a_share_of_its_own_is_caught(duel, monkeypatch):
    def mix_seed(duel):
        duel.seeding = dump(Seeding(duel.server_seed, {"Nobody": "a lucky one"}))

    play(duel, Ada="rest", Bram="rest")
    monkeypatch.setattr(Duel, "mix_seed", mix_seed)

    with pytest.raises(Mismatch, match=r"Step 2 .*“Nobody” added to the dice"):
        verify(read_script(finish(duel)))


def test_a_share_that_came_late_is_named_and_its_player_can_look_for_it(duel):
    play(duel, Ada="rest", Bram="rest")
    duel.seats.filter(name="Bram").update(entropy="My Own Words")

    verified = verify(read_script(finish(duel)))

    assert "Bram's share of the dice came late, in “Round 2”" in " ".join(cautions(verified))
    assert verified.find("My Own Words") == "Bram's share of the dice"


def test_a_reopened_duel_goes_on_with_a_seed_that_nobody_has_seen(duel):
    seen = finish(duel)["seed"]
    make_ruling(duel=duel, ruling=rulings.Undo(reason="Bram was not ready."))
    duel.refresh_from_db()

    assert duel.seed != seen
    assert len(verify(read_script(finish(duel))).seed_hashes) == 2


def test_an_imported_duel_plays_on_with_the_servers_dice_and_verifies(chronicle, ada, bram):
    orders = {"Ada": {"move": "strike"}, "Bram": {"move": "rest"}}
    remark = {"do": "remark", "reason": "Begin.", "before": True}
    steps = [{"orders": orders, "rolls": {"Ada": {"omen": [2]}}, "rulings": [remark]}]
    seats = [{"name": "Ada"}, {"name": "Bram"}]
    script = read_script({"system": "toy", "seed": "known", "seats": seats, "steps": steps})

    duel = import_duel(chronicle=chronicle, script=script, players={"Ada": ada, "Bram": bram})

    assert hearts(duel) == {"Ada": 3, "Bram": 2}
    assert duel.seed != "known"
    assert verify(read_script(finish(duel))).imported == 3


def test_a_running_duel_has_no_proof(duel):
    with pytest.raises(Refused, match="no proof"):
        verify(read_script(export(duel)))


def test_the_command_checks_a_file_and_a_kept_code(
    duel, exported, tmp_path, django_assert_num_queries
):
    file, out = tmp_path / "duel.json", StringIO()
    file.write_text(json.dumps(exported))
    code = duel.steps.last().fingerprint

    with django_assert_num_queries(0):
        call_command("verify", str(file), code=[code.upper()], stdout=out)

    assert "is the fingerprint after “Round 3”" in out.getvalue()
    with pytest.raises(CommandError, match="not part of this duel"):
        call_command("verify", str(file), code=["0" * 12])


def test_the_command_reads_an_export_of_any_size(exported, tmp_path):
    file, out = tmp_path / "duel.json", StringIO()
    file.write_text(json.dumps(exported) + " " * MAX_SCRIPT_FILE_BYTES)

    call_command("verify", str(file), stdout=out)

    assert out.getvalue().startswith("Verified.")


def test_arbitrate_reads_a_file_past_the_limit_only_when_told_to(exported, tmp_path):
    file, out, errors = tmp_path / "duel.json", StringIO(), StringIO()
    file.write_text(json.dumps(exported) + " " * MAX_SCRIPT_FILE_BYTES)

    with pytest.raises(CommandError):
        call_command("arbitrate", str(file), stderr=errors)
    call_command("arbitrate", str(file), any_size=True, stdout=out)

    assert "the limit is 25,000 kB" in errors.getvalue()
    assert "Have at you." in out.getvalue()


def test_the_script_of_twenty_fighters_longest_posts_is_read_back(client, chronicle, tmp_path):
    orders = {f"Fighter {number}": {"prose": "я" * 10_000} for number in range(20)}
    seats = [{"name": name} for name in orders]
    melee = {"system": "taom", "seats": seats, "steps": [{"orders": orders}] * 30}
    script = read_script(melee | {"options": {"round_limit": 30}})
    duel = import_duel(chronicle=chronicle, script=script, players={})
    file, verified, played = tmp_path / "duel.json", StringIO(), StringIO()
    file.write_bytes(client.get(reverse("duels:script", args=[duel.pk])).content)

    with file.open("rb") as upload:
        page = client.post("/verify/", {"file": upload})
    call_command("verify", str(file), stdout=verified)
    call_command("arbitrate", str(file), json=True, stdout=played)

    assert file.stat().st_size > 2 * MAX_SCRIPT_BYTES
    assert page.context["verified"].imported
    assert verified.getvalue().startswith("Verified.")
    assert json.loads(played.getvalue())["outcome"]


def test_a_large_upload_that_is_not_prose_is_refused_unparsed(client, db):
    lists = SimpleUploadedFile("duel.json", b"[]," * (MAX_SCRIPT_BYTES // 2))

    assert "only prose may take a script past 5 MB" in client.post("/verify/", {"file": lists}).text


def test_the_pages_explain_a_stored_duel_and_an_upload(client, duel, exported):
    exported["steps"][0]["orders"]["Ada"]["move"] = "rest"
    forged = SimpleUploadedFile("duel.json", json.dumps(exported).encode())

    assert (
        "Everything checks out" in client.get(reverse("replays:verify_duel", args=[duel.pk])).text
    )
    assert "not the one that was sealed" in client.post("/verify/", {"file": forged}).text


def test_the_wrong_file_gets_its_cause_and_accuses_nobody(client, duel):
    for content, cause in ((json.dumps(export(duel)), "no proof"), ("[b]Round 1[/b]", "not valid")):
        page = client.post("/verify/", {"file": SimpleUploadedFile("duel.json", content.encode())})

        assert cause in page.context["form"].errors["file"][0]
        assert "does not check out" not in page.text


def test_a_running_duels_page_shows_the_hash_and_not_the_seed(client, duel):
    page = client.get(reverse("replays:verify_duel", args=[duel.pk])).text

    assert seed_hash(duel.server_seed) in page
    assert duel.server_seed not in page


def test_the_page_names_the_verified_winner_whatever_the_title_says(client, exported):
    retitled = json.dumps(exported | {"title": "Bram defeats Ada"}).encode()

    page = client.post("/verify/", {"file": SimpleUploadedFile("duel.json", retitled)}).text

    assert "The duelists were Ada, Bram." in page
    assert "The duel was won by Ada." in page
    assert "The proof does not cover the duel&#x27;s title" in page


@pytest.mark.parametrize("written", ["{}.", "({})", "“{}”,", "`{}`"])
def test_a_fingerprint_is_found_with_the_punctuation_of_its_sentence(duel, exported, written):
    code = written.format(duel.steps.last().fingerprint)

    assert verify(read_script(exported)).find(code).startswith("the fingerprint after")
