"""What a test needs to play each installed game, whether or not it has bots."""

from arbiter.chronicles.models import Definition
from arbiter.workshop.games.services import define_game
from arbiter.workshop.services import save_definition
from rules.core.registry import systems

KINDS = list(systems())

_WRITTEN_CHARACTERS = {
    "freeform": [
        ("Zoë", {"style": "A cane", "abilities": "Lies.\nLeaps.", "gauges": ["Nerve 3/10"]}),
        ("Bram", {}),
    ]
}
_WRITTEN_ORDERS = {"freeform": {"prose": "Steel rings.", "rolls": [{"dice": "4d6kh3"}]}}


def game_in(chronicle, storyteller, kind):
    """The game as the chronicle plays it, with a definition of its own where it can have one."""
    game, own = systems()[kind], Definition(chronicle=chronicle, system=kind)
    if game.designer:
        content = game.designer.templates()[1] | {"name": "Our Own"}
        return chronicle.game_of(define_game(game=own, content=content, by=storyteller).system)
    if game.workshop:
        content = game.workshop.stock()[0] | {"name": "Our Own"}
        save_definition(definition=own, content=content, by=storyteller)
    return game


def characters_of(game):
    """Two characters, each a name and a sheet."""
    if not game.coach:
        return _WRITTEN_CHARACTERS[game.id]
    return [(each.name, each.sheet) for each in game.coach.ready_made[:2]]


def any_order(game, view, random):
    return game.coach.random_order(view, random) if game.coach else _WRITTEN_ORDERS[game.id]
