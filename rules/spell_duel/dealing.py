"""Dealing, drawing and discarding. A card is chosen only at the moment that it is dealt."""

from collections.abc import Sequence

from rules.core.events import Secret
from rules.core.refusals import Refused
from rules.spell_duel.cards import DECK, card_name, read_card
from rules.spell_duel.step_state import StepState

MAX_HOLE_CARDS = 8  # six full hands leave a card each to act on
MAX_STACKED = 1_000


def read_stack(written: Sequence[str], seats: int) -> tuple[str, ...]:
    if len(written) > MAX_STACKED:
        raise Refused(f"A fixed deck lists {MAX_STACKED:,} cards at most.", field="deck")
    cards = tuple(read_card(card, field="deck") for card in written)
    opening = cards[: 2 * seats]
    if twice := next((card for card in opening if opening.count(card) > 1), None):
        raise Refused(f"The deck deals the {card_name(twice)} twice.", rule="S2", field="deck")
    return cards


def shuffle(step: StepState) -> None:
    """Return every card to the deck but the cards in hand and in play."""
    step.set(face_up=tuple(duelist.card for duelist in step.table.duelists if duelist.card))
    step.hide(discarded=())


def deal_hole_card(step: StepState, name: str, why: str, rule: str) -> None:
    hand = step.secrets.hands.get(name, ())
    if len(hand) >= MAX_HOLE_CARDS:
        step.tell("full_hand", f"{name} can hold no more Hole Cards.", name, "S17")
        return
    card = draw(step, name, "hole_card")
    set_hand(step, name, (*hand, card))
    if why:
        step.tell("draw", f"{why} {name} draws a Hole Card, and holds {len(hand) + 1}.", name, rule)
    text = f"{name}'s {'new ' * bool(why)}Hole Card is the {card_name(card)}."
    step.tell("hole_card", text, name, "S2", secret=Secret((name,)), cards=[card])


def reward_raise(step: StepState, name: str, wish: str, foe: str) -> None:
    """S4: one card effect, in place of what the raise would have given."""
    if wish == "draw":
        deal_hole_card(step, name, "For the raise,", "S4")
        return
    hands = step.secrets.hands
    rivals = [rival.name for rival in step.table.rivals(name)]
    if not rivals:
        return
    victim = foe if foe in rivals else max(rivals, key=lambda rival: len(hands[rival]))
    if len(hands[victim]) < 2:
        step.tell("last_card", f"{victim} keeps their last Hole Card.", victim, "S4")
        return
    card = step.dice.choose(victim, "discard", hands[victim], secret=True)
    set_hand(step, victim, tuple(held for held in hands[victim] if held != card))
    step.hide(discarded=(*step.secrets.discarded, card))
    text = f"For the raise, {victim} discards a Hole Card, and holds {len(hands[victim]) - 1}."
    step.tell("discard", text, victim, "S4")
    text = f"{victim}'s discarded card is the {card_name(card)}."
    step.tell("discarded_card", text, victim, "S2", secret=Secret((victim,)), cards=[card])


def punish_critical(step: StepState, name: str, other: str) -> None:
    """S5: deal a Hole Card to the roll's other party, or else to the foe with the fewest."""
    table = step.table
    if not table.is_early or table[name].master or step.waivers.set_aside(name, "S5"):
        return
    if rivals := [rival.name for rival in table.rivals(name)]:
        poorest = min(rivals, key=lambda rival: len(step.secrets.hands[rival]))
        gainer = other if other in rivals else poorest
        deal_hole_card(step, gainer, "For that Critical Failure,", "S5")


def draw(step: StepState, name: str, purpose: str) -> str:
    """The next card of the deck, which is shuffled first if it has run out."""
    held = {card for hand in step.secrets.hands.values() for card in hand}
    if len(held) + len(step.secrets.discarded) + len(step.table.face_up) >= len(DECK):
        shuffle(step)
    out = {*held, *step.secrets.discarded, *step.table.face_up}
    while stacked := step.secrets.stacked:
        step.hide(stacked=stacked[1:])
        if stacked[0] not in out:
            return stacked[0]
    # Choosing by place among the cards left would let a hidden card shift every later one.
    # So choose from the whole deck, in secret, until the card is one that is left.
    while (card := step.dice.choose(name, purpose, DECK, secret=True)) in out:
        pass
    return card


def set_hand(step: StepState, name: str, hand: tuple[str, ...]) -> None:
    step.hide(hands={**step.secrets.hands, name: hand})
