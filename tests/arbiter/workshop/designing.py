"""A storyteller at work on a game of the chronicle's own."""

from arbiter.chronicles.models import Definition
from arbiter.workshop.games.services import define_game
from tests.cast import client_of
from tests.rules.house.table import TEMPLATES


def define(chronicle, by, template="Three Stances", **changes):
    new = Definition(chronicle=chronicle, system="house")
    return define_game(game=new, content=TEMPLATES[template] | changes, by=by)


class Editor:
    def __init__(self, user, game):
        self.client, self.game = client_of(user), game

    def form(self, page):
        """What the page's form would send if nothing were changed."""
        context = self.client.get(f"/games/{self.game.pk}/pieces/{page}/").context
        values = {each.name: each.value() for each in context["form"]}
        sent = {name: value for name, value in values.items() if value not in (None, False)}
        return sent | {"seen": context["seen"]}

    def send(self, page, typed):
        return self.post(f"pieces/{page}/", self.form(page) | typed)

    def act(self, action, value=""):
        seen = self.client.get(f"/games/{self.game.pk}/").context["seen"]
        return self.post("act/", {action: value, "seen": seen})

    def post(self, path, data):
        answer = self.client.post(f"/games/{self.game.pk}/{path}", data, follow=True)
        self.game = Definition.objects.filter(pk=self.game.pk).first()
        return answer
