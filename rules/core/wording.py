"""Numbers and lists as players read them."""

from collections.abc import Iterable
from fractions import Fraction


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listing(items: Iterable[str], last: str = "and") -> str:
    words = list(items)
    if len(words) > 2:
        words = [", ".join(words[:-1]), words[-1]]
    return f" {last} ".join(words)


def percent(chance: Fraction | float) -> str:
    """A chance as a percentage, which is never rounded to 0% or 100%."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")


def cited(rule: str) -> str:
    """A rule's id as a reader is shown it: "T12" stays, and "T-Rapid-Fire" is "Rapid Fire"."""
    game, _, name = rule.partition("-")
    return name.replace("-", " ") if len(game) == 1 and name else rule
