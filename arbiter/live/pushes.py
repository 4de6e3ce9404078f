"""Tells a duel's sockets of a change. Each audience's message is rendered once, here."""

import json
from collections.abc import Sequence
from dataclasses import replace

from django.template.loader import render_to_string
from django.utils import timezone

from arbiter import broadcasts
from arbiter.duels.models import Duel, Step
from arbiter.duels.selectors.scenes import Scene
from arbiter.duels.selectors.story import confided, tell
from arbiter.duels.serializers import SceneSerializer, StepSerializer, TableSerializer
from arbiter.duels.templatetags.sharing import Rendered
from arbiter.live import groups

# Kept, because a serializer takes longer to build its fields than to use them.
_SCENE, _STEP, _TABLE = SceneSerializer(), StepSerializer(), TableSerializer()


@timezone.override("UTC")  # not the zone of whoever caused the change
def push(duel: Duel, steps: Sequence[Step]) -> None:
    public = Scene(duel, known_step=steps[-1] if steps else None)
    table = render_to_string("duels/table.html", {"scene": public})
    if steps:
        updates = _steps(public, steps, table)
    else:
        update = {"type": "table", **_TABLE.to_representation(public), "html": {"table": table}}
        updates = {groups.everyone_at(duel): update}
    envelope = {"type": "duel.update", "access": groups.access_to(duel), "revision": duel.revision}
    broadcasts.send([(group, {**envelope, "text": json.dumps(u)}) for group, u in updates.items()])


def _steps(public: Scene, steps: Sequence[Step], table: str) -> dict[str, broadcasts.Message]:
    duel = public.duel
    seats = [seat for seat in duel.seats.all() if seat.player_id or seat.guest_key_hash]
    told_to_all = [tell(step) for step in steps]
    public_json = [_STEP.to_representation(told) for told in told_to_all]
    rendered: Rendered = {}

    def message_for(scene: Scene) -> broadcasts.Message:
        secrets = [list(confided(step, scene.seat)) if scene.seat else [] for step in steps]
        told = [replace(t, confided=own) for t, own in zip(told_to_all, secrets, strict=True)]
        context = {"scene": scene, "steps": told, "rendered": rendered}
        return {
            "type": "steps",
            **_SCENE.to_representation(scene),
            "steps": [
                {**step, "confided": _STEP.fields["confided"].to_representation(own)}
                for step, own in zip(public_json, secrets, strict=True)
            ],
            "html": {
                "table": table,
                "board": render_to_string("duels/board.html", context),
                "steps": render_to_string("duels/steps.html", context),
            },
        }

    scenes = [*map(public.seen_from, seats), public]
    return {groups.audience(duel, scene.seat): message_for(scene) for scene in scenes}
