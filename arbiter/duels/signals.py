"""The events of a duel that other apps can listen to.

Each is sent with `duel`, once the duel is saved and while its lock is still held. A receiver that
talks to the outside world queues a task with `arbiter.queueing.queue_after_commit`. No receiver may
depend on another having run.
"""

from django.dispatch import Signal

challenge_issued = Signal()  # also when its terms change
asking_began = Signal()  # seats with `is_asked` must answer, from scratch
order_sealed = Signal()  # with `order`
step_held = Signal()
steps_shown = Signal()  # with `steps`
result_changed = Signal()  # it ended, was given another result, or was reopened
called_off = Signal()  # it was under way, and will have no result
dispute_raised = Signal()  # with `dispute`
seat_changed_hands = Signal()  # with `seat`
deadline_neared = Signal()  # with the `seats` that it waits for, and the `deadline`
storyteller_called = Signal()  # with the `seats` that are late, and the `deadline`
offer_made = Signal()  # with `offer`, which others have yet to agree to
last_call_given = Signal()  # with the `seats` called, in which None stands for the storytellers
duel_changed = Signal()  # with `steps`, often none: anything that a viewer can see
