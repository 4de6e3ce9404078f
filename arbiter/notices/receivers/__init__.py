"""The occasions for a notice. Each is worded from what is public."""

from arbiter.notices.receivers import (
    approvals,
    ballots,
    challenges,
    clocks,
    followers,
    last_calls,
    newcomers,
    rulings,
    table,
    turns,
)

__all__ = [
    "approvals",
    "ballots",
    "challenges",
    "clocks",
    "followers",
    "last_calls",
    "newcomers",
    "rulings",
    "table",
    "turns",
]
