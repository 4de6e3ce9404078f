"""The rules of the spell duel, in our own words."""

from rules.core.system import Chapter, Rule
from rules.spell_duel.descriptions import describe_power
from rules.spell_duel.edges.descriptions import describe_edge
from rules.spell_duel.library import Library

# fmt: off
_DUEL = Chapter("The duel", (
    Rule("S1", "Terms",
         "Everyone agrees to the terms first: the stakes, the teams, familiars, a creature duel, "
         "knockout or death, a safe yard, the surroundings and any house rule. Changed terms need "
         "everyone's consent again."),
    Rule("S2", "Cards",
         "One deck of 54 serves the table. Each duelist starts with a face-down Hole Card. Rounds "
         "1 and 2 deal everyone an Action Card, and turns run from the highest down: Ace to 2, "
         "then Spades, Hearts, Diamonds, Clubs. All can count your Hole Cards, but only you can "
         "read them. A discarded one is shown when the duel ends."),
    Rule("S3", "Turns",
         "A turn holds up to three actions. Until round 3, none may be an attack, or a power that "
         "injures or incapacitates."),
    Rule("S4", "Raises win cards",
         "In rounds 1 and 2, a raise on a casting or a Test gives up its usual benefit. Instead "
         "you draw a Hole Card, or a foe discards one at random, as your order says. More raises "
         "give no more, and a last card is never lost. In round 3 a raise works as usual, but a "
         "Test still does not Shake."),
    Rule("S5", "Critical Failures lose them",
         "In rounds 1 and 2, a Critical Failure in casting, countering, Testing or resisting also "
         "deals your opponent a Hole Card. Between teams it goes to the other party of the roll, "
         "or else to the foe who holds fewest."),
    Rule("S6", "Effects last the bout",
         "Distracted and Vulnerable stay until round 3 ends. Then every bonus and penalty gained "
         "in the duel ends with them."),
    Rule("S7", "Watching for a spell",
         "Once a turn, as an action, name a foe and roll Occult. On a success you watch their next "
         "turn. If it casts, you alone see its first power, and may answer with one of your own "
         "before the turn plays out as it was sealed."),
    Rule("S8", "The counter",
         "Pay what their casting costs and roll your arcane skill: +4 with the same power, −1 with "
         "another of its school, −2 with any other, and +1 on those two if yours is of higher "
         "Rank. Your total, if above 4, is the number that they must reach and count raises from."),
    Rule("S9", "Round 3",
         "No cards are dealt. Each duelist seals one Hole Card, all are turned up together, and "
         "they set the order. Now you may attack."),
    Rule("S10", "Winning",
         "A side loses when none of its duelists can go on: Incapacitated, asleep or turned to "
         "stone. Being Stunned, controlled or out of Power Points is not enough."),
    Rule("S11", "After round 3",
         "If nobody has lost, the terms decide: a new bout with a fresh deck, in which Wounds and "
         "Power Points stand; ordinary combat; or a win for the side with fewer Wounds. Past the "
         "agreed number of bouts, five by default, Wounds decide. Equal Wounds are a draw."),
    Rule("S12", "Breaking the rules",
         "An early attack, a weapon that is neither bonded nor spell-casting, a summoning outside "
         "a creature duel and outside help are all refused, unless you say that you mean to break "
         "the rules. Then your side loses, whatever follows. The storyteller can declare a breach "
         "too."),
    Rule("S13", "Creatures",
         "Familiars and summoned creatures act on their master's card. Summoned ones attack only "
         "each other. In a creature duel, a side with none left at the end of round 3 loses."),
    Rule("S14", "Safe yards",
         "In a safe yard a felling blow only knocks out, and all harm is undone when the duel "
         "ends. The terms may give the yard a chance to fail, which is rolled when someone falls."),
    Rule("S15", "Trappings and hindrances",
         "A power whose Trapping matches the surroundings takes their modifier to its casting. A "
         "caster who is silenced, bound or disarmed takes the agreed penalty, −2 by default, once. "
         "The storyteller may add any other modifier, with a reason."),
    Rule("S16", "Bennies",
         "So that nobody waits, Bennies follow the standing instructions that you keep with your "
         "order. They are open to the table. Unless you say otherwise, a Benny is spent only to "
         "Soak."),
))

_ADDED = Chapter("Where the duel's text is silent", (
    Rule("S17", "Jokers and the deck",
         "A Joker acts first, red before black, and adds 2 to trait and damage rolls that round. "
         "Every card not in a hand is shuffled back after such a round, or when the deck runs out. "
         "A hand holds eight Hole Cards at most."),
    Rule("S18", "A sealed turn meets trouble",
         "You must be able to pay for every casting that you seal. If you fail to recover as the "
         "turn starts, its actions are lost and cost nothing, and nor does a counter to them. An "
         "action whose target has already fallen is let go."),
    Rule("S19", "Raises against resistance",
         "On an opposed roll, only beating the defender by 4 is a raise; if countered, you must "
         "also beat the counter by 4. When the target makes a roll of their own instead, your "
         "raise wins its card even if they resist."),
    Rule("S20", "More on countering",
         "A counter is a free roll. It earns no card, and its Critical Failure brings no Backlash "
         "and leaves the target number at 4. Several watchers each pay and roll, and the highest "
         "total stands. Nobody counters while Stunned or controlled."),
    Rule("S21", "No map",
         "Everyone is in range. An area power catches its target's whole side, with one casting "
         "roll and separate damage. Bolt is a ranged attack; an area is not. A Barrier stops any "
         "blow below its Hardness, and a harder one breaks it and lands in full; with a raise "
         "it shelters the whole side. A Damage Field burns the foe whom its bearer last acted "
         "against; such damage cast on a foe burns that foe. Blind hampers every action at a foe."),
    Rule("S22", "Puppet, Fear and Silence",
         "A puppet is made to stand idle, and rolls Spirit at the start of each turn to break "
         "free; a raise leaves them Vulnerable too. Fear rolls a d20 for a Wild Card: 1 to 3 "
         "nothing, 4 to 6 Distracted, 7 to 9 Vulnerable, 10 to 12 Shaken, and above that Shaken "
         "and Distracted. Silence that is not resisted hinders casting, with or without a raise."),
    Rule("S23", "What outlasts a bout",
         "Harm is no mere penalty: Wounds, Fatigue, Shaken, Stunned and Turn to Stone outlast "
         "round 3, unless a sustained power is what holds them. "
         "Summoned creatures do not carry into a new bout. A victim of Turn to Stone "
         "rolls Spirit after each turn or takes Fatigue, and is stone once Incapacitated."),
    Rule("S24", "To the death",
         "A fallen duelist takes no turns, rolls each round if Bleeding Out, and dies to any "
         "damaging attack that hits. If only one side stands after round 3, ordinary combat "
         "follows. When such a duel is judged, a side with nobody standing cannot win it."),
    Rule("S25", "What a creature can do",
         "A creature is an Extra with one die for every trait, a d6 if summoned or a d8 for 2 more "
         "Power Points, and claws of Str+d6. It takes one action after its master, wins and loses "
         "no cards, and leaves when they fall. With no command, a summoned one attacks when it "
         "may. A duelist holds three at most."),
    Rule("S26", "Weapons",
         "A melee attack rolls Fighting against Parry, and a ranged one Shooting against 4. A "
         "raise adds 1d6 damage. Bare hands count as a forbidden weapon."),
    Rule("S27", "Ordinary combat",
         "Every round deals Action Cards and allows any attack. There are no Hole Cards and no "
         "watching. A Test's raise Shakes, Distracted and Vulnerable last through the victim's "
         "next turn, and a lasting power runs five rounds. It is judged after as many rounds as "
         "the agreed bouts would have held."),
    Rule("S28", "What else a Benny buys",
         "One reroll of a failed roll: the better stands, but a Critical Failure sticks. A new "
         "Action Card for a 5 or lower: the better stands. Or 5 Power Points at the start of your "
         "turn, up to your sheet's."),
    Rule("S29", "Disarming",
         "As an action in any round, roll Athletics, Fighting or your arcane skill at −2 against a "
         "duelist's Strength. Win, and they drop their weapon or whatever they cast with: they "
         "are Disarmed until they spend an action to pick it up, or round 3 ends. It does no "
         "damage, so it is no attack. Raises and Critical Failures move Hole Cards as in a Test, "
         "but Edges for Tests do not count."),
    Rule("S30", "Edges and Hindrances",
         "Those listed on this page are played for you, and named in each roll that they change. "
         "Any other stays on the sheet for the storyteller. Those that deal Action Cards never "
         "change Hole Cards, so they do nothing in round 3. An Edge's free reroll takes the place "
         "of a Benny's. Requirements are not checked."),
))

_BASICS = Chapter("Savage Worlds in brief", (
    Rule("B1", "Trait rolls",
         "Roll the trait's die, and a d6 Wild Die if you are a Wild Card, and keep the better. A "
         "die on its top face rolls again and adds. Reach 4 to succeed, and 4 more for a raise. "
         "Two 1s are a Critical Failure. An untrained skill is d4−2."),
    Rule("B2", "Several actions",
         "Two actions are each at −2, and three at −4. Resisting and recovering are free."),
    Rule("B3", "Tests",
         "Roll a skill and reach 4. Your foe rolls its linked attribute, and wins a tie. If you "
         "win, they are Distracted or Vulnerable, as you chose."),
    Rule("B4", "Conditions",
         "Distracted is −2 to your rolls; Vulnerable is +2 to actions against you. Shaken costs "
         "your turn unless you make a Spirit roll, and Stunned unless you make a Vigor roll. "
         "Entangled is Vulnerable; Bound is Distracted too, and bars physical actions. A "
         "successful escape loosens either by a step, and a raise frees you."),
    Rule("B5", "Damage",
         "Damage dice ace and are added up. Reaching Toughness Shakes, or Wounds someone already "
         "Shaken. Every 4 above it is a Wound. Each Wound is −1 to trait rolls, to −3."),
    Rule("B6", "Soaking",
         "Spend a Benny and roll Vigor. The success and each raise cancel one Wound of that hit. "
         "Cancel them all and you are not Shaken either."),
    Rule("B7", "Incapacitation and Fatigue",
         "One Wound fells an Extra and four a Wild Card, who rolls Vigor: a Critical Failure "
         "kills, a failure is Bleeding Out, and a success leaves an injury. Fatigue is −1, then "
         "−2, and a third level Incapacitates."),
    Rule("B8", "Casting",
         "Roll your arcane skill. A success costs the power's price even if it is resisted, and a "
         "failure costs 1. A Critical Failure is Backlash: 1 Fatigue, and your lasting powers end. "
         "A power is learned only at its Rank. A status that a power leaves is part of it, so "
         "Dispel ends it. Against a power that is shrugged off later, you roll after each of your "
         "turns for each effect: a success undoes one step of it, and a raise all."),
))
# fmt: on


def rulebook(library: Library) -> list[Chapter]:
    edges = (Rule(edge.name, edge.name, " ".join(describe_edge(edge))) for edge in library.edges)
    powers = (Rule(p.name, p.name, " ".join(describe_power(p))) for p in library.powers)
    listed = [Chapter("Edges and Hindrances", tuple(edges)), Chapter("Powers", tuple(powers))]
    return [_DUEL, _BASICS, _ADDED, *listed]
