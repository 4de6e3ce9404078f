"""Random legal orders, told as stories in each forum's marks."""

from random import Random

import pytest

from rules.taom import wording
from rules.taom.orders import Plan, Reaction
from tests.rules.taom.table import TAOM, Table

SHEET = {
    "keywords": ["Piercing", "Dizzy", "Speed", "Combo"],
    "items": ["Mana Draught", "Ward Salve"],
}
SECRET = "heron"
# How each forum marks the respond, a secret and a quote.
FORUMS = {
    "phpBB": ("[u]{}[/u]", ["[i]{}[/i]", "[I]{}[/I]"], '[quote="Bram"]{}[/quote]\n'),
    "XenForo": ("[U]{}[/U]", ["[SPOILER=Plan]{}[/SPOILER]"], '[QUOTE="Bram, post: 7"]{}[/QUOTE]'),
    "RoleplayerGuild": ("{}", ["[hider=Anticipation]{}[/hider]"], "[quote=@Bram]{}[/quote]"),
    "Discourse": ("**{}**", ["*{}*", '[details="Secret"]{}[/details]'], "> {}\n\n"),
    "Reddit": ("{}", [">!{}!<", "_{}_"], ">{}\n\n"),
    "Discord": ("__{}__", ["||{}||", "*{}*"], "> {}\n"),
    "plain": ("\nRespond: {}\n\n", ["\nAnticipate: {}\n\n"], "Bram wrote:\n{}\n\n"),
}
STORY = [
    "Rain hammers the courtyard.",
    "She throws back her hood, and the wind takes it.",
    "She will not yield, not to him.",
    "The old tower dominates the square.",
    "Her mother used to say that fear was a kind of guard dog.",
    "Bram's boots scrape on the stone as he circles.",
    "She uses the pause to catch her breath (it is not much).",
    "“You never could wait,” she says.",
]
OPENINGS = ["She {}.", "Ada {}!", "With a snarl, she {}.", "She throws back her hood and {}."]
QUOTES = ["Bram casts Hook(7%, Piercing).", 'Evades. "Die!" Prepares to counter.']
THOUGHTS = [f'"The {SECRET} comes next," she thinks.', f"He has not seen the {SECRET}."]
PLANNING = ["Prepares to {}.", "Next round she will {}.", "She gets ready to {}."]


def told(order, forum, random):
    respond, secrets, quote = FORUMS[forum]

    def sentences(phrases, marks="{}"):
        for words, _ in phrases:
            verb = random.choice(["casts", "hurls", "unleashes"])
            yield marks.format(random.choice(OPENINGS).format(words.replace("casts", verb)))

    plans = [
        f"{plan.label.lower()} with {order.anticipate.spell}"
        if plan in (Plan.FOLLOW_UP, Plan.FORTIFY)
        else plan.label.lower().replace("prepare for trouble: ", "")
        for plan in order.anticipate.do
    ]
    reacts = [wording.reacting(r) for r in order.react.chain if r.do is not Reaction.WAIT]
    parts = [
        *sentences(reacts),
        *sentences(wording.responding(order.respond), respond),
        *sentences(wording.in_between(order)),
    ]
    hidden = [random.choice(THOUGHTS)]
    hidden += [random.choice(PLANNING).format(" and ".join(plans))] if plans else []
    extras = [*random.sample(STORY, 3), *(random.choice(secrets).format(each) for each in hidden)]
    for extra in extras:
        parts.insert(random.randint(0, len(parts)), extra)
    body = "".join(part + random.choice([" ", "\n", "\r\n\r\n"]) for part in parts)
    return quote.format(random.choice(QUOTES)) + body


def turns(forum, duels=6):
    """Each of Ada's legal orders, its telling, and the reading of that."""
    random = Random(forum)
    for _ in range(duels):
        table = Table("items", Ada=SHEET, Bram=SHEET)
        while len(TAOM.asked(table.state)) == 2 and table.state.round < 8:
            orders = {s: TAOM.coach.random_order(table.view(s), random) for s in ("Ada", "Bram")}
            orders["Ada"].pop("predict", None)
            orders["Ada"].pop("postpone", None)
            if spell := orders["Ada"].get("anticipate", {}).get("spell"):
                orders["Ada"]["anticipate"]["spell"] = f"Plan{table.state.round} {spell}"
            text = told(TAOM.read_order(table.view(), orders["Ada"]), forum, random)
            yield table, orders["Ada"], text, TAOM.reader.turn(text, table.view())
            table.play(**orders)


def without_words(meaning):
    meaning.pop("think", None)
    if meaning.get("react", {}).get("then") == {}:  # which is to wait
        del meaning["react"]["then"]
    meaning.get("respond", {}).pop("talk", None)
    return {key: value for key, value in meaning.items() if value}


@pytest.mark.parametrize("forum", FORUMS)
def test_a_told_order_is_read_as_meant_or_flagged_and_keeps_its_secrets(forum):
    exact = []
    for table, order, text, reading in turns(forum):
        is_exact = without_words(table.meaning(reading.data)) == without_words(table.meaning(order))
        public = f"{TAOM.public_order(reading.data)} {reading.prose}"
        exact.append(is_exact and not reading.not_understood)

        assert is_exact or reading.not_understood, text
        assert SECRET not in public, text
        assert f"Plan{table.state.round}" not in public, text
        assert "Hook" not in public, text
        assert sum(sentence in reading.prose for sentence in STORY) == 3, text

    assert sum(exact) > 0.9 * len(exact)  # flagging everything would pass the rest
