"""Who a character is, beside their combat sheet. It is public, and needs no approval."""

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.prose import read_colour
from arbiter.sheets.models import Sheet
from rules.core.codec import Value
from rules.core.refusals import Refused


class Profile(Value, frozen=True):
    """The fields of `Sheet` that make up its profile. The first two are prose."""

    appearance: str = ""
    history: str = ""
    portrait_credit: str = ""
    colour: str = ""


PROFILE_FIELDS = Profile.__struct_fields__


def profile_of(sheet: Sheet) -> Profile:
    return Profile(*(getattr(sheet, name) for name in PROFILE_FIELDS))


def checked_profile(profile: Profile) -> dict[str, str]:
    """The profile as fields of a `Sheet`, or a refusal."""
    # PostgreSQL cannot store a null character.
    fields = {name: getattr(profile, name).replace("\0", "").strip() for name in PROFILE_FIELDS}
    for name, text in fields.items():
        field = Sheet._meta.get_field(name)
        if len(text) > (most := getattr(field, "max_length", 0)):
            message = _("The %(part)s can have %(most)d characters at most.")
            part = getattr(field, "verbose_name", name)
            raise Refused(message % {"part": part, "most": most}, field=name)
    if fields["colour"] and not read_colour(fields["colour"]):
        message = _("That is not a colour. Give a name, such as teal, or a code, such as #9b59b6.")
        raise Refused(message, field="colour")
    return fields | {"colour": read_colour(fields["colour"])}


def set_profile(*, sheet: Sheet, profile: Profile) -> None:
    for name, text in checked_profile(profile).items():
        setattr(sheet, name, text)
    sheet.save(update_fields=PROFILE_FIELDS)


@transaction.atomic
def take_down_profile(*, sheet: Sheet, by: User) -> None:
    """Clear a profile's words. The audit log says so, and does not repeat them."""
    if sheet.has_profile:
        set_profile(sheet=sheet, profile=Profile(colour=sheet.colour))
        text = _("Took down the profile of %(name)s.") % {"name": sheet.name}
        record_audit_entry(chronicle=sheet.chronicle, by=by, text=text)
