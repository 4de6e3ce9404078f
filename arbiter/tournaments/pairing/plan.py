"""What a storyteller decides before the first duel."""

from dataclasses import dataclass
from enum import StrEnum

MAX_ENTRANTS = 256
MAX_IN_A_ROUND_ROBIN = 64


class Format(StrEnum):
    SINGLE_ELIMINATION = "single_elimination"
    DOUBLE_ELIMINATION = "double_elimination"
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"
    GROUPS = "groups"

    @property
    def most_entrants(self) -> int:
        return MAX_IN_A_ROUND_ROBIN if self is Format.ROUND_ROBIN else MAX_ENTRANTS

    @property
    def has_tables(self) -> bool:
        return self in (Format.ROUND_ROBIN, Format.SWISS, Format.GROUPS)


class DrawRule(StrEnum):
    """What a drawn duel is worth."""

    REPLAY = "replay"
    SHARE = "share"  # a level match is a draw in a table, and sudden death in a bracket
    HIGHER_SEED = "higher_seed"


class TieBreak(StrEnum):
    HEAD_TO_HEAD = "head_to_head"
    BUCHHOLZ = "buchholz"
    SONNEBORN_BERGER = "sonneborn_berger"
    DUEL_DIFFERENCE = "duel_difference"
    WINS = "wins"
    SEED = "seed"  # always applied last, so that no place is shared


USUAL_TIE_BREAKS = (TieBreak.HEAD_TO_HEAD, TieBreak.DUEL_DIFFERENCE, TieBreak.SONNEBORN_BERGER)
SWISS_TIE_BREAKS = (TieBreak.BUCHHOLZ, TieBreak.SONNEBORN_BERGER, TieBreak.HEAD_TO_HEAD)


@dataclass(frozen=True, slots=True)
class Plan:
    format: Format
    best_of: int = 1
    final_best_of: int | None = None
    draw_rule: DrawRule = DrawRule.REPLAY
    tie_breaks: tuple[TieBreak, ...] = ()
    third_place: bool = False
    swiss_rounds: int | None = None
    group_size: int = 4
    advancing: int = 2
    counts_unplayed_rounds: bool = True  # in a Swiss's tie-breaks

    @property
    def stated_tie_breaks(self) -> tuple[TieBreak, ...]:
        usual = SWISS_TIE_BREAKS if self.format is Format.SWISS else USUAL_TIE_BREAKS
        return tuple(dict.fromkeys((*(self.tie_breaks or usual), TieBreak.SEED)))
