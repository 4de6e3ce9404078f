"""Which secrets a step makes public. The stored log and a script's playback both ask here."""

from collections.abc import Iterable

from rules.core.codec import Value
from rules.core.events import Event
from rules.core.referee import Entry, Referee


class SecretEvent(Value, frozen=True):
    """An event that began as a secret, with the number and title of the step it happened in."""

    step: int
    title: str
    event: Event


def split_secrets(
    referee: Referee,
    entry: Entry,
    *,
    number: int,
    earlier: Iterable[SecretEvent],
    undone: int | None = None,
) -> tuple[list[SecretEvent], list[SecretEvent]]:
    """The secrets that entry `number` reveals, and those that are still kept after it.

    `earlier` are the secrets kept before it. Those of the entry that it has `undone`, and of
    later ones, never happened, so they are never told.
    """
    secrets = [
        *(each for each in earlier if undone is None or each.step < undone),
        *(SecretEvent(number, entry.title, event) for event in entry.events if event.secret),
    ]
    clock = referee.system.clock(entry.position.state)
    over = referee.outcome(entry.position) is not None
    revealed = [each for each in secrets if each.event.is_known_to(None, clock=clock, over=over)]
    return revealed, [each for each in secrets if each not in revealed]
