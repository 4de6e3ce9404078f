import io
from fractions import Fraction

import pytest
from msgspec.structs import replace
from PIL import Image

from arbiter.forums.cards import canvas, lettering
from arbiter.forums.cards.card import Card, Tile, step_card
from arbiter.forums.cards.drawing import BANNER_SIZE, CARD_SIZE, draw_banner, draw_card
from arbiter.forums.reports import Report
from rules.core.boards import Board, Gauge, Panel
from rules.core.events import Event, Part
from rules.core.system import Outcome
from tests.arbiter.forums.scenes import REST, STRIKE, reports


def test_a_card_says_in_words_what_it_shows():
    card = step_card("Toy Duel", reports(*[(STRIKE, REST)] * 3)[-1])

    assert card.alt == "Round 3. Ada: Hearts 3/3. Bram: Hearts 0/3, Out of hearts. Victory to Ada."


def test_prose_stays_off_the_card():
    wordy, silent = reports(({**STRIKE, "prose": "Ha!"}, REST))[1], reports((STRIKE, REST))[1]

    assert step_card("Toy", wordy).digest == step_card("Toy", silent).digest


@pytest.mark.parametrize("face", [canvas.SANS, canvas.SERIF])
def test_the_fonts_have_accented_greek_and_cyrillic_letters(face):
    font = lettering.font(face, 20)
    missing = bytes(font.getmask("\U0010fffd"))

    assert [c for c in "éßŁőşÅñΖωήΐЖёїґ≈…" if bytes(font.getmask(c)) == missing] == []


@pytest.mark.parametrize(
    "names",
    [
        ("李白", "杜甫"),
        ("さくら", "カエデ"),
        ("민준", "서연"),
        ("มานี", "ชูใจ"),
        ("राम", "राज"),
        "🧙🐉",
    ],
)
def test_a_system_font_draws_what_ours_lack(names):
    if len(lettering.system_faces()) < 3:
        pytest.skip("The system has no fonts for Chinese, for Thai and for emoji")
    one, other = (draw_banner(Card("", "", (Tile(f"Ada {name}"),))) for name in names)

    assert one != other


def test_what_no_font_has_is_never_drawn_as_a_box(monkeypatch):
    monkeypatch.setattr(lettering, "system_faces", list)

    assert lettering.runs_of("Li 李🧙\ufe0f\u0e34", canvas.SERIF) == [
        lettering.Run("Li ?", canvas.SERIF)
    ]


@pytest.mark.parametrize("text", ["W" * 60, "Ζωή Жанна " * 30, "i" * 500])
def test_a_long_text_is_made_to_fit(text):
    shown, size = canvas.fitted(text, canvas.SERIF, 30, 300, shrink=True)

    assert 250 < canvas.measure(shown, canvas.SERIF, size) <= 300
    assert shown.endswith("…")


def test_the_end_of_the_longest_name_is_still_drawn():
    name = "Ζωή Ångström-Łęcka, the Exceedingly Long-Named Witch of Yor"
    cards = [Card("", "", (Tile(name + last), Tile("Bram"))) for last in "ek"]

    assert draw_card(cards[0]) != draw_card(cards[1])


@pytest.mark.parametrize("seats", [0, 3, 12, 25])
def test_any_number_of_duelists_makes_a_png(seats):
    tile = step_card("Toy", reports()[0]).tiles[0]
    card = Card("Toy", "Round 1\n\u202e", (tile,) * seats, ("It begins.",) * 4, "A draw.")

    for draw, size in [(draw_card, CARD_SIZE), (draw_banner, BANNER_SIZE)]:
        picture = Image.open(io.BytesIO(draw(card)))
        assert (picture.format, picture.size) == ("PNG", size)


def round_of(*events, seats=2, teams=("",)):
    gauges = (Gauge("Wounds to go", Fraction(1), Fraction(4)),)
    panels = tuple(Panel(f"No. {n}", gauges, team=teams[n % len(teams)]) for n in range(seats))
    return step_card("Toy", Report(1, "Round 1", events, Board(panels)))


def test_the_blow_that_told_is_not_crowded_out_by_small_change():
    paid = [Event("paid", f"Ada pays {n}.") for n in range(5)]
    paid.append(Event("proxy", "Sage entered Bram's order.", Part.RULING, "Bram"))
    events = [Event("", "Ada casts.", Part.ACTION, "Ada"), *paid, Event("", "Bram takes 1 Wound.")]

    assert round_of(*events).sentences == (
        "Ada casts.",
        "Ada pays 0.",
        "Ada pays 1.",
        "Bram takes 1 Wound.",
    )
    assert round_of(*events, seats=20).sentences == ("Bram takes 1 Wound.",)


def test_a_crowd_is_counted_or_named_by_its_teams():
    assert round_of(seats=20).kicker == "Toy · 20 duelists"
    assert round_of(seats=20, teams=("Dawn", "Dusk")).kicker == "Toy · Dawn vs Dusk"


def test_the_twentieth_duelist_is_drawn():
    cards = [Card("", "", (*[Tile("Ada")] * 19, Tile(last))) for last in ("Bram", "Cy")]

    assert draw_card(cards[0]) != draw_card(cards[1])


def test_a_banner_shows_those_who_still_fight():
    fallen, standing = (Tile("Ada", out=True),) * 2, (Tile("Bram"), Tile("Cy"))

    assert draw_banner(Card("", "", fallen + standing)) == draw_banner(
        Card("", "", standing + fallen)
    )


def test_a_long_sentence_takes_a_spare_line():
    cards = [Card("", "", sentences=("And so on. " * 12 + last,)) for last in ("Ada", "Bram")]

    assert draw_card(cards[0]) != draw_card(cards[1])


def last_round(*, seats):
    """Bram is hit three times and falls. Ada is hit after that."""
    wards = {"Ada": 20, "Bram": 0} | {f"No. {n}": 25 for n in range(seats - 2)}
    panels = tuple(
        Panel(name, (Gauge("Ward", Fraction(ward), Fraction(25)),), out="" if ward else "Beaten")
        for name, ward in wards.items()
    )
    events = [
        *(Event("cast", f"{name} casts.", Part.ACTION, name) for name in wards),
        *(Event("ward", f"Bram is hit: ward {n}.", seat="Bram") for n in (10, 2, 0)),
        Event("ward", "Ada is hit: ward 20.", seat="Ada"),
    ]
    return step_card("Toy", Report(1, "Round 1", events, Board(panels), (), Outcome(("Ada",), "")))


def test_the_words_agree_with_the_bars():
    assert last_round(seats=2).sentences == (
        "Ada casts.",
        "Bram is hit: ward 0.",
        "Ada is hit: ward 20.",
    )


@pytest.mark.parametrize("seats", [2, 4, 5, 20])
def test_the_deciding_blow_is_drawn_beside_the_verdict(seats):
    card = last_round(seats=seats)
    other = replace(card, sentences=tuple(s.replace("ward 0", "ward 9") for s in card.sentences))

    assert draw_card(card) != draw_card(other)
    assert card.digest != other.digest
