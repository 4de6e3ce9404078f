import pytest

from arbiter.tournaments.roster import MAX_BYTES, decode, read_roster
from rules.core.refusals import Refused

CLEAN = 'Character,Seed\nZoë,2\n"Ash, the Grey",1\n'


def read(text):
    return [(row.character, row.seed) for row in read_roster(text)]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        f"Spring Trials, entrants\n\n{CLEAN},\n",
        f"```csv\n{CLEAN}```",
        "sep=;\n SEED ; Name ;Notes\n2,0; Zoë ;late\n;;\n1st;Ash, the Grey\n",
        "Character name\tSeed #\nZoë\t2\nAsh,\u00a0the Grey\t1",
        "| Character | Seed |\n|---|---|\n| Zoë | 2 |\n| Ash, the Grey | 1 |",
        "Signed up so far:\n2. Zoë\n\n1) Ash, the Grey",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(text):
    assert read(text) == [("Zoë", 2), ("Ash, the Grey", 1)]


@pytest.mark.parametrize(
    "text", ["Zoë\n7 Veils", "Name\nZoë\n7 Veils", "[list]\n[*]Zoë\n- 7 Veils[/list]"]
)
def test_a_list_needs_no_table(text):
    assert read(text) == [("Zoë", None), ("7 Veils", None)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_be_in_any_encoding_that_spreadsheets_save(encoding):
    assert read(decode(CLEAN.encode(encoding))) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Character,Seed\n", "names nobody"),
        ("Character,Seed\nZoë,high", "Line 2: the seed “high”"),
        ("Character,Seed\n\n,3", "Line 3 names no character"),
        ("Seed,Character\n1,Ash, the Grey", "Line 2 has more cells"),
        ("Name,Character\nZoë,Ash", "mean the same"),
        pytest.param("x" * (MAX_BYTES + 1), "too long", id="long"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, complaint):
    with pytest.raises(Refused, match=complaint):
        read_roster(text)


def test_a_workbook_is_not_taken_for_text():
    with pytest.raises(Refused, match="CSV"):
        decode(b"PK\x03\x04" + bytes(range(256)) * 3 + b"\x81")


def test_the_padding_of_a_fixed_width_export_is_dropped():
    (row,) = read_roster("Character,Stake\nAda\0,A ring\0\0\n")

    assert (row.character, row.stake) == ("Ada", "A ring")
