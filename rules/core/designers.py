"""The part of the contract that lets a chronicle make whole games of its own, in forms.

Each such game is a system too. Its id is its family's and a key, as in "house-3f9a61c2", so it
has sheets, duels, tournaments and a ladder to itself. Its one definition is the game.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from rules.core.codec import Json, Value
from rules.core.forms import Choice, Form
from rules.core.refusals import Objection

FIRST_PAGE = "start"  # the page that is enough to make a template one's own


class Finding(Value, frozen=True):
    """One thing that bots found by playing a game."""

    title: str
    text: str
    is_fault: bool = False


class Item(Value, frozen=True):
    """One piece of a draft, in words, with the page that edits it."""

    page: str
    title: str
    words: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    can_remove: bool = False
    can_move_up: bool = False
    links: tuple[Choice, ...] = ()  # further pages


class Topic(Value, frozen=True):
    """A group of a draft's pieces, all of one sort. An advanced one is hidden while empty."""

    id: str
    title: str
    help: str
    items: tuple[Item, ...]
    add: Choice | None = None  # the page that makes another
    faults: tuple[str, ...] = ()
    is_advanced: bool = False


class Page(Value, frozen=True):
    """One page of the designer: a form that edits a piece of the draft.

    `faults` are those of the draft that this form can mend. `hints` help to fill it in.
    """

    title: str
    topic: str
    form: Form
    faults: tuple[Objection, ...] = ()
    hints: tuple[str, ...] = ()


class Designer(ABC):
    """The part of a system that lets a chronicle make a game of its own, by filling in forms.

    It works on a draft: a definition that may not play yet. A draft has a `name`, and may have an
    `about`.
    """

    @abstractmethod
    def templates(self) -> Sequence[Json]:
        """Games that already play, the simplest first."""

    @abstractmethod
    def read_draft(self, draft: Json) -> Json:
        """The draft in its standard spelling. Raises `Refused` only for a bad shape or name."""

    @abstractmethod
    def faults(self, draft: Json) -> Sequence[str]:
        """All that keeps a draft from being played."""

    @abstractmethod
    def outline(self, draft: Json) -> Sequence[Topic]: ...

    @abstractmethod
    def page(self, draft: Json, page: str) -> Page | None: ...

    @abstractmethod
    def change(self, draft: Json, page: str, filled: Json) -> tuple[Json, str]:
        """The draft with a page's form applied, and the page that now shows what was sent."""

    @abstractmethod
    def remove(self, draft: Json, page: str) -> Json: ...

    @abstractmethod
    def move_up(self, draft: Json, page: str) -> Json: ...

    @abstractmethod
    def carry_sheet(self, sheet: Json, old: Json, new: Json) -> Json:
        """A sheet of a game's old definition, as the new one spells it. It may no longer hold."""

    @abstractmethod
    def carry_options(self, options: Json, old: Json, new: Json) -> Json:
        """A duel's options under the old definition, made valid for the new one."""

    @abstractmethod
    def sample(self, definition: Json, seed: str) -> Json:
        """The script of a duel between two bots."""

    @abstractmethod
    def try_out(
        self,
        definition: Json,
        *,
        is_thorough: bool,
        between_steps: Callable[[], None] = lambda: None,
    ) -> Sequence[Finding]:
        """What bots find by playing the game.

        A quick try takes a moment, and reports only faults. A thorough one takes seconds, so
        the caller may do something else in `between_steps`.
        """
