"""What a check of the installation has to tell whoever hosts the site."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    GOOD = "good"
    WARNING = "warning"  # duels can be played all the same
    BAD = "bad"


@dataclass(frozen=True)
class Finding:
    text: str
    line: str = ""  # of a setting or of nginx's configuration, that mends it
    verdict: Verdict = Verdict.BAD

    def __str__(self) -> str:
        return f"{self.text} {self.line}".strip()
