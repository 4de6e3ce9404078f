"""Sends notices by email, each at most once."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.signing import Signer
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from arbiter.notices.models import Notice
from arbiter.notices.services import emailed_kinds

MAX_ATTEMPTS = 6
EMAILS_PER_SWEEP = 200

logger = logging.getLogger(__name__)


def unsubscribe_signer() -> Signer:
    return Signer(salt="unsubscribe")


def send_due_emails() -> None:
    due = Notice.objects.filter(email_at__lte=timezone.now()).select_related("user")
    for notice in due.order_by("email_at")[:EMAILS_PER_SWEEP]:
        row = Notice.objects.filter(pk=notice.pk)
        # Claimed before it is sent: a crash then loses one email, but never sends two.
        if row.filter(email_at=notice.email_at).update(email_at=None) and _is_wanted(notice):
            try:
                _email(notice).send()
            except OSError:
                logger.warning("An email could not be sent.", exc_info=True)
                if notice.attempts + 1 < MAX_ATTEMPTS:
                    retry = timezone.now() + timedelta(minutes=4**notice.attempts)
                    row.update(email_at=retry, attempts=notice.attempts + 1)
                return  # the mail server is likely down for the rest as well


def _is_wanted(notice: Notice) -> bool:
    user = notice.user
    return user.is_active and bool(user.email) and notice.kind in emailed_kinds(user)


def _email(notice: Notice) -> EmailMessage:
    token = unsubscribe_signer().sign(str(notice.user_id))
    unsubscribe = settings.SITE_URL + reverse("notices:unsubscribe", args=[token])
    context = {"notice": notice, "site": settings.SITE_URL, "unsubscribe": unsubscribe}
    with timezone.override(notice.user.time_zone or settings.TIME_ZONE):
        body = render_to_string("notices/email.txt", context)
    return EmailMessage(
        subject=Truncator(" ".join(notice.text.split())).chars(120),
        body=body,
        to=[notice.user.email],
        headers={
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
