"""What a storyteller can do about a refusal."""

from django.utils.translation import gettext as _

from arbiter.forums.deliveries.answers import Result
from arbiter.forums.deliveries.discord import UNKNOWN_CHANNEL
from arbiter.forums.models import Destination

# Discord's error codes.
ARCHIVED, LOCKED, NEEDS_A_TAG = 50_083, 160_005, 40_067


def lasting_cause(destination: Destination, refusal: Result) -> str:
    """Advice for a refusal that every later post would meet too. Nothing for any other."""
    if destination.kind == Destination.Kind.DISCOURSE:
        return _for_discourse(refusal)
    return _for_discord(refusal) if destination.kind == Destination.Kind.DISCORD else ""


def after_stopping(destination: Destination, result: Result) -> str:
    cause = lasting_cause(destination, result)
    if not cause and result.status in (400, 422):
        cause = _("Mend what the answer names, or leave the post out in the delivery log.")
        if destination.kind == Destination.Kind.DISCOURSE:
            cause += " " + _("Most limits end if the posting user is made a moderator.")
    cause = cause or _("Check the address, and that the service is running.")
    return cause + " " + _("Then switch the destination on, and it catches up.")


def after_dropping() -> str:
    return _("Mend what the answer names and send the post again, or leave it out.")


def _for_discourse(refusal: Result) -> str:
    words = refusal.words.lower()
    if refusal.fields.get("action") == "enqueued":
        return _(
            "Let this user post without approval. If you approve the topic that waits, "
            "give its link under Duel threads."
        )
    if "consecutive" in words:
        return _(
            "Post as a moderator or as the user who began the topic, "
            "or enter a category’s address, where the user begins a topic for each duel."
        )
    if "new user" in words:
        return _("Raise this user to trust level 1 or higher, on their page in Discourse’s admin.")
    if refusal.status in (401, 403):
        return _("Check the API key, and that its user may write in that topic or category.")
    return ""


def _for_discord(refusal: Result) -> str:
    code = refusal.fields.get("code")
    if code == UNKNOWN_CHANNEL:
        return _("The thread is gone, or is in another channel. Mend its link under Duel threads.")
    if code in (ARCHIVED, LOCKED):
        return _("Unlock the thread in Discord, or give the duel another under Duel threads.")
    if code == NEEDS_A_TAG:
        return _("In the forum channel’s settings, stop requiring a tag on each post.")
    if refusal.status in (401, 403, 404):
        return _("Copy the webhook’s URL again from the channel’s settings, under Integrations.")
    return ""
