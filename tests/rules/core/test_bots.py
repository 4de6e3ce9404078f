from random import Random

import pytest

from rules.core.bots import Level, choose_order
from rules.core.referee import Referee
from rules.core.registry import systems
from rules.core.setup import Setup
from tests.rules.core.toy_duels import GUARD, REST, STRIKE, opening, played, step
from tests.toy import Toy
from tests.toy.coach import ToyCoach


def bram_is_open():
    return played(step(STRIKE), step(STRIKE), step(REST, GUARD)).position


class Timid(ToyCoach):
    def sensible_orders(self, view, random):
        return super().sensible_orders(view, random)[::-1]


class CountingToy(Toy):
    steps = 0

    def advance(self, *arguments):
        self.steps += 1
        return super().advance(*arguments)


def choose(system, position, level, seed=0, **more):
    view = system.view(position.state, "Ada")
    return choose_order(system, view, "Ada", level, Random(seed), **more)


def test_the_easy_bot_varies_its_orders_by_its_seed_alone():
    def orders():
        return [choose(Toy(), opening(), "easy", seed)["move"] for seed in range(20)]

    assert orders() == orders()
    assert set(orders()) == {"strike", "guard", "rest"}


@pytest.mark.parametrize("seed", range(3))
def test_looking_ahead_finds_a_win_that_is_not_the_first_order_offered(seed):
    toy = Toy()
    toy.coach = Timid()

    assert choose(toy, bram_is_open(), Level.HARD, seed) == STRIKE


@pytest.mark.parametrize("effort", [1, 0.1, 0.005, 0])
def test_looking_ahead_keeps_to_its_budget(effort):
    toy = CountingToy()

    choose(toy, opening(), Level.HARD, effort=effort)

    assert toy.steps <= toy.coach.budget * effort


@pytest.mark.parametrize("is_foreseen", [True, False])
@pytest.mark.parametrize("weight", [10, 100, 10_000])
def test_heavy_steps_use_up_the_budget_sooner(weight, is_foreseen):
    class Heavy(ToyCoach):
        def work(self, state, *, events, dice):
            return weight if events or is_foreseen else 1

    toy = CountingToy()
    toy.coach = Heavy()

    assert choose(toy, opening(), Level.HARD) in (STRIKE, GUARD, REST)
    assert (toy.steps - 1) * weight < toy.coach.budget


@pytest.mark.parametrize("steps", [0, 1, 50])
def test_a_bot_that_is_told_to_stop_answers_at_once(steps):
    toy = CountingToy()

    order = choose(toy, opening(), Level.HARD, should_stop=lambda: toy.steps >= steps)

    assert order in (STRIKE, GUARD, REST)
    assert toy.steps == steps


def test_a_bot_that_is_stopped_gives_the_best_order_so_far():
    toy = CountingToy()
    toy.coach = Timid()

    assert choose(toy, bram_is_open(), Level.HARD, should_stop=lambda: toy.steps >= 100) == STRIKE


def test_an_illegal_suggestion_is_passed_over_for_the_default_order():
    class Careless(ToyCoach):
        def sensible_orders(self, view, random):
            return [{}, {"move": "dance"}]

    toy = Toy()
    toy.coach = Careless()

    assert choose(toy, opening(), Level.EASY) == REST


def test_a_game_without_a_coach_gets_its_default_order():
    toy = Toy()
    toy.coach = None

    assert choose(toy, opening(), Level.HARD) == REST


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("system_id", [key for key, each in systems().items() if each.coach])
def test_bots_give_legal_orders_in_every_installed_game(system_id, level):
    system, random = systems()[system_id], Random(0)
    referee = Referee(system, "seed")
    position = referee.start(Setup(tuple(system.coach.ready_made[:2]))).position

    for number in range(1, 5):
        orders = {}
        for seat in referee.asked(position):
            view = system.view(position.state, seat)
            orders[seat] = choose_order(system, view, seat, level, random, effort=0.05)
            assert not referee.appraise(position, seat, orders[seat]).refusals
        if orders:
            position = referee.step(position, orders, number).position
