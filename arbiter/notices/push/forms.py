import httpx
from django import forms
from django.conf import settings
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext as _

from arbiter.notices.models import Device
from arbiter.notices.push.protocol import read_public_key

SECRET_BYTES = 16


class DeviceForm(forms.ModelForm[Device]):
    """A subscription as a browser gives it. Where its address leads is checked at each push."""

    class Meta:
        model = Device
        fields = ["endpoint", "public_key", "secret"]

    def clean(self) -> None:
        if self.errors or not _is_subscription(**self.cleaned_data):
            raise forms.ValidationError(_("This browser's push service cannot be used."))


def _is_subscription(endpoint: str, public_key: str, secret: str) -> bool:
    try:
        url, secret_bytes = httpx.URL(endpoint), urlsafe_base64_decode(secret)
        host = url.host
        read_public_key(public_key)
    except (ValueError, httpx.InvalidURL):
        return False
    is_safe = url.scheme in {"https", httpx.URL(settings.SITE_URL).scheme}
    has_port = url.port is None or 0 < url.port < 2**16
    return is_safe and bool(host) and has_port and len(secret_bytes) == SECRET_BYTES
