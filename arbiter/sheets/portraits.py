"""Characters' pictures. Only the pixels of an upload are kept."""

import math
import threading
from io import BytesIO
from typing import IO

from django.db import transaction
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.keys import new_key
from arbiter.sheets.former_portraits import retire_portrait
from arbiter.sheets.models import Portrait, Sheet
from rules.core.refusals import Refused

MAX_MEGABYTES = 8
# By kind, so that decoding takes under 100 MB. Pillow needs 4 bytes for a pixel, 16 in a WebP and
# up to 8 in a progressive JPEG. It decodes any other JPEG at a fraction of its size.
MAX_MEGAPIXELS = {"JPEG": 25, "progressive JPEG": 8, "PNG": 16, "GIF": 16, "WEBP": 4}
MAX_SIDE = 20_000  # pixels
MAX_REDUCED_PIXELS = 1_000_000
SIDE = 320
SMALL_SIDE = 112  # beside a post or in a list
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")

_one_at_a_time = threading.Lock()


def read_picture(upload: IO[bytes]) -> bytes:
    """A square WebP of an uploaded picture."""
    content = upload.read(MAX_MEGABYTES * 2**20 + 1)
    if len(content) > MAX_MEGABYTES * 2**20:
        raise Refused(_("A picture can be %(most)d MB at most.") % {"most": MAX_MEGABYTES})
    try:
        with _one_at_a_time, Image.open(BytesIO(content), formats=FORMATS) as picture:
            _check_size(picture)
            return _squared(picture)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused(_("This picture has far too many megapixels.")) from None
    except (OSError, SyntaxError, ValueError):  # Pillow's decoders raise all three
        raise Refused(
            _("This is not a JPEG, PNG, WebP or GIF picture, or it is damaged.")
        ) from None


@transaction.atomic
def set_portrait(*, sheet: Sheet, webp: bytes | None) -> None:
    retire_portrait(sheet)
    if webp:
        Portrait.objects.create(sheet=sheet, webp=webp)
    sheet.portrait_key = new_key() if webp else ""
    sheet.save(update_fields=["portrait_key"])


@transaction.atomic
def erase_portraits(*, sheet: Sheet) -> None:
    """Remove the portrait, and those that the cards of past rounds still show."""
    set_portrait(sheet=sheet, webp=None)
    sheet.former_portraits.all().delete()


@transaction.atomic
def take_down_portrait(*, sheet: Sheet, by: User) -> None:
    erase_portraits(sheet=sheet)
    text = _("Took down the portrait of %(name)s.") % {"name": sheet.name}
    record_audit_entry(chronicle=sheet.chronicle, by=by, text=text)


def small_copy(webp: bytes) -> bytes:
    encoded = BytesIO()
    with Image.open(BytesIO(webp), formats=["WEBP"]) as picture:
        picture.resize((SMALL_SIDE, SMALL_SIDE)).save(encoded, "WEBP", quality=80)
    return encoded.getvalue()


def _check_size(picture: Image.Image) -> None:
    kind = picture.format if picture.format in MAX_MEGAPIXELS else "JPEG"  # or its variant, MPO
    if picture.info.get("progressive"):
        kind = "progressive JPEG"
    if picture.width * picture.height > MAX_MEGAPIXELS[kind] * 2**20:  # so 2048 x 2048 is 4
        message = _("A %(kind)s picture can have %(most)d megapixels at most. Make it smaller.")
        raise Refused(message % {"kind": kind, "most": MAX_MEGAPIXELS[kind]})
    if max(picture.size) > MAX_SIDE:
        raise Refused(_("A picture can be %s pixels wide or tall at most.") % f"{MAX_SIDE:,}")


def _reduced(picture: Image.Image) -> Image.Image:
    """A small RGBA copy, made strip by strip: converting the whole would copy it at full size."""
    width, height = picture.size
    factor = math.ceil(math.sqrt(width * height / MAX_REDUCED_PIXELS))
    small = Image.new("RGBA", (math.ceil(width / factor), math.ceil(height / factor)))
    rows = 8 * factor
    for top in range(0, height, rows):
        strip = picture.crop((0, top, width, min(top + rows, height)))
        small.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    orientation = ExifTags.Base.Orientation
    small.getexif()[orientation] = picture.getexif().get(orientation, 1)
    return small


def _squared(picture: Image.Image) -> bytes:
    picture.draft("RGB", (SIDE, SIDE))
    upright = ImageOps.exif_transpose(_reduced(picture))
    # In a tall picture the face is usually near the top.
    square = ImageOps.fit(upright, (SIDE, SIDE), centering=(0.5, 0.2))
    encoded = BytesIO()
    square.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()
