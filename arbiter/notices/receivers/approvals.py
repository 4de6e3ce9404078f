"""Sheets and proposed definitions that wait for a storyteller, and a sheet's answer."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.models import STORYTELLING_ROLES, Definition, Membership
from arbiter.notices.models import Kind, Notice
from arbiter.notices.services import notify, retract
from arbiter.sheets.models import Sheet
from arbiter.sheets.signals import sheet_answered


@receiver(post_save, sender=Sheet)
def sheet_saved(instance: Sheet, created: bool, update_fields: Any, **kwargs: Any) -> None:
    if update_fields and "submitted_at" not in update_fields:
        return
    if not (created or instance.remark):
        retract(f"sheet {instance.pk} answer", users=[instance.owner_id])
    if instance.submitted_at and instance.owner:
        text = _("%(who)s's sheet of %(name)s waits for your approval.")
        text %= {"who": instance.owner, "name": instance.name}
        _ask(instance, instance.owner, text, "admin:sheets_sheet_change")
    elif not created:
        _stop_asking(instance)


@receiver(sheet_answered)
def answered(sheet: Sheet, by: User | None = None, remark: str = "", **kwargs: Any) -> None:
    _stop_asking(sheet)
    if remark:
        text = _("%(by)s sent back your sheet of %(name)s: “%(remark)s”")
    elif by:
        text = _("%(by)s approved your sheet of %(name)s.")
    else:
        text = _("Your sheet of %(name)s needs no approval any more, and is ready to duel.")
    if by is None or by.pk != sheet.owner_id:
        topic, url = f"sheet {sheet.pk} answer", sheet.get_absolute_url()
        text %= {"by": by, "name": sheet.name, "remark": remark}
        key = f"{topic} {timezone.now().timestamp()}"
        notify([sheet.owner_id], Kind.APPROVAL, key, text, url, replaces=topic)


@receiver(post_save, sender=Definition)
def definition_saved(instance: Definition, created: bool, **kwargs: Any) -> None:
    if instance.proposed is not None and instance.author:
        text = _("%(who)s proposes “%(name)s” in the workshop.")
        text %= {"who": instance.author, "name": instance.proposed["name"]}
        _ask(instance, instance.author, text, "workshop:review")
    elif not created:
        _stop_asking(instance)


@receiver(post_delete, sender=Sheet)
@receiver(post_delete, sender=Definition)
def deleted(instance: Sheet | Definition, **kwargs: Any) -> None:
    members = Membership.objects.filter(chronicle=instance.chronicle_id)
    retract(_topic(instance), users=members.values_list("user", flat=True))


def _ask(work: Sheet | Definition, author: User, text: str, route: str) -> None:
    """Call the storytellers once, however often the author saves it before they answer."""
    topic, others = _topic(work) + "waits ", set(_storytellers(work)) - {author.pk}
    told = Notice.objects.still_true().filter(user__in=others, key__startswith=topic)
    others -= set(told.values_list("user", flat=True))
    key = f"{topic}{timezone.now().timestamp()}"
    notify(others, Kind.STORYTELLER, key, text, reverse(route, args=[work.pk]))


def _stop_asking(work: Sheet | Definition) -> None:
    retract(_topic(work) + "waits ", users=_storytellers(work))


def _topic(work: Sheet | Definition) -> str:
    return f"{work._meta.model_name} {work.pk} "


def _storytellers(work: Sheet | Definition) -> list[int]:
    members = Membership.objects.filter(chronicle=work.chronicle_id, role__in=STORYTELLING_ROLES)
    return list(members.values_list("user", flat=True))
