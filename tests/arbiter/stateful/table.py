"""A chronicle at which acts are done in a seeded order, and checked one by one."""

from collections import Counter
from itertools import count

from arbiter.chronicles.models import Role
from arbiter.duels.models import Duel
from arbiter.duels.selectors.ways_out import Act, ways_out
from arbiter.duels.services.sealing import seal_order
from arbiter.duels.services.unblocking import take_way_out
from arbiter.notices.models import Notice
from rules.core.refusals import Refused
from tests.arbiter.stateful import acts, invariants
from tests.cast import member, sheet_of

MAX_MOVES_TO_END = 12


class Table:
    def __init__(self, chronicle, random, time_machine, committing):
        self.chronicle, self.random = chronicle, random
        self.time_machine, self.committing = time_machine, committing
        self.owner = member(chronicle, "keeper", Role.OWNER)
        self.numbers = count(1)
        self.done = Counter()
        self.know_already = set()  # who changed their own turn
        self.turns, self.revisions = {}, {}

    def newcomer(self, role=Role.PLAYER):
        return member(self.chronicle, f"player{next(self.numbers)}", role)

    def character(self, system, player=None):
        ready_made = self.chronicle.game_of(system).coach.ready_made
        sheet = self.random.choice(ready_made).sheet
        return sheet_of(player or self.newcomer(), self.chronicle, system, sheet)

    def duels(self):
        return list(self.chronicle.duels.with_seats().order_by("pk"))

    def act_at_random(self, duel):
        """Do one act that applies. One that has not been done yet comes first, half of the time."""
        is_curious = self.random.random() < 0.5
        for act in sorted(acts.WEIGHTS, key=lambda act: self._rank(act, is_curious)):
            if self.do(act, duel):
                return

    def _rank(self, act, is_curious):
        return is_curious and act in self.done, self.random.expovariate(acts.WEIGHTS[act])

    def do(self, act, duel=None):
        """Do an act with the tasks that it queues, and check everything. Whether it applied."""
        duel = duel and Duel.objects.with_seats().get(pk=duel.pk)
        last_notice = Notice.objects.values_list("pk", flat=True).first() or 0
        self.know_already.clear()
        self.time_machine.shift(1)
        try:
            with self.committing(execute=True):
                if act(self, duel) is False:
                    return False
        except Refused:
            return False
        print(act.__name__, duel)  # shown if the test fails
        self.done[act] += 1
        self._check(last_notice)
        return True

    def _check(self, last_notice):
        duels = self.duels()
        for duel in duels:
            if duel.revision != self.revisions.get(duel.pk):
                before, after = self.turns.get(duel.pk, {}), invariants.turns_in(duel)
                self.revisions[duel.pk], self.turns[duel.pk] = duel.revision, after
                invariants.check_board_is_a_replay(duel)
                invariants.check_notices(duel, before, after, last_notice, self.know_already)
            invariants.check_can_be_ended(duel)
        invariants.check_ladder(self.chronicle, duels[0].system, duels)

    def end_alone(self, duel):
        """One player, if any is left, ends the duel while nobody else ever comes back."""
        seat = duel.seats.exclude(player=None).first()

        def press_on(table, duel):
            ways = [w for w in ways_out(duel) if w.seat == seat and w.act != Act.CONCEDE]
            way = min(ways, key=lambda way: (way.act != Act.CALL_OFF, way.act != Act.SEAL))
            if way.opens_at:
                acts.pass_time(table, way.opens_at)
            elif way.act == Act.SEAL:
                content = acts.order_for(table, duel, way.seat)
                seal_order(seat=way.seat, step=duel.next_step, content=content)
            else:
                take_way_out(duel=duel, seat=way.seat, act=way.act)

        for _ in range(MAX_MOVES_TO_END):
            duel.refresh_from_db()
            if seat is None or duel.status != Duel.Status.RUNNING:
                return
            assert self.do(press_on, duel)
        raise AssertionError(f"{seat} could not end {duel}")
