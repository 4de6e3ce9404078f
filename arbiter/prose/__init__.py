"""Writers' prose: read from Markdown, BBCode and Discord's marks into one tree, and written anew.

>>> from arbiter.prose import plain_text
>>> plain_text("She *smiles*. [b]Now.[/b]")
'She smiles. Now.'
"""

from django.utils.safestring import SafeString, mark_safe

from arbiter.prose.colours import colour_classes, read_colour
from arbiter.prose.html import HtmlProse
from arbiter.prose.reading import read
from arbiter.prose.speech import with_speech_in
from arbiter.prose.tree import words
from arbiter.prose.writer import ProseWriter

__all__ = ["colour_classes", "plain_text", "prose_html", "read", "read_colour", "word_count"]


def prose_html(text: str, speech_colour: str = "") -> SafeString:
    """The text for one of the site's own pages, to go inside an element of class `prose`."""
    return mark_safe(HtmlProse().write(with_speech_in(speech_colour, read(text))))


def plain_text(text: str) -> str:
    """The text without its marks. Spoilers are labelled, and links show their addresses."""
    return ProseWriter().write(read(text))


def word_count(text: str) -> int:
    """How many words a reader sees. Marks and lone dashes are not words."""
    return sum(any(map(str.isalnum, word)) for word in words(read(text)))
