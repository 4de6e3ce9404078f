from arbiter.duels.models import Duel
from arbiter.duels.services.locking import locked, mark_changed
from arbiter.keys import new_key


def set_visibility(
    *,
    duel: Duel,
    visibility: str,
    revoke_link: bool = False,
    spectators_may_talk: bool | None = None,
) -> Duel:
    """Choose who can watch a duel and, if it is given, whether they may join its talk.

    Revoking gives an unlisted duel a new address, and the old one stops working.
    """
    with locked(duel.pk) as duel:
        duel.visibility = visibility
        if spectators_may_talk is not None:
            duel.spectators_may_talk = spectators_may_talk
        if revoke_link:
            duel.link_key = new_key()
        mark_changed(duel)
    return duel
