"""A house duel between Ada and Bram, for tests to play a step at a time."""

from rules.core.codec import dump, load
from rules.core.playback import Playback
from rules.core.registry import find_system
from rules.core.script import ScriptStep, read_script

HOUSE = find_system("house")
TEMPLATES = {each["name"]: each for each in HOUSE.designer.templates()}


def game(**parts):
    """Both act at once, with 10 Health, and nothing ends it before round 30."""
    usual = {
        "name": "Test",
        "gauges": [{"name": "Health", "start": "10"}],
        "endings": [{"kind": "zero"}, {"kind": "rounds", "amount": "30"}],
    }
    return usual | parts


def pick(name, *moves, **settings):
    listed = [{"name": move} if isinstance(move, str) else move for move in moves]
    return {"name": name, "moves": listed, **settings}


def effect(who, do, what="", amount=""):
    return {"who": who, "do": do, "what": what, "amount": str(amount)}


def outcome(name, when="", *effects, **settings):
    return {"name": name, "when": when, "effects": list(effects), **settings}


def hurt(amount):
    return effect("foe", "lose", "Health", amount)


class Table:
    def __init__(self, definition, *, options=None, seed="test", **sheets):
        seats = [{"name": n, "sheet": {"stats": sheets.get(n, {})}} for n in ("Ada", "Bram")]
        script = {"system": "house", "seed": seed, "seats": seats, "definitions": [definition]}
        self.playback = Playback.begin(read_script(script | {"options": options or {}}))

    @property
    def position(self):
        return self.playback.position

    @property
    def asked(self):
        return list(self.playback.referee.asked(self.position))

    @property
    def winners(self):
        return self.playback.outcome and self.playback.outcome.winners

    @property
    def events(self):
        return self.playback.entries[-1].events

    def view(self, seat="Ada"):
        return HOUSE.view(self.position.state, seat)

    def numbers(self, name="health"):
        return tuple(each[name] for each in HOUSE.tally(self.view(None)).values())

    def play(self, rolls=None, **picks):
        orders = {seat: {"picks": picks.get(seat, {})} for seat in self.asked}
        self.playback.play(load({"orders": orders, "rolls": rolls or {}}, ScriptStep))
        return self

    def rule(self, do, **details):
        self.playback.play(load({"rulings": [{"do": do, "reason": "So.", **details}]}, ScriptStep))
        return self

    def form(self, seat="Ada"):
        return HOUSE.order_form(self.view(seat), self.position.waivers)

    def offered(self, seat="Ada"):
        return {f.name: [choice.value for choice in f.choices] for f in self.form(seat).fields}

    def appraise(self, seat="Ada", **picks):
        return self.playback.referee.appraise(self.position, seat, {"picks": picks})

    def facts(self, seat="Ada", **picks):
        return {each["label"]: each["value"] for each in dump(self.appraise(seat, **picks).facts)}
