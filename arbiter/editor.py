"""The form field in which players write prose. A page that shows it includes editor/assets.html.

class PostForm(forms.Form):
    text = ProseField(label=_("Your post"))

form.fields["text"].keep_on_device("post", duel.pk, user.pk)
...
return mark_saved(request, redirect(duel))
"""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from arbiter.fragments import BlankRenderedOnce
from rules.core.referee import MAX_PROSE_LENGTH

SAVED_COOKIE = "words_saved"  # read by static/js/editor/device.js


class ProseEditor(BlankRenderedOnce, forms.Textarea):
    """A text area to which static/js/editor/editor.js adds a toolbar, a count and a preview."""

    template_name = "editor/widget.html"
    max_length = MAX_PROSE_LENGTH
    device_key = ""

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"rows": 8, "dir": "auto", **(attrs or {})})

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        context["widget"] |= {"max_length": self.max_length, "device_key": self.device_key}
        return context


class ProseField(forms.CharField):
    """Prose as it was typed, with its marks."""

    widget = ProseEditor
    default_error_messages = {
        "max_length": _("This has %(show_value)d characters. Shorten it to %(limit_value)d.")
    }

    def __init__(self, *, max_length: int = MAX_PROSE_LENGTH, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)
        self.widget.max_length = max_length

    def keep_on_device(self, *purpose: object) -> None:
        """Have the browser keep unsent words. `purpose` says who writes what, and where."""
        self.widget.device_key = device_key(*purpose)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}  # With `maxlength`, a browser cuts the end off a long paste and says nothing.


def device_key(*purpose: object) -> str:
    """The name under which a browser keeps unsent words. It gives away nothing of `purpose`."""
    return salted_hmac(__name__, repr(purpose), algorithm="sha256").hexdigest()[:16]


def mark_saved(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Tell the browser that the words it posted are stored, so that it drops its own copy."""
    if key := slugify(request.POST.get("device_key", "")[:64]):
        response.set_cookie(SAVED_COOKIE, key, max_age=timedelta(days=30), samesite="Lax")
    return response
