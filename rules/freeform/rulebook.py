"""The rules page. Events and refusals cite these ids."""

from rules.core.system import Chapter, Rule

_WRITING = (
    Rule(
        "F1",
        "The posts are the fight",
        "Two characters fight in prose. A character needs only a name. Write what yours attempts, "
        "and leave it to the other to write how it lands. The site keeps the turns, the limits and "
        "the clock, and people decide who won.",
    ),
    Rule(
        "F2",
        "Turns and posts",
        "You post in turn, or both at once. Posts written at once stay sealed until both are in. "
        "The terms say how many each may write, usually three. A pass uses one up, and so does a "
        "missed deadline, unless the pace plays your draft.",
    ),
    Rule(
        "F3",
        "Words",
        "The terms may set the fewest and the most words for a post, counted as the editor counts "
        "them. A post that yields or accepts an offer may be shorter. A post can be corrected "
        "later: it is then marked as edited, and the judges can read it as it was sealed.",
    ),
    Rule(
        "F4",
        "Gauges",
        "The terms and your sheet may name gauges, such as Health. You change your own with a "
        "post, between 0 and its top, and every change is logged. An empty gauge ends nothing by "
        "itself.",
    ),
    Rule(
        "F5",
        "Rolls",
        "A post may carry up to three rolls, such as 1d20+3. They are thrown once it is sealed, so "
        "nobody sees the dice and then rewrites. Correcting the prose never rolls again. What a "
        "roll means is for the two of you to say.",
    ),
)
_ENDING = (
    Rule(
        "F6",
        "Concession",
        "Yield with a last post, or concede at any time, and the other wins. If both yield at "
        "once, it is a draw.",
    ),
    Rule(
        "F7",
        "Agreement",
        "With a post you may offer a draw, offer to stop and be judged, or ask the other to yield. "
        "The offer stands until your next post, and takes effect when the other's matches it.",
    ),
)
_JUDGING = (
    Rule(
        "F8",
        "The judges",
        "After the last post the duel goes to its judges: the members whom the terms name, or else "
        "the chronicle's storytellers. Nobody judges a duel in which they fight. A duel with "
        "neither judges nor a vote is a draw after its last post.",
    ),
    Rule(
        "F9",
        "Ballots",
        "A ballot names a winner, or scores each duelist on the rubric, and may carry comments. "
        "Each score is multiplied by its weight, and a panel's ballots are added. Ballots stay "
        "sealed, from the other judges too, until they are counted together.",
    ),
    Rule(
        "F10",
        "Ties",
        "The terms say what a tie brings: one more post each, another judge, a coin or a draw. A "
        "second tie goes to the coin, which is thrown in secret when the duel begins and can be "
        "verified afterwards.",
    ),
    Rule(
        "F11",
        "The members' vote",
        "The terms may give a secret vote to the members who can watch, and neither fight nor "
        "judge. It decides the duel, breaks a tie, or is only shown. It stays open for the days "
        "that the terms give, unless everyone has voted.",
    ),
    Rule(
        "F12",
        "A missing judge",
        "When the days for judging are over, the ballots that are in are counted. If there are "
        "none, any storyteller who does not fight may judge, and either duelist can give a last "
        "call and then have it counted without them. The members' vote then decides. With no vote "
        "either, it is a draw, or goes to the coin if it has tied before.",
    ),
)
RULEBOOK = (
    Chapter("Writing", _WRITING),
    Chapter("Ending it", _ENDING),
    Chapter("Judging", _JUDGING),
)
