"""Action Cards: each round's deal, the Edges and Bennies that change it, and the turn order."""

from collections.abc import Mapping, Sequence

from rules.core.events import Part
from rules.core.wording import count, listing
from rules.spell_duel.cards import DECK, JOKERS, PLACE, card_name, is_low
from rules.spell_duel.dealing import draw, set_hand
from rules.spell_duel.step_state import StepState

MAX_REDRAWS = 40  # full hands may hold every card that is high enough


def deal(step: StepState) -> None:
    names = [duelist.name for duelist in step.table.standing]
    for name in names:
        _play(step, name, draw(step, name, "action_card"))
    for name in names:
        if _has_card_to_spare(step):
            _draw_for_edges(step, name)
            _draw_for_benny(step, name)
    _line_up(step, "deal", f"Round {step.table.round} is dealt", "S2")


def reveal(step: StepState, chosen: Mapping[str, str]) -> None:
    for name, card in chosen.items():
        set_hand(step, name, tuple(held for held in step.secrets.hands[name] if held != card))
        _play(step, name, card)
    _line_up(step, "reveal", "The Hole Cards are turned up", "S9")


def _has_card_to_spare(step: StepState) -> bool:
    held = sum(map(len, step.secrets.hands.values()))
    return held + len(step.table.standing) < len(DECK)


def _draw_for_edges(step: StepState, name: str) -> None:
    duelist = step.table[name]
    for verb, choose in (("best_card", _best), ("worst_card", _worst)):
        for edge, amount in duelist.edges_that(verb):
            cards = [step.table[name].card, *(_turn_up(step, name) for _ in range(amount))]
            _keep(step, name, edge, cards, choose(cards))
    for edge, highest in duelist.edges_that("redraw"):
        cards = [step.table[name].card]
        while is_low(cards[-1], highest) and len(cards) <= MAX_REDRAWS:
            cards.append(_turn_up(step, name))
        if len(cards) > 1:
            _keep(step, name, edge, cards, cards[-1])


def _draw_for_benny(step: StepState, name: str) -> None:
    duelist = step.table[name]
    if duelist.instructions.redraw and duelist.has_spare_benny and is_low(duelist.card):
        step.spend_benny(name)
        cards = [duelist.card, _turn_up(step, name)]
        _play(step, name, _best(cards))
        text = f"{name} spends a Benny on a new Action Card, and keeps the better."
        step.tell("redraw", text, name, "S28", cards=cards)


def _best(cards: Sequence[str]) -> str:
    return min(cards, key=PLACE.__getitem__)


def _worst(cards: Sequence[str]) -> str:
    return _best(cards) if _best(cards) in JOKERS else max(cards, key=PLACE.__getitem__)


def _turn_up(step: StepState, name: str) -> str:
    card = draw(step, name, "action_card")
    step.set(face_up=(*step.table.face_up, card))
    return card


def _keep(step: StepState, name: str, edge: str, cards: list[str], kept: str) -> None:
    _play(step, name, kept)
    text = f"{name} draws {len(cards)} Action Cards for {edge}, and keeps the {card_name(kept)}."
    step.tell("edge_cards", text, name, "S30", cards=cards)


def _play(step: StepState, name: str, card: str) -> None:
    step.set(face_up=tuple(dict.fromkeys((*step.table.face_up, card))))
    for fighter in (step.table[name], *step.table.creatures(name)):
        step.change(fighter.name, card=card)


def _line_up(step: StepState, kind: str, opening: str, rule: str) -> None:
    order = sorted(step.table.standing, key=lambda duelist: PLACE[duelist.card])
    step.set(queue=tuple(duelist.name for duelist in order), phase="turn")
    cards = listing(f"{duelist.name} has the {card_name(duelist.card)}" for duelist in order)
    text = f"{opening}: {cards}. {order[0].name} goes first."
    part = Part.ACTION if kind == "reveal" else Part.EFFECT
    step.tell(kind, text, "", rule, part=part, cards=[duelist.card for duelist in order])
    for duelist in order:
        if duelist.card in JOKERS:
            _regain_points(step, duelist.name)


def _regain_points(step: StepState, name: str) -> None:
    for edge, amount in step.table[name].edges_that("joker_points"):
        before = step.table[name].power_points
        if (gain := min(amount, step.table[name].sheet.power_points - before)) > 0:
            step.change(name, power_points=before + gain)
            text = f"{name} regains {count(gain, 'Power Point')} from the Joker, for {edge}."
            arithmetic = f"{before} + {gain} = {before + gain} Power Points"
            step.tell("power_points", text, name, "S30", arithmetic=arithmetic)
