"""A spell as a player declares it. `str` gives its standard spelling."""

from rules.core.codec import Value


class Keyword(Value, frozen=True):
    name: str
    x: int | None = None
    word: str = ""  # the X of a keyword that takes a word
    percent: bool = False  # a modifier: X is part of the cost, and None while it is left open

    def __str__(self) -> str:
        if self.percent:
            return f"{'X' if self.x is None else self.x}% {self.name}"
        return f"{self.name} {self.word or ('' if self.x is None else self.x)}".rstrip()

    @property
    def is_open(self) -> bool:
        return self.percent and self.x is None


class Spell(Value, frozen=True, cache_hash=True):
    name: str
    power: int = 0  # a defence's clashing
    defence: bool = False
    keywords: tuple[Keyword, ...] = ()
    targets: tuple[str, ...] = ()

    def __str__(self) -> str:
        power = f"{self.power}% Clashing" if self.defence else f"{self.power}%"
        return f"{self.name}({', '.join([power, *map(str, self.keywords), *self.targets])})"

    @property
    def cost(self) -> int:
        """T3: power plus modifiers, for one copy."""
        if not self.keywords:
            return self.power
        return self.power + sum(each.x or 0 for each in self.keywords if each.percent)

    def keyword(self, name: str) -> Keyword | None:
        return next((each for each in self.keywords if each.name == name), None)
