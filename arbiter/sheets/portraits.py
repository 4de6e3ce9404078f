"""Characters' pictures. Only the pixels of an upload are kept."""

from io import BytesIO
from typing import IO

from django.db import transaction
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.keys import new_key
from arbiter.sheets.models import Portrait, Sheet
from rules.core.refusals import Refused

MAX_MEGABYTES = 8
MAX_MEGAPIXELS = 25
SIDE = 320
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def read_picture(upload: IO[bytes]) -> bytes:
    """A square WebP of an uploaded picture."""
    content = upload.read(MAX_MEGABYTES * 2**20 + 1)
    if len(content) > MAX_MEGABYTES * 2**20:
        raise Refused(_("A picture can be %(most)d MB at most.") % {"most": MAX_MEGABYTES})
    too_large = _("A picture can have %(most)d megapixels at most.") % {"most": MAX_MEGAPIXELS}
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
                raise Refused(too_large)
            return _squared(picture)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused(too_large) from None
    except (OSError, SyntaxError, ValueError):  # Pillow's decoders raise all three
        raise Refused(
            _("This is not a JPEG, PNG, WebP or GIF picture, or it is damaged.")
        ) from None


@transaction.atomic
def set_portrait(*, sheet: Sheet, webp: bytes | None) -> None:
    Portrait.objects.filter(sheet=sheet).delete()
    if webp:
        Portrait.objects.create(sheet=sheet, webp=webp)
    sheet.portrait_key = new_key() if webp else ""
    sheet.save(update_fields=["portrait_key"])


@transaction.atomic
def take_down_portrait(*, sheet: Sheet, by: User) -> None:
    set_portrait(sheet=sheet, webp=None)
    text = _("Took down the portrait of %(name)s.") % {"name": sheet.name}
    record_audit_entry(chronicle=sheet.chronicle, by=by, text=text)


def _squared(picture: Image.Image) -> bytes:
    picture.draft("RGB", (SIDE, SIDE))
    upright = ImageOps.exif_transpose(picture).convert("RGBA")
    # In a tall picture the face is usually near the top.
    square = ImageOps.fit(upright, (SIDE, SIDE), centering=(0.5, 0.2))
    encoded = BytesIO()
    square.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()
