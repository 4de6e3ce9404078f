"""Schemathesis against the OpenAPI schema, with the site called as a function."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from arbiter.api.tokens import issue_token
from arbiter.chronicles.models import Role
from arbiter.duels.services.challenges import issue_challenge
from arbiter.duels.services.ruling import concede
from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.sheets.transfer import export_sheet
from rules.core.registry import find_system
from tests.arbiter.tournaments.holding import announce
from tests.arbiter.walks.routes import http_routes, taken_back
from tests.arbiter.walks.world import World
from tests.cast import sheet_of

GAMES = ("taom", "mage", "spell_duel")
UNCOMPRESSED = {"Accept-Encoding": "identity"}  # its WSGI client asks for gzip, but cannot read it
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def schema(db):
    """The handler would close the connection that holds the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/schema/?format=json", WSGIHandler())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def scenes(chronicle, storyteller, ada, bram):
    """Values that fit together. With random ones alone, nearly every answer would be a 404."""
    chronicle.memberships.filter(user=ada).update(role=Role.OWNER)
    scenes, world, keyword = [], None, find_system("taom").workshop.stock()[0]
    for game in map(find_system, GAMES):
        entrants = zip((ada, bram), game.coach.ready_made, strict=False)
        hers, his = (sheet_of(user, chronicle, game.id, each.sheet) for user, each in entrants)
        terms = {"chronicle": chronicle, "system": game.id}
        running, over = (arrange_duel(seats=[seat_for(hers), seat_for(his)], **terms) for _ in "12")
        concede(seat=over.seats.last())
        challenge = issue_challenge(challenger=bram, sheet=his, opponents=[ada], **terms)
        world = world or World.around(running)
        common = {
            "chronicle": chronicle.pk,
            "definition": world.things["definition"].pk,
            "key": chronicle.invitations.get().key,
            "narration": world.things["narration"].pk,
            "comment": world.things["comment"].pk,
            "name": hers.name,
            "system": game.id,
            "sheet": hers.pk,
            "step": 1,
            "number": 0,
            "terms_version": 1,
            "text": export_sheet(hers),
            "opponents": ["bram"],
        }
        tournaments = [world.things["tournament"], announce(chronicle, system=game.id)]
        for duel, tournament in zip((running, challenge, over), tournaments * 2, strict=False):
            fitting = {"order": {}, "options": {}, "sheet": hers.approved, "content": keyword}
            scenes.append((common | {"duel": duel.pk, "tournament": tournament.pk}, fitting))
    return scenes


def aim(case, values, objects):
    for part in (case.path_parameters, case.query, case.body):
        for name, drawn in part.items() if isinstance(part, dict) else ():
            part[name] = (objects if isinstance(drawn, dict) else values).get(name, drawn)


def test_the_schema_has_every_route_of_the_api(schema):
    routes = [route for route in http_routes() if route.pattern.startswith("api/v1/")]

    assert len(list(schema.get_all_operations())) == sum(len(route.rows) for route in routes)


def test_no_answer_is_a_server_error_or_outside_the_schema(schema, scenes, ada, subtests):
    token, succeeded = {"Authorization": f"Bearer {issue_token(user=ada, name='t')}"}, set()
    operations = [each.ok() for each in schema.get_all_operations()]

    def try_out(operation):
        cases = st.one_of([operation.as_strategy(generation_mode=each) for each in GenerationMode])

        @settings(max_examples=settings().max_examples // 10, suppress_health_check=[*HealthCheck])
        @given(cases, st.sampled_from([*scenes, None]), st.sampled_from([token] * 9 + [{}]))
        def call(case, scene, headers):
            if scene:
                aim(case, *scene)
            with taken_back():
                answer = case.call(headers=headers | UNCOMPRESSED)
            case.validate_response(answer, checks=CHECKS)
            if answer.status_code < 300:
                succeeded.add(operation.label)

        call()

    for operation in operations:
        with subtests.test(operation.label):
            try_out(operation)

    assert len(succeeded) > len(operations) * 2 / 3
