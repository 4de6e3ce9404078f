"""What a verification showed, in plain words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.core.verification import Verified


def findings(verified: Verified) -> Iterator[str]:
    winners = ", ".join(verified.outcome.winners)
    yield _("The duelists were %(seats)s.") % {"seats": ", ".join(verified.seats)}
    yield (
        _("The duel was won by %(names)s.") % {"names": winners} if winners else _("It was a draw.")
    )
    orders, dice = len(verified.commitments), verified.dice - verified.dice_by_hand
    yield (
        ngettext(
            "%d order is exactly what was sealed.",
            "All %d orders are exactly what was sealed.",
            orders,
        )
        % orders
    )
    if dice:
        yield (
            ngettext("%d die follows from the seed.", "%d dice follow from the seed.", dice) % dice
        )
    yield _("Playing the duel again gives the same numbers at every step, and the same result.")
    yield _("The chain of fingerprints is unbroken: no order or ruling was added, lost or changed.")
    if count := verified.rulings:
        yield ngettext("The log holds %d ruling.", "The log holds %d rulings.", count) % count


def not_covered() -> str:
    return _(
        "The proof does not cover the duel's title, which people played the characters, "
        "narration between the steps, later corrections of prose, or the talk."
    )


def cautions(verified: Verified) -> Iterator[str]:
    if count := verified.dice_by_hand:
        yield (
            ngettext(
                "%d die was thrown elsewhere and entered by hand.",
                "%d dice were thrown elsewhere and entered by hand.",
                count,
            )
            % count
        )
    if verified.imported:
        yield _("The duel began elsewhere. Its imported steps were never sealed here.")
    if len(verified.seed_hashes) > 1:
        yield _("The duel was reopened after it had ended, and went on with a new seed.")
    if verified.dice > verified.dice_by_hand and not verified.entropy:
        yield _("No player added to the seed, so the server alone chose it.")
    for seat, title in verified.late_entropy if verified.dice > verified.dice_by_hand else ():
        yield _(
            "%(seat)s's share of the dice came late, in “%(title)s”. "
            "Its player can tell from their receipt whether it is theirs."
        ) % {"seat": seat, "title": title}
