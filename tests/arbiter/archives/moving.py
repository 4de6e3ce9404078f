"""A chronicle on its way from one site to another."""

import json
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import TestCase
from PIL import Image

from arbiter.archives.chronicle.importing import import_chronicle
from arbiter.sheets.portraits import read_picture
from tests.cast import client_of


def picture():
    file = BytesIO()
    Image.new("RGB", (40, 40), "teal").save(file, "PNG")
    return read_picture(BytesIO(file.getvalue()))


def exported(chronicle, user, **sent):
    response = client_of(user).post(f"/chronicles/{chronicle.pk}/export/", sent)
    assert "attachment" in response["Content-Disposition"]
    return response.json()


def imported(file, owner):
    return import_chronicle(stream=BytesIO(json.dumps(file).encode()), owner=owner)


def upload(user, content):
    """The import's page, once the task has run."""
    client, file = client_of(user), SimpleUploadedFile("chronicle.json", content)
    with TestCase.captureOnCommitCallbacks(execute=True):
        answer = client.post("/chronicles/import/", {"file": file})
    return client.get(answer.url) if answer.status_code == 302 else answer
