from django import template

from arbiter.accounts.models import User

register = template.Library()


@register.filter
def unread_notices(user: User) -> int:
    return user.notices.still_true().filter(is_read=False).count()
