"""Rate limits that come back as an error of the form, so that no typed word is lost to them."""

from http import HTTPStatus

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from arbiter.limits import is_within_limit, sender_of
from rules.core.refusals import Refused

TOO_FAST = _("That is a lot in one minute. Wait a moment, then send it again.")


def check_rate(request: HttpRequest, activity: str) -> None:
    if not is_within_limit(activity, sender_of(request)):
        raise Refused(str(TOO_FAST))


def status_of(form: forms.BaseForm) -> HTTPStatus:
    return HTTPStatus.TOO_MANY_REQUESTS if TOO_FAST in form.non_field_errors() else HTTPStatus.OK
