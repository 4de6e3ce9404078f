import json

from playwright.sync_api import expect

from tests.arbiter.archives.moving import exported


def test_the_page_follows_an_import_to_its_end(visit, duel, storyteller, stranger):
    file = exported(duel.chronicle, storyteller)
    file["duels"] = [file["duels"][0] | {"id": number} for number in range(20)]
    page = visit("/chronicles/import/", stranger, phone=True)

    upload = {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(file).encode()}
    page.get_by_label("The chronicle's file").set_input_files(upload)
    page.get_by_role("button", name="Import").click()

    expect(page.get_by_role("heading", name="The Academy is here")).to_be_visible()
    expect(page.get_by_text("Duels: 20.")).to_be_visible()
