"""How a reader wants their posts, which their browser remembers."""

from contextlib import suppress
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from arbiter.forums.portions import MAX_STEP
from arbiter.forums.posts.formats import FORMATS, MAX_LIMIT, SMALLEST_LIMIT, USUAL_FORMAT
from arbiter.forums.posts.lengths import Length, Scope

REMEMBERED_SECONDS = 365 * 24 * 60 * 60


class PostForm(forms.Form):
    """The choices for a forum post. Any that the address leaves out are those made last."""

    format = forms.ChoiceField(
        label=_("Your forum"),
        choices=[(name, each.label) for name, each in FORMATS.items()],
        initial=USUAL_FORMAT,
    )
    limit = forms.IntegerField(
        label=_("Longest post"),
        min_value=SMALLEST_LIMIT,
        max_value=MAX_LIMIT,
        required=False,
        widget=forms.NumberInput({"placeholder": _("The usual")}),
    )
    length = forms.ChoiceField(label=_("What to tell"), choices=Length, initial=Length.EVERYTHING)
    scope = forms.ChoiceField(label=_("Which steps"), choices=Scope, initial=Scope.STEP)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__({})
        self.request = request
        self.chosen = {name: request.GET[name] for name in self.fields if name in request.GET}
        self.data = {"format": self.chosen.get("format") or self._remembered("format")}
        # The page says which forum its limit was shown for. Another forum has a limit of its own.
        if request.GET.get("limit_for", self.data["format"]) != self.data["format"]:
            self.chosen.pop("limit", None)
        self.data = {name: self._remembered(name) for name in self.fields} | self.chosen
        self.full_clean()

    def value(self, name: str) -> Any:
        """The choice or, if it was a bad one, the usual."""
        return self.cleaned_data.get(name, self.fields[name].initial)

    def remember(self, response: HttpResponse) -> None:
        for name in self.chosen if self.is_valid() else ():
            value = str(self.value(name) or "")
            response.set_cookie(self._cookie(name), value, REMEMBERED_SECONDS, samesite="Lax")

    def _remembered(self, name: str) -> Any:
        with suppress(forms.ValidationError):
            return self.fields[name].clean(self.request.COOKIES.get(self._cookie(name)))
        return self.fields[name].initial

    def _cookie(self, name: str) -> str:
        if name == "limit":
            return f"forum_limit_{self.data['format']}"
        return "forum" if name == "format" else f"forum_{name}"


class PortionForm(forms.Form):
    """The step at which a long duel's post goes on."""

    step = forms.IntegerField(min_value=0, max_value=MAX_STEP, required=False)

    def start(self) -> int:
        return (self.cleaned_data["step"] or 0) if self.is_valid() else 0
