"""The site's key, and the devices that have asked for pushes."""

from cryptography.hazmat.primitives.asymmetric import ec
from django.db import transaction

from arbiter.accounts.models import User
from arbiter.notices.models import Device, PushKey
from arbiter.notices.push.protocol import CURVE, new_key

MAX_DEVICES = 10


def site_key() -> ec.EllipticCurvePrivateKey:
    """The key that signs every push, made when it is first needed."""
    made = {"private": lambda: f"{new_key().private_numbers().private_value:x}"}
    stored, _ = PushKey.objects.get_or_create(pk=1, defaults=made)
    return ec.derive_private_key(int(stored.private, 16), CURVE)


@transaction.atomic
def subscribe(*, user: User, session_key: str, endpoint: str, public_key: str, secret: str) -> None:
    """Push to this browser for as long as this login lasts. Past the limit, the oldest stops."""
    Device.objects.filter(endpoint=endpoint).exclude(session=session_key).delete()
    given = {"user": user, "endpoint": endpoint, "public_key": public_key, "secret": secret}
    Device.objects.update_or_create(session_id=session_key, defaults=given)
    surplus = list(user.devices.order_by("-pk").values_list("pk", flat=True)[MAX_DEVICES:])
    user.devices.filter(pk__in=surplus).delete()


def unsubscribe(*, user: User, device_id: int) -> None:
    user.devices.filter(pk=device_id).delete()
