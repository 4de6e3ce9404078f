"""The numbered rulings in our own words. Events and refusals cite them by their ids."""

from rules.core.system import Chapter, Rule

IN_SHORT = Chapter(
    "The game in a minute",
    (
        Rule(
            "aim",
            "Break their ward before your mana runs out",
            "You start with 25 ward and 100 mana. Spells cost mana and take ward. At 0 ward you "
            "fall, and at 25 mana you faint, so you can afford about nine full spells.",
        ),
        Rule(
            "round",
            "React, respond, anticipate",
            "Everyone seals an order at once. Your react deals with what is coming at you. Your "
            "respond is your own attack. Your anticipation is a secret plan for the next round. "
            "An attack deals its damage at the end of the next round, so there is time to answer.",
        ),
        Rule(
            "words",
            "The author's words",
            "TAoM is the forum roleplay that these rules were written for. Your ward is a magical "
            "shield, and stands in for health. To cope is to take a spell's damage. A spell "
            "resolves when its knockback and other effects land: the log says that it takes "
            "effect. The intermediate step is the end of a round.",
        ),
        Rule(
            "spells",
            "Writing a spell",
            "Invent any name, then give the power and keywords in brackets: Blade Bolt(8%, "
            "Piercing), Jab(2%, 6% Speed), or for a defence Wall(5% Clashing).",
        ),
    ),
)

CASTING = Chapter(
    "Numbers and casting",
    (
        Rule(
            "T1",
            "Exact numbers",
            "You declare whole percents, and whatever follows from them is kept exact: dispelling "
            "a 23% spell costs 34.5. Ward begins at 25 and is never shown below 0. Mana begins at "
            "100.",
        ),
        Rule(
            "T2",
            "Pools and strength",
            "Your percents are shares of your own pool. A spell's strength is its percent times "
            "the pool that its caster had when casting it, and clashes compare strengths. Damage, "
            "and the price of a dispel, are divided by the pool of whoever pays. So 4% from a "
            "pool of 1.25 is a match for 5% from a pool of 1.",
        ),
        Rule(
            "T3",
            "Cost and keywords",
            "A spell costs its power plus any modifier, such as Speed, and 8 is the limit. At 5 "
            "to 8 it is strong and may have one positive keyword. At 1 to 4 it is weak, and may "
            "have one only beside a negative keyword. At 0 it has none. Positive keywords must be "
            "on your sheet, which holds four unless the duel says otherwise; negative ones are "
            "open to everyone. X runs from 1 to 3. A defence is 0% to 8% Clashing.",
        ),
        Rule(
            "T4",
            "One attack a round",
            "You attack in your respond or with a Counter, never both. Defences and dispels are "
            "not attacks. Combo, Rapid Fire and Thoughtless are the exceptions.",
        ),
        Rule(
            "T5",
            "Prepare",
            "Name one positive keyword of this round's attack, and it does not count against the "
            "attack's tier. You lose it, but still pay for it, if a hostile spell resolves on you "
            "between that react and the step in which your attack resolves. Merely coping does "
            "not lose it, and what the keyword has already done stands. A duel can choose the "
            "author's own rule, under which any hit loses it.",
        ),
        Rule(
            "T6",
            "Refusals and warnings",
            "An order that breaks a rule is refused before it is sealed, with the reason. A legal "
            "order that looks likely to go wrong gets a warning, and may be sealed all the same.",
        ),
        Rule(
            "T7",
            "Who pays",
            "An action that an enemy stops, or that misses, fails, and you pay for it. One that "
            "has lost its purpose, or that you can no longer afford, is nullified, and is free. "
            "Mana leaves your sheet when the round ends. Within a step you pay for an attack "
            "first, then a defence, then a dispel.",
        ),
    ),
)

TIME = Chapter(
    "Time",
    (
        Rule(
            "T8",
            "Steps",
            "A round is three steps: the react, the respond, and the intermediate step, in which "
            "fighters anticipate and cope.",
        ),
        Rule(
            "T9",
            "Resolving",
            "An attack resolves five steps after it is cast. Every 2% of Speed takes a step off, "
            "down to the step of the cast itself. An odd 1% gives advantage: the spell goes "
            "early within its step.",
        ),
        Rule(
            "T10",
            "Coping",
            "Damage is taken in the intermediate step of the round after the cast, or in an "
            "earlier one if the spell has resolved by then. Knockback and statuses wait for the "
            "spell to resolve, which for an ordinary attack is one step after the damage. A spell "
            "has hit once either has happened, even at 0%.",
        ),
        Rule(
            "T11",
            "Active spells",
            "Only active spells clash. An attack is active from the step after its cast until it "
            "hits or is cancelled. A defence is active at once and stands, round after round, "
            "until it is worn away, dispelled or removed by Adapt.",
        ),
        Rule(
            "T12",
            "Within a step",
            "First, in an intermediate step, come Adapt and dispels that name a spell. Then the "
            "last step's attacks become active and clash. Spells with advantage resolve. Fighters "
            "move, cast and dispel, and new defences clash. The other spells that are due resolve. "
            "An intermediate step ends with coping, and then with waiting Follow Ups becoming "
            "active. Where two things at one moment need an order, dice give it.",
        ),
        Rule(
            "T13",
            "Knockback",
            "Every attack knocks its target back as it resolves, and an attack that the target is "
            "casting in that step fails. With advantage it comes early enough to spoil a defence "
            "too. It never stops a dispel, or a spell cast in an earlier step.",
        ),
    ),
)

CLASHES = Chapter(
    "Clashes and dispels",
    (
        Rule(
            "T14",
            "Which spells meet",
            "Two active attacks clash if each is aimed at the other's caster. A defence clashes "
            "with attacks aimed at its caster, and never with a defence. The oldest spells are "
            "settled first, and at a tie defences go first. So your new attack meets last round's "
            "before that one hurts you.",
        ),
        Rule(
            "T15",
            "A clash is a subtraction",
            "Each spell loses the other's strength, and is cancelled at 0. A 0% spell loses every "
            "clash and weakens nothing.",
        ),
        Rule(
            "T16",
            "Three or more at once",
            "When several attacks become active together, all aimed at each other's casters, each "
            "splits its strength among the others. Of 8, 6 and 4, only the 8 is left, at 3. A "
            "spell with several targets splits its damage evenly.",
        ),
        Rule(
            "T17",
            "Auto-hit",
            "An attack with auto-hit cannot be evaded, and clashes only with a defence cast under "
            "Trust Instinct. It can still be dispelled.",
        ),
        Rule(
            "T18",
            "The price of a dispel",
            "You pay 1.5 times the strength that the spell was cast with, however little is left "
            "of it. Speed adds nothing. If you cannot pay, the dispel is nullified and starts no "
            "cooldown.",
        ),
        Rule(
            "T19",
            "Cooldown",
            "After any dispel you wait three rounds, unless the duel or your sheet says otherwise: "
            "dispel in round 4, and you may again in round 8. An order holds one dispel at most.",
        ),
        Rule(
            "T20",
            "Four ways to dispel",
            "In the react, you cancel what the opponent casts in that react; if they cast nothing "
            "it is free, but the cooldown starts. After Breakthrough you may do the same in the "
            "respond. In the intermediate step you may name a hostile spell of the round before. "
            "Or you may dispel instead of coping: the first hostile spell about to hit you this "
            "round, the strongest of several, is cancelled whole, and if none comes it is free.",
        ),
    ),
)

ANTICIPATING = Chapter(
    "Anticipating",
    (
        Rule(
            "T21",
            "Commitments",
            "An anticipation is for the next round alone. Fortify and Follow Up name a spell that "
            "you must then cast as named, though its Speed may be left as X%. It must be legal "
            "without Prepare. Counter, Trust Instinct and Prepare For Trouble bind your next "
            "react. To get out of any of them, spend that react on Abandon Anticipation.",
        ),
        Rule(
            "T22",
            "Follow Up",
            "The spell is paid for as usual, then hangs back until the end of that round, or until "
            "the step in which it is due. If your response of the round before has hit by then, "
            "it has auto-hit. A duel can choose the author's own rule, under which it does not "
            "wait.",
        ),
        Rule(
            "T23",
            "Anticipations that go together",
            "You anticipate one option, with these exceptions. Dominate goes with Overpower, but "
            "the attack then fails unless it has clashed. Prepare For Trouble goes with Recover "
            "Quickly, but both lapse unless you cope. Guard Against Multiple Spells goes with "
            "Prepare For Trouble and Make It Double. Two Penetrate attacks clash with each other, "
            "and two tied Overpower attacks cancel each other. Each option is listed above.",
        ),
        Rule(
            "T24",
            "General abilities",
            "Adapt, Special Preparations and Think cost nothing and leave your anticipation free. "
            "A prediction states the option, cost, keywords and target of an opponent's slot, in "
            "this round or the next. If every statement is right, those actions fail. If every "
            "statement about one action is wrong, your own anticipation is cancelled.",
        ),
        Rule(
            "T25",
            "What is revealed, and when",
            "Reacts and responds are public as soon as the round resolves. An anticipation stays "
            "secret for one more round, or until the duel ends, and so does the lack of one.",
        ),
    ),
)

THE_END = Chapter(
    "Exhaustion, range and the end",
    (
        Rule(
            "T26",
            "Mana exhaustion",
            "It goes by your mana as the round begins. At 60 or less your physical attacks weaken. "
            "At 40 or less you cannot Evade, strike, or cast what needs aim or balance. At 30 or "
            "less your attacks need close range. You can always still Move.",
        ),
        Rule(
            "T27",
            "Range, Evade and Flee",
            "Without a grid the fighters are at close, mid or long range, and begin at mid. Each "
            "Move shifts it by one, so opposite Moves cancel out. An attack that needs close range "
            "misses from further off. Evade avoids only physical attacks and Slow spells. Flee "
            "works at long range with no attack on its way to you, and is a loss.",
        ),
        Rule(
            "T28",
            "Falling",
            "You are out the moment that coping leaves your ward at 0. Your spells fly on. A duel "
            "can choose the author's own rule, under which you stand until that spell resolves.",
        ),
        Rule(
            "T29",
            "Fainting",
            "If a round ends with you at 25 mana or less, you faint, unless an attack is still on "
            "its way to you or all your enemies are already out. To faint together is a draw. "
            "A duel can choose the author's own rule, under which a winner faints too.",
        ),
        Rule(
            "T30",
            "The result",
            "The duel is over at the end of a round in which at most one side stands and nothing "
            "is left to hit it. If nobody stands it is a draw. At the round limit, 30 unless the "
            "duel says otherwise, the higher ward wins, and then the higher mana.",
        ),
    ),
)

EXTENSIONS = Chapter(
    "Extensions",
    (
        Rule(
            "T31",
            "Handicap",
            "The pools on the sheets count, so a greater mage's percents are worth more. Without "
            "it, every pool is 1.",
        ),
        Rule(
            "T32",
            "Dueling rules",
            "A sporting match before a judge. Whoever is brought to 5 ward loses on the spot, the "
            "ward flares, and nobody dies; both at once is a draw. Physical attacks, illusions and "
            "self-harm need everyone's consent, and items need approval. To leave the arena, or be "
            "knocked out of it, is to forfeit.",
        ),
        Rule(
            "T33",
            "Limit breakers",
            "Once a duel, when its conditions hold, you may cast a limit breaker from your sheet "
            "as your response, for up to 33%. It is never a Counter or a Follow Up, and takes no "
            "Prepare or other buff. While you could cast one, you cannot anticipate, though nobody "
            "is told. Two positive keywords and a negative one make a fair design.",
        ),
        Rule(
            "T34",
            "Items and abilities",
            "Using an item takes your react, and some act by themselves. Passive, powered and "
            "class abilities work in the same way. A fighter has one class at most.",
        ),
        Rule(
            "T35",
            "The grid",
            "Up to 20 fighters, alone or in teams, on cells A1 to J10. Put a spell's targets "
            "last: Fireball(8%, Assimilating, Steve). A diagonal counts as one cell. Unless the "
            "duel says otherwise, close range is 1 cell, mid is up to 5, and a Move is up to 2. "
            "If two fighters move to one cell, dice decide who gets it.",
        ),
        Rule(
            "T36",
            "BOSS mode",
            "The storyteller plays a BOSS, who orders after seeing the party's reacts and "
            "responds. BOSS abilities know no limits. A cloaked one shows as a row of x's until "
            "it is used.",
        ),
        Rule(
            "T37",
            "Magical warfare",
            "An ambusher has the first round alone, and others may join mid-fight. Items and "
            "weapons may be cloaked until drawn. A weapon passes the ward, but Evade or any "
            "defence, even at 0%, stops it; the storyteller rules on a blow that lands. Ward and "
            "mana carry over to the next fight until the storyteller declares a safe zone.",
        ),
    ),
)
