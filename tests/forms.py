"""The forms of a page, as a browser would send them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin


@dataclass
class PageForm:
    action: str
    data: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)  # (address, what the button adds to the data)

    def add(self, name, value):
        self.data.setdefault(name, []).append(value)


class _FormReader(HTMLParser):
    def __init__(self, address, filler):
        super().__init__()
        self.address, self.filler = address, filler
        self.forms, self.form, self.open = [], None, None

    def handle_starttag(self, tag, attrs):
        given = {name: value or "" for name, value in attrs}
        if tag == "form" and given.get("method", "").lower() == "post":
            self.form = PageForm(self._resolve(given.get("action", "")))
            self.forms.append(self.form)
        elif self.form is None or "disabled" in given:
            return
        elif given.get("type", "submit" if tag == "button" else "") == "submit":
            action = self._resolve(given.get("formaction") or self.form.action)
            named = {given["name"]: given.get("value", "")} if "name" in given else {}
            self.form.buttons.append((action, named))
        elif tag == "option" and self.open:
            self._choose(self.open, given)
        elif "name" in given:
            self._read_field(tag, given)

    def _read_field(self, tag, given):
        name, kind = given["name"], given.get("type", "text")
        if tag in ("select", "textarea"):
            self.open = given
            if tag == "textarea":
                self.form.add(name, "")
        elif kind == "radio":
            self._choose(given, given)
        elif kind == "checkbox":
            if "checked" in given or "required" in given:
                self.form.add(name, given.get("value", "on"))
        elif tag == "input" and kind != "file":
            self.form.add(name, given.get("value") or (self.filler if "required" in given else ""))

    def _choose(self, control, option):
        is_marked = "selected" in option or "checked" in option
        is_unanswered = "required" in control and not any(self.form.data.get(control["name"], ()))
        is_first = control["name"] not in self.form.data and "multiple" not in control
        if is_marked or is_unanswered or is_first:
            self.form.data[control["name"]] = [option.get("value", "")]

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.open:
            self.form.data[self.open["name"]][-1] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag == "textarea" and self.open:
            texts = self.form.data[self.open["name"]]
            texts[-1] = texts[-1] or self.filler
        if tag in ("select", "textarea"):
            self.open = None
        elif tag == "form":
            self.form = None

    def _resolve(self, action):
        return urldefrag(urljoin(self.address, action)).url


def forms_in(html, address, *, filler=""):
    """Each form that posts. `filler` goes into every empty text area and required field."""
    reader = _FormReader(address, filler)
    reader.feed(html)
    return reader.forms


def token_for(client):
    """The CSRF token of a newly rendered page, in this client's browser."""
    form = forms_in(client.get("/verify/").text, "/verify/")[-1]
    return {"csrfmiddlewaretoken": form.data["csrfmiddlewaretoken"]}
