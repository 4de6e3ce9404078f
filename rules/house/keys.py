"""The keys of a fighter's values. A stat, a gauge, a roll or a pick is under its own name."""

OWN, FOE = 0, 1
Key = tuple[int, str]  # whose value, in the eyes of a formula's fighter, and which

ROUND = ":round"
ACTS_NEXT = ":acts next"


def most(gauge: str) -> str:
    return f"most:{gauge}"


def level(stat: str, name: str) -> str:
    return f"level:{stat}:{name}"


def move(pick: str, name: str) -> str:
    return f"move:{pick}:{name}"


def natural(roll: str) -> str:
    return f"natural:{roll}"


def result(name: str) -> str:
    """What a table gave, or an outcome that came about."""
    return f"result:{name}"


def status(name: str) -> str:
    return f"status:{name}"


def until(status: str) -> str:
    """The last turn that a status lasts through."""
    return f"until:{status}"


def since(status: str) -> str:
    return f"since:{status}"


def last(key: str) -> str:
    return f"last:{key}"


def times_used(move_key: str) -> str:
    return f"used:{move_key}"


def round_used(move_key: str) -> str:
    return f"used in:{move_key}"
