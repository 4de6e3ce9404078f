"""A player's duels, sorted by who has to act."""

from dataclasses import dataclass

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When

from arbiter.chronicles.models import PLAYING_ROLES
from arbiter.duels.models import Duel, Order, Seat
from arbiter.duels.selectors.listings import duels_listed_for
from arbiter.notices.models import Kind, Notice
from arbiter.visitors import Visitor

MAX_LISTED = 10  # of the duels that ask nothing of the player and that they are not in
BALLOT_KINDS = (Kind.BALLOT, Kind.VOTE)


@dataclass(frozen=True, slots=True)
class HomePage:
    to_move: list[Duel]
    to_answer: list[Duel]
    to_judge: list[Duel]
    waiting: list[Duel]
    open_challenges: list[Duel]
    finished: list[Duel]


def home_page_of(visitor: Visitor) -> HomePage:
    seat = Seat.objects.filter(duel=OuterRef("pk"), player=visitor.user)
    sealed = Order.objects.sealed().filter(seat=OuterRef("pk"))
    listed = duels_listed_for(visitor.user)
    is_mine = Q(pk__in=Seat.objects.filter(player=visitor.user).values("duel"))
    finished = listed.filter(is_mine, status=Duel.Status.OVER).order_by("-ended_at")

    is_challenge, is_running = Q(status=Duel.Status.CHALLENGE), Q(status=Duel.Status.RUNNING)
    to_answer = is_challenge & Q(Exists(seat.filter(has_accepted=False)))
    to_move = is_running & Q(Exists(seat.filter(~Exists(sealed), is_asked=True)), latest=F("shown"))
    due = Case(When(clock__paused_at=None, then="clock__deadline"))
    # The notice stands for just as long as the ballot is wanted.
    ballots = Notice.objects.still_true().filter(user=visitor.user, kind__in=BALLOT_KINDS)
    to_judge = Q(pk__in=ballots.values("duel"))
    # Not only the listed ones: a judge may be named for a private duel.
    duels: QuerySet[Duel] = Duel.objects.with_seats().select_related("chronicle")
    unfinished = list(
        duels.filter(is_mine | to_judge, is_challenge | is_running)
        .annotate(is_to_move=to_move, is_to_answer=to_answer, is_to_judge=to_judge, due=due)
        .order_by(F("due").asc(nulls_last=True), "changed_at")
    )

    plays_in = [chronicle for chronicle, role in visitor.roles.items() if role in PLAYING_ROLES]
    open_seat = Seat.objects.filter(duel=OuterRef("pk"), player=None, name="")
    open_challenges = listed.filter(
        is_challenge, Exists(open_seat), ~Exists(seat), chronicle__in=plays_in
    )
    return HomePage(
        to_move=[duel for duel in unfinished if duel.is_to_move],
        to_answer=[duel for duel in unfinished if duel.is_to_answer],
        to_judge=[duel for duel in unfinished if duel.is_to_judge],
        waiting=[d for d in unfinished if not (d.is_to_move or d.is_to_answer or d.is_to_judge)],
        open_challenges=list(open_challenges[:MAX_LISTED]),
        finished=list(finished[:MAX_LISTED]),
    )
