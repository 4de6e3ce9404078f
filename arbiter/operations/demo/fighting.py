"""Fights the example duels on the spot, through the same services as anyone's orders."""

from collections.abc import Mapping
from random import Random

from arbiter.duels.models import Duel, Order, Seat
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.services.resolving import resolve_step
from arbiter.duels.services.sealing import seal_order
from arbiter.operations.demo.writing import ExampleCharacter, ExamplePost
from arbiter.story.services.narrating import concede
from arbiter.visitors import Visitor
from rules.core.bots import Level
from rules.core.trials import MAX_TRIAL_STEPS, bot

SEED = 1  # so that every site's examples are alike


def fight(
    duel: Duel,
    *,
    steps: int = MAX_TRIAL_STEPS,
    writing: Mapping[str, ExampleCharacter] | None = None,
) -> None:
    """Play a duel to its end, or for a number of steps. Bots go on where the writing stops."""
    random, writing = Random(SEED), writing or {}
    posts = {name: iter(character.posts) for name, character in writing.items()}
    for _ in range(steps):
        duel = Duel.objects.with_seats().get(pk=duel.pk)
        if not duel.is_asking:
            return
        asked = [seat for seat in duel.seats.all() if seat.is_asked]
        turns = {seat: next(posts.get(seat.name, iter(())), None) for seat in asked}
        for seat, post in turns.items():
            if post is None and seat.name in writing and (words := writing[seat.name].concession):
                concede(seat=seat, by=Visitor(seat.player), text=words)
                return
        for seat, post in turns.items():
            _seal(duel, seat, post, random)
        resolve_step(duel_id=duel.pk)


def _seal(duel: Duel, seat: Seat, post: ExamplePost | None, random: Random) -> None:
    order = post.order if post else None
    if order is None:
        order = bot(duel.game, Level.HARD)(Desk(duel, seat).view, seat.name, random)
    content = order | {"prose": post.text} if post else order
    seal_order(seat=seat, step=duel.next_step, content=content, source=Order.Source.BOT)
