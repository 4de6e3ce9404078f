"""S1: the terms of a duel, as a form."""

from rules.core.forms import Choice, Field, Form, Kind, Section, When
from rules.spell_duel.options import MAX_BOUTS

_ENDINGS = (
    Choice("knockout", "A knockout", "A side loses when none of it can go on.", "S10"),
    Choice("death", "The death", "Only death counts, so the fallen must be finished.", "S24"),
)
_AFTER_THIRD = (
    Choice("again", "Another bout", "Three more rounds; Wounds and Power Points stand.", "S11"),
    Choice("open", "Ordinary combat", "No more Hole Cards, and attacks in every round.", "S11"),
    Choice("judge", "Judge it", "Fewer Wounds wins. The quickest duel.", "S11"),
)

# fmt: off
OPTIONS_FORM = Form((
    Section("Terms", (
        Field("stakes", "Stakes", help="What the winner takes.", placeholder="A council seat"),
        Field("to_the", "Fought to", Kind.ONE, choices=_ENDINGS, initial="knockout", required=True),
        Field("after_third", "If nobody has lost after round 3", Kind.ONE,
              choices=_AFTER_THIRD, initial="again", required=True),
        Field("bouts", "Bouts at most", Kind.INTEGER,
              "Three rounds each. Then the duel is judged on Wounds.", initial=5, minimum=1,
              maximum=MAX_BOUTS, when=When("after_third", ("again", "open"))),
    )),
    Section("The ground", (
        Field("safe_yard", "A safe yard", Kind.FLAG,
              "Nobody dies, and all harm is undone afterwards.",
              when=When("to_the", ("knockout",))),
        Field("accident_chance", "Chance in 100 that the yard fails", Kind.INTEGER,
              minimum=0, maximum=100, placeholder="0", when=When("safe_yard")),
        Field("surroundings", "Surroundings", Kind.LINES,
              "One Trapping to a line, with its modifier to casting.", placeholder="water +1"),
    ), folded=True),
    Section("Creatures, weapons and house rules", (
        Field("familiars", "Familiars may join in", Kind.FLAG, initial=True),
        Field("creature_duel", "A creature duel", Kind.FLAG,
              "Summoning is allowed, and a side with no creature after round 3 loses."),
        Field("any_weapon", "Any weapon is allowed", Kind.FLAG,
              "Otherwise only bonded and spell-casting ones are."),
        Field("hindered_penalty", "Penalty to a silenced, bound or disarmed caster", Kind.INTEGER,
              initial=-2, minimum=-10, maximum=0),
        Field("house_rules", "Anything else agreed", Kind.PARAGRAPH,
              "It goes in the log, for the storyteller to uphold."),
    ), folded=True),
))
# fmt: on
