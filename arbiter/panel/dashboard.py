"""What needs a storyteller now. Each app adds its own kinds of need with `@on_dashboard`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from django_stubs_ext import StrOrPromise

from arbiter.visitors import Visitor

MAX_OF_A_KIND = 50


@dataclass(frozen=True, slots=True)
class Need:
    text: str
    url: str
    detail: str = ""


Finder = Callable[[Visitor], Iterable[Need]]


@dataclass(frozen=True, slots=True)
class Kind:
    title: StrOrPromise
    icon: str  # a Material Symbols name
    position: int
    find: Finder


_kinds: list[Kind] = []


def on_dashboard(
    title: StrOrPromise, *, icon: str, position: int = 50
) -> Callable[[Finder], Finder]:
    def register(find: Finder) -> Finder:
        _kinds.append(Kind(title, icon, position, find))
        _kinds.sort(key=lambda kind: kind.position)
        return find

    return register


def needs_of(visitor: Visitor) -> list[tuple[Kind, list[Need]]]:
    found = ((kind, list(islice(kind.find(visitor), MAX_OF_A_KIND))) for kind in _kinds)
    return [(kind, needs) for kind, needs in found if needs]
