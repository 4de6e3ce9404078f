"""The round that the front page shows: example posts, resolved by the real rules."""

from dataclasses import dataclass
from functools import cache

from django.utils import timezone

from arbiter.duels.models import Seat
from arbiter.duels.selectors.steps import VisibleStep, in_context
from arbiter.operations.demo.writing import example_characters
from arbiter.sheets.models import Sheet
from arbiter.sheets.services import ready_made
from rules.core.codec import Json, dump
from rules.core.playback import play
from rules.core.registry import systems
from rules.core.script import Script, ScriptStep
from rules.core.system import AnySystem


@dataclass(frozen=True)
class SampleRound:
    game: AnySystem
    step: VisibleStep
    seats: dict[str, Seat]  # unsaved, for their names and colours


@cache
def sample_round() -> SampleRound | None:
    """The first round of the first game whose two leading characters have orders written."""
    written = example_characters()
    for game in systems().values():
        cast = tuple(each for each in ready_made(game)[:2] if each.name in written)
        posts = {each.name: written[each.name].posts[0] for each in cast}
        orders = {name: p.order | {"prose": p.text} for name, p in posts.items() if p.order}
        if len(orders) == 2:
            seats = {n: Seat(name=n, sheet=Sheet(colour=written[n].colour)) for n in orders}
            return SampleRound(game, _played(game, Script(game.id, cast), orders), seats)
    return None


def _played(game: AnySystem, script: Script, orders: dict[str, Json]) -> VisibleStep:
    playback = play(script)
    before = game.board(game.view(playback.position.state, None))
    playback.play(ScriptStep(orders))
    entry = playback.entries[-1]
    step = VisibleStep(
        number=1,
        kind="orders",
        title=entry.title,
        at=timezone.now(),
        fingerprint="",
        events=playback.public_events(entry),
        revealed=[],
        confided=[],
        tally={},
        outcome=None,
        is_undone=False,
        stored_board=dump(game.board(game.view(entry.position.state, None))),
    )
    return in_context([step], before)[0]
