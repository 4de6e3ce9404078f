"""Two people who have only the site's address play a round on it."""

import json
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from rules.core.registry import find_system

SHEET = {**find_system("mage").coach.ready_made[0].sheet, "arcana": {"Forces": 3, "Prime": 2}}
PROSE = "Frost climbs the circle."
ORDER = {"sword": "Forces", "shield": "Prime", "attribute": "presence", "prose": PROSE}


@contextmanager
def signed_up(url, name, tls=None):
    with httpx.Client(
        base_url=url, headers={"Origin": url}, verify=tls or True, trust_env=False, timeout=30
    ) as http:
        http.get("/accounts/signup/")
        form = {"username": name, "password1": "a long enough phrase"}
        http.post("/accounts/signup/", data=form, headers=csrf(http))
        yield http


def csrf(http):
    return {"X-CSRFToken": http.cookies["csrftoken"]}


def call(http, method, path, **sent):
    response = http.request(method, f"/api/v1/{path}/", json=sent, headers=csrf(http))
    assert response.is_success, response.text
    return response.json()


def new_sheet(http, chronicle, name):
    return call(http, "POST", f"{chronicle}/sheets", name=name, system="mage", sheet=SHEET)["id"]


def play_a_round(url, tls=None):
    """Returns the message that a spectator's socket receives."""
    with signed_up(url, "ada", tls) as ada, signed_up(url, "bram", tls) as bram:
        chronicle = f"chronicles/{call(ada, 'POST', 'chronicles', name='The Academy')['id']}"
        invitation = call(ada, "POST", f"{chronicle}/invitation")
        call(bram, "POST", f"invitations/{invitation['key']}/accept")
        terms = {"system": "mage", "opponents": ["bram"], "visibility": "public"}
        challenge = call(
            ada, "POST", f"{chronicle}/challenges", sheet=new_sheet(ada, chronicle, "Ada"), **terms
        )
        duel = f"duels/{challenge['duel']['address']}"
        call(bram, "POST", f"{duel}/accept", sheet=new_sheet(bram, chronicle, "Bram"))

        with connect(f"{url.replace('http', 'ws')}/ws/{duel}/", proxy=None, ssl=tls) as socket:
            socket.recv(30)
            for player in (ada, bram):
                call(player, "PUT", f"{duel}/order", step=1, order=ORDER)
            while (message := json.loads(socket.recv(30)))["type"] != "steps":
                pass
            return message
