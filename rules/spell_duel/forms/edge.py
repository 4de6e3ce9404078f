"""An Edge's or a Hindrance's definition, as a form."""

from rules.core.forms import Choice, Field, Form, Kind, Section, When
from rules.spell_duel.edges.definitions import MAX_BENEFITS, ROLL_VERBS, ROLLS, VERBS


def _benefit(number: int) -> Section:
    path = f"benefits.{number}"
    verbs = tuple(Choice(name, verb.label) for name, verb in VERBS.items())
    rolls = tuple(Choice(name, words[0].upper() + words[1:]) for name, words in ROLLS.items())
    measured = When(f"{path}.do", tuple(n for n, verb in VERBS.items() if verb.least < verb.most))
    rolled = When(f"{path}.do", ROLL_VERBS)
    fields = (
        Field(f"{path}.do", "What it does", Kind.MENU, choices=verbs, required=not number),
        Field(f"{path}.roll", "Which roll", Kind.MENU, "", rolls, required=True, when=rolled),
        Field(f"{path}.amount", "Amount", Kind.INTEGER, initial=1, when=measured, narrow=True),
    )
    return Section("Another effect" if number else "Effect", fields, folded=bool(number))


# fmt: off
EDGE_FORM = Form((
    Section("", (
        Field("name", "Name", help="A sheet that lists this name plays it.", required=True),
    )),
    *map(_benefit, range(MAX_BENEFITS)),
    Section("More", (
        Field("replaces", "It takes the place of", Kind.LINES,
              "Lesser versions, one to a line. A sheet with both plays only this one."),
        Field("note", "Note", help="Shown with it on the rules page."),
    ), folded=True),
))
# fmt: on
