"""Tells a duel's sockets of a change. Each audience's message is rendered once, here."""

import json
from collections.abc import Sequence
from dataclasses import replace

from django.template.loader import render_to_string
from django.utils import timezone

from arbiter import broadcasts
from arbiter.duels.models import Duel, Step
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.selectors.steps import in_context, secrets_known_to, visible_step
from arbiter.duels.serializers import PublicSnapshotSerializer, SnapshotSerializer, StepSerializer
from arbiter.live import groups
from rules.core.boards import Board
from rules.core.codec import load

# Kept, because a serializer takes longer to build its fields than to use them.
_SNAPSHOT, _STEP, _PUBLIC = SnapshotSerializer(), StepSerializer(), PublicSnapshotSerializer()


@timezone.override("UTC")  # not the zone of whoever caused the change
def push(duel: Duel, steps: Sequence[Step]) -> None:
    public = Snapshot(duel, known_step=steps[-1] if steps else None)
    table = render_to_string("duels/table.html", {"snapshot": public})
    if steps:
        updates = _steps(public, steps, table)
    else:
        update = {"type": "table", **_PUBLIC.to_representation(public), "html": {"table": table}}
        updates = {groups.duel_group(duel): update}
    envelope = {
        "type": "duel.update",
        "access": groups.access_digest(duel),
        "revision": duel.revision,
    }
    broadcasts.send([(group, {**envelope, "text": json.dumps(u)}) for group, u in updates.items()])


def _steps(public: Snapshot, steps: Sequence[Step], table: str) -> dict[str, broadcasts.Message]:
    duel = public.duel
    seats = [seat for seat in duel.seats.all() if seat.player_id or seat.guest_key_hash]
    told_to_all = in_context([visible_step(step) for step in steps], _board_before(duel, steps[0]))
    public_json = [_STEP.to_representation(told) for told in told_to_all]

    def message_for(snapshot: Snapshot) -> broadcasts.Message:
        secrets = [
            list(secrets_known_to(step, snapshot.seat)) if snapshot.seat else [] for step in steps
        ]
        told = [replace(t, confided=own) for t, own in zip(told_to_all, secrets, strict=True)]
        context = {"snapshot": snapshot, "steps": told}
        return {
            "type": "steps",
            **_SNAPSHOT.to_representation(snapshot),
            "steps": [
                {**step, "confided": _STEP.fields["confided"].to_representation(own)}
                for step, own in zip(public_json, secrets, strict=True)
            ],
            "html": {
                "table": table,
                "gauges": render_to_string("duels/gauges.html", context),
                "board": render_to_string("duels/board.html", context),
                "steps": render_to_string("duels/steps.html", context),
            },
        }

    snapshots = [*map(public.seen_from, seats), public]
    return {
        groups.audience_group(duel, snapshot.seat): message_for(snapshot) for snapshot in snapshots
    }


def _board_before(duel: Duel, step: Step) -> Board | None:
    board = duel.steps.filter(number=step.number - 1).values_list("board", flat=True).first()
    return load(board, Board) if board else None
