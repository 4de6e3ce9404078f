import pytest
from django.urls import reverse

from arbiter.duels.models import Duel
from rules.taom.tutorial import TUTORIAL

pytestmark = pytest.mark.django_db

ATTACK = {"respond.cast": "Zap", "respond.cast_parts.power": 8}


@pytest.fixture
def post(client, django_capture_on_commit_callbacks):
    """Send a form, let the tutor and the worker do their part, and give the page as it is then."""

    def post(name, argument, sent=None):
        with django_capture_on_commit_callbacks(execute=True):
            response = client.post(reverse(name, args=[argument]), sent)
        return (client.get(response.url) if response.status_code == 302 else response).text

    return post


@pytest.fixture
def seal(post):
    post("practice:learn", "taom")

    def seal(filled):
        duel = Duel.objects.get()
        return post("duels:order", duel.pk, {"step": duel.next_step, "intent": "seal", **filled})

    return seal


def defence(power):
    return {"react.do": "defend", "react.spell": "Shield", "react.spell_parts.power": power}


def test_a_pupil_who_does_each_task_wins_unhurt(seal):
    second = seal(ATTACK)
    assert 'name="anticipate.do"' in second
    assert 'name="react.do"' not in second
    assert "Lesson 3 of 4" in seal({"anticipate.do": "penetrate"})
    assert 'name="prose"' in seal(defence(5) | ATTACK)
    end = seal(defence(8))

    assert "Victory to Apprentice" in end
    assert "Now fight a bot" in end
    assert Duel.objects.get().steps.last().tally["Apprentice"] == {"ward": "25", "mana": "71"}


def test_an_order_that_skips_the_task_is_not_sealed(seal):
    page = seal({})

    assert f"not sealed yet: {TUTORIAL.lessons[0].task}" in page
    assert Duel.objects.get().shown == 0


def test_after_weak_spells_the_duel_is_fought_out(seal):
    weak = ATTACK | {"respond.cast_parts.power": 1}
    for order in weak, {"anticipate.do": "penetrate"}, defence(1) | weak:
        seal(order)

    assert TUTORIAL.parting_words in seal(defence(1))
    assert "Your order: Round 6" in seal({"react.do": "wait"})


def test_the_pupil_can_have_the_form_filled_in(post, seal):
    assert 'value="Spark(8%)"' in post("practice:show_me", Duel.objects.get().pk)


def test_having_it_filled_in_keeps_the_pupils_prose(post, seal):
    for order in ATTACK, {"anticipate.do": "penetrate"}, defence(5) | ATTACK:
        seal(order)
    duel = Duel.objects.get()
    typed = {"step": duel.next_step, "seal_seen": "", "prose": "My very first line"}

    assert "My very first line</textarea>" in post("practice:show_me", duel.pk, typed)
