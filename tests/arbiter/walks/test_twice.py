"""Every route that changes anything, sent twice, against the database after sending it once."""

from copy import deepcopy

import pytest
from django.apps import apps

from arbiter.duels.services.challenges import issue_challenge
from tests.arbiter.walks.routes import http_routes, taken_back
from tests.arbiter.walks.world import World
from tests.cast import api_of, play, reauthenticated, sheet_of
from tests.forms import forms_in, token_for

pytestmark = pytest.mark.slow


@pytest.fixture
def stops(duel, chronicle, ada, bram):
    """Every route once, and a duel's routes again for a challenge."""
    play(duel, Ada="rest", Bram="rest")
    world = World.around(duel)
    challenge = issue_challenge(
        chronicle=chronicle,
        challenger=bram,
        system="toy",
        sheet=sheet_of(bram, chronicle),
        opponents=[ada],
    )
    of_challenge = world.with_duel(challenge)
    return [
        *((route, world.path_of(route)) for route in http_routes()),
        *((r, of_challenge.path_of(r)) for r in http_routes() if "duel" in r.arguments),
    ]


def database():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in models}


def what_it_says(answer):
    return answer.status_code, answer.get("Location"), answer.content


def send_twice(client, send):
    """Whether the request changed anything, and whether its repeat did harm. It leaves no trace."""
    cookies = deepcopy(client.cookies)
    with taken_back() as writes:
        first = send()
        has_effect = any("pages_submission" not in sql for sql in writes)
        is_harmful = False
        if has_effect:
            once = database()
            client.cookies = deepcopy(cookies)  # on a double tap, the first answer never arrives
            is_harmful = what_it_says(send()) != what_it_says(first) or database() != once
    client.cookies = cookies
    return has_effect, is_harmful


def submissions(client, stops):
    """Each button of each form that any page shows, and a bare post to every other route."""
    found, token = {}, token_for(client)
    pages = [path for route, path in stops if not path.startswith("/api/")]
    for path in pages:
        with taken_back():
            page = client.get(path)
        if page.status_code == 200 and page["Content-Type"].startswith("text/html"):
            for form in forms_in(page.text, path, filler="Nightjar sings"):
                for action, button in form.buttons or [(form.action, {})]:
                    found.setdefault((action, *button.items()), (action, form.data | button))
    posted_to = {action for action, _data in found.values()}
    return [*found.values(), *((path, token) for path in pages if path not in posted_to)]


@pytest.mark.parametrize(
    ("who", "among_those_with_an_effect"),
    [
        ("ada", ["/challenge/", "/accept/", "/concede/", "/order/", "/tokens/", "/practice/"]),
        ("storyteller", ["/seats/", "/disputes/", "/invitation/add/", "/pace/add/", "/terms/"]),
    ],
)
def test_every_form_sent_twice_is_sent_once(request, stops, who, among_those_with_an_effect):
    client, effective, harmful = reauthenticated(request.getfixturevalue(who)), [], []
    for action, data in submissions(client, stops):
        has_effect, is_harmful = send_twice(client, lambda: client.post(action, data))  # noqa: B023
        effective += [action] * has_effect
        harmful += [action] * is_harmful

    assert harmful == []
    for part in among_those_with_an_effect:
        assert any(part in action for action in effective), (part, effective)


def test_every_call_of_the_api_repeated_with_its_key_is_made_once(stops, ada, chronicle):
    sheet = ada.sheets.first().pk
    # One body that most routes can take, since each reads only its own fields.
    body = {"name": "Nightjar II", "system": "toy", "sheet": sheet, "step": 2, "kind": "pause"}
    body |= {"order": {"move": "rest"}, "text": "Nightjar sings", "options": {}}
    client, effective, harmful = api_of(ada), set(), []
    for route, path in stops:
        for method in set(route.rows) - {"GET"} if path.startswith("/api/v1/") else ():
            call, headers = getattr(client, method.lower()), {"Idempotency-Key": "the key"}
            has_effect, is_harmful = send_twice(
                client,
                lambda: call(path, body, format="json", headers=headers),  # noqa: B023
            )
            effective |= {route.name} if has_effect else set()
            harmful += [f"{method} {path}"] * is_harmful

    assert harmful == []
    assert effective >= {"api:chronicles", "api:challenges", "api:order", "api:offers"}
