"""Who may judge a duel or vote on it, and whether enough of them have."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from arbiter.accounts.models import User
from arbiter.chronicles.models import STORYTELLING_ROLES, Membership
from arbiter.duels.models import Duel, Hearing, SealedBallot
from arbiter.duels.selectors.positions import shown_position
from rules.core.ballots import MAX_JUDGES, BallotCall
from rules.core.setup import folded


@dataclass(frozen=True)
class Jury:
    """The people of a duel's open hearing. It tells who has sealed, and never what."""

    duel: Duel
    hearing: Hearing
    call: BallotCall

    @cached_property
    def storytellers(self) -> list[User]:
        return [each.user for each in self._onlookers if each.role in STORYTELLING_ROLES]

    @cached_property
    def named(self) -> list[User]:
        """Those of the named judges who are members, do not fight and have not had their say."""
        return self._fresh(_called(self.call.named, (each.user for each in self._onlookers)))

    @cached_property
    def judges(self) -> list[User]:
        """The storytellers stand in when no named judge can sit, or once the time is up."""
        if not self.call.wanted:
            return []
        if self.named and not self.hearing.is_overdue:
            return self.named
        return list(dict.fromkeys([*self.named, *self._fresh(self.storytellers)]))

    @cached_property
    def voters(self) -> list[User]:
        if not self.call.has_vote:
            return []
        is_private = self.duel.visibility == Duel.Visibility.PRIVATE
        watching = self.storytellers if is_private else [each.user for each in self._onlookers]
        return [user for user in watching if user not in self.judges]

    @property
    def wanted(self) -> int:
        """How many judges' ballots make it complete."""
        return min(len(self.named) or self.call.wanted, len(self.judges), MAX_JUDGES)

    @property
    def have_judged(self) -> list[User]:
        return self._have_sealed(is_vote=False)

    @property
    def have_voted(self) -> list[User]:
        return self._have_sealed(is_vote=True)

    @property
    def awaited(self) -> list[User]:
        """Whoever could still seal a ballot or a vote."""
        judges = [user for user in self.judges if user not in self.have_judged]
        return judges + [user for user in self.voters if user not in self.have_voted]

    @property
    def is_complete(self) -> bool:
        """Whether it is time to count: all are in or, once the time is up, enough to decide."""
        deciding = self.have_judged if self.judges else self.have_voted
        if self.hearing.is_overdue or not deciding:
            return bool(deciding)
        return len(self.have_judged) >= self.wanted and set(self.voters) <= set(self.have_voted)

    @cached_property
    def _onlookers(self) -> list[Membership]:
        fighting = [seat.player_id for seat in self.duel.seats.all() if seat.player_id]
        members = Membership.objects.filter(chronicle=self.duel.chronicle_id, user__is_active=True)
        return list(members.exclude(user__in=fighting).select_related("user").order_by("pk"))

    @cached_property
    def _is_vote_of(self) -> dict[int, bool]:
        return dict(self.hearing.ballots.values_list("author", "is_vote"))

    def _have_sealed(self, *, is_vote: bool) -> list[User]:
        """A ballot lapses if its author leaves the chronicle or takes a seat in the duel."""
        users = (each.user for each in self._onlookers)
        return [user for user in users if self._is_vote_of.get(user.pk) is is_vote]

    def _fresh(self, users: Collection[User]) -> list[User]:
        recused = _called(self.call.recused, users)
        return [user for user in users if user not in recused]


def jury_of(duel: Duel) -> Jury | None:
    """The jury, while the duel is with its judges. Any other duel costs no query."""
    if not duel.is_with_judges:
        return None
    hearing = duel.hearings.filter(step=duel.asking_since).first()
    call = hearing and duel.game.ballots_wanted(shown_position(duel).state)
    return Jury(duel, hearing, call) if hearing and call else None


def last_ballot_of(duel: Duel, user: User) -> SealedBallot | None:
    """The user's own ballot or vote, in the open hearing or else in an earlier one."""
    return user.ballots.filter(hearing__duel=duel).select_related("hearing").last()


def is_named_judge(duel: Duel, user: User) -> bool:
    return bool(_called(duel.game.named_judges(duel.options), [user]))


def _called(names: Iterable[str], users: Iterable[User]) -> list[User]:
    wanted = set(map(folded, names))
    return [user for user in users if folded(user.username) in wanted]
