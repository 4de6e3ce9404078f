"""A program written against release 1.0 keeps working. `programs-1.0` is never edited."""

import importlib.util
import pkgutil
import re
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from rules.core.registry import systems
from rules.core.script import read_script
from rules.core.verification import verify
from tests.arbiter.walks.routes import http_routes
from tests.cast import client_of, duel_between, hearts, play

KEPT = Path(__file__).with_name("programs-1.0")


@pytest.fixture
def old_toy(monkeypatch):
    """The toy game as release 1.0 had it, in place of today's, whose module names it shares."""
    spec = importlib.util.spec_from_file_location("tests.toy", KEPT / "toy" / "__init__.py")
    with patch.dict(sys.modules):
        for name in [name for name in sys.modules if name.startswith("tests.toy")]:
            del sys.modules[name]
        package = sys.modules["tests.toy"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(package)
        assert Path(package.system.__file__).is_relative_to(KEPT)
    monkeypatch.setitem(systems(), "toy", package.Toy())


def test_its_toy_game_is_played_through_the_pages_and_verifies(old_toy, chronicle, ada, bram):
    duel = duel_between(chronicle, ada, bram)
    page, before = duel.get_absolute_url(), hearts(duel)
    assert "Strike" in client_of(ada).get(page).text

    client_of(ada).post(f"{page}order/", {"step": 1, "move": "strike", "intent": "seal"})
    play(duel, Bram="rest")
    assert hearts(duel)["Bram"] < before["Bram"]
    while not duel.outcome:
        play(duel, Ada="strike", Bram="rest")

    assert duel.outcome["winners"] == ["Ada"]
    for part in "", "replay/", "post/", "card.png":
        assert client_of(ada).get(page + part, follow=True).status_code == 200
    script = read_script(client_of(None).get(f"{page}script.json").json())
    assert len(verify(script).fingerprints) == duel.shown + 1


def test_every_public_python_name_is_where_it_was():
    def is_there(name):
        try:
            pkgutil.resolve_name(name)
        except (AttributeError, ImportError):
            return False
        return True

    assert [name for name in (KEPT / "names.txt").read_text().split() if not is_there(name)] == []


def one_for_each_app(routes):
    """The panel's pages for its apps share one route, which lists them all."""
    for route in routes:
        apps = re.search(r"(?<=<app_label>)[\w|]+", route)
        yield from (route.replace(apps[0], app) for app in apps[0].split("|")) if apps else [route]


def test_every_route_is_where_it_was():
    released = set(one_for_each_app((KEPT / "routes.txt").read_text().splitlines()))
    current = set(one_for_each_app(f"/{route.pattern}" for route in http_routes()))
    redirected = {route for route in released if route.startswith("/panel/chronicles/deed/")}

    assert released - current == redirected


def test_the_audit_logs_old_address_leads_to_it(storyteller):
    answer = client_of(storyteller).get("/panel/chronicles/deed/?q=x", follow=True)

    assert answer.redirect_chain == [("/panel/chronicles/auditentry/?q=x", 302)]
    assert answer.status_code == 200
