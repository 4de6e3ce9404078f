from random import Random

from rules.core.bots import Level, choose_order
from rules.core.dice import Dice
from rules.core.rulings import Waivers
from tests.rules.taom.duels import Duel, cast, define, do, knowing, when
from tests.rules.taom.table import TAOM, Table, casts

COACH = TAOM.coach
SHEETS = {"Ada": COACH.ready_made[0].sheet, "Bram": COACH.ready_made[1].sheet}


def test_sensible_orders_are_legal_whatever_has_happened():
    for seed in range(6):
        random = Random(seed)
        table = Table("grid", Cleo={}, **SHEETS) if seed % 3 == 0 else Table(**SHEETS)
        while not table.playback.outcome:
            views = [table.view(seat) for seat in TAOM.asked(table.state)]
            for view in views:
                orders = [TAOM.read_order(view, o) for o in COACH.sensible_orders(view, random)]
                assert orders
                assert not any(TAOM.check(view, order).refusals for order in orders)
            table.play(**{view.seat: COACH.random_order(view, random) for view in views})


def test_an_imagined_duel_agrees_with_the_view_and_holds_no_real_secret():
    view = Table().play(Ada=casts("Bolt(8%)"), Bram={"anticipate": {"do": "counter"}}).view()

    imagined = COACH.imagine(view, Random(0))

    assert TAOM.view(imagined, "Ada") == view
    assert imagined.secrets["Bram"].anticipation.do == ()


def test_prospects_favour_the_fighter_with_more_ward():
    state = Table(Bram={"ward": 10}).state

    assert COACH.prospects(state, "Bram") < 0 < COACH.prospects(state, "Ada")


def test_the_look_ahead_bot_stops_a_blow_that_would_fell_it():
    table = Table(Ada={"ward": 6}).play(Bram=casts("Bolt(8%)"))

    table.play(Ada=choose_order(TAOM, table.view(), "Ada", Level.HARD, Random(1), effort=0.3))

    assert not table.fighter("Ada").out


def test_spells_that_multiply_stay_few_in_an_imagined_duel():
    heads = [do("conjure", text="Head(0%, Hydra)")] * 2
    duel = Duel(
        definitions=[define("keyword", "Hydra", when("hits", *heads))], Ada=knowing("Hydra")
    )
    duel.play(Ada=cast("Bolt(5%, Hydra)")).wait(8)
    assert len(duel.state.spells) > 100

    state = duel.system.coach.imagine(duel.view("Bram"), Random(0))
    counts = []
    for _ in range(4):
        state = duel.system.advance(state, {}, Dice("", 0), Waivers()).state
        counts.append(len(state.spells))

    assert 0 < max(counts) < 20
