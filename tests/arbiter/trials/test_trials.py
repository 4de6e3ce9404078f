from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from arbiter.trials import services, tasks
from arbiter.trials.models import Trial
from rules.core.refusals import Refused
from rules.core.registry import systems
from rules.core.setup import Entrant
from tests.cast import client_of, sheet_of

SMASH = {
    "kind": "keyword",
    "name": "Smash",
    "clauses": [
        {"when": "always", "then": [{"do": "change", "what": "force", "how": "add", "amount": "9"}]}
    ],
}


@pytest.fixture
def ask(chronicle, storyteller):
    def ask(system="toy", **sent):
        address = reverse("trials:game", args=[chronicle.pk, system])
        usual = {"one": "ready Tin Soldier", "other": "ready Rag Doll", "duels": 100}
        return client_of(storyteller).post(address, usual | sent, follow=True)

    return ask


@pytest.fixture
def trial(chronicle, monkeypatch):
    """Under way, at one duel to a slice. Its task is not queued, as nothing commits."""
    monkeypatch.setattr(services, "SLICE_SECONDS", 0)
    one = other = Entrant("Doll", {"hearts": 2})
    return services.start_trial(
        chronicle=chronicle, game=systems()["toy"], one=one, other=other, duels=5
    )


def test_a_storyteller_learns_which_sheet_is_stronger(
    ask, chronicle, storyteller, ada, django_capture_on_commit_callbacks
):
    frail = sheet_of(ada, chronicle, data={"hearts": 1})

    with django_capture_on_commit_callbacks(execute=True):
        assert '<progress value="0" max="100"' in ask(one=frail.pk).text

    trial = Trial.objects.get()
    page = client_of(storyteller).get(trial.get_absolute_url()).text
    assert (trial.status, trial.played) == ("done", 100)
    assert "Rag Doll is the stronger" in page
    rate = trial.score.rate("Rag Doll")
    assert f"likely {rate.low:.0%} to {rate.high:.0%}" in page


@pytest.mark.parametrize("with_proposals", [False, True])
def test_it_goes_by_the_chronicles_definitions(ask, chronicle, ada, with_proposals):
    proposal = SMASH | {"text": "Harder."}
    chronicle.definitions.create(system="taom", approved=SMASH, proposed=proposal)
    smasher = sheet_of(ada, chronicle, "taom", {"keywords": ["Smash"]})

    ask("taom", one=smasher.pk, other="ready Cairn", with_proposals=with_proposals)

    assert Trial.objects.get().setup["definitions"] == [proposal if with_proposals else SMASH]


def test_a_sheet_that_cannot_fight_is_refused_with_the_reason(ask, chronicle, ada):
    outdated = sheet_of(ada, chronicle, "taom", {"keywords": ["Smash"]})

    assert "Smash" in ask("taom", one=outdated.pk, other="ready Cairn").text
    assert not Trial.objects.exists()


def test_another_chronicles_sheet_and_an_unlisted_size_are_refused(ask, stranger):
    foreign = sheet_of(stranger, stranger.memberships.get().chronicle)

    for sent in {"one": foreign.pk}, {"duels": 30_000}:
        assert "Select a valid choice" in ask(**sent).text


def test_a_chronicle_runs_one_at_a_time_until_it_is_stopped(ask, trial, storyteller):
    tasks.play(trial.pk, 0)
    assert "Another trial is under way" in ask().text

    client_of(storyteller).post(reverse("trials:stop", args=[trial.pk]))
    tasks.play(trial.pk, 1)

    trial.refresh_from_db()
    assert (trial.status, trial.played) == ("stopped", 1)
    assert "0 of 100 duels" in ask().text


def test_a_repeated_task_counts_no_duel_twice(trial):
    tasks.play(trial.pk, 0)
    tasks.play(trial.pk, 0)

    assert Trial.objects.get().score.played == 1


def test_the_sweep_takes_up_a_trial_whose_task_was_lost(trial, django_capture_on_commit_callbacks):
    tasks.sweep()
    assert Trial.objects.get().played == 0

    later = timezone.now() + tasks.REQUEUE_AFTER + timedelta(seconds=1)
    with time_machine.travel(later), django_capture_on_commit_callbacks(execute=True):
        tasks.sweep()

    assert (Trial.objects.get().status, Trial.objects.get().played) == ("done", 5)


def test_a_duel_that_the_rules_refuse_stops_the_trial_and_says_why(trial, storyteller, monkeypatch):
    def refuse(*_):
        raise Refused("The toy is broken.")

    monkeypatch.setattr(type(trial.game), "advance", refuse)
    tasks.play(trial.pk, 0)

    assert "The toy is broken." in client_of(storyteller).get(trial.get_absolute_url()).text
    assert not Trial.objects.get().is_running


def test_only_its_storytellers_see_or_stop_it(trial, ada, stranger):
    for client in map(client_of, (ada, stranger)):
        assert client.get(trial.get_absolute_url()).status_code == 403
        assert client.post(reverse("trials:stop", args=[trial.pk])).status_code == 403
        assert client.get(reverse("trials:index", args=[trial.chronicle_id])).status_code == 403
