"""The events of a duel that other apps can listen to.

Each is sent with `duel`, once the duel is saved and while its lock is still held. A receiver that
talks to the outside world queues a task with `arbiter.queueing.queue_after_commit`. No receiver may
depend on another having run. `why` is a public sentence or two that give the reason, or is empty.
"""

from django.dispatch import Signal

challenge_issued = Signal()  # also when its terms change
sheet_refused = Signal()  # with the `seat` of a challenge whose sheet has become illegal
# Seats with `is_asked` must answer, from scratch. With `why`, and the seats that were `unsealed`.
asking_began = Signal()
order_sealed = Signal()  # with `order`
step_held = Signal()
steps_shown = Signal()  # with `steps`
result_changed = Signal()  # with `why`: it ended, was given another result, or was reopened
called_off = Signal()  # with `why`: it was under way, and will have no result
dispute_raised = Signal()  # with `dispute`
dispute_settled = Signal()  # with `dispute`, and the `answer` unless it was whispered
seat_changed_hands = Signal()  # with `seat`, the id of its `former` player if it had one, and `why`
clock_changed = Signal()  # with `why`: within a step, it was paused, resumed or moved
# With `seat`, the `order` that the clock sealed or None, and `misses_left` to a forfeit or None.
deadline_missed = Signal()
deadline_neared = Signal()  # with the `seats` that it waits for, and the `deadline`
storyteller_called = Signal()  # with the `seats` that are late, and the `deadline`
offer_ended = Signal()  # with its `kind`: all have agreed, or all have taken it back
offer_made = Signal()  # with `offer`, which others have yet to agree to
last_call_given = Signal()  # with the `seats` called, in which None stands for the storytellers
ballots_wanted = Signal()  # a hearing has opened, or its time is up with too little to count
ballot_sealed = Signal()  # with its `author`
duel_changed = Signal()  # with `steps`, often none: anything that a viewer can see
