"""A freeform duel as its viewers are shown it."""

from fractions import Fraction

from rules.core.boards import Board, Fact, Gauge, Panel
from rules.core.codec import Json
from rules.freeform.state import Duelist, Table
from rules.freeform.terms import Posting
from rules.freeform.wording import judging_in_words, offer_in_words


def title(table: Table) -> str:
    if not table.asked:
        return "Awaiting the verdict"
    next_up = table.duelist(table.asked[0])
    whose = f", {next_up.name}'s post" if table.terms.posting is Posting.ALTERNATING else ""
    return f"Round {next_up.written + 1}{whose}"


def board(table: Table) -> Board:
    offers = (offer_in_words(each) for each in table.duelists if each.proposal and table.asked)
    in_play = () if table.outcome else (*offers, *judging_in_words(table))
    return Board(tuple(map(_panel, table.duelists)), in_play)


def tally(table: Table) -> dict[str, Json]:
    return {
        each.name: {
            "posts": each.written,
            "gauges": {gauge.name: gauge.value for gauge in each.gauges},
            "score": each.score.value if each.score else None,
        }
        for each in table.duelists
    }


def _panel(duelist: Duelist) -> Panel:
    kept = filter(None, [duelist.score, *duelist.gauges])
    of = "" if duelist.allowed is None else f" of {duelist.allowed}"
    style = [Fact("Fights with", duelist.style)] if duelist.style else []
    return Panel(
        duelist.name,
        tuple(Gauge(each.name, Fraction(each.value), Fraction(each.most)) for each in kept),
        facts=(Fact("Posts", f"{duelist.written}{of}"), *style),
        out=duelist.out,
    )
