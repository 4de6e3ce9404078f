"""The prose editor, on a page that holds nothing else."""

import pytest
from django import forms
from django.template.loader import render_to_string
from playwright.sync_api import expect

from arbiter.editor import SAVED_COOKIE, ProseField, device_key

FROM_DOCS = (
    '<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1">'
    '<p dir="ltr"><span style="font-weight:400;font-style:normal;">She </span>'
    '<span style="font-weight:400;font-style:italic;">smiles </span>'
    '<span style="font-weight:400;">un</span><span style="font-style:italic;">kind</span>'
    '<span style="font-weight:400;">ly.</span></p><br>'
    '<p dir="ltr"><span style="font-weight:700;">Now.</span></p></b>'
)
FROM_WORD = (
    "<html><head><style>p.MsoNormal {margin:0}</style></head><body><!--StartFragment-->\r\n"
    "<p class=MsoNormal>She <i style='mso-bidi-font-style:normal'>smiles </i>un<i>kind</i>ly."
    "<o:p></o:p></p>\r\n<p class=MsoNormal><o:p>&nbsp;</o:p></p>\r\n<p class=MsoNormal><b\r\n"
    "style='mso-bidi-font-weight:normal'>Now.</b></p><!--EndFragment--></body></html>"
)
PASTE = """(box, html) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/html", html);
    box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
}"""


class PostForm(forms.Form):
    text = ProseField(max_length=3_000)


def show_editor(page, initial=""):
    form = PostForm(initial={"text": initial})
    form.fields["text"].keep_on_device("post")
    assets = render_to_string("partials/styles.html") + render_to_string("editor/assets.html")
    html = f"<!doctype html><meta charset=utf-8>{assets}<form>{form}</form>"
    page.route("**/editor/", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto("/editor/")
    expect(page.get_by_role("button", name="Italic")).to_be_visible()
    return page.get_by_label("Text")


@pytest.fixture
def page(visit):
    return visit("/accounts/login/")


def test_the_box_grows_counts_marks_and_previews(page):
    box = show_editor(page)
    empty = box.bounding_box()["height"]
    box.fill("smile — " + "[b]word[/b] " * 300)
    expect(page.locator(".editor-count")).to_have_text("301 words · 607 characters too many")
    assert box.bounding_box()["height"] > 2 * empty

    box.fill("She smiles.")
    box.evaluate("box => box.setSelectionRange(4, 10)")
    page.get_by_role("button", name="Italic").click()
    expect(box).to_have_value("She *smiles*.")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".editor-preview em")).to_have_text("smiles")
    page.get_by_role("button", name="Italic").click()
    expect(box).to_have_value("She smiles.")


def test_a_paste_from_a_word_processor_keeps_its_emphasis(page):
    box = show_editor(page)
    for html in FROM_DOCS, FROM_WORD:
        box.fill("")
        box.evaluate(PASTE, html)
        expect(box).to_have_value("She *smiles* un[i]kind[/i]ly.\n\n**Now.**")


def test_unsent_words_stay_on_the_device_until_the_server_has_them(page, site):
    show_editor(page).fill("Written in a tunnel")
    expect(show_editor(page)).to_have_value("Written in a tunnel")

    box = show_editor(page, initial="Corrected elsewhere")
    expect(box).to_have_value("Corrected elsewhere")
    page.get_by_role("button", name="Add them").click()
    expect(box).to_have_value("Corrected elsewhere\n\nWritten in a tunnel")

    page.context.add_cookies([{"name": SAVED_COOKIE, "value": device_key("post"), "url": site}])
    expect(show_editor(page)).to_have_value("")
