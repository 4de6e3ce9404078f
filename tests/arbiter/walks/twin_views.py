"""All that one user can get of twin duels, through every route that there is."""

import hashlib
from functools import partial
from itertools import zip_longest

from django.core.cache import cache

from arbiter.notices.push.services import site_key
from tests.arbiter.walks.routes import ask, http_routes
from tests.arbiter.walks.world import World
from tests.cast import client_of, reauthenticated
from tests.twins import twins

UNSTEADY = {"operations:metrics", "mfa_activate_totp"}  # the walk's own count, and a random key
# Forms that only read. All other routes are asked with GET.
READING_POSTS = {
    "archives:own_data": {},
    "archives:export": {},
}


def etag_of(answer):
    """An ETag that only hashes the body tells no more than the body, which is compared masked."""
    etag = answer.get("ETag")
    is_of_body = etag and etag == f'"{hashlib.md5(answer.content).hexdigest()}"'
    return "the body's hash" if is_of_body else etag


def everything(client, world, routes, what_if):
    cache.clear()
    posts = READING_POSTS | {"api:what_if": what_if}
    seen = {}
    for route in routes:
        path = world.path_of(route)
        answers = {"GET": ask(client, "GET", path)}
        if route.name in posts:
            answers["POST"] = ask(client, "POST", path, posts[route.name])
        for method, answer in answers.items():
            is_picture = answer.get("Content-Type", "").startswith("image/")
            body = hashlib.md5(answer.content).hexdigest() if is_picture else answer.text
            headers = [answer.get("Location"), etag_of(answer)]
            seen[f"{method} {path}"] = f"{answer.status_code} {headers}\n{body}"
    return seen


def twin_views(user, duel, names, act, *, what_if, only=lambda route: True):
    world, client = World.around(duel), reauthenticated(user) if user else client_of(None)
    site_key()  # it is random, so both twins must find it made
    routes = [route for route in http_routes() if route.name not in UNSTEADY and only(route)]
    return twins(
        duel, names, partial(act, duel), lambda: everything(client, world, routes, what_if)
    )


def differences(one, other):
    def first_difference(page):
        lines = zip_longest(one[page].splitlines(), other[page].splitlines())
        return next(pair for pair in lines if pair[0] != pair[1])

    return {page: first_difference(page) for page in one if one[page] != other[page]}


def answered(seen):
    return {page for page, text in seen.items() if text.startswith("200")}
