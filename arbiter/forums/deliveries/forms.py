"""A storyteller's form for a destination."""

from contextlib import suppress
from typing import Any

import httpx
from django import forms
from django.conf import settings
from django.core.validators import RegexValidator, URLValidator
from django.utils.translation import gettext_lazy as _
from unfold.widgets import (
    UnfoldAdminPasswordWidget,
    UnfoldAdminURLInputWidget,
    UnfoldBooleanSwitchWidget,
)

from arbiter.forums.deliveries.discourse import place_at
from arbiter.forums.deliveries.webhooks import new_signing_key
from arbiter.forums.models import Destination
from arbiter.networks import may_reach

MAX_DESTINATIONS = 10
fits_a_header = RegexValidator(r"\A[!-~]*\Z", _("Use plain Latin characters, with no spaces."))


class DestinationForm(forms.ModelForm):  # type: ignore[type-arg]
    has_moved_forum = False

    url = forms.URLField(
        label=_("Address"),
        help_text=_(
            "Discord: the webhook URL from the channel’s settings, under Integrations. "
            "In a forum channel, each duel gets a thread. "
            "Discourse: the address of one topic for all duels, or of a category for a topic each. "
            "Signed webhook: where to send the JSON."
        ),
        max_length=500,
        assume_scheme="https",
        widget=UnfoldAdminURLInputWidget,
    )
    api_key = forms.CharField(
        label=_("Discourse API key"),
        help_text=_("It is never shown again. Leave it empty to keep the one that is saved."),
        max_length=200,
        required=False,
        validators=[fits_a_header],
        widget=UnfoldAdminPasswordWidget({"autocomplete": "new-password"}),
    )
    skips_missed = forms.BooleanField(
        label=_("Leave out what it has missed"),
        help_text=_(
            "Otherwise, once it is switched on, it posts what it missed in the last week. "
            "The delivery log can still send each post that is left out."
        ),
        required=False,
        widget=UnfoldBooleanSwitchWidget,
    )

    class Meta:
        model = Destination
        fields = ["name", "url", "username", "takes_unlisted", "takes_private", "is_active"]
        help_texts = {
            "takes_unlisted": _("Everyone who reads there gets the duels’ secret links."),
            "takes_private": _(
                "Everyone who reads there sees every round of every private duel, prose included. "
                "Ask your players first."
            ),
        }

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"]
        URLValidator(schemes=["http", "https"])(url)
        try:
            parsed = httpx.URL(url)
            host = parsed.host
        except (httpx.InvalidURL, UnicodeError):
            raise forms.ValidationError(URLValidator.message) from None
        if (parsed.port or 0) > 65_535:
            raise forms.ValidationError(URLValidator.message)
        with suppress(ValueError):  # a name, which is looked up before each request
            if not may_reach(host, allowed=settings.WEBHOOK_ALLOWED_NETWORKS):
                raise forms.ValidationError(_("This site may not post into a private network."))
        return url

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"].removeprefix("@")
        fits_a_header(username)
        return username

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        chronicle = data.get("chronicle")
        if chronicle and chronicle.destinations.count() >= MAX_DESTINATIONS:
            self.add_error(None, _("A chronicle has %d destinations at most.") % MAX_DESTINATIONS)
        kind = data.get("kind", self.instance.kind)
        if kind == Destination.Kind.DISCOURSE and not self.errors:
            self._clean_discourse(data)
        elif kind == Destination.Kind.WEBHOOK and not self.instance.secret:
            self.instance.secret = new_signing_key()
        return data

    def _clean_discourse(self, data: dict[str, Any]) -> None:
        place, before = place_at(data["url"]), place_at(self.instance.url)
        if place is None:
            wanted = _(
                "Paste a topic’s address, as in https://…/t/the-duel/123, "
                "or a category’s, as in https://…/c/duels/5."
            )
            self.add_error("url", wanted)
        elif data["api_key"]:
            self.instance.secret = data["api_key"]
        elif before is None or before.forum != place.forum:
            # Otherwise one storyteller could have another's key sent to a server of their own.
            self.add_error("api_key", _("Enter an API key of this forum."))
        self.has_moved_forum = bool(place and before and before.forum != place.forum)
        if not data["username"]:
            self.add_error("username", _("Name the Discourse user who will post."))
