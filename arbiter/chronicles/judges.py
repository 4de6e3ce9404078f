"""The judges that a game's options name, checked against a chronicle's members."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from arbiter.chronicles.models import Chronicle
from rules.core.refusals import Refused
from rules.core.setup import folded


def unknown_judges(
    chronicle: Chronicle, named: Sequence[str], *, fighting: Iterable[int] = ()
) -> list[str]:
    """Those of `named` who are not members, or who are among the users `fighting`."""
    if not named:
        return []
    members = chronicle.memberships.exclude(user__in=fighting)
    known = set(map(folded, members.values_list("user__username", flat=True)))
    return [name for name in named if folded(name) not in known]


def check_judges(
    chronicle: Chronicle, named: Sequence[str], *, fighting: Iterable[int] = ()
) -> None:
    """Refuse options that name a judge who could never sit."""
    if names := ", ".join(unknown_judges(chronicle, named, fighting=fighting)):
        problem = _("A judge must be a member who does not fight. Check this username: %(names)s.")
        raise Refused(problem % {"names": names}, field="judges")
