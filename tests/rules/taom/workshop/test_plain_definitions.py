"""What tables ask for most, each made in one form, and what the form refuses."""

import pytest

from rules.core.playback import play
from rules.core.refusals import Refused
from rules.core.script import read_script
from tests.rules.taom.duels import define, do, knowing, plan, when
from tests.rules.taom.table import TAOM, Table, casts, submitted

WORKSHOP = TAOM.workshop


def made(name, trigger, kind="keyword", own=None, **parts):
    """A definition of one clause, from its form. `then_0_do` is the field `clauses.0.then.0.do`."""
    values = {"name": name, "clauses.0.when": trigger, **(own or {})}
    values |= {f"clauses.0.{path.replace('_', '.', 2)}": value for path, value in parts.items()}
    filled = submitted(WORKSHOP.form(kind, []), values)
    return WORKSHOP.read(WORKSHOP.from_form(kind, filled), [])


def changing(number, amount, whose="owner", how="add"):
    parts = {"do": "change", "number": number, "amount": amount, "whose": whose, "how": how}
    return {f"then_0_{name}": value for name, value in parts.items()}


def sample_of(definition):
    return play(read_script(WORKSHOP.sample(definition, [])))


def healing():
    return made(
        "Healing",
        "hits",
        own={"helpful": True},
        **changing("ward", "the spell's power", "opponent"),
    )


def test_half_the_damage_dealt_is_what_got_through():
    draining = made("Draining", "hits", **changing("ward", "half the damage dealt"))
    table = Table(definitions=[draining], Ada=knowing("Draining", ward=10))

    table.play(Ada=casts("Leech(8%, Draining)"))
    table.play(Bram={"react": {"do": "defend", "spell": "Wall(2% Clashing)"}})

    assert (table.fighter("Ada").ward, table.fighter("Bram").ward) == (10 + 6 / 2, 25 - 6)
    assert WORKSHOP.describe(draining)[-1] == (
        "When the spell has dealt damage: add the damage dealt ÷ 2 to the ward of the caster."
    )


def test_burning_for_x_rounds_is_one_form():
    parts = {"then_0_do": "burn", "then_0_amount": "2", "then_0_rounds": "X rounds"}
    burning = made("Burning", "hits", own={"takes": "number"}, **parts)
    table = Table(definitions=[burning], Ada=knowing("Burning"))

    table.play(Ada=casts("Ember(5%, Burning 3)"))
    wards = [table.play().fighter("Bram").ward for _ in range(4)]

    assert wards == [25 - 5 - 2, 16, 14, 14]
    assert table.fighter("Ada").ward == 25


def test_a_helpful_spell_heals_its_caster_with_no_target_named():
    table = Table("dueling", definitions=[healing()], Ada=knowing("Healing", ward=10))
    order = table.fill(
        {
            "respond.cast": "Mend",
            "respond.cast_parts.power": 6,
            "respond.cast_parts.keyword": "Healing",
        }
    )
    verdict = TAOM.check(table.view(), TAOM.read_order(table.view(), order))

    table.play(Ada=order, Bram=casts("Jab(5%)")).play().play()

    assert (list(verdict.refusals), list(verdict.warnings)) == ([], [])
    assert (table.fighter("Ada").ward, table.fighter("Ada").hits_taken) == (10 + 6 - 5, 1)


def test_a_helpful_spell_passes_an_allys_defence_and_survives_the_form():
    teams = {"Ada": "Red", "Cleo": "Red"}
    table = Table(definitions=[healing()], teams=teams, Ada=knowing("Healing"), Cleo={"ward": 10})
    order = table.fill({"respond.cast": "Mend(6%, Healing)", "respond.allies": ["Cleo"]})
    again = table.fill(table.form().flatten(TAOM.order_to_form(table.view(), order)))
    assert table.meaning(again) == table.meaning(order)

    table.play(Ada=order, Cleo={"react": {"do": "defend", "spell": "Wall(8% Clashing)"}})
    assert "Nothing is coming" in table.form("Cleo").sections[0].help

    assert table.play().fighter("Cleo").ward == 16


def test_a_helpful_spell_is_not_for_an_enemy():
    table = Table(definitions=[healing()], Ada=knowing("Healing"))

    with pytest.raises(Refused, match="yourself or an ally"):
        table.play(Ada=casts("Mend(6%, Healing, Bram)"))


def test_a_foes_plan_is_learned_in_private_even_if_there_is_none():
    glass = made(
        "Scrying Glass", "used", kind="item", then_0_do="learn_plan", then_0_who="opponent"
    )

    def spied_on(order):
        table = Table("items", definitions=[glass], Ada={"items": ["Scrying Glass"]})
        return table.play(Ada={"react": {"do": "item", "item": "Scrying Glass"}}, Bram=order)

    def known(table, seat):
        events = [e for e in table.events if e.is_known_to(seat, clock=2, over=False)]
        return str([events, TAOM.board(table.view(seat))])

    planning, idle = spied_on(plan("penetrate")), spied_on({})

    assert "Ada learns that Bram anticipates Penetrate" in known(planning, "Ada")
    assert "Ada learns that Bram anticipates nothing" in known(idle, "Ada")
    assert known(planning, None) == known(idle, None)
    assert planning.play().view().secrets.learned == {}


def test_the_sample_meets_a_fire_mage():
    parts = {"if_0_that": "their_nature", "if_0_value": "Fire"}
    quenching = made("Quenching", "hits", **parts, **changing("strength", "2", how="multiply"))

    events = [event for entry in sample_of(quenching).entries for event in entry.events]

    assert any(event.text.startswith("Quenching makes the strength") for event in events)


@pytest.mark.parametrize(
    ("kind", "trigger", "parts", "message"),
    [
        ("keyword", "cast", changing("ward", "the damage dealt"), "No damage has been dealt"),
        ("keyword", "hits", changing("strength", "the damage dealt"), "too late"),
        ("keyword", "resolves", changing("strength", "2"), "too late"),
        ("item", "used", changing("response_power", "2"), "not yet cast"),
        ("item", "round_ends", changing("mana", "the spell's power"), "is not known"),
        ("item", "used", changing("mana", "X"), "X is no number"),
        ("status", "used", changing("mana", "2"), "never acts"),
        (
            "keyword",
            "always",
            changing("force", "2") | {"if_0_that": "their_nature", "if_0_value": "Fire"},
            "is not known at all times",
        ),
        (
            "keyword",
            "hits",
            {
                f"then_{n}_{k}": v
                for n in "01"
                for k, v in {"do": "conjure", "text": "Bud(1%, Odd)"}.items()
            },
            "never end",
        ),
    ],
)
def test_what_would_not_play_as_it_is_said_is_refused(kind, trigger, parts, message):
    with pytest.raises(Refused, match=message) as refused:
        made("Odd", trigger, kind, **parts)

    assert refused.value.objections[0].field in {f.name for f in WORKSHOP.form(kind, []).fields}


def test_a_stored_definition_with_such_a_flaw_opens_and_says_so():
    stored = define("item", "Whetstone", when("used", do("change", "response_power", "2")))

    assert "not yet cast" in WORKSHOP.describe(WORKSHOP.read(stored, []))[-1]
