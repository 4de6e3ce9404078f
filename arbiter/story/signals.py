"""The events of a duel's story and talk. Each is sent with `duel`, inside the transaction."""

from django.dispatch import Signal

narrated = Signal()  # with the new `narration`
story_changed = Signal()  # with `step`, the public `number`, and `narration` if it is new
# With `comment`, whether it `is_removed`, and the new `numbers` of the audiences that may read it.
talk_changed = Signal()
