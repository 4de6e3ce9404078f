"""A storyteller's form that gives a duel a thread or a topic which exists already."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextInputWidget

from arbiter.forums.deliveries.discourse import place_at
from arbiter.forums.deliveries.threads import NUMBER
from arbiter.forums.models import Destination, Thread

# https://discord.com/channels/SERVER/THREAD, or …/SERVER/CHANNEL/threads/THREAD
DISCORD_THREAD = re.compile(rf"/channels/\d+/(?:\d+/threads/)?({NUMBER.pattern})(?!\d)")


class ThreadForm(forms.ModelForm):  # type: ignore[type-arg]
    number = forms.CharField(
        label=_("Link"),
        help_text=_(
            "Discord: Copy Link, on a thread of the destination’s channel. "
            "Discourse: the topic’s address. The duel’s later posts go there."
        ),
        max_length=500,
        widget=UnfoldAdminTextInputWidget,
    )

    class Meta:
        model = Thread
        fields = ["duel", "destination", "number"]

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        if self.errors:
            return data
        destination, duel = data["destination"], data["duel"]
        if destination.chronicle_id != duel.chronicle_id:
            self.add_error("destination", _("Choose a destination of the duel’s own chronicle."))
        elif destination.kind == Destination.Kind.WEBHOOK:
            self.add_error("destination", _("A signed webhook has no threads."))
        elif not destination.takes(duel):
            self.add_error("destination", _("It is not set to post unlisted or private duels."))
        elif number := _number_in(data["number"].strip("<>"), destination):
            data["number"] = number
        else:
            self.add_error("number", _("This is not a link to a thread or topic of that place."))
        return data


def _number_in(link: str, destination: Destination) -> str:
    if NUMBER.fullmatch(link):
        return link
    if destination.kind == Destination.Kind.DISCORD:
        thread = DISCORD_THREAD.search(link)
        return thread[1] if thread else ""
    place, own = place_at(link), place_at(destination.url)
    return str(place.topic or "") if place and own and place.forum == own.forum else ""
