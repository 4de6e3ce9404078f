"""Dice and formulas as players type them: one small grammar, which runs no code of theirs.

>>> say(parse("4d6k3 + agility", Vocabulary.of("Agility")))
'4 six-sided dice (keeping the highest 3) plus Agility'
"""

from rules.core.formulas.nodes import Formula, Name, Number
from rules.core.formulas.odds import TooManyCases, chances
from rules.core.formulas.parsing import parse, parse_condition
from rules.core.formulas.rolling import Thrown, roll
from rules.core.formulas.vocabulary import Vocabulary
from rules.core.formulas.words import figure, say, say_condition

__all__ = [
    "Formula",
    "Name",
    "Number",
    "Thrown",
    "TooManyCases",
    "Vocabulary",
    "chances",
    "figure",
    "parse",
    "parse_condition",
    "roll",
    "say",
    "say_condition",
]
