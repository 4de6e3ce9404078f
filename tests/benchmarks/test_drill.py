import asyncio
import logging
from itertools import repeat

import httpx
import pytest
from django.db import OperationalError

from benchmarks.clients import ORDER, LiveDuel
from benchmarks.drill.__main__ import drill
from benchmarks.drill.audit import failures, failures_in_logs
from benchmarks.drill.players import Player
from duelarcane.logs import JsonFormatter


def test_the_embedded_server_loses_nothing_to_kill_9():
    assert drill("embedded", duels=4) == []


@pytest.mark.usefixtures("installed_services")
def test_production_loses_nothing_when_each_of_its_parts_fails():
    assert drill("production", duels=4) == []


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda player, duel: player.receipts.update({1: "c"}), "order for step 1 was lost"),
        (lambda player, duel: duel["steps"].append(duel["steps"][-1]), "missing or doubled"),
        (lambda player, duel: duel["steps"][1]["commitments"].pop(), "one order from each seat"),
        (lambda player, duel: duel["steps"].pop(), "concession was not its last step"),
        (lambda player, duel: player.steps.pop(1), "not caught up"),
        (lambda player, duel: player.pushed.clear(), "was not pushed"),
        (lambda player, duel: duel.update(flaw="a die"), "does not verify"),
        (lambda player, duel: duel["writings"].append("Well struck."), "is stored 2 times"),
        (lambda player, duel: duel["writings"].clear(), "is stored 0 times"),
        (lambda player, duel: player.writings.clear(), "does not have the narration and talk"),
    ],
)
def test_the_audit_notices_each_kind_of_loss(spoil, complaint):
    seen = {0: "start", 1: "round", 2: "end"}
    player = Player(None, None, LiveDuel(1, []), "", steps=seen, pushed={2}, receipts={1: "a"})
    steps = [
        {"number": number, "fingerprint": name, "commitments": ["a", "b"] if number == 1 else []}
        for number, name in seen.items()
    ]
    player.posted, player.writings = ["Well struck."], {"Well struck."}
    duel = {"steps": steps, "writings": ["Well struck."], "flaw": None}
    assert not list(failures([player], {"1": duel}))

    spoil(player, duel)

    assert complaint in " ".join(failures([player], {"1": duel}))


def test_the_audit_tells_a_bug_from_an_outage(caplog):
    for error in OperationalError("connection refused"), KeyError("seat"):
        logging.getLogger(__name__).error("Internal Server Error", exc_info=error)
    logs = "\n".join(map(JsonFormatter().format, caplog.records))

    assert list(failures_in_logs(logs)) == ["An error that no outage explains:\nKeyError"]


def test_the_audit_notices_an_order_in_the_logs():
    assert list(failures_in_logs(str(ORDER))) == ["An order is in the logs"]


def concede(*statuses, stored):
    answers = iter(statuses)

    def answer(request):
        return httpx.Response(next(answers) if request.method == "POST" else 200, json=stored)

    http = httpx.AsyncClient(transport=httpx.MockTransport(answer))
    player = Player(http, repeat("http://testserver"), LiveDuel(1, []), "")
    asyncio.run(player.concede(2))
    return player


def test_a_concession_may_be_refused_if_an_earlier_attempt_went_through():
    assert concede(500, 400, stored=[{"number": 2}]).retries == {"HTTP 500": 1}


@pytest.mark.parametrize(("statuses", "stored"), [([400], [{"number": 2}]), ([500, 400], [])])
def test_any_other_refusal_of_a_concession_fails_the_drill(statuses, stored):
    with pytest.raises(RuntimeError, match="could not be conceded"):
        concede(*statuses, stored=stored)
