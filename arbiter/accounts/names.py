"""What a user may be called. Forum names have spaces and apostrophes, so ours may too."""

import re

from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

# No "@", so that nobody's name can be mistaken for another's email address at login.
validators = [
    RegexValidator(
        r"^\w[\w .'’+-]{0,39}\Z",
        _("Use up to 40 letters, digits, spaces and . ' + - _ and begin with a letter or digit."),
    )
]


def nearest_username(name: str) -> str:
    """A name from another site, less what ours cannot hold. It may be empty, or taken."""
    words = re.sub(r"[^\w.'’+-]", " ", name.partition("@")[0]).split()
    return " ".join(words).lstrip(" .'’+-")[:40].rstrip()
