"""Our changes to how allauth signs people up and sends mail."""

import logging
from contextlib import suppress
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.utils import is_mfa_enabled
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from arbiter.accounts.models import User
from arbiter.accounts.names import nearest_username
from arbiter.chronicles.invitations import accept_invitation, pending_invitation
from rules.core.refusals import Refused

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """Whether this visitor may make an account.

        Even where it takes an invitation, the first user has nobody to get one from.
        """
        return (
            not settings.INVITATION_ONLY
            or pending_invitation(request.session) is not None
            or not User.objects.exclude(is_active=False, last_login=None).exists()  # as in `demo`
        )

    def respond_email_verification_sent(self, request: HttpRequest, user: User | None) -> Any:
        """Join the chronicle that invited a new user, before their address is confirmed.

        Keep the promise of "Sign up and join" now: the email may open in another browser.
        """
        invitation = pending_invitation(request.session)
        onward = request.POST.get("next", "")
        if user and invitation and onward.startswith(invitation.get_absolute_url()):
            with suppress(Refused):
                accept_invitation(invitation=invitation, user=user)
        return super().respond_email_verification_sent(request, user)

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """Whether the user must prove who they are again, as they must to link an account.

        One who logs in only through a provider has no password to be asked for.
        """
        user = self.request.user
        has_proof = user.has_usable_password() or is_mfa_enabled(user)
        if not has_proof and user.socialaccount_set.exists():
            return False
        return app == "allauth.socialaccount" or bool(
            super().is_reauthentication_required(app=app, **kwargs)
        )

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Send an account's email, and only log it if the mail server refuses.

        The page answers as usual: an error would tell which addresses have an account.
        """
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:  # which covers every SMTPException
            logger.exception("The mail server did not take an account's email.")

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str = "",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        # The next page shows well enough that the login worked.
        if message_template != "account/messages/logged_in.txt":
            super().add_message(request, level, message_template, *args, **kwargs)


class ProviderAdapter(DefaultSocialAccountAdapter):
    error_messages = DefaultSocialAccountAdapter.error_messages | {
        "email_taken": _(
            "An account here has this address. If it is yours, log in with its password, then "
            "link %s under Linked accounts."
        ),
        "no_password": _("This is your only way to log in. Set a password first."),
    }

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, Any]) -> Any:
        """Suggest a username and an address for the form. A real name is not taken over."""
        name = nearest_username(data.get("username") or data.get("name") or "")
        suggested = {"username": name, "email": data.get("email")}
        return super().populate_user(request, sociallogin, suggested)
