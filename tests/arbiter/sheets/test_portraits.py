from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import ExifTags, Image

from arbiter.sheets.portraits import MAX_MEGABYTES, SIDE, SMALL_SIDE, read_picture
from rules.core.refusals import Refused
from tests.cast import client_of, sheet_of


def picture(size=(40, 90), mode="RGB", kind="PNG", **options):
    file = BytesIO()
    Image.new(mode, size).save(file, kind, **options)
    return file.getvalue()


@pytest.fixture
def sheet(chronicle, ada):
    sheet = sheet_of(ada, chronicle)
    upload = {"picture": SimpleUploadedFile("me.png", picture())}
    client_of(ada).post(reverse("sheets:change_portrait", args=[sheet.pk]), upload)
    sheet.refresh_from_db()
    return sheet


def test_a_portrait_is_shown_on_the_sheet_and_served_as_a_small_square(sheet, client):
    served = client.get(sheet.portrait_url)

    assert sheet.portrait_url in client.get(sheet.get_absolute_url()).text
    assert (served["Content-Type"], served.cookies) == ("image/webp", {})
    assert Image.open(BytesIO(served.content)).size == (SIDE, SIDE)


def test_lists_and_posts_get_a_smaller_copy(sheet, client):
    address = f"{sheet.portrait_url}?small"

    assert address in client.get(sheet.chronicle.get_absolute_url()).text
    assert Image.open(BytesIO(client.get(address).content)).size == (SMALL_SIDE, SMALL_SIDE)


def test_a_portrait_is_found_only_with_its_key(sheet, client):
    assert client.get(reverse("sheets:portrait", args=[sheet.pk, "0" * 32])).status_code == 404


def test_its_owner_can_remove_it(sheet, ada, client):
    client_of(ada).post(reverse("sheets:change_portrait", args=[sheet.pk]), {"remove": ""})

    assert client.get(sheet.portrait_url).status_code == 404


def test_a_storyteller_can_take_it_down(sheet, storyteller, chronicle, client):
    chosen = {"action": "take_down_portraits", "_selected_action": [sheet.pk]}

    client_of(storyteller).post(reverse("admin:sheets_sheet_changelist"), chosen)

    assert client.get(sheet.portrait_url).status_code == 404
    assert chronicle.audit_entries.get().text == "Took down the portrait of Ada."


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("P", "GIF"), ("LA", "PNG")])
def test_pictures_of_every_usual_kind_are_read(mode, kind):
    assert (
        Image.open(BytesIO(read_picture(BytesIO(picture(mode=mode, kind=kind))))).format == "WEBP"
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_picture_is_turned_upright(kind):
    on_its_side, file, exif = Image.new("RGB", (1_501, 1_501), "blue"), BytesIO(), Image.Exif()
    on_its_side.paste("red", (0, 0, 750, 1_501))
    exif[ExifTags.Base.Orientation] = 6  # its left side is its top
    on_its_side.save(file, kind, exif=exif)

    square = Image.open(BytesIO(read_picture(BytesIO(file.getvalue())))).convert("RGB")

    for row, colour in (0, (255, 0, 0)), (SIDE - 1, (0, 0, 255)):
        for column in 0, SIDE - 1:
            assert square.getpixel((column, row)) == pytest.approx(colour, abs=10)


def test_what_a_camera_wrote_in_the_file_is_dropped():
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "My real name"

    assert b"My real name" not in read_picture(BytesIO(picture(kind="JPEG", exif=exif)))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<svg/>", "not a JPEG"),
        (lambda: picture()[:50], "damaged"),
        (lambda: picture((6_000, 5_000), "1"), "megapixels"),
        (lambda: picture((2_049, 2_048), kind="WEBP", method=0), "WEBP .* 4 megapixels"),
        (lambda: picture((3_000, 3_000), "L", "JPEG", progressive=True), "progressive JPEG"),
        (lambda: picture((1, 20_001)), "20,000 pixels"),
        (lambda: bytes(MAX_MEGABYTES * 2**20 + 1), "MB at most"),
    ],
)
def test_anything_else_is_refused_with_the_cause(make, cause):
    with pytest.raises(Refused, match=cause):
        read_picture(BytesIO(make()))
