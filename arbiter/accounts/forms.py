from typing import Any

from allauth.account import forms as allauth
from allauth.socialaccount import forms as providers
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from arbiter.accounts.models import User
from arbiter.accounts.zones import known_zones


class BaseSignupForm(allauth.BaseSignupForm):
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("Your name on the forum is a good choice.")
        self.fields["email"].help_text = _("To tell you of your move, and to reset your password.")
        _drop_placeholders(self)

    def clean_username(self) -> Any:
        self.cleaned_data["username"] = " ".join(self.cleaned_data["username"].split())
        return super().clean_username()


class SignupForm(BaseSignupForm, allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters.")


class ProviderSignupForm(BaseSignupForm, providers.SignupForm):
    def save(self, request: HttpRequest) -> Any:
        # allauth would add the provider's address even if the user had typed another, or none.
        given, chosen = self.sociallogin.email_addresses, self.cleaned_data["email"].lower()
        self.sociallogin.email_addresses = [each for each in given if each.email.lower() == chosen]
        return super().save(request)


class LoginForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or email")
        _drop_placeholders(self)


class SettingsForm(forms.ModelForm[User]):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Deadlines are shown in it, here and in emails."),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in sorted(known_zones())],
    )

    class Meta:
        model = User
        fields = ["time_zone"]


class MentionsForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["wants_mentions"]
        help_texts = {
            "wants_mentions": _(
                "Where a chronicle posts its duels to Discord. Everyone in that channel then sees "
                "which Discord account plays your character."
            )
        }


def _drop_placeholders(form: Any) -> None:
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)
