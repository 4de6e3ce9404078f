"""Comparing what a release wrote with what a later one writes."""


def as_much_as(old, new):
    """The new answer, less the keys that have been added since."""
    if isinstance(old, dict):
        return {key: as_much_as(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [as_much_as(*pair) for pair in zip(old, new, strict=True)]
    return new
