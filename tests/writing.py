"""Posts of real length, about 400 words each, and a duel that is written with them."""

from itertools import cycle

from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.operations.demo.writing import example_characters
from tests.cast import play, sheet_of

POSTS = [post.text.strip() for each in example_characters().values() for post in each.posts]


def written_duel(chronicle, first, second, *, rounds):
    """Kestrel against Cairn in TAoM, so many rounds in, with a post from each in every round."""
    players = {"Kestrel": first, "Cairn": second}
    sheets = [sheet_of(player, chronicle, "taom", name=name) for name, player in players.items()]
    duel = arrange_duel(chronicle=chronicle, system="taom", seats=[*map(seat_for, sheets)])
    posts = {name: cycle(example_characters()[name].posts) for name in players}
    for number in range(rounds):
        spells = {"Kestrel": "Thunderclap(4%)", "Cairn": f"Landslide({4 + number % 3}%)"}
        orders = {
            name: {"respond": {"cast": spell}, "prose": next(posts[name]).text}
            for name, spell in spells.items()
        }
        play(duel, **orders)
    return duel
