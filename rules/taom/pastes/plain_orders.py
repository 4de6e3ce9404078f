"""Reads the orders that cast no spell: "Evades", "moves closer", "prepares to counter"."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from rules.core.refusals import Refused
from rules.core.wording import listing
from rules.taom.notation import name_keyword
from rules.taom.orders import AWAY, CLOSER, IF_HIT, Plan, Reaction, Slot
from rules.taom.pastes import cues
from rules.taom.pastes.markup import quoted, says_something
from rules.taom.pastes.partial_order import Certainty, Claim, PartialOrder
from rules.taom.pastes.phrases import Phrase, Subject
from rules.taom.situation import BINDS

MAX_KEYWORD_WORDS = 5

_REACTS_TOO = {Plan.BRACE, Plan.SPITE, Plan.COUNTER}


@dataclass(frozen=True, slots=True)
class Found:
    """An order in a phrase. It is `sure` if it is in the game's own words, and nothing else."""

    label: str
    place: Callable[[], bool]
    is_sure: bool = True


class PlainOrders:
    def __init__(self, order: PartialOrder) -> None:
        self.order = order
        self.situation = order.situation

    def take_plans(self, phrase: Phrase, *, is_secret: bool) -> bool:
        """Claims the anticipations that a phrase names, and says whether it names any."""
        words = phrase.predicate if phrase.subject is not Subject.UNSURE else phrase.words
        plans = [plan for plan, cue in cues.PLANS.items() if cue.search(words)]
        if not plans or phrase.subject is Subject.OTHER:
            return False
        rest = phrase.predicate
        for plan in plans:
            rest = cues.PLANS[plan].sub("\n", rest)
        comes_first = not cues.BETWEEN_PLANS.sub("", rest.partition("\n")[0])
        is_alone = not cues.BETWEEN_PLANS.sub("", rest)
        is_planned = phrase.is_ahead or phrase.is_next_round
        if not (is_planned or is_secret):
            is_now = phrase.slot or _REACTS_TOO.intersection(plans) or phrase.is_hedged
            is_a_bare_counter = phrase.words.casefold() == Plan.COUNTER and not phrase.slot
            if (is_now and not is_a_bare_counter) or not is_alone:
                return False
        names = listing(each.label for each in plans)
        if phrase.is_hedged:
            self.order.doubts.append(
                f"{quoted(phrase.source)} was not read as a plan. If you mean {names}, choose it."
            )
            return True
        is_sure = comes_first and (is_planned or is_alone)
        self.claim(phrase, Found(f"your plan, {names}", partial(self.order.plan, *plans), is_sure))
        return True

    def find(self, phrase: Phrase) -> Found | None:
        """An order for this round's react or respond."""
        for read in (self._react, self._preparation, self._belonging, self._response):
            if found := read(phrase.predicate):
                return found
        return None

    def find_general(self, phrase: Phrase, sentence: str) -> Found | None:
        """A dispel or an Adapt, which the forum writes beside the anticipation."""
        order, words = self.order, phrase.predicate
        said = " ".join([words, *(each.name for each in phrase.spells)])
        if cues.DISPELS.match(words):
            return self._dispel(said, sentence, phrase.slot)
        defences = (each.spell.name for each in self.situation.defences)
        if cues.ADAPTS.match(words) and (name := among(said, defences)):
            adapt = partial(order.put, order.general, "adapt", name)
            return Found("Adapt, which removes it", adapt, words.lower().startswith("adapt"))
        if cues.POSTPONES.match(words):
            return Found(
                "putting off the damage", partial(order.put, order.general, "postpone", True)
            )
        return None

    def claim(self, phrase: Phrase, found: Found) -> None:
        is_sure = (found.is_sure and phrase.subject is not Subject.UNSURE) or (
            phrase.subject is Subject.NOBODY and phrase.slot in (Slot.REACT, Slot.RESPOND)
        )
        certainty = Certainty.MARKED if phrase.slot else Certainty.PLAIN
        doubt = f"{quoted(phrase.source)} was read as {found.label}. Clear it if it is only story."
        self.order.claims.append(
            Claim(phrase.source, found.place, certainty)
            if is_sure
            else Claim(phrase.source, found.place, Certainty.GUESSED, doubt, may_be_story=True)
        )

    def _react(self, words: str) -> Found | None:
        bound = {BINDS.get(plan) for plan in self.situation.plans}
        for reaction, pattern in cues.REACTS.items():
            if not (cue := pattern.match(words)):
                continue
            is_alone = not says_something(words[cue.end() :])
            is_sure = bool(cue["term"]) and (is_alone or reaction is Reaction.EVADE)
            if reaction in (Reaction.BRACE, Reaction.SPITE):
                is_sure = reaction in bound
                if not (is_sure or words.casefold() == cue["term"].casefold()):
                    return None
            if reaction is Reaction.WAIT:  # it is what a blank react does, so any other wins
                return Found(reaction.label, lambda: True) if is_alone else None
            return Found(reaction.label, partial(self.order.react, reaction), is_sure)
        return None

    def _preparation(self, words: str) -> Found | None:
        if not (cue := cues.PREPARES.match(words)):
            return None
        rest = re.sub(r"[()\[\]\"]", " ", words[cue.end() :]).split()
        for length in range(min(len(rest), MAX_KEYWORD_WORDS), 0, -1):
            with suppress(Refused):
                keyword = name_keyword(" ".join(rest[:length]), self.situation.library).name
                prepare = partial(self.order.react, Reaction.PREPARE, keyword=keyword)
                return Found(f"Prepare, with {keyword}", prepare)
        return None

    def _belonging(self, words: str) -> Found | None:
        order, situation = self.order, self.situation
        weapons = (*situation.me.weapons, *situation.view.secrets.weapons)
        if (cue := cues.STRIKES.match(words)) and (name := starting(words[cue.end() :], weapons)):
            return Found("a strike", partial(order.put, order.respond, "strike", name))
        cue = cues.USES.match(words)
        rest = words[cue.end() :] if cue else words
        if (name := starting(rest, situation.usable)) and (cue or len(name) == len(words)):
            if name in weapons:
                return Found("Draw", partial(order.put, order.respond, "draw", name))
            return Found(f"using {name}", partial(order.react, Reaction.ITEM, item=name))
        return None

    def _response(self, words: str) -> Found | None:
        respond = partial(self.order.put, self.order.respond)
        if cue := cues.MOVES.match(words):
            way = CLOSER if cue["closer"] or cue["closes"] else AWAY
            move = cue["cell"].upper() if cue["cell"] else way
            is_alone = not says_something(words[cue.end() :])
            is_sure = bool(cue["cell"] or (cue["term"] and is_alone))
            if is_sure or is_alone or cue["term"]:
                return Found("a Move", partial(respond, "move", move), is_sure)
        if cue := cues.FLEES.match(words):
            is_alone = not says_something(words[cue.end() :])
            return Found("Flee, which loses", partial(respond, "flee", True)) if is_alone else None
        reflectable = (each.spell.name for each in self.situation.reflectable)
        if cues.REFLECTS.match(words) and (name := among(words, reflectable)):
            return Found("Reflect", partial(respond, "reflect", name))
        return None

    def _dispel(self, said: str, sentence: str, slot: Slot | None) -> Found | None:
        order, lower = self.order, said.casefold()
        at = among(said, (each.name for each in self.situation.view.enemies))
        at = at if len(self.situation.view.enemies) > 1 else ""
        if cues.IF_HIT.search(sentence):
            place = partial(order.put, order.general, "dispel", IF_HIT)
        elif name := among(said, [*self.situation.dispellable, *self.situation.failed]):
            place = partial(order.put, order.general, "dispel", name)
        elif "react" in lower or (slot is Slot.REACT and "respon" not in lower):
            place = partial(order.react, Reaction.DISPEL, **({"targets": [at]} if at else {}))
        elif "respon" in lower or slot is Slot.RESPOND:
            place = partial(self._dispel_the_response, at)
        else:
            return None
        return Found("a dispel", place)

    def _dispel_the_response(self, target: str) -> bool:
        self.order.respond |= {"dispel": True} | ({"dispel_target": target} if target else {})
        return True


def starting(words: str, names: Iterable[str]) -> str:
    """The longest of the names that the words start with."""
    fitting = (name for name in names if re.match(rf"{re.escape(name)}(?![\w'])", words, re.I))
    return max(fitting, key=len, default="")


def among(words: str, names: Iterable[str]) -> str:
    """The longest of the names that the words hold."""
    fitting = (n for n in names if re.search(rf"(?<!\w){re.escape(n)}(?!\w)", words, re.I))
    return max(fitting, key=len, default="")
