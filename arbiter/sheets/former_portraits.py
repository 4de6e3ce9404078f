"""The portraits that characters had earlier, which the cards of past rounds go on showing."""

from collections.abc import Collection
from datetime import datetime

from django.utils import timezone

from arbiter.sheets.models import FormerPortrait, Portrait, Sheet


def retire_portrait(sheet: Sheet) -> None:
    """Delete the sheet's portrait, keeping a copy only if a step was played while it stood."""
    for portrait in Portrait.objects.filter(sheet=sheet):
        if sheet.seats.filter(duel__steps__created_at__gte=portrait.since).exists():
            sheet.former_portraits.create(
                webp=portrait.webp, since=portrait.since, until=timezone.now()
            )
        portrait.delete()


def portraits_at(moment: datetime, sheet_ids: Collection[int]) -> dict[int, bytes]:
    """The picture that each of these sheets had then, if it had one."""
    current = Portrait.objects.filter(sheet__in=sheet_ids, since__lte=moment)
    former = FormerPortrait.objects.filter(sheet__in=sheet_ids, since__lte=moment, until__gt=moment)
    found = current.values_list("sheet", "webp").union(former.values_list("sheet", "webp"))
    return {sheet: bytes(webp) for sheet, webp in found}
