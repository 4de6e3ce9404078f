"""The channel that sends notices by email."""

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.signing import Signer
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from arbiter.notices.models import Notice
from arbiter.notices.outbox import channel
from arbiter.notices.services import emailed_kinds


def unsubscribe_signer() -> Signer:
    return Signer(salt="unsubscribe")


@channel("email")
def send_email(notice: Notice) -> None:
    user = notice.user
    if user.email and notice.kind in emailed_kinds(user):
        _email(notice).send()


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
