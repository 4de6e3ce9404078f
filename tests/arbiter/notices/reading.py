def standing(user):
    """The words of a user's notices that are still true, oldest first."""
    return [notice.text for notice in user.notices.still_true().order_by("pk")]
