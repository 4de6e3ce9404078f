"""The BBCode tags that prose may hold, and what each means."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from arbiter.prose.characters import one_line
from arbiter.prose.colours import read_colour
from arbiter.prose.tree import Centred, Container, Mark, Quote, Spoiler, Style

MAX_ADDRESS_LENGTH = 1000
MAX_TITLE_LENGTH = 100

SYNONYMS = {"strike": "s", "colour": "color", "centre": "center", "hider": "spoiler"}
CONTAINERS = ("quote", "spoiler", "center", "align")
_STYLES = {"b": Style.BOLD, "i": Style.ITALIC, "u": Style.UNDERLINE, "s": Style.STRUCK}
_ADDRESS = re.compile(r"(https?)(://[^\W_]\S*)", re.IGNORECASE)
# A board's Quote button adds the post's number: `"Ann" post_id=7`, or `"Ann, post: 7"`.
_QUOTED_POST = re.compile(r", ?post: ?\d.*|\s(?:post_id|pid|time|dateline|user_id)=.*")


@dataclass(frozen=True, slots=True)
class Ignored:
    """The meaning of a tag such as `[size]`, of which only the words are kept."""


Meaning = Mark | Container | Ignored


def meaning_of(name: str, attribute: str) -> Meaning | None:
    """What an opening tag does, or None if it is only text. A container comes back empty."""
    value = _unquoted(_QUOTED_POST.sub("", attribute) if name == "quote" else attribute)
    match name, value.lower():
        case "b" | "i" | "u" | "s", "":
            return Mark(_STYLES[name])
        case "color", _ if colour := read_colour(value):
            return Mark(Style.COLOUR, colour)
        case "url", _ if address := read_address(value):
            return Mark(Style.LINK, address)
        case "quote" | "spoiler", _ if len(value) <= MAX_TITLE_LENGTH:
            return Quote((), value) if name == "quote" else Spoiler((), value)
        case ("center", "") | ("align", "center" | "centre"):
            return Centred(())
        case "size" | "font" | "indent" | "justify", _:
            return Ignored()
    return None


def read_address(typed: str) -> str:
    """An http or https address, encoded so that it can end no tag or link. Otherwise empty."""
    if not (found := _ADDRESS.fullmatch(typed)):
        return ""
    address = found[1].lower() + quote(found[2], safe="%/:?#@!$&+,;=")
    return address if len(address) <= MAX_ADDRESS_LENGTH else ""


def _unquoted(value: str) -> str:
    value = one_line(value)
    is_quoted = len(value) > 1 and value[0] in "\"'“‘" and value[-1] in "\"'”’"
    return value[1:-1].strip() if is_quoted else value.removeprefix('"')
