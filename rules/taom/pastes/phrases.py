"""Cuts a sentence into phrases, and works out who acts in each, when, and how surely."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from rules.core.spelling import plain
from rules.taom.orders import Slot
from rules.taom.pastes import cues
from rules.taom.pastes.sentences import SPEECH, Sentence
from rules.taom.pastes.written_spells import WrittenSpell
from rules.taom.views import View


class Subject(Enum):
    NOBODY = auto()  # as in "Casts Bolt(8%)."
    WRITER = auto()
    UNSURE = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Phrase:
    """One verb and what goes with it. In `words` and `predicate`, each spell is a §."""

    start: int  # in its sentence, with the "and" or the comma that leads to it
    end: int
    source: str
    words: str
    predicate: str  # the words from the verb on
    spells: tuple[WrittenSpell, ...]
    slot: Slot | None
    subject: Subject
    is_next_round: bool
    is_ahead: bool  # "will", "prepares to"
    is_hedged: bool  # denied, supposed or remembered


_IN_A_SPELL, _SPOKEN = "\x01", "\x02"
_CONJUNCTIONS = "and|then|but|so|while|before|after|as|because|until|when|though|although"
_JOINT = re.compile(
    rf"(?:[,;|]| [-–—/+&] |[–—]| (?=(?:{_CONJUNCTIONS}|which|yet \w+"
    r"|instead of|rather than)\b))"
    rf"(?! ?(?:next (?:round|turn)|later|then|instead of coping)\W*$)"
    r"(?!after(?: (?:this|that)(?: one)?)?\W*$)"
    rf"(?P<spell> ?\"?{_IN_A_SPELL})?",
    re.I,
)
_LEADS_IN = re.compile(rf"[^\w{cues.SPELL}]*(?:(?:{_CONJUNCTIONS}|yet) )*", re.I)
_PRONOUN = re.compile(r"\b(?:I|[Ss]he|[Hh]e|[Tt]hey)\b|^i\b")
_FOE = r"you|(?:my|his|her|their|the) (?:opponent|foe|rival|enemy|adversary)"
_NOUN = re.compile(
    r"(?:[Tt]he|[Aa]n?|[Mm]y|[Hh]is|[Hh]er|[Tt]heir|[Ii]ts?|which) (?!§)"
    rf"|[A-Z][\w'-]+(?: [A-Z][\w'-]+)? (?=\w+(?:s|ed)\b)(?:{cues.CAST_VERBS})\b"
    r"|[A-Z]\w+ sa(?:ys|id)\b"
)
_FINITE = re.compile(r"\w+(?:[^s]s|ed|ing)\b")


class Phrases:
    def __init__(self, view: View, sentences: Sequence[Sentence]) -> None:
        mine = _spellings([view.me.name])
        theirs = _spellings([each.name for each in view.fighters if each.name != view.me.name])
        self._subject = re.compile(
            rf"(?P<pronoun>{_PRONOUN.pattern})|(?i:\b(?P<me>{mine})\b(?!'s| ?{cues.SPELL}))"
            rf"|(?i:\b(?:{theirs}|{_FOE})\b(?!'s|'? ?$|'? {cues.SPELL}))"
        )
        self._next_round = re.compile(
            rf"{cues.NEXT_ROUND.pattern}|\b(?:in|for|on) round {view.round + 1}\b", re.I
        )
        self._own = _own_pronouns(
            sentences, [c.spell.name for c in view.spells if c.caster != view.seat]
        )

    def of(self, sentence: Sentence, spells: Sequence[WrittenSpell]) -> Iterator[Phrase]:
        masked = _masked(sentence.words, spells)
        is_question = masked.rstrip().endswith("?")
        taken_back = cues.TAKEN_BACK.search(masked)
        subject, is_next_round = Subject.NOBODY, False
        is_ahead = is_hedged = is_supposed = is_past = False
        for start, end in _places(masked):
            words = re.sub(f'"?{_IN_A_SPELL}+[!,]?"?', cues.SPELL, masked[start:end])
            words = plain(words.replace(_SPOKEN, " ")).rstrip(".!?… ")
            words = _after(_LEADS_IN, words)
            named, clause, predicate = self._parts(words, is_secret=sentence.is_secret)
            subject = named or subject
            if named or _FINITE.match(predicate):  # or else it hangs on the verb before it
                is_ahead = is_hedged = False
            verb = clause.rpartition(cues.SPELL)[0] or clause
            is_ahead |= bool(cues.AHEAD.search(verb + " "))
            is_hedged |= bool(cues.HEDGE.search(verb))
            is_supposed |= bool(cues.CONDITION.search(words))
            is_past = bool(cues.PAST.search(words)) or (is_past and not cues.NOW.search(words))
            is_next_round = bool(self._next_round.search(words)) or (
                is_next_round and not cues.NOW.search(words)
            )
            is_undone = bool(taken_back and start < taken_back.start())
            yield Phrase(
                start,
                end,
                _after(_LEADS_IN, plain(sentence.words[start:end])).rstrip(". "),
                words,
                predicate,
                tuple(each for each in spells if start <= each.start < end),
                sentence.slot(start + 1, end),
                subject,
                is_next_round,
                is_ahead,
                is_hedged or is_supposed or is_past or is_question or is_undone,
            )

    def _parts(self, words: str, *, is_secret: bool) -> tuple[Subject | None, str, str]:
        """The subject if it names one, the words from there on, and the words from the verb on."""
        found = [
            each
            for each in self._subject.finditer(words.partition(cues.SPELL)[0] + cues.SPELL)
            if each["pronoun"]
            or cues.FILLER.fullmatch(words, 0, each.start())
            or re.match(rf" (?:{cues.CAST_VERBS}) ", words[each.end() :])
        ]
        bare = _after(cues.FILLER, words)
        is_an_object = (
            found
            and cues.SPELL not in words
            and _FINITE.match(bare)
            and not (re.match(r"\w+ing\b", bare) or self._subject.match(bare))
        )
        if not found or is_an_object:
            return Subject.UNSURE if _NOUN.match(bare) else None, words, bare
        actor = found[-1] if cues.SPELL in words else found[0]
        predicate = _after(cues.FILLER, words[actor.end() :].lstrip())
        if pronoun := actor["pronoun"]:
            is_likely = pronoun.lower() in self._own and (is_secret or len(self._own) == 1)
            is_mine = is_likely or pronoun.lower() == "i"
            subject = Subject.WRITER if is_mine else Subject.UNSURE
        else:
            subject = Subject.WRITER if actor["me"] else Subject.OTHER
        return subject, words[found[0].start() :], predicate


def _own_pronouns(sentences: Sequence[Sentence], their_spells: Sequence[str]) -> set[str]:
    """Whichever of "I", "she", "he" and "they" acts most. A tie leaves several."""
    counts = Counter(dict.fromkeys(("i", "she", "he", "they"), 0))
    for sentence in sentences:
        narration = SPEECH.sub("", sentence.words)
        if actor := _PRONOUN.search(narration):
            is_their_spell = any(name in narration for name in their_spells)
            casts = "%" in narration and not is_their_spell
            gives_an_order = casts or cues.mentions_a_plan(narration)
            weight = 3 if gives_an_order else 0 if sentence.is_secret else 1
            counts[actor[0].lower()] += weight
    return {pronoun for pronoun, count in counts.items() if count == max(counts.values())}


def _spellings(names: Sequence[str]) -> str:
    """A pattern for these fighters, by their whole names or their first."""
    parts = {part for name in names for part in (name, name.split()[0]) if part.lower() != "the"}
    return "|".join(map(re.escape, sorted(parts, key=len, reverse=True)))


def _masked(words: str, spells: Sequence[WrittenSpell]) -> str:
    """The sentence, at the same length, with its spells and speech blanked out."""
    masked = SPEECH.sub(lambda said: _SPOKEN * len(said[0]), words.replace(cues.SPELL, " "))
    for spell in spells:
        masked = (
            masked[: spell.start] + _IN_A_SPELL * (spell.end - spell.start) + masked[spell.end :]
        )
    return masked


def _places(masked: str) -> Iterator[tuple[int, int]]:
    start = 0
    for joint in _JOINT.finditer(masked):
        before = masked[start : joint.start()]
        introduces_a_spell = joint["spell"] and _IN_A_SPELL not in before
        if before.strip(" ,") and not introduces_a_spell:
            yield start, joint.start()
            start = joint.start()
    yield start, len(masked)


def _after(opening: re.Pattern[str], words: str) -> str:
    match = opening.match(words)
    return words[match.end() :] if match else words
