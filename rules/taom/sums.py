"""The arithmetic that the log shows beside a changed number."""

from rules.core.quantities import exact
from rules.taom.numbers import Quantity


def unsigned(quantity: Quantity) -> str:
    return exact(quantity if quantity >= 0 else -quantity)


def term(change: Quantity) -> str:
    """A change as part of a sum: "+ 5" or "− 8"."""
    return f"+ {exact(change)}" if change > 0 else f"− {exact(-change)}"


def total(worked_out: Quantity, kept: Quantity) -> str:
    """What a sum comes to, and the number that is kept if that is past a limit."""
    if worked_out == kept:
        return exact(kept)
    return f"{exact(worked_out).replace('-', '−')}, held at {exact(kept)}"
