"""Turns as writers post them: orders inside a story, beside quotes, thoughts and plans."""

import pytest

from tests.rules.taom.table import TAOM, Table, casts

SHEET = {
    "keywords": ["Piercing", "Dizzy", "Speed", "Thoughtless"],
    "items": ["Mana Draught"],
    "spellbook": ["Moon Lance(7%, Piercing)"],
}
BLADE_BOLT = casts("Blade Bolt(8%, Piercing)")
BOLT = casts("Bolt(8%)")
GUST = {"anticipate": {"do": ["follow_up"], "spell": "Gust(5%)"}}
COUNTER = {"anticipate": {"do": ["counter"]}}
WALL = {"react": {"do": "defend", "spell": "Wall(4% Clashing)"}}
EVADE = {"react": {"do": "evade"}}


def read(text, **last_round):
    table = Table("items", Ada=SHEET).play(Bram=casts("Hailstone(6%)"), **last_round)
    return TAOM.reader.turn(text, table.view())


def moves(reading):
    """The order, without what is said or thought."""
    order = {key: value for key, value in reading.data.items() if key != "think"}
    respond = {key: value for key, value in order.pop("respond", {}).items() if key != "talk"}
    return order | ({"respond": respond} if respond else {})


def public(reading):
    shown = {
        key: value for key, value in reading.data.items() if key not in ("think", "anticipate")
    }
    return f"{shown} {reading.prose}"


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("[u]She throws back her hood and hurls Blade Bolt(8%, Piercing).[/u]", BLADE_BOLT),
        ("With a snarl, Ada lets fly a crackling Blade Bolt (8%, Piercing)!", BLADE_BOLT),
        ("She casts Blade Bolt 8% (Piercing).", BLADE_BOLT),
        ("She casts Blade Bolt(8%) with Piercing.", BLADE_BOLT),
        ("She casts Bolt(8%) with Bram in her sights (at last).", BOLT),
        (
            "Wall(4% Clashing) (react)\nBolt(8%) (respond)\nGust(5%) (anticipate)",
            WALL | BOLT | GUST,
        ),
        ("R: Evade | R: Bolt(8%) | A: Counter", EVADE | BOLT | COUNTER),
        ("Then Ada Casts Blade Bolt(8%, Piercing)", BLADE_BOLT),
        ('She shouts "Blade Bolt!" (8%, Piercing) and lunges.', BLADE_BOLT),
        ('"Blade Bolt(8%, Piercing)!" she cries.', BLADE_BOLT),
        ("Blade Bolt [8%, Piercing]", BLADE_BOLT),
        ("She casts Blade Bolt 8% Piercing and laughs.", BLADE_BOLT),
        ("Respond: Blade Bolt - 8%, Piercing", BLADE_BOLT),
        ("Casts Bolt(8% damage).", BOLT),
        (
            "[b]React[/b] Evade\n[b]Respond[/b] Bolt(8%)\n[b]Plan[/b] Counter",
            EVADE | BOLT | COUNTER,
        ),
        ("1. Evade\n2. Bolt(8%)\n3. Counter", EVADE | BOLT | COUNTER),
        ("She smiles. [spoiler=Ada's round 2 actions]Bolt(8%)[/spoiler]", BOLT),
        ("She casts [i]Moon Lance[/i].", casts("Moon Lance(7%, Piercing)")),
        ("Hello~ She casts Bolt(8%) for ~8 damage.", BOLT),
        ("I fire an 8% Bolt.", BOLT),
        ("Bolt(8%, Piercing & Knockback)", casts("Bolt(8%, Piercing, Knockback 1)")),
        ("She glares at Bram and casts Fires of Hell(8%).", casts("Fires of Hell(8%)")),
        ("[b]Respond[/b]\nSt. Elmo's Fire(8%)", casts("St. Elmo's Fire(8%)")),
        ("She smiles, and casts Moon Lance.", casts("Moon Lance(7%, Piercing)")),
        ("Without a word she casts Bolt(8%), hoping it will be enough.", BOLT),
        ("She casts Bolt(8%), which will land next round.", BOLT),
        ("[s]Casts Jab(5%).[/s] Casts Bolt(8%).\n\nMana % remaining: 92/100", BOLT),
        ("She casts Bolt(8%).\n\n[hider=Actions]Respond: Bolt(8%)[/hider]", BOLT),
        (
            "React: Prepare (Dizzy 1)\nRespond: Whirl(6%, Dizzy 1)",
            {"react": {"do": "prepare", "keyword": "Dizzy"}} | casts("Whirl(6%, Dizzy 1)"),
        ),
        ("Bram's Hailstone(6%) screams in, so she throws up Wall(4% Clashing).", WALL),
        ("She raises Wall(4% Clashing) to block his Hailstone(6%).", WALL),
        ("He casts Hailstone(6%). She laughs, and she hurls Bolt(8%).", BOLT),
        ("React - Evade | Respond - Bolt (8%) | Anticipate - Counter", EVADE | BOLT | COUNTER),
        ("She evades. She steps back from the edge and braces herself.", EVADE),
        ("React: Use item (Mana Draught)", {"react": {"do": "item", "item": "Mana Draught"}}),
        ("If she is hit, she dispels it.", {"dispel": "if_hit"}),
        (
            "Casts Bolt(8%). Anticipate: Jab(5%, Thoughtless)",
            BOLT | {"anticipate": {"do": ["cast"], "spell": "Jab(5%, Thoughtless)"}},
        ),
    ],
)
def test_an_order_is_found_in_its_story(text, order):
    reading = read(text)

    assert (moves(reading), reading.not_understood) == (order, ())


@pytest.mark.parametrize(
    "plan",
    [
        "[i]Next turn she casts Gust(5%).[/i]",
        "Next round she will follow up with Gust(5%).",
        "Next round she will\nfollow up with Gust(5%).",
        "She casts Gust(5%) next turn.",
        "She casts Gust(5%), next round.",
        "In round 3 she casts Gust(5%).",
        "She keeps Gust(5%) ready for the next round.",
        "Anticipate: Prepares to cast Gust(5%)",
        "Anticipate: Follow Up - Gust(5%)",
        "Follow-up: Gust(5%)",
        "Next round:\nCasts Gust(5%)",
        "\n\n[b]Anticipation[/b]\n\nGust(5%)",
        "(Anticipate: Gust(5%))",
        "||Follow up with Gust(5%)||",
        ">!Gust(5%)!<",
        "[hider=Anticipation]Casts Gust(5%).[/hider]",
        "_She prepares to cast Gust(5%)._",
        "[i]Readies Gust(5%).",
        "[spoiler=Ada's move (Bram, keep out)]Gust(5%)[/spoiler]",
        "On her next go she casts Gust(5%).",
        "Her next move: she casts Gust(5%).",
        "Next rd she casts Gust(5%).",
        "She charges Gust(5%) for the round after.",
        "Gust(5%) (anticipate)",
        "Casts Gust(5%). (Anticipation)",
        "A: Gust(5%)",
    ],
)
def test_next_rounds_plan_is_neither_cast_nor_shown(plan):
    reading = read(f"She raises Wall(4% Clashing). {plan}")

    assert (reading.data, reading.not_understood) == (WALL | GUST, ())
    assert reading.prose == "She raises Wall(4% Clashing)."


@pytest.mark.parametrize(
    "text",
    [
        "She casts Bolt(8%) now, and next round she'll follow up with Gust(5%).",
        "She casts Bolt(8%) [i]and plans to follow up with Gust(5%)[/i].",
        "She casts Bolt(8%) and readies Gust(5%) for the next round.",
        "She casts Bolt(8%). Follows up with Gust(5%).",
    ],
)
def test_a_sentence_keeps_its_public_half(text):
    reading = read(text)

    assert reading.data == BOLT | GUST
    assert reading.prose.replace(" now", "") == "She casts Bolt(8%)."


def test_a_follow_up_that_was_anticipated_is_cast():
    assert read("She follows up with Gust(5%).", Ada=GUST).data == casts("Gust(5%)")


@pytest.mark.parametrize(
    "secret",
    [
        '[i]"Next round I heron," she thinks. Prepares to counter.[/i]',
        '[i]"Heron!"[/i]',
        '"[i]Heron, and soon.[/i]"',
        '"Heron," she thinks.',
        '"He is slow," she thinks. "Heron it is."',
        '"Heron!" Ada thinks.',
        "'He is slow. Heron,' she tells herself.",
        "*Heron,* she thinks.",
        "She thinks, [i]heron[/i].",
        "***Heron.***",
        "<em>Heron.</em>",
        "[spoiler=Heron]Heron.[/spoiler]",
        '[hider=For the GM]She says "heron".\n\n[img]https://a.example/heron.png[/img][/hider]',
        "[color=transparent]Heron.[/color]",
        "Secret: heron.",
        "[Secret: heron]",
        'Anticipate: "Heron." Nothing more.',
        "She secretly readies the heron.",
        "Next round the heron flies.",
        "\nHeron, at last.[/i]",
        "She thinks that the heron will do it.",
        "[blur]Heron.[/blur]",
        '<span class="md-spoiler-text">Heron.</span>',
        "<!-- Heron. -->",
        "[ i ]Heron, soon.[ /i ]",
        "||Not yet.\n\nThen the heron.||",
        "*Not yet.\n\nThen the heron.*",
        "~Heron, you fool~",
        "SECRET heron",
        "\n\n[b]Secret[/b] heron",
        "\n\nGM eyes only: heron",
        "\n\nHidden action: heron",
        "\n\nAda's thoughts: heron",
    ],
)
def test_a_secret_reaches_no_public_field(secret):
    reading = read(f"She casts Bolt(8%). {secret}")

    assert "heron" not in public(reading).lower()
    assert "heron" in reading.data["think"].lower()
    assert reading.prose == "She casts Bolt(8%)."


@pytest.mark.parametrize(
    "text",
    [
        "She casts Bolt(8%), thinking that the heron will finish him.",
        "She casts Bolt(8%), keeping [i]the heron[/i] for later.",
        "She casts Bolt(8%) and readies [i]Heron[/i] behind her back.",
        "She casts Bolt(8%) and grins [i]The Heron Is Coming[/i]",
    ],
)
def test_a_secret_is_cut_from_mid_sentence_and_the_writer_is_told(text):
    reading = read(text)

    assert moves(reading) == BOLT
    assert "heron" not in public(reading).lower()
    assert "heron" in reading.doubts[0].lower()


@pytest.mark.parametrize(
    "quote",
    [
        '[quote="Luna"]Kestrel casts Hook(6%). "Die!"[/quote]',
        "[QUOTE=Bram;12][quote]Evades.[/quote]Casts Hook(6%).[/QUOTE]",
        "> Casts Hook(6%).\n> Prepares to counter.\n",
        "Bram wrote:\nCasts Hook(6%).\n",
        "Bram: Casts Hook(6%).",
        "<blockquote>Casts Hook(6%).</blockquote>",
        "[q]Casts Hook(6%).[/q]",
        "&gt; Casts Hook(6%).",
        "> He laughs and\nhurls Hook(6%).",
        "Bram — Today at 9:14 PM\nCasts Hook(6%).\nAda — Today at 9:20 PM",
    ],
)
def test_a_quote_is_never_an_order(quote):
    reading = read(f"{quote}\nShe raises Wall(4% Clashing).")

    assert (reading.data, reading.not_understood) == (WALL, ())
    assert reading.prose == "She raises Wall(4% Clashing)."


@pytest.mark.parametrize(
    "text",
    [
        "She doesn't dare cast Blade Bolt(8%) yet.",
        "She could raise her hand and cast Blade Bolt(8%).",
        "She considers Blade Bolt(8%).",
        "She casts no Blade Bolt(8%) today.",
        "She refrains from casting Blade Bolt(8%).",
        "She stops short of casting Blade Bolt(8%).",
        "She starts to cast Blade Bolt(8%) but stops herself.",
        "[color=white]He is tiring.[/color]",
        "Blade Bolt(8%) would cost too much.",
        "If he comes closer, she casts Blade Bolt(8%).",
        "Should she cast Blade Bolt(8%)?",
        "Last round she cast Blade Bolt(8%).",
        "Bram casts Blade Bolt(8%).",
        '"I can cast Blade Bolt(8%) all day," she says.',
        '"Blade Bolt(8%) is next," she thinks.',
        "[quote]Casts Blade Bolt(8%).[/quote]",
        "She casts Blade Bolt.",
        '"Next round I counter."',
        "She does not evade.",
        "[i]Evades.[/i]",
        "It was a poor sort of plan, she had always thought.",
        "She recalls the words [i]never turn your back on him[/i].",
        "React: hide behind a rock",
    ],
)
def test_what_is_not_plainly_done_is_put_to_the_writer(text):
    reading = read(text)

    assert moves(reading) == {}
    assert reading.doubts
    assert reading.left_out == ()


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("[spoiler]Casts Gust(5%).[/spoiler]", GUST),
        ("She will cast Gust(5%).", GUST),
        ("She secretly casts Gust(5%).", GUST),
        ("Round 3: she casts Gust(5%).", GUST),
        ("In two rounds she casts Gust(5%).", GUST),
        ('*She casts Bolt(8%).* "Ha!"', BOLT),
        ("She points, and Bolt(8%) leaps from her finger.", BOLT),
        ("She dodges to the left.", EVADE),
        ("Luna casts Bolt(8%).", BOLT),
        ("React: Wall(4%)", WALL),
        ("She raises Wall(4% Clashing) instead of casting Bolt(8%).", WALL),
    ],
)
def test_a_guess_comes_with_its_doubt(text, order):
    reading = read(text)

    assert moves(reading) == order
    assert len(reading.doubts) == 1


def test_the_story_is_offered_in_its_own_marks():
    reading = read(
        "[quote=Bram]He grins.[/quote]\r\n"
        "[center][b]Ada[/b][/center]\r\n\r\n"
        "[color=teal]“You [i]dare[/i]?”[/color] She *smiles*. [i]He is tiring.[/i]\r\n\r\n"
        "[b]React:[/b] Evade\r\n"
        "[b]Respond:[/b] [u]She hurls Bolt(8%).[/u]\r\n"
        "[b]Anticipate:[/b] Counter"
    )

    assert reading.prose == (
        "[center][b]Ada[/b][/center]\n\n"
        "[color=teal]“You [i]dare[/i]?”[/color] She *smiles*.\n\n"
        "[u]She hurls Bolt(8%).[/u]"
    )
    assert moves(reading) == EVADE | BOLT | COUNTER


def test_a_story_that_names_the_plan_is_questioned():
    reading = read("The first breath of a Gust stirs her hair. [i]Follow up: Gust(5%)[/i]")

    assert "give your plan away" in reading.doubts[0]


@pytest.mark.parametrize("tail", ["with Gust(5%) to follow", "Gust(5%) forming for her next blow"])
def test_a_spell_that_is_hinted_to_come_later_is_kept_secret_and_questioned(tail):
    reading = read(f"She casts Bolt(8%), {tail}.")

    assert (moves(reading), reading.prose) == (BOLT | GUST, "She casts Bolt(8%).")
    assert "next round's plan" in reading.doubts[0]
