"""The terms of a freeform duel: how it is written, and how it is judged."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.core.ballots import MAX_JUDGE_NAME_LENGTH, MAX_JUDGES
from rules.core.codec import Json, Value, as_key, dump, load, tidied
from rules.core.forms import Choice, Field, Form, Kind, Section, When
from rules.core.refusals import Refused
from rules.core.setup import folded
from rules.freeform.lines import Lines, items, read_gauges, read_rubric, write_criterion

MAX_POSTS = 100
MAX_WORDS = 1_500  # about what fits in the 10,000 characters of a post
MAX_DAYS = 30
USUAL_RUBRIC = ("Writing 10", "Tactics 10", "Character 10", "Fair play 10")


class Posting(StrEnum):
    ALTERNATING = "alternating"
    SEALED = "sealed"


class Opener(StrEnum):
    FIRST_SEAT = "first_seat"
    SECOND_SEAT = "second_seat"
    COIN = "coin"


class Judging(StrEnum):
    VERDICT = "verdict"
    RUBRIC = "rubric"
    VOTE = "vote"
    NONE = "none"


class Ties(StrEnum):
    EXTRA_POST = "extra_post"
    ANOTHER_JUDGE = "another_judge"
    COIN = "coin"
    DRAW = "draw"


class Vote(StrEnum):
    NONE = "none"
    SHOWN = "shown"
    BREAKS_TIES = "breaks_ties"


class Terms(Value, frozen=True):
    """A limit of 0 is no limit."""

    posting: Posting = Posting.ALTERNATING
    opener: Opener = Opener.FIRST_SEAT
    posts: Annotated[int, Meta(ge=0, le=MAX_POSTS)] = 3
    min_words: Annotated[int, Meta(ge=0, le=MAX_WORDS)] = 0
    max_words: Annotated[int, Meta(ge=0, le=MAX_WORDS)] = 0
    gauges: Lines = ()
    judging: Judging = Judging.VERDICT
    rubric: Lines = ()
    judges: Lines = ()
    panel: Annotated[int, Meta(ge=1, le=MAX_JUDGES)] = 1
    vote: Vote = Vote.NONE
    ties: Ties = Ties.EXTRA_POST
    days: Annotated[int, Meta(ge=1, le=MAX_DAYS)] = 3

    @property
    def has_judges(self) -> bool:
        return self.judging in (Judging.VERDICT, Judging.RUBRIC)


_CHOSEN = ("posting", "opener", "judging", "vote", "ties")


def read_terms(options: Json) -> Terms:
    """The terms, checked and in their standard spelling."""
    given = tidied(options)
    given |= {name: as_key(given[name]) for name in _CHOSEN if isinstance(given.get(name), str)}
    if given.get("rubric"):
        given.setdefault("judging", Judging.RUBRIC)
    terms = load(given, Terms, what="The terms")
    if 0 < terms.max_words < terms.min_words:
        raise Refused("The fewest words cannot be more than the most.", field="min_words")
    if terms.judging is Judging.VOTE and terms.ties is Ties.ANOTHER_JUDGE:
        raise Refused("A vote has no judges, so choose another rule for ties.", field="ties")
    rubric = tuple(map(write_criterion, read_rubric(terms.rubric))) or USUAL_RUBRIC
    return replace(
        terms,
        gauges=tuple(map(str, read_gauges(terms.gauges))),
        rubric=rubric if terms.judging is Judging.RUBRIC else (),
        judges=_read_judges(terms.judges) if terms.has_judges else (),
    )


def write_terms(terms: Terms) -> Json:
    written: Json = dump(terms)
    return {name: value for name, value in written.items() if value != []}


def _read_judges(written: Lines) -> tuple[str, ...]:
    names = {folded(name): name for name in (n.removeprefix("@") for n in items(written, ",;"))}
    if len(names) > MAX_JUDGES or any(len(name) > MAX_JUDGE_NAME_LENGTH for name in names):
        raise Refused(f"Name up to {MAX_JUDGES} judges, by their usernames.", field="judges")
    return tuple(filter(None, names.values()))


def _menu(name: str, label: str, choices: dict[str, str], when: When | None = None) -> Field:
    offered = tuple(Choice(str(value), words) for value, words in choices.items())
    initial = str(getattr(Terms(), name))
    return Field(name, label, Kind.MENU, choices=offered, initial=initial, when=when)


def _number(name: str, label: str, hint: str, most: int, when: When | None = None) -> Field:
    initial, least = getattr(Terms(), name) or None, int(name in ("panel", "days"))
    return Field(
        name, label, Kind.INTEGER, hint, initial=initial, minimum=least, maximum=most, when=when
    )


_BY_JUDGES = When("judging", ("verdict", "rubric"))
_DECIDED = When("judging", ("verdict", "rubric", "vote"))

_POSTS = (
    _menu(
        "posting",
        "How you post",
        {Posting.ALTERNATING: "In turn", Posting.SEALED: "Both at once, sealed"},
    ),
    _menu(
        "opener",
        "Who posts first",
        {
            Opener.FIRST_SEAT: "The challenger",
            Opener.SECOND_SEAT: "The challenged",
            Opener.COIN: "A coin decides",
        },
        When("posting", ("alternating",)),
    ),
    _number("posts", "Posts each", "0 for no limit.", MAX_POSTS),
    _number("min_words", "Fewest words in a post", "Empty for no limit.", MAX_WORDS),
    _number("max_words", "Most words in a post", "Empty for no limit.", MAX_WORDS),
    Field(
        "gauges",
        "Gauges that each keeps by hand",
        Kind.LINES,
        "Optional. One to a line, such as “Health 100” or “Rage 0/10”.",
    ),
)
_JUDGING = (
    _menu(
        "judging",
        "How it is decided",
        {
            Judging.VERDICT: "Judges name a winner",
            Judging.RUBRIC: "Judges score a rubric",
            Judging.VOTE: "The members vote",
            Judging.NONE: "Only by concession or agreement",
        },
    ),
    Field(
        "rubric",
        "Rubric",
        Kind.LINES,
        "One to a line, with its top score and any weight, such as “Tactics 10 x2”. "
        "Left empty, it is Writing, Tactics, Character and Fair play, each out of 10.",
        when=When("judging", ("rubric",)),
    ),
    Field(
        "judges",
        "Judges",
        Kind.LINES,
        "Usernames of members, one to a line. Left empty, the storytellers who do not fight.",
        when=_BY_JUDGES,
    ),
    _number("panel", "Storytellers' ballots", "If no judge is named.", MAX_JUDGES, _BY_JUDGES),
    _menu(
        "vote",
        "A vote of the members",
        {
            Vote.NONE: "No vote",
            Vote.SHOWN: "Shown beside the verdict",
            Vote.BREAKS_TIES: "Breaks a tie",
        },
        _BY_JUDGES,
    ),
    _menu(
        "ties",
        "A tie brings",
        {
            Ties.EXTRA_POST: "One more post each",
            Ties.ANOTHER_JUDGE: "Another judge",
            Ties.COIN: "A coin",
            Ties.DRAW: "A draw",
        },
        _DECIDED,
    ),
    _number("days", "Days for judging", "A vote stays open this long.", MAX_DAYS, _DECIDED),
)
TERMS_FORM = Form((Section("The posts", _POSTS), Section("The verdict", _JUDGING)))
