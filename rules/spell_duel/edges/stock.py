"""The Edges and Hindrances that every chronicle starts with. docs/spell-duel.md has sources."""

from rules.spell_duel.edges.definitions import Benefit, Edge

_ONE_REROLL = "Here the reroll is taken only when the roll falls short of 4."


def _edge(name: str, *benefits: Benefit, replaces: str = "", note: str = "") -> Edge:
    return Edge("edge", name, benefits, (replaces,) if replaces else (), note)


def _hindrance(name: str, *benefits: Benefit, replaces: str = "") -> Edge:
    return Edge("hindrance", name, benefits, (replaces,) if replaces else ())


def _bonus(amount: int, roll: str) -> Benefit:
    return Benefit("bonus", amount, roll)


# fmt: off
STOCK_EDGES = (
    _edge("Arcane Resistance", Benefit("ward", 2)),
    _edge("Improved Arcane Resistance", Benefit("ward", 4), replaces="Arcane Resistance"),
    _edge("Brave", _bonus(2, "resist_fear"), Benefit("fear_table", -2)),
    _edge("Channeling", Benefit("channel", 1),
          note="Unconfirmed: that it counts when the raise also wins a Hole Card is our ruling."),
    _edge("Charismatic", Benefit("free_reroll", roll="test_persuasion"), note=_ONE_REROLL),
    _edge("Combat Reflexes", _bonus(2, "recover")),
    _edge("Concentration", Benefit("duration", 5)),
    _edge("Dodge", Benefit("dodge", 2),
          note="Unconfirmed: that it counts against Bolt, and adds to Deflection, is our ruling."),
    _edge("Elan", Benefit("reroll_bonus", 2)),
    _edge("Hard to Kill", Benefit("cling_to_life")),
    _edge("Humiliate", Benefit("free_reroll", roll="test_taunt"), note=_ONE_REROLL),
    _edge("Iron Jaw", _bonus(2, "soak")),
    _edge("Iron Will", _bonus(2, "resist_power"), Benefit("fear_table", -2), replaces="Brave",
          note="It needs Brave, whose +2 does not add to it, so it holds Brave's other effect."),
    _edge("Killer Instinct", Benefit("free_reroll", roll="test"), note=_ONE_REROLL),
    _edge("Level Headed", Benefit("best_card", 1)),
    _edge("Improved Level Headed", Benefit("best_card", 2), replaces="Level Headed"),
    _edge("Luck", Benefit("bennies", 1)),
    _edge("Great Luck", Benefit("bennies", 2), replaces="Luck"),
    _edge("Nerves of Steel", Benefit("ignore_wounds", 1)),
    _edge("Improved Nerves of Steel", Benefit("ignore_wounds", 2), replaces="Nerves of Steel"),
    _edge("No Mercy", Benefit("damage_reroll_bonus", 2)),
    _edge("Power Surge", Benefit("joker_points", 10),
          note="Unconfirmed: that it stops at the sheet's Power Points."),
    _edge("Quick", Benefit("redraw", 5)),
    _edge("Strong Willed", _bonus(2, "resist_test")),
    _edge("Tough as Nails", Benefit("more_wounds", 1)),
    _edge("Tougher than Nails", Benefit("more_wounds", 2), replaces="Tough as Nails"),
    _hindrance("Bad Luck", Benefit("bennies", -1)),
    _hindrance("Hesitant", Benefit("worst_card", 1)),
    _hindrance("Thin Skinned", _bonus(-2, "resist_taunt")),
    _hindrance("Thin Skinned (Major)", _bonus(-4, "resist_taunt"), replaces="Thin Skinned"),
    _hindrance("Yellow", _bonus(-2, "resist_fear"), _bonus(-2, "resist_intimidation")),
    _hindrance("Young", Benefit("bennies", 1)),
    _hindrance("Young (Major)", Benefit("bennies", 2), replaces="Young"),
)
# fmt: on
