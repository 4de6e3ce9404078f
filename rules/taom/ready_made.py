"""Characters to start with. The first two are evenly matched, for practice against a bot."""

from rules.core.setup import Entrant


def _mage(name: str, nature: str, keywords: list[str], *spellbook: str) -> Entrant:
    return Entrant(name, {"keywords": keywords, "nature": nature, "spellbook": list(spellbook)})


READY_MADE = (
    _mage(
        "Kestrel",
        "Storm",
        ["Piercing", "Speed", "Dizzy", "Combo"],
        "Needle of Lightning(8%, Piercing)",
        "Thunderclap(8%, Dizzy 1)",
        "Snap Gust(4%, 4% Speed)",
        "Eye of the Storm(8% Clashing)",
    ),
    _mage(
        "Cairn",
        "Stone",
        ["Breaker", "Balance Snaring", "Assimilating", "Unstoppable"],
        "Landslide(8%, Breaker)",
        "Tremor(6%, Balance Snaring 2)",
        "Falling Peak(8%, Assimilating)",
        "Standing Stone(8% Clashing)",
    ),
    _mage(
        "Tinder",
        "Fire",
        ["Slayer", "Conductive", "Shattering", "Reckless"],
        "White Flame(8%, Slayer 3)",
        "Wildfire(11%, Conductive 3)",
        "Cinder Shell(8%, Shattering)",
        "Curtain of Ash(8% Clashing)",
    ),
    _mage(
        "Marl",
        "Tide",
        ["Homing", "Boomerang", "Rapid Fire", "Sensory Impairment"],
        "Undertow(8%, Homing)",
        "Returning Wave(8%, Boomerang)",
        "Sea Fret(6%, Sensory Impairment 1)",
        "Breakwater(8% Clashing)",
    ),
)
