"""Every route, as each kind of user, against the permission table."""

import pytest
from django.conf import settings
from django.contrib import admin
from django.shortcuts import resolve_url
from django.urls import path, resolve, reverse
from websockets.exceptions import InvalidStatus

from arbiter.accounts.models import User
from arbiter.broadcasts import topic_signer
from arbiter.chronicles.models import Chronicle, Role
from arbiter.duels.models import Duel
from arbiter.duels.services.challenges import issue_challenge
from arbiter.duels.services.ruling import concede
from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.live import routing
from arbiter.permissions import TABLE, Can, may
from arbiter.visitors import GUEST_SEATS, Visitor
from tests.arbiter.walks.routes import ask, http_routes, routes_in
from tests.arbiter.walks.world import MARK, World
from tests.cast import client_of, member, play, reauthenticated, sheet_of

GUEST_KEY = "the hash of a seat link"
KINDS = "visitor guest stranger spectator player duelist fighting_teller teller owner operator"
MEMBERS = "spectator player duelist fighting_teller teller owner"
TELLERS = "fighting_teller teller owner"

# The table in other words: who may, in a closed chronicle and a private duel that is under way.
WHO_MAY = {
    Can.BROWSE: KINDS,
    Can.USE_ACCOUNT: f"stranger {MEMBERS} operator",
    Can.OPEN_PANEL: f"stranger {TELLERS} operator",
    Can.OPERATE_SITE: "operator",
    Can.VISIT: f"{MEMBERS} operator",
    Can.VISIT_SIGNED_IN: f"{MEMBERS} operator",
    Can.ASK_TO_JOIN: "",
    Can.BELONG: f"{MEMBERS} operator",
    Can.PLAY: f"player duelist {TELLERS}",
    Can.PLAY_OR_RUN: f"player duelist {TELLERS} operator",
    Can.INVITE: f"player duelist {TELLERS} operator",
    Can.RUN: f"{TELLERS} operator",
    Can.OWN: "owner operator",
    Can.EDIT_SHEET: "duelist",
    Can.EDIT_DEFINITION: f"duelist {TELLERS} operator",
    Can.WATCH: f"guest duelist {TELLERS} operator",
    Can.WATCH_SIGNED_IN: f"duelist {TELLERS} operator",
    Can.ANSWER_CHALLENGE: "duelist fighting_teller",
    Can.SET_TERMS: f"duelist {TELLERS} operator",
    Can.FIGHT: "guest duelist fighting_teller",
    Can.NARRATE: f"guest duelist {TELLERS} operator",
    Can.TALK: f"guest duelist {TELLERS} operator",
    Can.JUDGE: "teller owner",
    Can.ARRANGE: f"{TELLERS} operator",
    Can.RULE: "teller owner operator",
    Can.SEE_SECRETS: "teller owner operator",
}
ASKED_OF = {Can.EDIT_SHEET: "sheet", Can.EDIT_DEFINITION: "definition", Can.INVITE: "chronicle"}


@pytest.fixture
def chronicle(db):
    return Chronicle.objects.create(name=f"{MARK} Academy", is_public=False)


@pytest.fixture
def users(chronicle, storyteller, ada, bram, spectator, stranger):
    return {
        "visitor": None,
        "guest": None,
        "stranger": stranger,
        "spectator": spectator,
        "player": bram,
        "duelist": ada,
        "fighting_teller": member(chronicle, "fay", Role.STORYTELLER),
        "teller": member(chronicle, "tess", Role.STORYTELLER),
        "owner": storyteller,
        "operator": User.objects.create_superuser("operator"),
    }


@pytest.fixture
def arrange(chronicle, users):
    fighters = {"A": users["duelist"], "B": users["fighting_teller"], "C": users["player"]}
    sheets = [sheet_of(user, chronicle, name=MARK + letter) for letter, user in fighters.items()]

    def arrange():
        seats = [seat_for(sheet) for sheet in sheets]
        seats[-1].player, seats[-1].guest_key_hash = None, GUEST_KEY
        duel = arrange_duel(chronicle=chronicle, system="toy", seats=seats, visibility="private")
        play(duel, **{sheet.name: {"move": "rest", "prose": MARK} for sheet in sheets})
        return duel

    return arrange


@pytest.fixture
def world(arrange):
    return World.around(arrange())


@pytest.fixture
def stops(world, arrange, chronicle, ada):
    """Every route once, and a duel's routes again for a challenge and for a finished duel."""
    challenge = issue_challenge(
        chronicle=chronicle,
        challenger=ada,
        system="toy",
        sheet=world.things["sheet"],
        open_seats=1,
        visibility="private",
    )
    finished = arrange()
    for seat in finished.seats.all()[1:]:
        concede(seat=seat)
    of_duels = [route for route in http_routes() if "duel" in route.arguments]
    return [
        *((route, world) for route in http_routes()),
        *((route, world.with_duel(duel)) for duel in (challenge, finished) for route in of_duels),
    ]


def visitor_as(kind, users):
    return Visitor(users[kind], [GUEST_KEY] if kind == "guest" else [])


def client_as(kind, users):
    client = reauthenticated(users[kind]) if users[kind] else client_of(None)
    if kind == "guest":
        session = client.session
        session[GUEST_SEATS] = [GUEST_KEY]
        session.save()
    return client


def is_turned_away(answer):
    to_login = answer.get("Location", "").startswith(resolve_url(settings.LOGIN_URL) + "?next=")
    return to_login or answer.status_code in {401, 403}


def test_every_route_names_a_row_of_the_table():
    sockets = {each.view.consumer_class.action for each in routes_in(routing.routes)}

    assert [route.pattern for route in http_routes() if not route.rows] == []
    assert sockets <= set(TABLE) == set(Can)


def test_a_route_with_no_guard_names_no_row():
    (forgotten,) = routes_in([path("forgotten/", lambda request: None)])

    assert not forgotten.rows


def test_the_table_says_what_is_meant(world, users):
    def who_may(action):
        subject = world.things[ASKED_OF.get(action, "duel")]
        return {kind for kind in users if may(visitor_as(kind, users), action, subject)}

    assert {action: who_may(action) for action in Can} == {
        action: set(kinds.split()) for action, kinds in WHO_MAY.items()
    }


@pytest.mark.parametrize("kind", KINDS.split())
def test_every_route_answers_as_the_table_says(kind, users, stops):
    client, visitor, faults = client_as(kind, users), visitor_as(kind, users), []
    for route, world in stops:
        address, subject = world.path_of(route), world.subject_of(route)
        assert resolve(address).func is route.view
        for method, row in route.rows.items():
            answer = ask(client, method, address)
            if may(visitor, row, subject):
                # A page of the panel has its own say as well: a log cannot be edited by anyone.
                is_right = route.is_in_panel or not is_turned_away(answer)
            else:
                is_refused = is_turned_away(answer) or answer.status_code in {404, 405}
                is_right = is_refused and not answer.writes
            if kind == "stranger":  # who runs another chronicle, and so gets into the panel
                is_ours = subject or "object_id" in route.arguments
                is_right &= MARK.encode() not in answer.content and not (is_ours and answer.writes)
            if not is_right:
                faults.append(f"{method} {address} ({row.name}): {answer.status_code}")

    assert not faults, "\n".join(faults)


def test_every_socket_answers_as_the_table_says(dial, world, users):
    def is_let_in(address, kind):
        try:
            return bool(dial(address, client=client_as(kind, users) if kind != "visitor" else None))
        except InvalidStatus:
            return False

    values = {"duel": world.things["duel"].pk, "topic": topic_signer().sign("news")}
    found = {
        route.pattern: {kind for kind in users if is_let_in(route.path(values), kind)}
        for route in routes_in(routing.routes)
    }

    assert found == {
        "ws/duels/<address:duel>/": set(WHO_MAY[Can.WATCH].split()),
        "ws/duels/<address:duel>/public/": set(),
        "ws/topics/<str:topic>/": set(WHO_MAY[Can.BROWSE].split()),
        "": set(),
    }


def test_the_panel_gives_another_storyteller_nothing_even_of_a_chronicle_where_they_play(
    world, chronicle, storyteller, stranger
):
    Chronicle.objects.update(is_public=True)
    Duel.objects.update(visibility="public")
    chronicle.memberships.create(user=stranger, role=Role.PLAYER)
    outsider, insider, shown = client_of(stranger), client_of(storyteller), set()
    for route in filter(lambda route: route.is_in_panel, http_routes()):
        address = world.path_of(route)
        answers = [ask(outsider, method, address) for method in route.rows]
        assert not any(MARK in each.text or each.writes for each in answers), address
        if route.name.endswith("_changelist") and MARK in ask(insider, "GET", address).text:
            shown.add(route.model)

    assert shown == set(admin.site._registry) - {User}


def test_they_can_neither_search_for_its_rows_nor_act_on_them(world, stranger):
    outsider, search = client_of(stranger), {"s": MARK[:-1], "extended": 1}
    assert MARK not in ask(outsider, "GET", reverse("admin:search"), search).text
    for model, panel in admin.site._registry.items():
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert MARK not in ask(outsider, "GET", listing, {"q": MARK[:-1]}).text
        for action in ["delete_selected", *(panel.actions or ())]:
            chosen = {"action": action, "_selected_action": world.row_of(model).pk, "post": "yes"}
            answer = ask(outsider, "POST", listing, chosen)
            assert (MARK in answer.text, answer.writes) == (False, []), (listing, action)
