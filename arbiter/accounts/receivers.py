from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from arbiter.accounts.models import User
from arbiter.accounts.zones import browser_zone


@receiver(user_logged_in)
def adopt_browser_zone(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Save the browser's time zone at login, for emails, which have no browser to ask."""
    if not user.time_zone and (zone := browser_zone(request)):
        user.time_zone = zone
        user.save(update_fields=["time_zone"])
