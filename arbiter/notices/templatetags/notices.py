from django import template

from arbiter.accounts.models import User

register = template.Library()


@register.filter
def unread_notices(user: User) -> int:
    return user.notices.still_true().filter(is_read=False).count()


@register.filter
def hears_nothing(user: User) -> bool:
    """Whether notices reach this user only when they visit."""
    return user.is_authenticated and not user.email and not user.devices.exists()
