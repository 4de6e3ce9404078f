from arbiter.duels.models import Duel
from arbiter.duels.services.locking import locked, mark_changed
from arbiter.keys import new_key


def set_visibility(*, duel: Duel, visibility: str, revoke_link: bool = False) -> Duel:
    """Choose who can watch a duel.

    Revoking gives an unlisted duel a new address, and the old one stops working.
    """
    with locked(duel.pk) as duel:
        duel.visibility = visibility
        if revoke_link:
            duel.link_key = new_key()
        mark_changed(duel)
    return duel
