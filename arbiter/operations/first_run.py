"""The private link, printed on the console, that makes a new site's first administrator."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle


def is_empty() -> bool:
    return not Chronicle.objects.exclude(purpose=Chronicle.Purpose.PRACTICE).exists()


def has_administrator() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def claim_path() -> str:
    return reverse("operations:claim", args=[_claim_key()])


def can_claim(*, key: str) -> bool:
    return constant_time_compare(key, _claim_key()) and not has_administrator()


def claim_site(*, user: User) -> None:
    User.objects.filter(pk=user.pk).update(is_superuser=True, is_staff=True)


def _claim_key() -> str:
    return salted_hmac("first administrator", "", algorithm="sha256").hexdigest()[:32]
