from contextlib import suppress

import pytest
from hypothesis import given, strategies

from rules.core.refusals import Refused
from rules.taom.library import library_of
from rules.taom.notation import read_spell


def read(text):
    return str(read_spell(text, library_of(), ("Steve",)))


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("Golem(8% Clashing, Instant)", "Golem(8% Clashing)"),
        ("Golem (8 defense)", "Golem(8% Clashing)"),
        ("Troll(0%,8%Speed)", "Troll(0%, 8% Speed)"),
        ("wave(3, speed mod 2%)", "wave(3%, 2% Speed)"),
        ("Wave(3%, x% SPEED)", "Wave(3%, X% Speed)"),
        (
            "Style: Buster(16%, exhausting, unstoppable +)",
            "Style: Buster(16%, Exhausting, Unstoppable+)",
        ),
        ("Fire(8%, Assimilating, steve)", "Fire(8%, Assimilating, Steve)"),
        ("[U]“Blaster\u00a0(5 %; dizzy2,)”.\r\n", "Blaster(5%, Dizzy 2)"),
        ("Bolt(8% dizzy 2, *Slow*)", "Bolt(8%, Dizzy 2, Slow)"),
        ("Blade Bolt [8%, Piercing]", "Blade Bolt(8%, Piercing)"),
        ("Blade Bolt {8% Piercing}", "Blade Bolt(8%, Piercing)"),
        ("Blade Bolt 8% Piercing", "Blade Bolt(8%, Piercing)"),
        ("Wall: 5% clashing", "Wall(5% Clashing)"),
        ("Bolt(8% damage)", "Bolt(8%)"),
        ("Bolt(power: 8 percent)", "Bolt(8%)"),
        ("Bolt(8%, Piercing & Knockback)", "Bolt(8%, Piercing, Knockback 1)"),
        ("Bolt(4% dmg / Dizzy 2 and Super Slow)", "Bolt(4%, Dizzy 2, Super Slow)"),
        ("Jab(2% + 6% Speed)", "Jab(2%, 6% Speed)"),
        ("Jab(6% Speed, 2%)", "Jab(2%, 6% Speed)"),
        ("Mood(5%, Fickle Very Angry)", "Mood(5%, Fickle very angry)"),
    ],
)
def test_a_spell_is_read_as_players_type_it(typed, standard):
    assert read(typed) == read(standard) == standard


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Bolt", "brackets"),
        ("(5%)", "needs a name"),
        ("Bolt(Piercing)", "one power"),
        ("Bolt(2.5%)", "whole percents"),
        ("Wall(5-8% defense)", "whole percents"),
        ("Bolt(5%, Peircing)", "Did you mean Piercing"),
        ("Bolt(5%, Piercing 2)", "takes no X"),
        ("Bolt(5%, Slow, slow)", "twice"),
        ("A(5%) and B(3%)", "two spells"),
        ("(" * 100_000, "characters at most"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_no_spell_is_refused_with_the_cause(typed, message):
    with pytest.raises(Refused, match=message):
        read(typed)


PIECES = ["(", ")", ",", "%", "5", "٣", "²", " ", "X", "Speed", "Dizzy", "Fickle", "+", "[b]", "*"]


@given(strategies.lists(strategies.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_refused_or_reads_back_the_same(text):
    for typed in (text, f"A(5%, {text})", f"{text}(5%)"):
        standard = None
        with suppress(Refused):
            standard = read(typed)
        assert standard is None or read(standard) == standard
