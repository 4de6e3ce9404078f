"""What a table agrees on before a duel."""

from rules.core.codec import Json, Value, as_key, load
from rules.core.refusals import Refused
from rules.core.setup import MAX_NAME_LENGTH
from rules.taom.vocabulary import Term


class Extension(Term):
    HANDICAP = "handicap", "Handicap"
    DUELING = "dueling", "Dueling rules"
    LIMIT_BREAKERS = "limit_breakers", "Limit breakers"
    ITEMS = "items", "Items and abilities"
    GRID = "grid", "The grid"
    BOSS = "boss", "BOSS mode"
    WARFARE = "warfare", "Magical warfare"


class Band(Term):
    CLOSE = "close", "close range"
    MID = "mid", "mid range"
    LONG = "long", "long range"


class Options(Value, frozen=True):
    extensions: tuple[Extension, ...] = ()
    keyword_slots: int = 4
    dispel_cooldown: int = 3
    round_limit: int = 30
    starting_range: Band = Band.MID
    limit_breaker_cost: int = 33
    stride: int = 2  # on the grid: the cells of a Move,
    close_cells: int = 1  # and how far close and mid range reach
    mid_cells: int = 5
    shared_drafts: bool = False  # teammates read each other's drafts
    judge: str = ""  # dueling rules
    consent: bool = False  # all allow physical attacks, illusions and self-harm
    approved_items: tuple[str, ...] = ()  # none named: whatever the sheets show openly
    ambusher: str = ""  # warfare: the fighter or team that has the first round alone
    # The author's own rules, where the defaults depart from them.
    any_hit_undoes_prepare: bool = False  # T5
    follow_up_at_once: bool = False  # T22
    fall_on_resolving: bool = False  # T28
    winners_faint: bool = False  # T29


LIMITS = {
    "keyword_slots": (0, 20),
    "dispel_cooldown": (0, 30),
    "round_limit": (1, 500),
    "limit_breaker_cost": (1, 100),
    "stride": (1, 9),
    "close_cells": (1, 8),
    "mid_cells": (1, 8),
}


def read_options(written: Json) -> Options:
    spelled = dict(written)
    if isinstance(names := written.get("extensions"), list | tuple):
        chosen = {_extension(name) for name in names}
        spelled["extensions"] = [each for each in Extension if each in chosen]
    options = load(spelled, Options, what="The options")
    for field, (least, most) in LIMITS.items():
        if not least <= getattr(options, field) <= most:
            label = field.replace("_", " ").capitalize()
            raise Refused(f"{label} must be from {least} to {most}.", field=field)
    if options.mid_cells < options.close_cells:
        raise Refused("Mid range cannot be shorter than close range.", field="mid_cells")
    for field in ("judge", "ambusher"):
        if len(getattr(options, field)) > MAX_NAME_LENGTH:
            raise Refused(f"A name has {MAX_NAME_LENGTH} characters at most.", field=field)
    if options.ambusher and Extension.WARFARE not in options.extensions:
        raise Refused("An ambush needs magical warfare.", rule="T37", field="ambusher")
    return options


def _extension(name: object) -> Extension:
    try:
        return Extension(as_key(str(name)))
    except ValueError:
        known = ", ".join(Extension)
        message = f"There is no extension “{str(name)[:40]}”. Choose from: {known}."
        raise Refused(message, field="extensions") from None
