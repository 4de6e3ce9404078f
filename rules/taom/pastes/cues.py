"""The turns of phrase in which forum players give orders. A § stands for a whole spell."""

import re

from rules.taom.orders import Plan, Reaction

SPELL = "§"


def _any(words: str) -> re.Pattern[str]:
    return re.compile(words, re.I)


def _forms(verbs: str) -> str:
    """A pattern for these verbs with their regular endings: "hurl", "hurls", "hurling"."""
    stems = sorted((verb.removesuffix("e") for verb in verbs.split()), key=len, reverse=True)
    return rf"(?:{'|'.join(stems)})(?:e?s?|[a-z]?(?:ed|ing))"


# When it happens

_ROUND = r"(?:round|rn?d|turn|post|exchange)"
NEXT_ROUND = _any(
    rf"\b(?:next|following|coming|upcoming) (?:{_ROUND}|react(?:ion)?|respon(?:d|se))\b"
    rf"|\b{_ROUND} after\b|\b(?:a|one) {_ROUND} (?:from now|later)\b|\bafter this {_ROUND}\b"
    r"|\b(?:my|his|her|their) next (?:go\b|move:)"
)
NOW = _any(rf"\b(?:(?<!from )now|(?<!after )this {_ROUND}|meanwhile|meantime|first)\b")
LATER = _any(
    rf"\b(?:next time|later|soon|afterwards?|eventually|in reserve|in \w+ {_ROUND}s)\b"
    r"|(?<!the )\b(?:next|then)\W*$|\b(?:to follow|follow[- ]?up)\W*$"
    r"|\bfor (?:my|his|her|their|the) next\b"
)
_SELF = r"(?:(?:my|him|her|them)sel(?:f|ves) )?"
_INTENDS = (
    rf"read(?:y|ies|ied|ying)|{_forms('prepare plan intend anticipate commit plot')}"
    r"|gets? ready|getting ready|means(?= to)"
)
AHEAD = _any(rf"\b(?:{_INTENDS}) {_SELF}|\b(?:will|shall|going to|gonna|about to) |'ll ")
SAVES = _any(rf"\b(?:{_forms('save reserve')}|(?:holds?|keeps?) back)\b")
KEEPS_FOR_LATER = _any(rf"(?:\b(?:{_INTENDS})|{SAVES.pattern})$")

# Whether it happens, and who may know

HEDGE = _any(
    r"n't\b|\b(?:not(?! only)|never|nor|neither|cannot|cant|wont|dont|doesnt|no longer|unable"
    r"|without|instead of|rather than|too \w+ (?:to|for)"
    r"|no (?:time|mana|room|need|point|way|use|chance)"
    r"|could|would|might|may|should|maybe|perhaps|almost|nearly|whether|tempted|had|used to"
    r"|(?:decid\w+|opt\w*) against|(?:think\w*|thought) (?:of|about|better)|holds? off"
    r"|(?<!at )once(?! more| again)|usually|always|longs? to"
    rf"|{_forms('consider wonder pretend feint fake bluff remember recall refuse wish imagine')}"
    rf"|{_forms('debate contemplate expect fear threaten want hesitate resist fail dream')})\b"
    rf"|'d\b|\b(?:{_forms('avoid refrain skip forgo')}|stops? short)(?: from| of)? \w+ing\b|\bno $"
)
TAKEN_BACK = _any(
    r"\bbut (?:\w+ ){0,2}(?:(?:stops|checks) (?:\w+self|short)|thinks better|changes \w+ mind"
    r"|holds? (?:it )?back|decides against|lets it (?:die|fade|fizzle))|\bor so \w+ thinks\b"
)
CONDITION = _any(r"(?<!as )\b(?:if|unless|in case)\b|^\W*should\b")
PAST = _any(rf"(?<!as )(?<!like )\b(?:(?:last|previous) (?:{_ROUND}|time)|earlier|ago|yesterday)\b")
_THINKS = r"thinks?|thought|thinking|muses?|mused|reasons|reasoned|ponders|pondered"
THOUGHT = _any(
    rf"\b(?:{_THINKS})(?: \w+ly)? ?(?:[,:.!\"']|$)|\b(?:{_THINKS}) to \w+sel(?:f|ves)\b"
    rf"|[\"'] (?:\w+ ){{0,2}}(?:{_THINKS}|wonders?|wondered|decides?|decided|realis\w+|realiz\w+)\b"
    r"|\b(?:tells?|told|reminds?|reminded|promises?|promised|says? to|said to) \w+sel(?:f|ves)\b"
    r"|\b(?:inwardly|mentally|in (?:my|his|her|their) (?:own )?(?:head|mind|thoughts))\b"
    r"|[\"'] (?:\w+ ){0,3}silently\b"
)
THINKS_FIRST = _any(rf"(?:\w+ )?(?:{_THINKS})[:,] ?")
IN_SECRET = _any(r"\b(?:secretly|in secret|privately|unbeknown\w*|unknown to|little does)\b")
PRIVATE = _any(
    rf"{IN_SECRET.pattern}|\b(?:{_THINKS}|reasoning|figur(?:es|ing)) (?:that|I|s?he|they|how)\b"
    rf"|\b{_forms('plan intend plot')} (?:to|on)\b|\b(?:my|his|her|their) (?:\w+ )?plan\b"
    r"|\banticipat(?:es|ing)\b"
)
PREDICTS = _any(r"\bpredict(?:s|ing|ion)?\b|\bspecial preparations?\b")

# What is done with a spell

CAST_VERBS = (
    _forms(
        "cast use fire throw raise launch hurl fling unleash release loose send shoot conjure "
        "summon invoke evoke channel weave erect create form call sling lob toss blast perform "
        "activate trigger deploy whip snap bring put let shout cry yell whisper chant attack "
        "defend respond react answer reply retaliate open strike lash"
    )
    + "|cries|cried|replies|threw|flung|sent|shot|wove|brought|struck"
)
_ADORNED = r"(?:[\w'-]+ ){0,4}"
CASTS = _any(rf"\b(?:{CAST_VERBS})\b[:,]? ?(?:[-–—] )?{_ADORNED}$|\bwith (?:an? |my |the )?$")
CASTS_AT_ONCE = _any(rf"\b(?:{CAST_VERBS})$")
AIMED_AT = _any(
    r"\b(?:at|into|through|against|from|past|under|of|to (?:block|stop|meet|intercept|catch"
    r"|counter|absorb|deflect|cancel)) (?:(?:the|that|his|her|their|your) )(?:\w+ )?$"
    r"|\b(?:against|blocks?|intercepts?|stops?|meets?|deflects?|evades?|dodges?|avoids?) "
    r"(?:(?:the|that|his|her|their|your) )?$"
)
FOLLOW_UP = _any(r"\bfollow(?:s|ed|ing)?[- ]?(?:(?:it|this|that) )?up\b")
FORTIFIES = _any(r"\bfortif(?:y|ies|ied|ying)\b")
COUNTERS = _any(r"\bcounter(?:s|ed|ing)?\b")
COMBOS = _any(r"\bcombos?\b")
PREPARES_A_SPELL = _any(r"\bprepares? $")
AT = _any(r"[ ,]*(?:\w+ ){0,2}?(?:at|on|against|towards?|targeting|->|→) ")
AND = _any(r",? (?:and|&) |, ")

# Orders without a spell. Each is matched where a phrase's verb begins.

FILLER = _any(
    r"(?:(?:\w+ly|and|then|also|now|just|still|first|next|again|instead|so|but|too|by"
    r"|(?:reacts?|responds?) by|tr(?:y|ies) to|chooses? to|decides? to|attempts? to"
    r"|(?:this|for this) (?:round|turn)|for now)\b[,:]? )*"
)
_OWN = r"(?:the |an? |my |his |her |their )?"
PREPARES = _any(
    r"(?:prepar(?:es?|ing|ed)\W* )?(?:to )?"
    r"(?:giv(?:es?|ing) (?:my|his|her|their) (?:response|spell|attack)|gain|add) "
    rf"|prepar(?:es?|ing|ed|ation)\b\W*(?:with |for )?{_OWN}(?:keyword\W*)?"
)
DISPELS = _any(r"(?:stands? ready to )?dispel(?:s|ling|led)?\b\W*")
IF_HIT = _any(r"\b(?:if|when|about to) (?:\S+ ){0,3}hits?\b|\binstead of coping\b")
ADAPTS = _any(rf"(?:notic(?:es?|ing)|adapt(?:s|ing)?(?: to)?)\b\W*{_OWN}")
USES = _any(
    rf"(?:{_forms('use eat drink activate draw quaff swallow gulp down consume')}"
    rf"|appl(?:y|ies)|drank|ate|item)\b\W*{_OWN}(?:item\W*)?"
)
STRIKES = _any(
    rf"(?:{_forms('strike attack slash stab swing')})\b(?: at)?(?: \w+)??(?: with)? {_OWN}"
)
REFLECTS = _any(r"reflect(?:s|ing)?\b")
MOVES = _any(
    r"(?:(?P<term>mov(?:es?|ing|ed))|steps?|runs?|backs?|walks?|dash(?:es)?|leaps?|darts?|jumps?)"
    r"\b\W*(?:(?P<closer>closer|in\b(?! \w)|forwards?)|"
    r"(?P<away>(?:further )?away|back(?:wards?)?|off)"
    r"|(?:to )?(?P<cell>[a-j](?:10|[1-9])))\b"
    r"|(?P<closes>closes? (?:in|the (?:distance|gap))|advances?)\b|(?P<retreats>retreats?)\b"
)
FLEES = _any(r"flee(?:s|ing)?\b")
POSTPONES = _any(r"(?:puts? off|postpones?|delays?) coping\b")
NO_ORDER = _any(
    r"(?:n/?a|nothing|none|pass|no action|does nothing|.{1,200} makes? contact|copes?\b.*)$"
)
REACTS = {
    Reaction.WAIT: _any(r"(?P<term>waits?)\b"),
    Reaction.EVADE: _any(r"(?:(?P<term>evad(?:es?|ing|ed))|dodg(?:es?|ing|ed)|sidesteps?)\b"),
    Reaction.BRACE: _any(rf"(?P<term>brac(?:es?|ing))\b ?{_SELF.replace(' ', '')}"),
    Reaction.SPITE: _any(r"(?P<term>spites?|takes the hit out of spite)\b"),
    Reaction.ABANDON: _any(
        rf"(?P<term>abandon(?:s|ing)?)(?:$| {_OWN}(?:last )?"
        r"(?:anticipation|plan|follow.up|counter))"
    ),
}
PLANS = {
    Plan.DOMINATE: _any(r"\bdominat(?:es?|ing)\b"),
    Plan.PENETRATE: _any(r"\bpenetrat(?:es?|ing)\b"),
    Plan.BREAKTHROUGH: _any(r"\bbreak(?:s|ing)? ?through\b"),
    Plan.OVERPOWER: _any(r"\boverpower(?:s|ing)?\b"),
    Plan.COUNTER: _any(r"\bcounter(?:s|ing|[- ]?attack)?\b"),
    Plan.TRUST_INSTINCT: _any(r"\btrust(?:s|ing)? (?:\w+ ){0,2}instincts?\b"),
    Plan.RECOVER_QUICKLY: _any(r"\brecover(?:s|ing)? quickly\b|\bquickly recover\b"),
    Plan.REACT_QUICKLY: _any(r"\breact(?:s|ing)? quickly\b|\bquickly react\b"),
    Plan.GUARD: _any(r"(?<!his )(?<!her )(?<!my )\bguard(?:s|ing)?(?: against multiple spells)?\b"),
    Plan.BRACE: _any(r"\bbrac(?:es?|ing)\b"),
    Plan.SPITE: _any(r"(?<!in )\bspit(?:e|ing)\b"),
    Plan.MAKE_IT_DOUBLE: _any(r"\bmak(?:es?|ing) it double\b"),
}
BETWEEN_PLANS = _any(
    rf"\b(?:and|also|to|by|an?|for trouble|for|the|on|{_INTENDS}|(?:my|him|her|them)sel(?:f|ves)"
    rf"|will|shall|is|am|going|ll|i|next {_ROUND})\b|\W"
)
# Words that are seldom anything but an order.
TERMS = _any(
    r"\b(?:dispel\w*|evades?|follows?[- ]up|fortif(?:y|ies)|flees|anticipat\w+|focus(?:es)? on"
    r"|adapts to|for trouble)\b|(?-i:\b[Cc]asts? [A-Z])|\d ?%"
)


def mentions_a_plan(words: str) -> bool:
    return any(cue.search(words) for cue in (NEXT_ROUND, FOLLOW_UP, FORTIFIES, *PLANS.values()))
