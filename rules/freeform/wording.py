"""The terms and the offers of a duel, in sentences."""

from collections.abc import Iterator

from rules.core.wording import count, listing
from rules.freeform.lines import read_rubric
from rules.freeform.orders import Ending
from rules.freeform.state import Duelist, Table
from rules.freeform.terms import Judging, Posting, Terms, Ties, Vote

_OFFERS = {
    Ending.WIN: "{} claims the win, and asks the other to yield.",
    Ending.DRAW: "{} offers a draw.",
    Ending.JUDGES: "{} offers to stop here and be judged.",
}
_TIES = {
    Ties.EXTRA_POST: "A tie brings one more post each, and a second tie goes to a coin.",
    Ties.ANOTHER_JUDGE: "A tie goes to another judge, and a second tie to a coin.",
    Ties.COIN: "A tie goes to a coin.",
    Ties.DRAW: "A tie is a draw.",
}
_VOTES = {
    Vote.SHOWN: "The members vote as well, which decides only if no judge does.",
    Vote.BREAKS_TIES: "The members vote as well, which decides if the judges do not.",
}


def offer_in_words(duelist: Duelist) -> str:
    return _OFFERS[Ending(duelist.proposal)].format(duelist.name)


def word_limits(terms: Terms) -> str:
    if terms.min_words and terms.max_words:
        return f"{terms.min_words} to {terms.max_words}"
    if terms.max_words:
        return f"up to {terms.max_words}"
    return f"at least {terms.min_words}" if terms.min_words else ""


def posting_in_words(terms: Terms) -> str:
    posts = f"{count(terms.posts, 'post')} each" if terms.posts else "as many posts as it takes"
    words = f", of {limits} words" if (limits := word_limits(terms)) else ""
    how = "in turn" if terms.posting is Posting.ALTERNATING else "both at once and sealed"
    return f"They write {posts}{words}, {how}."


def judging_in_words(table: Table) -> Iterator[str]:
    terms = table.terms
    if terms.judging is Judging.NONE:
        yield "There are no judges: it ends by concession or agreement."
        return
    if terms.judging is Judging.VOTE:
        yield "The members' vote decides."
    else:
        judges = listing(terms.judges) or count(terms.panel, "storyteller")
        rubric = listing(map(str, read_rubric(terms.rubric)))
        yield f"It is judged by {judges}{f', on {rubric}' if rubric else ''}."
        if terms.vote in _VOTES and not table.recused:
            yield _VOTES[terms.vote]
    yield "It has tied once, so a tie now goes to a coin." if table.has_tied else _TIES[terms.ties]
