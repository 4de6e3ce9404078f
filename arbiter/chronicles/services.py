"""Starting a chronicle, and who is in it."""

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.chronicles.judges import check_judges
from arbiter.chronicles.models import STORYTELLING_ROLES, Chronicle, Membership, Role
from rules.core.codec import Json
from rules.core.refusals import Refused


@transaction.atomic
def start_chronicle(
    *,
    owner: User,
    name: str,
    description: str = "",
    is_public: bool = True,
    is_listed: bool = False,
) -> Chronicle:
    chronicle = Chronicle.objects.create(
        name=name, description=description, is_public=is_public, is_listed=is_listed
    )
    chronicle.memberships.create(user=owner, role=Role.OWNER)
    chronicle.invitations.create()
    return chronicle


@transaction.atomic
def set_default_options(*, chronicle: Chronicle, system: str, options: Json, by: User) -> None:
    game = chronicle.find_game(system)
    options = game.read_options(options)
    check_judges(chronicle, game.named_judges(options))
    chronicle.default_options = lock_chronicle(chronicle).default_options | {game.id: options}
    chronicle.save(update_fields=["default_options"])
    text = _("Set the default options for %(game)s.") % {"game": game.name}
    record_audit_entry(chronicle=chronicle, by=by, text=text)


@transaction.atomic
def change_role(*, membership: Membership, role: Role, by: User) -> None:
    check_authority(by, membership.chronicle, membership.role, role)
    if role != Role.OWNER:
        check_an_owner_stays(membership)
    text = _("Changed the role of %(member)s to %(role)s.") % {
        "member": membership,
        "role": role.label,
    }
    membership.role = role
    membership.save(update_fields=["role"])
    record_audit_entry(chronicle=membership.chronicle, by=by, text=text)


def check_authority(by: User, chronicle: Chronicle, *roles: str) -> None:
    """Refuse a user who may not give these roles or take them away."""
    outranking = STORYTELLING_ROLES if set(roles).isdisjoint(STORYTELLING_ROLES) else [Role.OWNER]
    if not (by.is_superuser or chronicle.memberships.filter(user=by, role__in=outranking).exists()):
        raise Refused(_("Only an owner can appoint or remove storytellers and owners."))


def check_an_owner_stays(leaving: Membership) -> None:
    owners = lock_chronicle(leaving.chronicle).memberships.filter(role=Role.OWNER)
    if list(owners) == [leaving]:
        raise Refused(_("A chronicle needs an owner. Make someone else one first."))


def lock_chronicle(chronicle: Chronicle) -> Chronicle:
    return Chronicle.objects.select_for_update(no_key=True).get(pk=chronicle.pk)
