"""The pages on which a user makes and revokes API tokens."""

from typing import Any, cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from arbiter.accounts.models import User
from arbiter.api.models import Token
from arbiter.api.tokens import issue_token, withdraw_token
from arbiter.chronicles.models import Chronicle
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.visitors import user_of


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name", "chronicle", "is_read_only"]

    def __init__(self, data: Any, *, user: User) -> None:
        super().__init__(data)
        choice = cast("forms.ModelChoiceField[Chronicle]", self.fields["chronicle"])
        choice.queryset = Chronicle.objects.filter(memberships__user=user)
        choice.empty_label = _("Everywhere")


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.USE_ACCOUNT)
@limited("writes", only_posts=True)
def tokens(request: HttpRequest) -> HttpResponse:
    user, key = user_of(request), ""
    form = TokenForm(request.POST or None, user=user)
    if form.is_valid():
        key, form = issue_token(user=user, **form.cleaned_data), TokenForm(None, user=user)
    context = {"form": form, "key": key, "tokens": user.tokens.select_related("chronicle")}
    return render(request, "api/tokens.html", context)


@require_POST
@permit(Can.USE_ACCOUNT)
def revoke_token(request: HttpRequest, token: int) -> HttpResponse:
    withdraw_token(user=user_of(request), token_id=token)
    return redirect("api:tokens")
