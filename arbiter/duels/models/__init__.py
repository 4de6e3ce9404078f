from arbiter.duels.models.ballots import Hearing, SealedBallot
from arbiter.duels.models.drafts import Draft, KeptDraft
from arbiter.duels.models.duel import Duel, Seat
from arbiter.duels.models.log import Dispute, Note, Step
from arbiter.duels.models.orders import Order

__all__ = [
    "Dispute",
    "Draft",
    "Duel",
    "Hearing",
    "KeptDraft",
    "Note",
    "Order",
    "SealedBallot",
    "Seat",
    "Step",
]
