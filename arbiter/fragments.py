"""Parts of pages that are rendered once and then kept in memory.

    {% fragment "duels/tabs.html" has_desk=True %}

The template sees only the values that it is given, and they are the key. So a kept copy is never
stale, and never shows one viewer what was rendered from another's secrets.
"""

import hashlib
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from django import forms
from django.core.cache import caches
from django.template.loader import render_to_string
from django.utils.functional import Promise
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language
from msgspec.json import encode


def render_fragment(template_name: str, **values: Any) -> SafeString:
    """The template's HTML. The values must be plain data: a model is refused."""
    return rendered_once((template_name, values), lambda: render_to_string(template_name, values))


def rendered_once(made_of: object, render: Callable[[], str]) -> SafeString:
    """What `render` returns, which must depend on nothing but the plain data in `made_of`."""
    cache = caches["template_fragments"]
    key = digest_of((made_of, get_language(), get_current_timezone_name()))
    if (html := cache.get(key)) is None:
        cache.set(key, html := render(), None)
    return SafeString(html)  # a template has escaped it


def digest_of(data: object) -> str:
    return hashlib.sha256(encode(data, enc_hook=_as_text)).hexdigest()


def _as_text(value: object) -> tuple[str, str]:
    if not isinstance(value, SafeString | Promise | Fraction):
        raise TypeError(f"A fragment takes plain data, and not a {type(value).__name__}.")
    return type(value).__name__, repr(str(value))


class BlankRenderedOnce(forms.Widget):
    """A mixin for a widget that stands on a much-read page. What is typed in it is not kept."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        if value:
            return super().render(name, value, attrs, renderer)
        return render_fragment(self.template_name, **self.get_context(name, value, attrs))
