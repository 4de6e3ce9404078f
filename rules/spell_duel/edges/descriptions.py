"""An Edge in plain words, made from its data so that the two never disagree."""

from rules.core.wording import count, listing, signed
from rules.spell_duel.edges.definitions import ROLLS, Benefit, Edge

_PHRASES = {
    "bonus": "{signed} when {roll}.",
    "free_reroll": "A failed roll when {roll} is tried once more, for no Benny.",
    "best_card": "Whenever Action Cards are dealt, draws {n} more and acts on the best.",
    "worst_card": "Whenever Action Cards are dealt, draws {n} more and acts on the worst, "
    "unless one is a Joker.",
    "redraw": "An Action Card of {n} or lower is replaced until a higher one comes.",
    "bennies": "Starts with {bennies} {more} than the usual 3, unless the sheet gives a number.",
    "reroll_bonus": "{signed} to a trait roll that is made again for a Benny.",
    "damage_reroll_bonus": "{signed} to damage that is rolled again for a Benny.",
    "channel": "A casting with a raise costs {points} less, down to nothing.",
    "joker_points": "A Joker as the Action Card gives back up to {points}.",
    "duration": "In ordinary combat, a sustained power runs {n} rounds longer.",
    "ward": "Hostile powers cast at them, and the damage of those powers, take {against}.",
    "dodge": "Ranged attacks on them, such as Bolt, take {against}.",
    "fear_table": "{signed} on the Fear table, where lower is better.",
    "ignore_wounds": "Ignores {n} of the penalty for Wounds.",
    "cling_to_life": "Wounds give no penalty to the Vigor rolls against dying.",
    "more_wounds": "Stays standing through {wounds} more than usual.",
}


def describe_edge(edge: Edge) -> list[str]:
    lines = [_benefit(benefit) for benefit in edge.benefits]
    if edge.replaces:
        lines.append(f"It takes the place of {listing(edge.replaces)}.")
    return lines + [edge.note] * bool(edge.note)


def _benefit(benefit: Benefit) -> str:
    amount = benefit.amount
    return _PHRASES[benefit.do].format(
        n=amount,
        signed=signed(amount),
        against=signed(-amount),
        roll=ROLLS.get(benefit.roll),
        bennies=count(abs(amount), "Benny", "Bennies"),
        more="more" if amount > 0 else "fewer",
        points=count(amount, "Power Point"),
        wounds=count(amount, "Wound"),
    )
