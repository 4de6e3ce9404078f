"""Rulings on cases that the game's own text leaves open."""

from rules.core.system import Chapter, Rule

FINER_POINTS = Chapter(
    "Finer points",
    (
        Rule(
            "T38",
            "What stays at home",
            "Whatever on a sheet belongs to an extension that is not in play is left out of the "
            "duel, and the log says so. Warfare includes items. Three or more fighters without a "
            "grid share one range.",
        ),
        Rule(
            "T39",
            "Starting cells",
            "You start on your sheet's cell if it is free. Otherwise the fighters are spread "
            "around the middle of the grid, each beside their own side.",
        ),
        Rule(
            "T40",
            "Several changes to one number",
            "It is set first, then added to, then multiplied, however the spell is written.",
        ),
        Rule(
            "T41",
            "Loops",
            "Nothing answers a trigger that it has itself set off. Effects that keep setting each "
            "other off are stopped, and the log names them.",
        ),
        Rule(
            "T42",
            "Stalled spells",
            "A Charging or Stalled spell is paid for at once. It takes its strength from your "
            "pool when it is finally cast, and whatever hinders you then can still make it fail. "
            "It is not that round's one attack. It keeps what an anticipation gave it.",
        ),
        Rule(
            "T43",
            "Who is in a multi-clash",
            "Only new attacks that would each clash with every other. The rest meet in pairs.",
        ),
        Rule(
            "T44",
            "What cannot be dispelled",
            "A dispel of a physical attack, or of a spell that is proof against it, is nullified. "
            "Dispelling instead of coping passes it over. Two who dispel one spell both pay.",
        ),
        Rule(
            "T45",
            "Being pushed",
            "A push goes in a straight line, and stops at another fighter or at the edge of the "
            "grid. Under dueling rules it carries on over the edge.",
        ),
        Rule(
            "T46",
            "Spells that effects cast",
            "A spell that a keyword, item or ability casts or sends back is free, and "
            "resolves in the next step at the soonest. One sent back keeps its strength.",
        ),
        Rule(
            "T47",
            "Reflecting",
            "It is your attack for the round. You pay the spell's cost, and it flies at its old "
            "caster as if you had just cast it. If your cast fails, the original flies on.",
        ),
        Rule(
            "T48",
            "Putting off coping",
            "You say so in your order. The spell still hits now; its damage waits for the next "
            "round's coping.",
        ),
        Rule(
            "T49",
            "Focusing",
            "It takes the place of your attack, and costs nothing. If the spell is gone or has "
            "resolved by then, nothing happens.",
        ),
        Rule(
            "T50",
            "Judging a prediction",
            "It is judged as the round begins, against the order as sealed. Cost, keywords and "
            "target count only for an option that casts a spell. A wholly wrong one cancels the "
            "anticipation that you make in the round in which it is judged.",
        ),
        Rule(
            "T51",
            "Being blinded",
            "A fighter who has impaired another's senses is seen a round late, by that fighter "
            "and by the public. What is done to them meanwhile still shows, a hit is always felt, "
            "and the range is always known. A round is hidden if the status is on when its respond "
            "ends, from a spell of an earlier round. The hidden fighter may write a decoy post, "
            "true or not, which is shown meanwhile.",
        ),
        Rule(
            "T52",
            "Teams at the round limit",
            "A team adds up the ward, and then the mana, of those who still stand.",
        ),
        Rule(
            "T53",
            "When nobody can act",
            "The round still has to pass, so everyone is asked for an empty order.",
        ),
        Rule(
            "T54",
            "Leaving and coming back",
            "A fighter who concedes or is disqualified takes their spells with them. A ruling "
            "that restores ward or mana brings a fallen or fainted fighter back.",
        ),
        Rule(
            "T55",
            "Copies",
            "Rapid Fire casts exactly X copies of the spell as written. Their total cost decides "
            "the tier, and must keep to the limit.",
        ),
        Rule(
            "T56",
            "Greater knockback",
            "Knockback above 1 is the spell's positive keyword, though it takes no place on a "
            "sheet.",
        ),
        Rule(
            "T57",
            "What keeps you awake",
            "Only an enemy's attack stops you from fainting. Your own, or a teammate's, does not.",
        ),
        Rule(
            "T58",
            "Mercy",
            "If a Merciful spell is among those that you cope with as your ward breaks, you live.",
        ),
        Rule(
            "T59",
            "Delayed and advantage",
            "A Delayed spell resolves last in its step, even if it would have had advantage.",
        ),
        Rule(
            "T60",
            "The party",
            "In BOSS mode, all who face the BOSS and name no team of their own are one side.",
        ),
        Rule(
            "T61",
            "Helpful spells",
            "A spell with a helpful keyword is cast on yourself or an ally, in place of an attack, "
            "and arrives when an attack would. It deals no damage, has no knockback and never "
            "clashes. An enemy can still dispel it.",
        ),
    ),
)
