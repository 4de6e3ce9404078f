"""Twin duels of TAoM that differ in Ada's secrets, seen through every route that there is."""

from functools import partial

import pytest

from arbiter.accounts.models import User
from arbiter.chronicles.models import Role
from arbiter.duels.models import Duel
from arbiter.duels.services.drafts import save_draft
from arbiter.duels.services.starting import arrange_duel, seat_for, start_duel
from arbiter.forums.cards.card import Card
from arbiter.notices.push.services import site_key
from arbiter.sheets.models import Sheet
from arbiter.story.services.moderating import set_hidden
from tests.arbiter.live.listening import anonymous, hear, listen, path_of
from tests.arbiter.story.writing import correct, say
from tests.arbiter.walks.routes import http_routes
from tests.arbiter.walks.twin_views import UNSTEADY, answered, differences, everything, twin_views
from tests.arbiter.walks.world import World
from tests.cast import client_of, play, reauthenticated, seal, sheet_of
from tests.rules.taom.duels import cast, plan
from tests.twins import masked, twins

WOUNDED = {"ward": 9}  # which is low enough for Last Stand
STRIKE = cast("Spark(2%)")
WHAT_IF = {"step": 2, "order": STRIKE}
# Ada's sheet, her first order, which is played, and her second, which is only sealed.
TWINS = {
    "anticipating": (
        WOUNDED,
        STRIKE | plan("penetrate") | {"think": "Soon, heron."},
        cast("Kestrel(8%)") | {"prose": "Feathers fly."},
    ),
    "not anticipating": (WOUNDED, STRIKE, {}),
    "barred by a limit breaker": (
        WOUNDED | {"limit_breakers": ["Last Stand"]},
        STRIKE,
        cast("Last Stand"),
    ),
}


def card_with_its_fingerprint_masked(*, footnote="", **fields):
    """Hashes are masked in whatever is fetched. In a picture that must be done before drawing."""
    for duel in Duel.objects.all():
        footnote = masked(footnote, duel)
    return Card(footnote=footnote, **fields)


@pytest.fixture
def arrange(chronicle, storyteller, ada, bram, monkeypatch):
    """Ada's foe has every right that there is: he owns the chronicle and runs the site."""
    chronicle.memberships.filter(user=bram).update(role=Role.OWNER)
    User.objects.filter(pk=bram.pk).update(is_superuser=True)
    monkeypatch.setattr("arbiter.forums.cards.card.Card", card_with_its_fingerprint_masked)
    sheets = [sheet_of(player, chronicle, "taom", WOUNDED) for player in (ada, bram)]
    return lambda: arrange_duel(
        chronicle=chronicle,
        system="taom",
        seats=[*map(seat_for, sheets)],
        options={"extensions": ["limit_breakers"]},
        server_seed="twin",
        start=False,
    )


def begin(duel, twin):
    sheet = TWINS[twin][0]
    Sheet.objects.filter(name="Ada").update(data=sheet, approved=sheet)
    duel.seats.filter(name="Ada").update(sheet_data=sheet)
    start_duel(duel=duel)


def to_the_second_round(duel, twin):
    _, first, second = TWINS[twin]
    begin(duel, twin)
    play(duel, Ada=first, Bram={})
    seal(duel, "Ada", second)
    save_draft(seat=duel.seats.get(name="Ada"), step=2, order={"think": f"A draft: {twin}."})


def seen_by(user, duel, names, act=to_the_second_round, only=lambda route: True):
    return twin_views(user, duel, names, act, what_if=WHAT_IF, only=only)


def test_t25_t33_a_foe_with_every_right_sees_no_difference(arrange, bram, chronicle):
    duel = arrange()
    first, *others = seen_by(bram, duel, TWINS)

    assert [differences(first, other) for other in others] == [{}, {}]
    assert answered(first) >= {
        f"GET /duels/{duel.pk}/",
        f"GET /api/v1/duels/{duel.pk}/order/",
        f"POST /api/v1/duels/{duel.pk}/what-if/",
        f"GET /panel/sheets/sheet/{duel.seats.first().sheet_id}/change/",
        "POST /accounts/data/",
        f"POST /chronicles/{chronicle.pk}/export/",
    }


def test_t25_t33_a_storyteller_who_plays_an_npc_sees_no_difference(arrange, bram):
    """He keeps the bench, and tries each of its buttons that could tell him something."""

    def tried_at_the_bench():
        client, seat = client_of(bram), f"/duels/{duel.pk}/bench/seats/{hers.pk}/"
        retire = {"seat": "Ada", "reason": "What if?"}
        sent = [
            *((seat, {button: ""}) for button in ("look", "link", "play")),
            (f"{seat}order/", {"open": ""}),
            (f"/duels/{duel.pk}/bench/rule/retire/", retire),
            (f"/chronicles/{duel.chronicle_id}/export/", {"with_secrets": duel.pk}),
        ]
        return {f"POST {path} {data}": client.post(path, data).text for path, data in sent}

    def act(duel, twin):
        to_the_second_round(duel, twin)
        say(duel, hers.player, f"I am {twin}.", whisper="Ada")

    duel = arrange()
    duel.seats.filter(name="Bram").update(is_npc=True)
    hers, his = duel.seats.all()
    duel.chosen_seat_id = his.pk
    world, client = World.around(duel), reauthenticated(bram)
    routes = [route for route in http_routes() if route.name not in UNSTEADY]
    site_key()  # it is random, so every twin must find it made

    def look():
        page = {"GET his page": "200" + client.get(duel.get_absolute_url()).text}
        return page | everything(client, world, routes, WHAT_IF) | tried_at_the_bench()

    first, *others = twins(duel, TWINS, partial(act, duel), look)

    assert [differences(first, other) for other in others] == [{}, {}]
    assert f"GET /duels/{duel.pk}/bench/" in answered(first)
    assert any("This is what it would do" in text for text in first.values())


def test_t25_t33_the_public_sees_no_difference(arrange):
    duel = arrange()
    one, other = seen_by(None, duel, ["anticipating", "barred by a limit breaker"])

    assert differences(one, other) == {}
    assert f"GET /duels/{duel.pk}/card.png" in answered(one)


def test_t25_a_storyteller_who_does_not_ask_to_look_sees_no_difference(arrange, storyteller):
    """A limit breaker is on the sheet, which it is their job to read."""
    duel = arrange()
    one, other = seen_by(storyteller, duel, ["anticipating", "not anticipating"])

    assert differences(one, other) == {}
    assert f"GET /duels/{duel.pk}/bench/" in answered(one)


def test_a_foe_with_every_right_sees_nothing_of_a_whisper(arrange, ada, bram, storyteller):
    def whisper(duel, words):
        begin(duel, "anticipating")
        play(duel, Ada=STRIKE | {"prose": "A spark."}, Bram={})
        correct(duel, ada, "A bright spark.")
        if words:
            asked = say(duel, ada, words, whisper="Ada")
            say(duel, storyteller, f"{words} Yes.", whisper="Ada")
            set_hidden(writing=asked, by=storyteller, is_hidden=True)

    duel, secrets = arrange(), ["May I anticipate?", ""]
    one, other = seen_by(bram, duel, secrets, whisper)
    path = f"/api/v1/duels/{duel.pk}/talk/"
    hers = twins(
        duel, secrets, partial(whisper, duel), lambda: {path: client_of(ada).get(path).text}
    )

    assert differences(one, other) == {}
    assert answered(one) >= {f"GET /duels/{duel.pk}/talk/", f"GET {path}"}
    assert differences(*hers)


def is_telling(route):
    return route.name in {"duels:duel", "api:steps", "archives:own_data", "archives:export"}


def test_the_twins_differ_for_ada_herself(arrange, ada):
    duel = arrange()
    one, other = seen_by(ada, duel, ["anticipating", "not anticipating"], only=is_telling)

    assert set(differences(one, other)) == {
        f"GET /duels/{duel.pk}/",
        f"GET /api/v1/duels/{duel.pk}/steps/",
        "POST /accounts/data/",
    }


def test_t25_the_twins_part_for_the_foe_once_the_next_round_is_over(arrange, bram):
    def to_the_third_round(duel, twin):
        begin(duel, twin)
        play(duel, Ada=TWINS[twin][1], Bram={})
        play(duel, Ada={}, Bram={})

    duel, names = arrange(), ["anticipating", "not anticipating"]
    one, other = seen_by(bram, duel, names, to_the_third_round, is_telling)

    page = f"GET /api/v1/duels/{duel.pk}/steps/"
    assert ("Penetrate" in one[page], "Penetrate" in other[page]) == (True, False)


def test_t25_t33_sockets_tell_only_ada(dial, arrange, ada, bram, storyteller):
    theirs, own = set(), set()
    for twin, (_, first, second) in TWINS.items():
        duel, heard = arrange(), []
        begin(duel, twin)
        hers, *others = (listen(dial, duel, user) for user in (ada, bram, storyteller, None))
        for seat, order, kind in [
            ("Ada", first, "table"),
            ("Bram", {}, "steps"),
            ("Ada", second, "table"),
        ]:
            seal(duel, seat, order)
            heard += [hear(socket, kind) for socket in others]
        # A reconnection says no more than the pushes did.
        heard.append(hear(dial(path_of(duel), client=client_of(bram)), "hello"))
        theirs.add(anonymous(heard, duel))
        own.add(anonymous(hear(hers, "steps"), duel))

    assert len(theirs) == 1
    assert len(own) > 1
