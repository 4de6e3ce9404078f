"""Rate limits that come back as an error of the form, so that no typed word is lost to them."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from arbiter.limits import WINDOW_SECONDS, is_within_limit, sender_of
from rules.core.refusals import Refused

TOO_FAST = _("That is a lot in one minute. Wait a moment, then send it again.")


def check_rate(request: HttpRequest, activity: str) -> None:
    if not is_within_limit(activity, sender_of(request)):
        raise Refused(str(TOO_FAST))


def render_form(
    request: HttpRequest, template: str, context: dict[str, Any], form: forms.BaseForm
) -> HttpResponse:
    """The page with a form, as a 429 if `check_rate` refused it."""
    response = render(request, template, context)
    if TOO_FAST in form.non_field_errors():
        response.status_code, response["Retry-After"] = 429, WINDOW_SECONDS
    return response
