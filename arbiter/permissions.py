"""The one table of who may do what. Pages, the API, sockets and the admin panel all ask it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from arbiter.chronicles.models import PLAYING_ROLES, STORYTELLING_ROLES, Chronicle, Definition, Role
from arbiter.duels.models import Duel
from arbiter.duels.selectors.juries import is_named_judge
from arbiter.duels.selectors.listings import sheets_faced_by
from arbiter.duels.selectors.storytellers import is_impartial, keeps_bench
from arbiter.sheets.models import Sheet
from arbiter.visitors import Visitor


class Can(Enum):
    """The actions that a view can require. `TABLE` says who may do each."""

    BROWSE = auto()
    USE_ACCOUNT = auto()
    OPEN_PANEL = auto()
    OPERATE_SITE = auto()
    # Asked of a chronicle, or of anything that has a `chronicle`.
    VISIT = auto()
    VISIT_SIGNED_IN = auto()
    ASK_TO_JOIN = auto()
    BELONG = auto()
    PLAY = auto()
    PLAY_OR_RUN = auto()
    INVITE = auto()
    RUN = auto()
    OWN = auto()
    # Asked of a sheet, and of a definition.
    EDIT_SHEET = auto()
    EDIT_DEFINITION = auto()
    # Asked of a duel.
    WATCH = auto()
    WATCH_SIGNED_IN = auto()
    ANSWER_CHALLENGE = auto()
    SET_TERMS = auto()
    FIGHT = auto()
    NARRATE = auto()
    TALK = auto()
    JUDGE = auto()
    ARRANGE = auto()
    RULE = auto()
    SEE_SECRETS = auto()


def may(visitor: Visitor, action: Can, subject: Any = None) -> bool:
    """Whether the visitor may do an action to a subject, such as a duel or a chronicle."""
    if visitor.only_chronicle and subject and _chronicle_id(subject) != visitor.only_chronicle:
        return False
    return any(holds(visitor, subject) for holds in TABLE[action])


def anyone(visitor: Visitor, subject: object) -> bool:
    return True


def is_signed_in(visitor: Visitor, subject: object) -> bool:
    return visitor.user is not None


def is_operator(visitor: Visitor, subject: object) -> bool:
    return visitor.user is not None and visitor.user.is_superuser


def runs_any_chronicle(visitor: Visitor, subject: object) -> bool:
    return any(role in STORYTELLING_ROLES for role in visitor.roles.values())


def is_in_public_chronicle(visitor: Visitor, subject: Any) -> bool:
    chronicle: Chronicle = subject if isinstance(subject, Chronicle) else subject.chronicle
    return chronicle.is_public


def visits_signed_in(visitor: Visitor, subject: Any) -> bool:
    return is_signed_in(visitor, subject) and may(visitor, Can.VISIT, subject)


def finds_in_arena(visitor: Visitor, subject: Any) -> bool:
    chronicle: Chronicle = subject if isinstance(subject, Chronicle) else subject.chronicle
    return is_signed_in(visitor, subject) and chronicle.is_in_arena


def is_member(visitor: Visitor, subject: Any) -> bool:
    return _role(visitor, subject) is not None


def is_player(visitor: Visitor, subject: Any) -> bool:
    return _role(visitor, subject) in PLAYING_ROLES


def is_storyteller(visitor: Visitor, subject: Any) -> bool:
    return _role(visitor, subject) in STORYTELLING_ROLES


def is_owner(visitor: Visitor, subject: Any) -> bool:
    return _role(visitor, subject) == Role.OWNER


def is_player_who_may_invite(visitor: Visitor, chronicle: Chronicle) -> bool:
    return chronicle.players_invite and is_player(visitor, chronicle)


def owns_sheet(visitor: Visitor, sheet: Sheet) -> bool:
    mine = visitor.user is not None and sheet.owner_id == visitor.user.pk
    return mine and is_player(visitor, sheet)


def keeps_npc(visitor: Visitor, sheet: Sheet) -> bool:
    """Whether it is an NPC of a chronicle that the visitor runs, and not one that they fight."""
    is_theirs = sheet.is_npc and is_storyteller(visitor, sheet)
    return is_theirs and not sheets_faced_by(visitor.user).contains(sheet)


def wrote_definition(visitor: Visitor, definition: Definition) -> bool:
    mine = visitor.user is not None and definition.author_id == visitor.user.pk
    return mine and is_player(visitor, definition)


def is_public(visitor: Visitor, duel: Duel) -> bool:
    return duel.visibility == Duel.Visibility.PUBLIC


def may_see_unlisted(visitor: Visitor, duel: Duel) -> bool:
    unlisted = duel.visibility == Duel.Visibility.UNLISTED
    return unlisted and (duel.was_found_by_link or is_member(visitor, duel))


def watches_signed_in(visitor: Visitor, duel: Duel) -> bool:
    return is_signed_in(visitor, duel) and may(visitor, Can.WATCH, duel)


def is_duelist(visitor: Visitor, duel: Duel) -> bool:
    return bool(visitor.seats_in(duel))


def holds_chosen_seat(visitor: Visitor, duel: Duel) -> bool:
    return visitor.seat_in(duel) is not None


def is_duelist_with_account(visitor: Visitor, duel: Duel) -> bool:
    return is_signed_in(visitor, duel) and is_duelist(visitor, duel)


def is_duelist_in_chronicle(visitor: Visitor, duel: Duel) -> bool:
    """Whether the visitor has a seat, as a guest or a member. Who has left keeps old seats."""
    seat = visitor.seat_in(duel)
    return seat is not None and (bool(seat.guest_key_hash) or is_member(visitor, duel))


def is_spectator_who_may_talk(visitor: Visitor, duel: Duel) -> bool:
    is_invited = duel.spectators_may_talk and is_signed_in(visitor, duel)
    return is_invited and may(visitor, Can.WATCH, duel)


def is_named_as_judge(visitor: Visitor, duel: Duel) -> bool:
    user = visitor.user
    return user is not None and is_member(visitor, duel) and is_named_judge(duel, user)


def is_member_who_looks_on(visitor: Visitor, duel: Duel) -> bool:
    """Whether they may be among a duel's judges or voters. Its `Jury` says whether they are."""
    is_onlooker = is_member(visitor, duel) and not is_duelist(visitor, duel)
    return is_onlooker and may(visitor, Can.WATCH, duel)


def is_challenger_who_may_watch(visitor: Visitor, duel: Duel) -> bool:
    return is_challenger(visitor, duel) and may(visitor, Can.WATCH, duel)


def could_take_open_seat(visitor: Visitor, duel: Duel) -> bool:
    waiting = duel.status == Duel.Status.CHALLENGE
    return waiting and is_player(visitor, duel) and any(s.is_open for s in duel.seats.all())


def is_challenger(visitor: Visitor, duel: Duel) -> bool:
    mine = visitor.user is not None and duel.challenger_id == visitor.user.pk
    return mine and is_player(visitor, duel)


def is_impartial_storyteller(visitor: Visitor, duel: Duel) -> bool:
    """Whether the visitor runs the duel's chronicle and plays against nobody in the duel."""
    return may(visitor, Can.RUN, duel) and is_impartial(duel, visitor.seats_in(duel))


def is_storyteller_with_npcs(visitor: Visitor, duel: Duel) -> bool:
    """They keep the bench, except while a step is held: any ruling would show them its result."""
    may_run = may(visitor, Can.RUN, duel)
    return may_run and keeps_bench(visitor.seats_in(duel)) and not duel.is_held


def _role(visitor: Visitor, subject: Any) -> str | None:
    return visitor.roles.get(_chronicle_id(subject))


def _chronicle_id(subject: Any) -> int:
    return subject.pk if isinstance(subject, Chronicle) else int(subject.chronicle_id)


# An action is allowed if any of its conditions holds.
TABLE: dict[Can, tuple[Callable[[Visitor, Any], bool], ...]] = {
    Can.BROWSE: (anyone,),
    Can.USE_ACCOUNT: (is_signed_in,),
    Can.OPEN_PANEL: (is_operator, runs_any_chronicle),
    Can.OPERATE_SITE: (is_operator,),
    Can.VISIT: (is_in_public_chronicle, is_member, is_operator),
    Can.VISIT_SIGNED_IN: (visits_signed_in,),
    Can.ASK_TO_JOIN: (finds_in_arena,),
    Can.BELONG: (is_member, is_operator),
    Can.PLAY: (is_player,),
    Can.PLAY_OR_RUN: (is_player, is_operator),
    Can.INVITE: (is_player_who_may_invite, is_storyteller, is_operator),
    Can.RUN: (is_storyteller, is_operator),
    Can.OWN: (is_owner, is_operator),
    Can.EDIT_SHEET: (owns_sheet, keeps_npc),
    Can.EDIT_DEFINITION: (wrote_definition, is_storyteller, is_operator),
    Can.WATCH: (
        is_public,
        may_see_unlisted,
        is_duelist,
        could_take_open_seat,
        is_storyteller,
        is_operator,
        is_named_as_judge,
    ),
    Can.WATCH_SIGNED_IN: (watches_signed_in,),
    Can.ANSWER_CHALLENGE: (is_duelist_with_account, could_take_open_seat),
    Can.SET_TERMS: (is_duelist_with_account, is_challenger, is_storyteller, is_operator),
    Can.FIGHT: (holds_chosen_seat,),
    Can.NARRATE: (
        is_duelist_in_chronicle,
        is_challenger_who_may_watch,
        is_storyteller,
        is_operator,
    ),
    Can.TALK: (is_duelist_in_chronicle, is_spectator_who_may_talk, is_storyteller, is_operator),
    Can.JUDGE: (is_member_who_looks_on,),
    Can.ARRANGE: (is_challenger, is_storyteller, is_operator),
    Can.RULE: (is_impartial_storyteller, is_storyteller_with_npcs),
    Can.SEE_SECRETS: (is_impartial_storyteller,),
}
