"""The conditions that a fighter can be in, and the ways to be out of the fight."""

STATUSES = {
    "shaken": "Loses the turn unless a Spirit roll clears it. Shaken again by damage is a Wound.",
    "distracted": "−2 to their own trait rolls.",
    "vulnerable": "+2 to every action against them.",
    "stunned": "Distracted, Vulnerable, and loses the turn unless a Vigor roll clears it.",
    "entangled": "Vulnerable until they escape.",
    "bound": "Distracted, Vulnerable and hindered in casting until they escape.",
    "silenced": "Hindered in casting.",
    "disarmed": "Hindered in casting, and without their weapon.",
    "controlled": "Loses the turn unless a Spirit roll breaks the hold.",
    "petrifying": "Rolls Spirit after each turn or takes Fatigue, and is stone once Incapacitated.",
}
# What the log adds when someone gets one, for a reader who does not know the game.
IN_SHORT = {
    "shaken": "They must make a Spirit roll to act.",
    "distracted": "Their rolls take −2.",
    "vulnerable": "Actions against them get +2.",
    "stunned": "They must make a Vigor roll to act.",
    "entangled": "Actions against them get +2 until they break free.",
    "bound": "They are hampered in everything until they break free.",
    "silenced": "Their casting takes a penalty.",
    "disarmed": "They have no weapon, and their casting takes a penalty.",
    "controlled": "They must make a Spirit roll to act.",
    "petrifying": "They are slowly turning to stone.",
}
IMPLIED_BY = {"distracted": ("stunned", "bound"), "vulnerable": ("stunned", "entangled", "bound")}
HARM = ("shaken", "stunned", "petrifying")
HINDERING = ("silenced", "bound", "disarmed")
TEST_RESULTS = ("distracted", "vulnerable")
RELIEVED = ("shaken", "distracted", "vulnerable")

ASLEEP = "asleep"
INCAPACITATED = "Incapacitated"
BLEEDING_OUT = "Bleeding Out"
UNCONSCIOUS = "unconscious"
STONE = "turned to stone"
DEAD = "dead"
FLED = "in flight"
WITHDRAWN = "withdrawn"
DISQUALIFIED = "disqualified"
GONE = (DEAD, FLED, WITHDRAWN, DISQUALIFIED)  # out even of a duel to the death
