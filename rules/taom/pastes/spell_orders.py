"""Decides what the writer does with a spell: casts it, plans it, or only speaks of it."""

import re
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from rules.core.refusals import Refused
from rules.core.spelling import key
from rules.taom.notation import MAX_NAME_LENGTH, read_spell
from rules.taom.orders import Plan, Reaction, Slot
from rules.taom.pastes import cues
from rules.taom.pastes.markup import quoted, says_something
from rules.taom.pastes.partial_order import Certainty, Claim, PartialOrder
from rules.taom.pastes.phrases import Phrase, Subject
from rules.taom.pastes.plain_orders import starting
from rules.taom.pastes.sentences import Sentence, Voice
from rules.taom.pastes.written_spells import WrittenSpell
from rules.taom.spells import Spell
from rules.taom.vocabulary import Trait

_DEFENCE = re.compile(r"clash(?:ing)?\b(?<!unclashing)|defen[cs]e", re.I)


@dataclass(frozen=True, slots=True)
class Mention:
    """A spell in its phrase, with the words before and after it."""

    phrase: Phrase
    written: WrittenSpell
    lead: str
    tail: str
    text: str  # in its standard spelling, if it can be read
    is_defence: bool
    traits: tuple[Trait, ...]
    fault: str


class SpellOrders:
    def __init__(self, order: PartialOrder) -> None:
        self.order = order
        self.situation = situation = order.situation
        view = situation.view
        self.fighters = tuple(each.name for each in view.fighters)
        self.others = [name for name in self.fighters if name != situation.me.name]
        self.committed = key(view.secrets.anticipation.spell.rpartition("(")[0])
        cast = {(each.caster, each.spell.name) for each in view.spells}
        cast |= {(each.name, name) for each in view.fighters for name in each.last_cast}
        self.in_play = {key(name) for _, name in cast}
        self.theirs = {key(name) for caster, name in cast if caster != situation.me.name}
        self.has_attacked = False
        self.stars_are_actions = False

    def take(self, phrase: Phrase, sentence: Sentence) -> bool:
        """Claims a place for each of a phrase's spells, and says whether one is for next round."""
        parts = phrase.words.split(cues.SPELL)
        around = zip(phrase.spells, parts, parts[1:], strict=False)
        mentions = [self._mention(phrase, sentence, *each) for each in around]
        return any([self._take(each, sentence) for each in mentions])  # noqa: C419

    def _take(self, spell: Mention, sentence: Sentence) -> bool:
        phrase = spell.phrase
        is_planned = self._is_planned(spell)
        if self._is_only_named(spell, is_planned=is_planned):
            return False
        if phrase.is_hedged or (
            cues.HEDGE.search(spell.tail) and not cues.CASTS.search(spell.lead)
        ):
            self._ask(
                f"{quoted(spell.text)} was not cast or planned, since {quoted(phrase.source)} "
                "does not say that you do it. If you do, add it."
            )
            return is_planned
        if cues.PREPARES_A_SPELL.search(spell.lead) and not (
            sentence.is_secret or phrase.is_next_round
        ):
            self._ask(f"{quoted(spell.text)} was left out: Prepare takes a keyword, not a spell.")
            return True
        is_an_action = (
            sentence.voice is Voice.STARRED
            and self.stars_are_actions
            and not phrase.slot
            and cues.CASTS.search(spell.lead)
            and not cues.FOLLOW_UP.search(spell.lead)
        )
        if is_planned or (sentence.is_secret and not is_an_action):
            self._plan(spell, sentence)
            return True
        self._cast(spell, is_starred=sentence.is_secret)
        return False

    def _is_planned(self, spell: Mention) -> bool:
        phrase, lead = spell.phrase, spell.lead
        if phrase.is_next_round and not self._only_its_effect_is_later(spell):
            return True
        if phrase.slot in (Slot.REACT, Slot.RESPOND) and not (
            phrase.is_ahead and (cues.FOLLOW_UP.search(lead) or cues.FORTIFIES.search(lead))
        ):
            return False
        is_due = key(spell.written.name) == self.committed
        if cues.FORTIFIES.search(lead) or re.match(r"follow[- ]?up\W*(?:with )?$", lead, re.I):
            return phrase.is_ahead or not is_due
        if cues.FOLLOW_UP.search(lead) and self.has_attacked and not is_due:
            return True
        return bool(
            phrase.is_ahead
            or cues.SAVES.search(lead)
            or cues.LATER.search(f"{lead} {spell.tail}")
            or cues.IN_SECRET.search(phrase.words)
            or re.match(rf"round {self.situation.view.round + 1}\b", lead, re.I)
        )

    def _only_its_effect_is_later(self, spell: Mention) -> bool:
        """Whether the spell is cast now, as in "casts Bolt(8%) to land next round"."""
        purpose = re.search(r"\b(?:to|that) \w", spell.tail)
        later = cues.NEXT_ROUND.search(spell.tail)
        is_cast = cues.CASTS.search(spell.lead) and not spell.phrase.is_ahead
        return bool(is_cast and purpose and later and purpose.start() < later.start())

    def _is_only_named(self, spell: Mention, *, is_planned: bool) -> bool:
        """Whether the spell is not being cast: it is someone else's, or already in play."""
        phrase, lead = spell.phrase, spell.lead
        owner = re.search(r"(\w+)'s? (?:\w+ )?$", lead)
        if phrase.subject is Subject.OTHER or (
            owner and any(owner[1].casefold() in name.casefold().split() for name in self.others)
        ):
            if key(spell.written.name) not in self.in_play:
                self._ask(f"{quoted(spell.text)} was taken for someone else's spell, and not cast.")
            return True
        if key(spell.written.name) not in self.in_play:
            return False
        is_alone = not says_something(lead + spell.tail)
        verbs = (cues.CASTS, cues.FOLLOW_UP, cues.COUNTERS, cues.FORTIFIES)
        is_cast = any(cue.search(lead) for cue in verbs) or (is_planned and phrase.is_ahead)
        is_mine = (
            is_alone
            or (phrase.slot and len(phrase.spells) == 1)
            or (
                is_cast
                and (
                    phrase.subject is not Subject.UNSURE
                    or key(spell.written.name) not in self.theirs
                )
            )
        )
        if is_mine and not cues.AIMED_AT.search(lead):
            return False
        if not cues.AIMED_AT.search(lead):
            doubt = f"{quoted(spell.text)} was taken for the spell already in play, and not cast."
            self.order.claims.append(
                Claim(
                    spell.text, self._lacks_an_attack, Certainty.GUESSED, doubt, may_be_story=True
                )
            )
        return True

    def _lacks_an_attack(self) -> bool:
        return "cast" not in self.order.respond

    def _plan(self, spell: Mention, sentence: Sentence) -> None:
        phrase, lead = spell.phrase, spell.lead
        is_named = cues.FOLLOW_UP.search(lead) or cues.FORTIFIES.search(lead)
        if not is_named and any(cue.search(lead) for cue in cues.PLANS.values()):
            return  # "prepares to counter with Bolt(8%)": the spell is chosen next round
        is_later = is_named or phrase.is_next_round
        plan = Plan.FORTIFY if spell.is_defence else Plan.FOLLOW_UP
        if Trait.AFTERTHOUGHT in spell.traits and not (is_later or phrase.is_ahead):
            plan = Plan.CAST
        is_sure = (
            is_later
            or phrase.slot is Slot.ANTICIPATE
            or (phrase.is_ahead and (sentence.is_secret or re.search("extra|additional", lead)))
            or (sentence.is_secret and not says_something(lead))
        )
        why = "is marked as secret" if sentence.is_secret else "seems to be for later"
        doubt = (
            f"{quoted(spell.text)} {why}, so it was read as next round's plan. "
            "If you cast it now, move it."
        )
        place = partial(self.order.plan, plan, spell=spell.text)
        self._claim(spell, place, "" if is_sure and phrase.subject is not Subject.UNSURE else doubt)

    def _cast(self, spell: Mention, *, is_starred: bool) -> None:
        phrase, lead = spell.phrase, spell.lead
        plans = self.situation.plans
        verbs = (cues.CASTS, cues.COUNTERS, cues.COMBOS, cues.FOLLOW_UP, cues.FORTIFIES)
        is_alone = not says_something(lead + spell.tail)
        is_shouted = '"' in phrase.source and re.search(cues.CAST_VERBS, spell.tail)
        self.has_attacked |= not spell.is_defence
        is_said = is_alone or is_shouted or any(cue.search(lead) for cue in verbs)
        is_sure = phrase.slot or (
            is_said and phrase.subject is not Subject.UNSURE and not cues.AIMED_AT.search(lead)
        )
        doubt = "" if is_sure else "the sentence does not plainly say that you cast it"
        if is_starred:
            doubt = "its asterisks were taken to mark an action, and not a secret"
        elif cues.FOLLOW_UP.search(lead) and not ({Plan.FOLLOW_UP} & {*plans} or phrase.slot):
            doubt = "you did not anticipate a Follow Up"
        place = partial(self._defend if spell.is_defence else self._attack, spell)
        text = f"{quoted(spell.text)} was read as cast this round, but {doubt}. Is that right?"
        self._claim(spell, place, text if doubt else "")

    def _defend(self, spell: Mention) -> bool:
        order, slot = self.order, spell.phrase.slot
        is_due = Plan.FORTIFY in self.situation.plans and key(spell.written.name) == self.committed
        breakers = map(key, self.situation.view.secrets.limit_breakers)
        is_a_response = is_due or key(spell.written.name) in breakers
        if is_a_response and (slot is Slot.RESPOND or not (slot or "defend" in order.respond)):
            return order.put(order.respond, "defend", spell.text)
        return order.react(Reaction.DEFEND, spell=spell.text)

    def _attack(self, spell: Mention) -> bool:
        """Place an attack in the order, and say whether there was room.

        It is the respond, unless the writer, the spell or last round's plan puts it in the react.
        """
        order, slot = self.order, spell.phrase.slot
        is_abandoned = {"do": Reaction.ABANDON} in order.reacts
        must_counter = Plan.COUNTER in self.situation.plans and not is_abandoned
        if Trait.SECOND_ATTACK in spell.traits and (
            slot is Slot.REACT or Plan.FOLLOW_UP in self.situation.plans
        ):
            return order.react(Reaction.COMBO, spell=spell.text)
        if slot is Slot.REACT or (must_counter and slot is not Slot.RESPOND):
            return order.react(Reaction.COUNTER, spell=spell.text)
        return order.put(order.respond, "cast", spell.text)

    def _claim(self, spell: Mention, place: partial[bool], doubt: str) -> None:
        written = spell.written
        certainty = Certainty.MARKED if spell.phrase.slot else Certainty.PLAIN
        self.order.claims.append(
            Claim(spell.text, place, Certainty.GUESSED if doubt else certainty, doubt)
        )
        if not written.name:
            self._ask(f"{quoted(f'({written.inside})')} has no name, so it became {spell.text}.")
        elif not written.is_name_sure:
            self._ask(f"Is the spell called {quoted(written.name)}? Capitals would settle it.")
        if spell.fault:
            self.order.notes.append(f"{quoted(spell.text)}: {spell.fault}")

    def _mention(
        self, phrase: Phrase, sentence: Sentence, written: WrittenSpell, lead: str, tail: str
    ) -> Mention:
        is_defence = bool(_DEFENCE.search(written.inside))
        name = written.name[-MAX_NAME_LENGTH:] or ("Defence" if is_defence else "Attack")
        text = f"{name}({written.inside})"
        try:
            spell = read_spell(text, self.situation.library, self.fighters)
        except Refused as refused:
            return Mention(phrase, written, lead, tail, text, is_defence, (), str(refused))
        if self._lacks_its_clashing(spell, phrase, lead):
            spell = replace(spell, defence=True)
            self._ask(f"{quoted(text)} was read as a defence, which is written {spell}.")
        if not (spell.defence or spell.targets) and len(self.fighters) > 2:
            spell = replace(spell, targets=self._targets(sentence.words[written.end :]))
        traits = self.situation.profile(spell).traits
        return Mention(phrase, written, lead, tail, str(spell), spell.defence, traits, "")

    def _lacks_its_clashing(self, spell: Spell, phrase: Phrase, lead: str) -> bool:
        """Whether a spell with no keywords is meant as a defence, as in "React: Wall(5%)"."""
        is_a_react = phrase.slot is Slot.REACT and Plan.COUNTER not in self.situation.plans
        is_called_one = re.search(r"\bdefen(?:ds?(?: with)?|[cs]e)\W*$", lead, re.I)
        is_plain = not (spell.defence or spell.keywords or cues.COUNTERS.search(lead))
        return is_plain and (is_a_react or bool(is_called_one))

    def _targets(self, after: str) -> tuple[str, ...]:
        """The fighters named after a spell, as in "Bolt(8%) at Cleo and Dov"."""
        targets: list[str] = []
        joint = cues.AT.match(after)
        while joint and (name := starting(after[joint.end() :], self.fighters)):
            targets.append(name)
            joint = cues.AND.match(after, joint.end() + len(name))
        return tuple(dict.fromkeys(targets))

    def _ask(self, doubt: str) -> None:
        self.order.doubts.append(doubt)
