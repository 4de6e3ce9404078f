"""Cuts a post into sentences, each with what its marks and labels say of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from rules.taom.orders import Slot
from rules.taom.pastes import cues
from rules.taom.pastes.markup import quoted, says_something
from rules.taom.pastes.post import RULE, Post, Span, Style


class Voice(IntEnum):
    """Whom a stretch of a post is for."""

    STORY = 0
    STRUCK = 1  # story that gives no order
    ASIDE = 2  # orders that are no part of the story
    SECRET = 3
    STARRED = 4  # secret, unless the board writes its actions between asterisks
    UNREAD = 5  # quotes, labels and sheet lines


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int  # in the post's text
    words: str
    voice: Voice
    slots: bytes  # for each character, an index into _SLOTS

    @property
    def end(self) -> int:
        return self.start + len(self.words)

    @property
    def is_secret(self) -> bool:
        return self.voice in (Voice.SECRET, Voice.STARRED)

    def slot(self, start: int, end: int) -> Slot | None:
        """The slot that the writer marked for these characters, if any."""
        return _SLOTS[max(self.slots[start:end], default=0)]


_SLOTS = (None, Slot.RESPOND, Slot.REACT, Slot.ANTICIPATE)
_LABELS = {
    "react": r"react(?:ion)?s?",
    "respond": r"respon(?:d|se)s?|resp\.?(?=:)",
    "anticipate": r"(?:secret )?(?:anticipat(?:e|es|ion|ions|ing)|plans?)|intermediate(?: step)?"
    r"|next (?:round|turn)|(?-i:A)(?=:)|ant(?:ic)?\.?(?=:)",
    "secret": r"(?:secrets?|hidden|private)(?: (?:notes?|actions?|orders?|moves?|info|thoughts?))?"
    r"|(?:\w{1,40}'s |my |inner |internal )?thoughts?|think(?:s|ing)?|spoilers?|psst"
    r"|(?:(?:for|to|note to|pm to) )?(?:the )?(?:gm|dm|st|arbitrator|storyteller)"
    r"(?:(?:'s)? eyes only| only| notes?)?",
    "aside": r"ooc|actions?|orders?|summary|mechanics|tl;dr|(?-i:R)(?=:)",
    "story": r"story|ic|prose|post",
}
_ANY_LABEL = "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items())
_TITLE = re.compile(rf"\W*(?:{_ANY_LABEL})\b", re.I)
_ORDERS_TITLE = re.compile(
    r"\W*(?:\w+'s |my |the |this )?"
    r"(?:(?:(?:action|order|move|turn|round|mechanic|stat)s?|combat|ooc|summary|and|\d+)\b\W*)+",
    re.I,
)
_LABEL = re.compile(
    rf"(?P<before>[\[(] ?|(?<![\w'\"]))(?:{_ANY_LABEL})(?: ?\((?:secret|hidden|private|gm only)\))?"
    r"(?P<after> ?[\])]:?| {0,3}(?:[:=|→]|->|[-–—](?= ))[ |]*| *$|(?P<space> ))",
    re.I | re.M,
)
_OUT_OF_CHARACTER = re.compile(r"\(\((?:[^()]|\([^()]{0,200}\)){1,2000}\)\)")
_BRACKETED = re.compile(r"(?:[^()\[\]]|\([^()]{0,200}\)){0,2000}[)\]]")
_SHEET_LINE = re.compile(
    r"^[ |]*(?:(?:ward|mana|handicap|pool)[ %a-z]{0,12}[:|=]? {0,3}[\d.]"
    r"|(?:keywords?|special|inventory|spell ?book|limit breakers?) ?[:|]"
    r"|(?:round|turn) \d{1,3}\W*$).*",
    re.I | re.M,
)
_COPIED_QUOTE = re.compile(
    r"^(?:originally posted by .{1,60}|.{1,60} (?:wrote|said): ?(?:↑.{0,60})?|quote:?)"
    r"\n+(?:.+\n?)*",
    re.I | re.M,
)
_CHAT_HEADER = re.compile(
    r"^(?P<author>.{1,60}?) [-–—] (?:(?:today|yesterday) at |[\d/.-]{8,10},? )?"
    r"\d\d?:\d\d(?: ?[ap]m)? *$",
    re.I | re.M,
)
_PARAGRAPH_END = re.compile(rf"\n *\n|{RULE}|\Z")
_SECTION_END = re.compile(rf"{RULE}|\Z")
_LAST_SENTENCE = re.compile(r"(?<!\w)\w(?:[^\n.!?|/,;()]|\([^()\n]*\))*+(?P<stop>[.!?]+ *)?\Z")
_CLAUSE_END = re.compile(r" *(?:[\n.|/,;]|\Z)")
_SPELL_ALONE = re.compile(r"[^()\[\].!?]{0,80}(?:[(\[][^()\[\]]{1,300}[)\]])?[.! ]*")
SPEECH = re.compile(r"\"[^\"\n]{1,2000}\"|(?<![\w'])'(?=\w)[^\n\"]{1,600}?[,.!?…]'(?!\w)")
_TOKEN = re.compile(
    rf"(?P<speech>{SPEECH.pattern})|(?P<brackets>\([^()]{{0,300}}\d[^()]{{0,1200}}\))"
    r"|(?<!\b[SM]t)(?<!\b[DM]r)(?<!\bMk)(?P<stop>[.?]+(?![\d.])|!+(?![!\"]* ?[(\[]\d))"
    rf"|(?P<line>[\n{RULE}])"
)
_DANGLING = re.compile(
    r"(?:\b(?:with|to|will|casts?|the|an?|and|of|not|next|she|he)|,|[^\n]{60}\w) *\Z"
)
_RUN = re.compile(rb"(.)\1*", re.S)


class Sentences:
    """Underline marks the respond, and italics and spoilers the anticipation, as on the forum."""

    def __init__(self, post: Post, me: str, others: Sequence[str]) -> None:
        self.text = post.text
        self.doubts: list[str] = []
        self.has_quotes = False
        self._in_unclosed_italics = False
        self._voices = bytearray(len(self.text))
        self._slots = bytearray(len(self.text))
        for aside in _OUT_OF_CHARACTER.finditer(self.text):
            self._set_voice(*aside.span(), Voice.ASIDE)
        spans = [span for span in post.spans if span.style is not Style.PLAIN]
        for span in sorted(spans, key=lambda each: (each.start, -each.end)):
            self._take_span(span)
        self._take_labels({(span.start, span.end) for span in post.spans})
        self._skip_what_is_not_the_turn(spans, me, others)

    def __iter__(self) -> Iterator[Sentence]:
        for run in _RUN.finditer(self._voices):
            voice = Voice(run[0][0])
            places = [run.span()] if voice is Voice.UNREAD else self._split(*run.span())
            for start, end in places:
                words = self.text[start:end].replace("\n", " ")
                if words.strip():
                    yield Sentence(start, words, voice, bytes(self._slots[start:end]))

    def _take_span(self, span: Span) -> None:
        voice = self._voices[span.start : span.start + 1]
        if span.style is Style.UNDERLINED:
            self._set_slot(span.start, span.end, Slot.RESPOND)
            if self._in_unclosed_italics:
                self._set_voice(span.start, span.end, Voice.ASIDE)
        elif span.style is Style.QUOTED or voice == bytes([Voice.SECRET]):
            return
        elif span.style is Style.STRUCK:
            self._set_voice(span.start, span.end, Voice.STRUCK)
        elif span.style is Style.HIDDEN:
            self._take_hidden(span)
        elif span.style is Style.WHITE:
            self.doubts.append("White text was taken for story. If it is secret, take it out.")
        elif not self._is_emphasis(span):
            self._in_unclosed_italics |= (
                span.style is Style.ITALIC and span.end == len(self.text) and not span.is_closed
            )
            is_starred = span.style is Style.STARRED
            self._set_voice(span.start, span.end, Voice.STARRED if is_starred else Voice.SECRET)

    def _take_hidden(self, span: Span) -> None:
        """Many boards fold a turn's mechanics away under a title such as "Actions"."""
        label = _TITLE.match(span.title)
        kind = _kind(label) if label else ""
        is_a_public_label = kind not in ("anticipate", "secret") and _TITLE.fullmatch(span.title)
        is_aside = is_a_public_label or _ORDERS_TITLE.fullmatch(span.title)
        self._set_voice(span.start, span.end, Voice.ASIDE if is_aside else Voice.SECRET)
        if kind in set(Slot):
            self._set_slot(span.start, span.end, Slot(kind))

    def _is_emphasis(self, span: Span) -> bool:
        """Italics on a label, on a spell's name or on one word in mid-sentence."""
        words = self.text[span.start : span.end].strip()
        before = self.text[max(0, span.start - 80) : span.start].rpartition("\n")[2].rstrip()
        after = self.text[span.end : span.end + 9]
        if len(words) > 400:
            return False
        if not says_something(words) or _LABEL.fullmatch(words):
            return True
        follows_a_word = before[-1:].isalnum()
        if "%" in words or re.match(r" ?[(\[]\d", after):
            label = _LABEL.search(before[-12:])
            follows_a_verb = follows_a_word and not re.search(r"\b(?:and|then|but)$", before)
            leads_in = follows_a_verb or (label and label.end() == len(before[-12:]))
            is_a_name = not (cues.AHEAD.search(words) or cues.FOLLOW_UP.search(words))
            is_whole = "%" in words
            return bool(is_a_name and _SPELL_ALONE.fullmatch(words) and (leads_in or not is_whole))
        is_named = words[0].isupper() and words != "I"
        is_kept_for_later = is_named and cues.KEEPS_FOR_LATER.search(before)
        is_cast = is_named and words.istitle() and cues.CASTS_AT_ONCE.search(before)
        is_short = (" " not in words or is_cast) and not is_kept_for_later
        goes_on = re.match(r" [a-z]", after) and words.isalnum() and not before.endswith(")")
        if is_short and not cues.mentions_a_plan(words) and not cues.THOUGHT.search(before):
            if follows_a_word or (goes_on and not self._is_tagged_as_a_thought(span.end)):
                return True
        elif follows_a_word and not cues.mentions_a_plan(words):
            self.doubts.append(
                f"{quoted(words)} is in italics, so it was kept secret and cut from its sentence."
            )
        return False

    def _take_labels(self, marked_places: set[tuple[int, int]]) -> None:
        """A label speaks for its paragraph, and a heading for all up to the next one."""
        marked = bytes(self._voices)
        labels = [
            each for each in _LABEL.finditer(self.text) if self._is_label(each, marked_places)
        ]
        starts = [each.start() for each in labels[1:]]
        for label, limit in zip(labels, [*starts, len(self.text)], strict=False):
            start, kind = label.end(), _kind(label)
            is_heading = not self.text[start : start + 80].partition("\n")[0].strip()
            ending = (_SECTION_END if is_heading else _PARAGRAPH_END).search(
                self.text, start, limit
            )
            end = ending.start() if ending else limit
            is_open = label["before"] and not label["after"].strip().startswith((")", "]"))
            if is_open and (closed := _BRACKETED.match(self.text, start)):
                end = closed.end() - 1
                self._set_voice(end, end + 1, Voice.UNREAD)
            if tagged := self._tagged_by(label):
                start, end = tagged
            elif marked[label.start()] and (run := _RUN.match(marked, label.start(), end)):
                end = run.end() if run.end() > start else end
                if kind in (Slot.REACT, Slot.RESPOND):
                    self._set_voice(start, end, Voice.ASIDE)
            if kind in set(Slot):
                self._set_slot(start, end, Slot(kind))
            if kind in ("anticipate", "secret"):
                self._set_voice(start, end, Voice.SECRET)
            elif kind == "aside":
                self._voices[start:end] = self._voices[start:end].replace(
                    b"\0", bytes([Voice.ASIDE])
                )
            self._set_voice(*label.span(), Voice.UNREAD)

    def _tagged_by(self, label: re.Match[str]) -> tuple[int, int] | None:
        """The sentence that a bracketed label stands after, as in "Gust(3%) (anticipate)"."""
        if not (label["before"] and label["after"].strip() in (")", "]")):
            return None
        floor = max(0, label.start() - 300)
        sentence = _LAST_SENTENCE.search(self.text, floor, label.start())
        if not (sentence and _CLAUSE_END.match(self.text, label.end())):
            return None
        is_a_heading = sentence["stop"] and not _PARAGRAPH_END.match(self.text, label.end())
        return None if is_a_heading else sentence.span()

    def _is_label(self, label: re.Match[str], marked_places: set[tuple[int, int]]) -> bool:
        """Not the last word of "she waited for his response: none came"."""
        before = self.text[max(0, label.start() - 20) : label.start()].rstrip(" ")
        after = label["after"].strip()
        if label["space"]:  # with no colon, it must stand out: "SECRET" or "[b]Secret[/b]"
            is_marked = (label.start(), label.end() - 1) in marked_places
            is_a_heading = label[0].isupper() and len(label[0]) > len("GM ")
            return (is_marked or is_a_heading) and not before[-1:].isalnum()
        if after.startswith((")", "]")):
            return bool(label["before"])
        if not after:
            return before[-1:] in ("", "\n", RULE)
        is_capital = label[0][:1].isupper() and label[0][1].isalpha()  # and not "Plan A:"
        is_capital_slot = _kind(label) in set(Slot) and is_capital and after[0] == ":"
        return bool(label["before"]) or is_capital_slot or not before[-1:].isalnum()

    def _skip_what_is_not_the_turn(self, spans: list[Span], me: str, others: Sequence[str]) -> None:
        theirs = re.compile(rf"^ *(?:{'|'.join(map(re.escape, others))}) ?:.*", re.I | re.M)
        quotes = [(span.start, span.end) for span in spans if span.style is Style.QUOTED]
        quotes += [m.span() for cue in (_COPIED_QUOTE, theirs) for m in cue.finditer(self.text)]
        headers = list(_CHAT_HEADER.finditer(self.text))
        ends = [*(each.start() for each in headers[1:]), len(self.text)]
        for header, end in zip(headers, ends, strict=False):
            is_theirs = theirs.match(f"{header['author']}:")
            quotes.append((header.start(), end if is_theirs else header.end()))
        self.has_quotes = bool(quotes)
        if any(span.style is Style.QUOTED and not span.is_closed for span in spans):
            self.doubts.append(
                "A quote lacks its opening or closing tag, so part of your own turn "
                "may have been skipped with it."
            )
        mine = re.compile(rf"^ *{re.escape(me)} ?:", re.I | re.M)
        lines = [m.span() for cue in (mine, _SHEET_LINE) for m in cue.finditer(self.text)]
        for start, end in (*quotes, *lines):
            self._set_voice(start, end, Voice.UNREAD)

    def _split(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        for token in _TOKEN.finditer(self.text, start, end):
            if self._ends_a_sentence(token, start):
                yield start, token.start() if token["line"] else token.end()
                start = token.end()
        yield start, end

    def _ends_a_sentence(self, token: re.Match[str], start: int) -> bool:
        following = self.text[token.end() : token.end() + 9]
        if token["line"]:
            before = self.text[max(start, token.start() - 80) : token.start()]
            return not (following[:1].isalpha() and token[0] == "\n" and _DANGLING.search(before))
        if token["stop"]:
            return token[0] == "." or not re.match(r" ?[a-z]", following)
        if not following.lstrip(" ")[:1].isupper():
            return False
        if token["brackets"]:
            return True
        return token[0][-2] in ".!?…" and not self._is_tagged_as_a_thought(token.end())

    def _is_tagged_as_a_thought(self, at: int) -> bool:
        return bool(cues.THOUGHT.match(f'" {self.text[at : at + 60].lstrip()}'))

    def _set_voice(self, start: int, end: int, voice: Voice) -> None:
        self._voices[start:end] = bytes([voice]) * (end - start)

    def _set_slot(self, start: int, end: int, slot: Slot) -> None:
        self._slots[start:end] = bytes([_SLOTS.index(slot)]) * (end - start)


def _kind(label: re.Match[str]) -> str:
    return next(name for name in _LABELS if label[name])
