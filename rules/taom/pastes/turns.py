"""Reads a turn as it was written for a forum: its order, its story, and what is in doubt."""

import re
from itertools import count

from rules.core.referee import MAX_PROSE_LENGTH
from rules.core.refusals import Refused
from rules.core.spelling import plain
from rules.taom.orders import Slot
from rules.taom.pastes import cues
from rules.taom.pastes.markup import checked, quoted, says_something
from rules.taom.pastes.partial_order import PartialOrder
from rules.taom.pastes.phrases import Phrase, Phrases, Subject
from rules.taom.pastes.plain_orders import PlainOrders
from rules.taom.pastes.post import Post
from rules.taom.pastes.sentences import SPEECH, Sentence, Sentences, Voice
from rules.taom.pastes.spell_orders import SpellOrders
from rules.taom.pastes.written_spells import SpellFinder, WrittenSpell
from rules.taom.situation import Situation
from rules.taom.views import View

MAX_SENTENCES = 500
MAX_SENTENCE_LENGTH = 3_000
MAX_PHRASES = 2_000
MAX_PERCENTS = 200


class Turn:
    """A pasted turn. `order` holds its order and doubts, and `prose` its public story."""

    def __init__(self, text: str, view: View) -> None:
        post = Post(checked(text))
        others = [each.name for each in view.fighters if each.name != view.me.name]
        marked = Sentences(post, view.me.name, others)
        sentences = _within_limits(post, marked)
        read = [each for each in sentences if each.voice is not Voice.UNREAD]
        self.order = PartialOrder(Situation(view), doubts=marked.doubts)
        self._text = post.text
        self._finder = SpellFinder(self.order.situation)
        self._phrases = Phrases(view, read)
        self._plain = PlainOrders(self.order)
        self._spells = SpellOrders(self.order)
        self._spells.stars_are_actions = not any(
            says_something(SPEECH.sub("", each.words)) for each in read if not each.is_secret
        )
        self._cuts = {(each.start, each.end) for each in sentences if each.voice > Voice.STRUCK}
        self._thought_ends = -1
        self._is_in_mid_sentence = False
        self._phrase_count = count()
        self._unread: list[Phrase] = []
        for sentence in read:
            self._take(sentence)
            if (sentence.start, sentence.end) not in self._cuts:
                self._is_in_mid_sentence = sentence.words.rstrip()[-1] not in '.!?"'
        self.order.place_claims()
        self.prose = post.without(self._cuts)
        self._ask_about_the_rest()
        if marked.has_quotes and not (self.order.to_json() or self.prose):
            self.order.doubts.append(
                "All of this is a quote, and a quote is never an order. "
                "If it is your own turn, paste it without the quote marks."
            )

    def _take(self, sentence: Sentence) -> None:
        spells = self._finder.find(sentence.words)
        if self._is_left_hanging(sentence):
            self._cut(sentence)
        elif sentence.voice is Voice.STRUCK:
            if spells or cues.mentions_a_plan(sentence.words):
                self._cut(sentence)
        elif self._is_a_thought(sentence, spells):
            self._cut(sentence)
            self._think(sentence.words)
            if spells or cues.mentions_a_plan(sentence.words):
                self._unread += self._phrases.of(sentence, ())
            elif _is_unmarked_story(sentence):
                self._ask_if_private(sentence.words)
        else:
            self._take_phrases(sentence, self._unspoken(sentence, spells))

    def _is_left_hanging(self, sentence: Sentence) -> bool:
        """The quote marks or the full stop of a sentence that is cut out."""
        words = sentence.words.strip()
        return words in ('"', '""') or (words == "." and not self._is_in_mid_sentence)

    def _is_a_thought(self, sentence: Sentence, spells: list[WrittenSpell]) -> bool:
        """Words in quotes go on being thought until someone is said to speak."""
        narration = SPEECH.sub('""', sentence.words).strip()
        is_all_quoted = not says_something(narration)
        goes_on = (
            self._thought_ends >= 0 and "\n" not in self._text[self._thought_ends : sentence.start]
        )
        acts_too = any(not SPEECH.search(sentence.words[: s.end] + '"') for s in spells) and any(
            cues.CASTS.search(sentence.words[: each.start][-60:]) for each in spells
        )
        is_thought = (is_all_quoted and (goes_on or sentence.is_secret)) or (
            bool(cues.THOUGHT.search(narration)) and not acts_too
        )
        self._thought_ends = sentence.end if is_thought and '"' in narration else -1
        return is_thought

    def _unspoken(self, sentence: Sentence, spells: list[WrittenSpell]) -> list[WrittenSpell]:
        """A spell that is shouted is cast. One that is talked about is not."""
        kept = []
        speeches = [each.span() for each in SPEECH.finditer(sentence.words)]
        for spell in spells:
            around = (
                sentence.words[start : spell.start] + sentence.words[spell.end : end]
                for start, end in speeches
                if start < spell.start < end
            )
            if says_something(next(around, "")):
                self.order.doubts.append(
                    f"{quoted(sentence.words[spell.start : spell.end])} is only spoken of, so it "
                    "was not cast."
                )
            else:
                kept.append(spell)
        return kept

    def _take_phrases(self, sentence: Sentence, spells: list[WrittenSpell]) -> None:
        """The story keeps a sentence as far as its last public order before any secret."""
        public_end, is_secret = 0, sentence.is_secret
        is_bare, has_secret_orders, seems_private = says_something(sentence.words), False, False
        for phrase in self._phrases.of(sentence, spells):
            if next(self._phrase_count) >= MAX_PHRASES:
                raise Refused(
                    f"That is too long for one turn: it has over {MAX_PHRASES:,} phrases."
                )
            if not says_something(phrase.source):
                continue
            is_order, is_planned = self._take_phrase(phrase, sentence)
            is_secret |= is_planned
            seems_private |= not is_secret and (
                phrase.is_next_round or _is_private(sentence, phrase)
            )
            is_secret |= seems_private
            has_secret_orders |= is_order and is_secret
            is_bare &= is_order and _is_shorthand(phrase) and '"' not in phrase.source
            if not is_secret:
                has_spoken = self._talk(sentence, phrase)
                public_end = phrase.end if is_order or has_spoken else public_end
        if is_bare or (is_secret and not public_end):
            self._cut(sentence)
        elif is_secret:
            self._cuts.add(
                (sentence.start + public_end, sentence.start + len(sentence.words.rstrip(".!? ")))
            )
        if is_secret and not has_secret_orders:
            thought = sentence.words[public_end:].lstrip(", ").removeprefix("and ")
            self._think(thought)
            if seems_private and sentence.voice is Voice.STORY:
                self._ask_if_private(thought)

    def _take_phrase(self, phrase: Phrase, sentence: Sentence) -> tuple[bool, bool]:
        """Whether the phrase gives an order, and whether it tells of next round's."""
        orders = self._plain
        if cues.NO_ORDER.match(phrase.words):
            return True, False
        if cues.PREDICTS.search(phrase.words) and phrase.subject is not Subject.OTHER:
            self.order.doubts.append(
                f"{quoted(phrase.source)} was kept secret. To predict, use Special Preparations."
            )
            return False, True
        is_mine_now = not (phrase.subject is Subject.OTHER or phrase.is_next_round)
        general = is_mine_now and orders.find_general(phrase, sentence.words)
        if general and (not phrase.is_hedged or cues.IF_HIT.search(sentence.words)):
            orders.claim(phrase, general)
            return True, False
        is_planned = orders.take_plans(phrase, is_secret=sentence.is_secret)
        if phrase.spells:
            is_planned |= self._spells.take(phrase, sentence)
        found = is_mine_now and not is_planned and orders.find(phrase)
        if found and not (phrase.is_hedged or sentence.is_secret):
            orders.claim(phrase, found)
        elif not (is_planned or phrase.spells):
            if found or cues.TERMS.search(phrase.words) or _looks_like_an_order(phrase, sentence):
                self._unread.append(phrase)
            return False, phrase.is_ahead and cues.mentions_a_plan(phrase.words)
        return True, is_planned

    def _talk(self, sentence: Sentence, phrase: Phrase) -> bool:
        if sentence.voice is not Voice.STORY:
            return False
        speeches = [
            said[0][1:-1].strip()
            for said in SPEECH.finditer(sentence.words, phrase.start, phrase.end)
            if not any(said.start() < spell.start < said.end() for spell in phrase.spells)
        ]
        if told := next(filter(cues.NEXT_ROUND.search, speeches), None):
            self.order.doubts.append(f"{quoted(told)} is said aloud, so everyone will read it.")
        if phrase.subject in (Subject.NOBODY, Subject.WRITER):
            for words in speeches:  # what Talk has no room for is still in the prose
                self.order.say(self.order.respond, "talk", re.sub(",$", ".", plain(words)))
        return bool(speeches)

    def _think(self, words: str) -> None:
        words = plain(words)
        opening = cues.THINKS_FIRST.match(words)
        words = words[opening.end() :] if opening else words
        is_only_a_tag = len(words.split()) <= 4 and cues.THOUGHT.search(words) and '"' not in words
        if not says_something(words) or (is_only_a_tag and "," not in words.strip(", ")):
            return
        if not self.order.say(self.order.general, "think", words):
            self.order.doubts.append(
                "Think has no room for all that is secret here, so some was left out."
            )

    def _ask_if_private(self, words: str) -> None:
        self.order.doubts.append(
            f"{quoted(words.strip())} was taken for a private thought, so it is under Think and "
            "not in the prose."
        )

    def _cut(self, sentence: Sentence) -> None:
        self._cuts.add((sentence.start, sentence.end))

    def _ask_about_the_rest(self) -> None:
        order = self.order
        for phrase in self._unread:
            is_a_plan = phrase.is_next_round or cues.mentions_a_plan(phrase.source)
            has_a_plan = is_a_plan and order.anticipate and phrase.slot in (None, Slot.ANTICIPATE)
            if (
                says_something(phrase.source)
                and phrase.subject is not Subject.OTHER
                and not has_a_plan
            ):
                order.doubts.append(
                    f"{quoted(phrase.source)} was not read as an order. If it is one, add it."
                )
        planned = order.anticipate.get("spell", "").rpartition("(")[0]
        is_public = planned in str(
            [order.reacts, order.respond.get("cast"), order.respond.get("defend")]
        )
        if not is_public and planned in self.prose:
            order.doubts.append(f"Your story names {planned}, which may give your plan away.")
        if len(self.prose) > MAX_PROSE_LENGTH:
            order.doubts.append(
                f"The story is over {MAX_PROSE_LENGTH:,} characters, so shorten it."
            )


def _within_limits(post: Post, marked: Sentences) -> list[Sentence]:
    if not says_something(post.text):
        raise Refused("There is nothing to read. Paste the turn as it was posted.")
    if post.text.count("%") > MAX_PERCENTS:
        raise Refused(f"That is too much for one turn: it has over {MAX_PERCENTS} percent signs.")
    sentences = []
    for sentence in marked:
        sentences.append(sentence)
        if len(sentences) > MAX_SENTENCES:
            raise Refused(f"That is too long for one turn: it has over {MAX_SENTENCES} sentences.")
        if len(sentence.words) > MAX_SENTENCE_LENGTH and sentence.voice is not Voice.UNREAD:
            raise Refused(f"A sentence can have {MAX_SENTENCE_LENGTH:,} characters at most.")
    return sentences


def _is_unmarked_story(sentence: Sentence) -> bool:
    """A whole sentence that neither marks nor quote marks set apart."""
    words = sentence.words.strip()
    is_whole = words[0].isupper() and len(words.split()) > 4
    return sentence.voice is Voice.STORY and is_whole and not SPEECH.search(words)


def _is_private(sentence: Sentence, phrase: Phrase) -> bool:
    """A thought or an intention, in a sentence that may also act."""
    narration = SPEECH.sub('""', sentence.words[phrase.start : phrase.end + 1])
    return bool(cues.PRIVATE.search(narration) or cues.THOUGHT.search(narration))


def _looks_like_an_order(phrase: Phrase, sentence: Sentence) -> bool:
    """A few words alone under a label, such as "React: hide"."""
    is_terse = len(sentence.words.split()) <= 4 and says_something(phrase.words)
    return bool(phrase.slot) and phrase.subject is Subject.NOBODY and is_terse


def _is_shorthand(phrase: Phrase) -> bool:
    """An order with no story to it, such as "Casts Bolt(8%) at Bram"."""
    tail = phrase.words.rpartition(cues.SPELL)[2] if phrase.spells else ""
    is_short = len(phrase.words.split()) <= 7 and (not tail or tail.startswith(" at "))
    return phrase.subject is Subject.NOBODY and is_short
