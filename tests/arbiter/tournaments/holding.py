"""Sets up tournaments and fights their duels, for the tests."""

from arbiter.duels.services.ruling import concede
from arbiter.tournaments.models import Bout, Tournament
from arbiter.tournaments.roster import Row
from arbiter.tournaments.selectors.progress import progress_of
from arbiter.tournaments.services.advancing import advance_tournament
from arbiter.tournaments.services.importing import add_entrants
from arbiter.tournaments.services.starting import start_tournament
from tests.cast import member, sheet_of


def announce(chronicle, **terms):
    terms = {"name": "The Spring Trials", "system": "toy", "seeding": "hand"} | terms
    return Tournament.objects.create(chronicle=chronicle, **terms)


def characters(chronicle, count):
    """Mage1, Mage2 and so on, each with a player of that name."""
    first = chronicle.sheets.count() + 1
    players = [member(chronicle, f"mage{n}") for n in range(first, first + count)]
    return [sheet_of(player, chronicle) for player in players]


def hold(chronicle, size, *, start=True, **terms):
    """Seeded in the order of their names. In teams, Team1 has the first of them."""
    tournament = announce(chronicle, **terms)
    rows = []
    for index, sheet in enumerate(characters(chronicle, size * tournament.team_size)):
        seed = index // tournament.team_size + 1
        rows.append(Row(index, sheet.name, team=f"Team{seed}" * tournament.has_teams, seed=seed))
    add_entrants(tournament=tournament, by=None, rows=rows)
    return start_tournament(tournament=tournament, by=None) if start else tournament


def entry(tournament, name):
    return tournament.entries.get(name=name)


def running(tournament):
    return [str(bout) for bout in tournament.bouts.filter(status=Bout.Status.RUNNING)]


def bout_named(tournament, name):
    return [bout for bout in tournament.bouts.all() if str(bout) == name][-1]


def give_up(bout, loser):
    for name in bout.seats_of(loser.pk):
        concede(seat=bout.duel.seats.get(name=name))


def win(tournament, *winners):
    for name in winners:
        (bout,) = (
            each
            for each in tournament.bouts.filter(status=Bout.Status.RUNNING)
            if name in (each.home.name, each.away.name)
        )
        give_up(bout, bout.away if bout.home.name == name else bout.home)
        advance_tournament(tournament_id=tournament.pk)
    tournament.refresh_from_db()


def play_to_the_end(tournament):
    """The better seed always wins."""
    while bouts := list(tournament.bouts.filter(status=Bout.Status.RUNNING)):
        for bout in bouts:
            give_up(bout, max(bout.home, bout.away, key=lambda each: each.seed))
        advance_tournament(tournament_id=tournament.pk)
    tournament.refresh_from_db()


def ranking(tournament):
    tournament.refresh_from_db()
    return [each.name for each in progress_of(tournament).ranking]


def player_of(tournament, name):
    return entry(tournament, name).members.get().player


def news(user):
    """What a user's inbox says of tournaments, less what it said before the start."""
    notices = user.notices.filter(key__startswith="tournament", is_outdated=False).order_by("pk")
    texts = (notice.text.partition(": ")[2] for notice in notices)
    return [text for text in texts if not text.startswith(("A storyteller has", "It has started."))]
