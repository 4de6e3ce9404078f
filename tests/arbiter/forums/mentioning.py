"""Players who are on Discord."""

import time_machine
from allauth.socialaccount.models import SocialAccount
from django.utils import timezone

from arbiter.notices.outbox import send_due_notices
from arbiter.notices.services import MOVE_DELAY


def link_discord(user, number, *, wants_mentions=True):
    SocialAccount.objects.create(user=user, provider="discord", uid=number)
    user.wants_mentions = wants_mentions
    user.save()


def send_notices():
    """Let the time pass for which "your move" is held back."""
    with time_machine.travel(timezone.now() + MOVE_DELAY, tick=False):
        send_due_notices()
