"""T25: what one seat, or the public, knows of a duel."""

from msgspec.structs import replace

from rules.core.codec import Value
from rules.core.system import Outcome
from rules.taom.arena import Arena
from rules.taom.definitions import Definition, Kind
from rules.taom.library import Library, library_of
from rules.taom.options import Extension, Options
from rules.taom.orders import Order
from rules.taom.state import Cast, Fighter, Secrets, Stage, State

_NO_SECRETS = Secrets()


class View(Value, frozen=True):
    seat: str | None
    options: Options
    definitions: tuple[Definition, ...]
    round: int
    band: int
    fighters: tuple[Fighter, ...]
    spells: tuple[Cast, ...]
    secrets: Secrets = _NO_SECRETS  # the seat's own
    unseen: tuple[str, ...] = ()  # fighters whose last react and respond are still hidden
    declared: dict[str, Order] = {}  # T36: the party's reacts and responds, for the BOSS
    outcome: Outcome | None = None

    @property
    def library(self) -> Library:
        return library_of(self.definitions)

    @property
    def arena(self) -> Arena:
        return Arena(self.options, self.round, self.band, len(self.fighters))

    @property
    def me(self) -> Fighter:
        return self.fighter(self.seat or "")

    @property
    def enemies(self) -> list[Fighter]:
        """Those who still stand, or whose spells outlive them."""
        side = self.me.side
        return [
            each
            for each in self.fighters
            if each.side != side
            and (not each.out or any(cast.caster == each.name for cast in self.spells))
        ]

    def fighter(self, name: str) -> Fighter:
        for each in self.fighters:
            if each.name == name:
                return each
        raise KeyError(name)

    def uses(self, extension: Extension) -> bool:
        return extension in self.options.extensions


def view_of(state: State, seat: str | None) -> View:
    secrets = state.secrets.get(seat or "", _NO_SECRETS)
    fighters, spells = state.fighters, state.spells
    unseen = {
        veil.before.name: veil.before
        for veil in state.veils
        if not state.outcome and (seat not in state.secrets or seat in veil.blinded)
    }
    if unseen:
        fighters = tuple(_veiled(each, unseen.get(each.name)) for each in fighters)
        spells = tuple(each for each in spells if each.caster not in unseen or _seen(each, state))
    return View(
        seat,
        state.options,
        _known_definitions(state, secrets) if state.definitions else (),
        state.round,
        state.band,
        fighters,
        spells,
        secrets,
        tuple(unseen),
        _declared(state, seat) if state.held else {},
        state.outcome,
    )


def _veiled(now: Fighter, before: Fighter | None) -> Fighter:
    """A hidden fighter as others see them: what was done to them shows, and not what they did."""
    if before is None:
        return now
    return replace(
        before,
        ward=now.ward,
        statuses=now.statuses,
        bursts=now.bursts,
        hits_taken=now.hits_taken,
        mood=now.mood,
        out=now.out,
        last_cast=(),
        last_failed=(),
    )


def _seen(cast: Cast, state: State) -> bool:
    paid_in = cast.round_paid if cast.stage is Stage.STALLED else cast.round
    return paid_in < state.round - 1 or cast.stage is Stage.HIT


def _known_definitions(state: State, secrets: Secrets) -> tuple[Definition, ...]:
    if not any(each.cloaked for each in state.definitions):
        return state.definitions
    known = {name for fighter in state.fighters if fighter.boss for name in fighter.revealed}
    known |= {each.name for each in secrets.assets if each.kind is Kind.BOSS_ABILITY}
    return tuple(each for each in state.definitions if not each.cloaked or each.name in known)


def _declared(state: State, seat: str | None) -> dict[str, Order]:
    boss = next((each for each in state.fighters if each.boss and each.name == seat), None)
    if boss is None:
        return {}
    blinding = library_of(state.definitions).blinders_of(boss)
    return {
        name: Order(order.react, order.respond)
        for name, order in state.held.items()
        if name not in blinding
    }
