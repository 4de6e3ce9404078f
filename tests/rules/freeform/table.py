"""A freeform duel between Ada and Bram, played as a script."""

from rules.core.codec import load
from rules.core.playback import Playback
from rules.core.registry import find_system
from rules.core.script import ScriptStep, read_script

FREEFORM = find_system("freeform")
POST = {"prose": "Steel rings."}


class Table:
    def __init__(self, seed="", **options):
        seats = [{"name": "Ada"}, {"name": "Bram"}]
        script = {"system": "freeform", "seats": seats, "options": options, "seed": seed}
        self.playback = Playback.begin(read_script(script))

    @classmethod
    def written(cls, **options):
        table = cls(posting="sealed", posts=1, **options)
        table.post(Ada={}, Bram={})
        return table

    def post(self, rolls=None, **orders):
        posts = {seat: POST | order for seat, order in orders.items()}
        return self._play({"orders": posts, "rolls": rolls or {}})

    def rule(self, do, **more):
        return self._play({"rulings": [{"do": do, "reason": "So.", **more}]})

    def count(self, *winners, **more):
        ballots = [{"judge": f"J{n}", "winner": each} for n, each in enumerate(winners)]
        return self.rule("judgement", **{"ballots": ballots} | more)

    def view(self, seat=None):
        return FREEFORM.view(self.playback.position.state, seat)

    @property
    def asked(self):
        return list(self.playback.referee.asked(self.playback.position))

    @property
    def call(self):
        return FREEFORM.ballots_wanted(self.playback.position.state)

    @property
    def winners(self):
        return self.playback.outcome and list(self.playback.outcome.winners)

    def _play(self, step):
        self.playback.play(load(step, ScriptStep))
        return [event.text for event in self.playback.entries[-1].events]
