from allauth.socialaccount.models import SocialAccount

from arbiter.accounts.models import User


def discord_id_to_mention(user: User) -> str:
    """The user's id on Discord, or "" unless they have linked it and asked to be mentioned."""
    if not (user.wants_mentions and user.is_active):
        return ""
    linked = SocialAccount.objects.filter(user=user, provider="discord").order_by("pk").last()
    return str(linked.uid) if linked else ""
