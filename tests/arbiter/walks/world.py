"""One of everything that a route can name, in a chronicle that is closed to outsiders."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Value
from django.db.models.functions import Concat
from django.utils import timezone

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.clocks.models import Clock
from arbiter.duels.models import Dispute
from arbiter.duels.services.deadlines import set_clock
from arbiter.panel.scope import chronicle_of
from arbiter.story.models import Comment, Narration
from rules.core.codec import dump
from rules.core.registry import find_system
from rules.core.trials import Score
from tests.arbiter.tournaments.holding import hold

MARK = "Nightjar"  # in the name of everything here, so that a page that gives any away is noticed

# Whoever holds a key may use it, so the walks hold none.
PLAIN_VALUES = {
    **dict.fromkeys(("key", "uidb36", "url", "provider_id"), "unknown"),
    **dict.fromkeys(("step", "number", "last"), 1),
    **dict.fromkeys(("token", "dispute"), 0),
    "username": "ada",
    "app_label": "duels",
    "system": "taom",
    "kind": "keyword",
    "page": "start",
    "trial_page": "rules",
}


@dataclass
class World:
    things: dict

    @classmethod
    def around(cls, duel):
        """Furnish the duel's chronicle. The first seat's player has the sheet and the dispute."""
        chronicle, seat = duel.chronicle, duel.seats.first()
        set_clock(duel=duel, pace=Clock(hours=24))
        record_audit_entry(chronicle=chronicle, by=None, text=f"A deed in {MARK}.")
        chronicle.invitations.create()
        chronicle.paces.create(name=f"{MARK} pace", hours=24)
        begins = timezone.now() + timedelta(days=100)
        chronicle.holidays.create(name=f"{MARK} days", begins=begins, ends=begins + timedelta(1))
        destination = chronicle.destinations.create(
            name=f"{MARK} forum", url="https://forum.invalid/", is_active=False
        )
        destination.deliveries.create(status="failed")
        destination.threads.create(duel=duel, number="1")
        keyword = {**find_system("taom").workshop.stock()[0], "name": MARK}
        definition = chronicle.definitions.create(
            system="taom", kind=keyword["kind"], name=MARK, author=seat.player, proposed=keyword
        )
        rules = {**find_system("house").designer.templates()[0], "name": f"{MARK} Hits"}
        game = chronicle.definitions.create(
            system="house-00000000", kind=rules["kind"], name=rules["name"], approved=rules
        )
        tournament = hold(chronicle, 2, name=f"{MARK} Cup")
        tournament.entries.update(name=Concat(Value(MARK), "name"))
        trial = chronicle.trials.create(
            system="taom", setup={}, duels=1, counted=dump(Score({MARK: 0, "Rook": 0}))
        )
        things = {
            "chronicle": chronicle,
            "duel": duel,
            "seat": seat,
            "sheet": seat.sheet,
            "definition": definition,
            "game": game,
            "tournament": tournament,
            "trial": trial,
        }
        said = {"duel": duel, "author": seat.player, "text": f"{MARK}!"}
        narration = Narration.objects.create(step=0, kind="entrance", seat=seat, **said)
        things |= {
            "narration": narration,
            "correction": narration.corrections.create(step=0, **said),
            "comment": Comment.objects.create(name=MARK, role="duelist", **said),
        }
        chronicle.join_requests.create(user=seat.player, message=f"{MARK}, please.")
        chronicle.reports.create(
            reporter=seat.player, reason=MARK, kind="talk", duel=duel, comment=things["comment"]
        )
        if step := duel.steps.first():
            things["dispute"] = Dispute.objects.create(seat=seat, step=step, text=f"{MARK}?")
        return cls(things)

    def with_duel(self, duel):
        return World(self.things | {"duel": duel, "seat": duel.seats.first()})

    def subject_of(self, route):
        """What the route's row is asked of."""
        subject = self.things.get(next(iter(route.arguments), None))
        return type(subject).objects.get(pk=subject.pk) if subject else None

    def row_of(self, model):
        if model is User:
            return self.things["seat"].player
        rows = model.objects.order_by("pk")
        return next(row for row in rows if chronicle_of(row) == self.things["chronicle"])

    def path_of(self, route):
        values = PLAIN_VALUES | {name: thing.pk for name, thing in self.things.items()}
        values["name"] = self.things["seat"].name or "nobody"
        if "object_id" in route.arguments:
            values["object_id"] = self.row_of(route.model).pk
        if route.name == "bench:rule":
            values["kind"] = "remark"
        return route.path(values)
