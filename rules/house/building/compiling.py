"""Builds a whole game from its definition."""

import json
from collections.abc import Sequence
from functools import lru_cache

from rules.core.codec import Json, as_key
from rules.core.formulas import Formula, Name
from rules.core.formulas.nodes import MAX_DICE, MAX_POOL, Constant, Junction
from rules.core.formulas.vocabulary import plain
from rules.core.refusals import Objection, Refused
from rules.house import definition as written
from rules.house import keys
from rules.house.building import glossary
from rules.house.building.endings import build_ending, endless
from rules.house.building.glossary import END_OF_TURN, ON_THE_SHEET, OUTCOMES, ROLLS, Moment
from rules.house.building.naming import naming_faults
from rules.house.building.picks import are_linked, build_pick, build_table, ways_to_answer
from rules.house.building.reader import MAX_FAULTS, Reader
from rules.house.definition import Definition, read_definition, write_definition
from rules.house.game import (
    MAX_ORDERS,
    MAX_RETHROWN_DICE,
    MAX_SIZE,
    MAX_STAGE_DICE,
    Effect,
    Game,
    Gauge,
    Outcome,
    Roll,
    Stage,
    Status,
)


def read_game(data: Json) -> Game:
    """Compile a definition. Raises `Refused` with every fault, each naming its place."""
    return game_of(source_of(data))


def source_of(data: Json) -> str:
    standard = write_definition(read_definition(data))
    return json.dumps(standard, ensure_ascii=False, separators=(",", ":"), sort_keys=True)


def game_of(source: str) -> Game:
    game, faults = build(source)
    if faults or game is None:
        raise Refused(*faults)
    return game


@lru_cache(maxsize=128)
def build(source: str) -> tuple[Game | None, Sequence[Objection]]:
    """The game that a definition's JSON compiles to, and its faults.

    With faults, the game is good only for saying its sound parts back in words.
    """
    definition = read_definition(json.loads(source))
    if misnamed := list(naming_faults(definition)):
        return None, misnamed
    builder = _Builder(definition)
    game = builder.game(source)
    if builder.reader.has_given_up:
        return None, builder.reader.faults[:MAX_FAULTS]
    if game.size > MAX_SIZE:
        limit = f"A game's formulas have {MAX_SIZE:,} numbers, names and signs in all, at most."
        return game, [Objection(limit)]
    return game, list(dict.fromkeys(builder.reader.faults)) or endless(game)


class _Builder:
    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.reader = Reader(definition)
        self.given = glossary.table_results(definition)

    def game(self, source: str) -> Game:
        definition, reader = self.definition, self.reader
        self._check_stats()
        gauges = {each.name: self._gauge(each, i) for i, each in enumerate(definition.gauges)}
        if not gauges:
            reader.fault("gauges", "A game needs a gauge, such as health or points.")
        stages = self._stages()
        initiative = None
        if definition.turns == "alternate" and definition.initiative.strip():
            initiative = reader.dice(definition.initiative, "initiative", (1, 0, 0))
        names = [name for name, _, _ in self.given.values()]
        names += [outcome.name for outcome in definition.outcomes]
        results = tuple(dict.fromkeys(map(keys.result, names)))
        statuses = {each.name: self._status(each, i) for i, each in enumerate(definition.statuses)}
        endings = tuple(build_ending(reader, definition, i) for i in range(len(definition.endings)))
        named = frozenset(name.key[1] for each in reader.formulas for name in each.names)
        remembered = [(key, "") for key in results if keys.last(key) in named]
        remembered += [
            (move.key, pick.name)
            for stage in stages
            for pick in stage.picks
            for move in pick.moves
            if not move.may_repeat or keys.last(move.key) in named
        ]
        return Game(
            source=source,
            definition=definition,
            initiative=initiative,
            gauges=gauges,
            stages=stages,
            statuses=statuses,
            endings=endings,
            remembered=tuple(remembered),
            passing=frozenset([keys.ACTS_NEXT, *results, *_passing(stages)]),
            named=named,
            size=sum(1 for each in reader.formulas for _ in each.walk()),
        )

    def _check_stats(self) -> None:
        for part in ("stats", "terms"):
            for index, stat in enumerate(getattr(self.definition, part)):
                if stat.least > stat.most and not stat.levels:
                    self.reader.fault(f"{part}.{index}.most", "The most is less than the least.")
        least = sum(s.least for s in self.definition.stats if not s.is_free and not s.levels)
        if self.definition.points is not None and self.definition.points < least:
            self.reader.fault("points", f"The stats take {least} points even at their least.")

    def _gauge(self, gauge: written.Gauge, index: int) -> Gauge:
        reader, field = self.reader, f"gauges.{index}"
        start = reader.dice(gauge.start or "0", f"{field}.start", ON_THE_SHEET)
        most = reader.number(gauge.most, f"{field}.most", ON_THE_SHEET)
        return Gauge(gauge.name, reader.rule(gauge.name), start, most, gauge.below_zero)

    def _stages(self) -> tuple[Stage, ...]:
        definition, reader = self.definition, self.reader
        picks = [build_pick(reader, definition, i) for i in range(len(definition.picks))]
        stage_of = {pick.name: pick.stage for pick in definition.picks}
        built = (build_table(reader, definition, i, picks) for i in range(len(definition.tables)))
        tables = [(max(stage_of[t.rows.name], stage_of[t.columns.name]), t) for t in built if t]
        rolls = self._rolls()
        outcomes = [(o.stage, self._outcome(o, i)) for i, o in enumerate(definition.outcomes)]
        stages = []
        for number in sorted({1, *stage_of.values(), *(n for n, _ in [*rolls, *outcomes])}):
            asked = tuple(pick for pick in picks if stage_of[pick.name] == number)
            stage = Stage(
                asked,
                tuple(table for n, table in tables if n == number),
                tuple(roll for n, roll in rolls if n == number),
                tuple(outcome for n, outcome in outcomes if n == number),
                are_linked(asked),
            )
            self._check_size(stage)
            stages.append(stage)
        return tuple(stages)

    def _check_size(self, stage: Stage) -> None:
        if ways_to_answer(stage.picks) > MAX_ORDERS:
            limit = f"One stage's picks can be answered in {MAX_ORDERS:,} ways at most."
            self.reader.fault("picks", f"{limit} Move a pick to a later stage.")
        formulas = [roll.dice for roll in stage.rolls]
        if any(roll.again_if for roll in stage.rolls) and _dice_in(formulas) > MAX_RETHROWN_DICE:
            limit = f"Rolls that can be thrown again have {MAX_RETHROWN_DICE} dice at most."
            self.reader.fault("rolls", limit)
        formulas += [e.amount for outcome in stage.outcomes for e in outcome.effects if e.amount]
        if _dice_in(formulas) > MAX_STAGE_DICE:
            limit = f"One stage's rolls and effects have {MAX_STAGE_DICE} dice at most."
            self.reader.fault("rolls", limit)

    def _rolls(self) -> list[tuple[int, Roll]]:
        reader, rolls = self.reader, []
        firsts: dict[str, tuple[written.Roll, str]] = {}
        for index, roll in enumerate(self.definition.rolls):
            field, at = f"rolls.{index}", (roll.stage, ROLLS, index)
            if roll.name not in firsts:
                firsts[roll.name] = roll, reader.rule(roll.name, "roll")
            first, rule = firsts[roll.name]
            if (first.stage, first.who) != (roll.stage, roll.who):
                reader.fault(field, "Rolls of one name need the same stage and the same roller.")
            after = (roll.stage, OUTCOMES, 0)
            built = Roll(
                name=roll.name,
                rule=rule,
                purpose=as_key(roll.name),
                dice=reader.dice(roll.dice, f"{field}.dice", at, roll.who),
                who=roll.who,
                only_if=reader.condition(roll.only_if, f"{field}.only_if", at, roll.who),
                again_if=reader.condition(roll.again_if, f"{field}.again_if", after, roll.who),
            )
            rolls.append((roll.stage, built))
        return rolls

    def _outcome(self, outcome: written.Outcome, index: int) -> Outcome:
        reader, field = self.reader, f"outcomes.{index}"
        at, after = (outcome.stage, OUTCOMES, index), (outcome.stage, OUTCOMES + 1, 0)
        name, key = outcome.name, keys.result(outcome.name)
        when = reader.condition(outcome.when, f"{field}.when", at)
        if plain(name) in self.given and not (when and key in (n.key[1] for n in when.names)):
            side = keys.FOE if self.given[plain(name)][2] == "defender" else keys.OWN
            given = Name((side, key), f"the table gave {('you', 'your foe')[side]} {name}", "no")
            when = Junction("and", (given, when)) if when else given
        line = reader.line(outcome.line, f"{field}.line", after)
        effects = self._effects(outcome.effects, field, after)
        return Outcome(
            name, reader.rule(name, "outcome"), key, when, line, effects, outcome.goes_on
        )

    def _status(self, status: written.Status, index: int) -> Status:
        field = f"statuses.{index}"
        effects = self._effects(status.effects, field, END_OF_TURN)
        if _dice_in([e.amount for e in effects if e.amount]) > MAX_DICE:
            self.reader.fault(field, f"A status throws {MAX_DICE} dice at most.")
        return Status(status.name, self.reader.rule(status.name, "status"), status.help, effects)

    def _effects(
        self, effects: Sequence[written.Effect], owner: str, at: Moment
    ) -> tuple[Effect, ...]:
        definition, reader, built = self.definition, self.reader, []
        numbers = [each.name for each in definition.gauges] + [s.name for s in definition.stats]
        for index, effect in enumerate(effects):
            field, what, amount = f"{owner}.effects.{index}", "", None
            if effect.do in ("give", "clear"):
                statuses = (status.name for status in definition.statuses)
                what = reader.one_of(effect.what, statuses, f"{field}.what", "status")
            elif effect.do != "again":
                what = reader.one_of(effect.what, numbers, f"{field}.what", "gauge or stat")
            if effect.do in ("set", "gain", "lose") or (effect.do == "give" and effect.amount):
                amount = reader.dice(effect.amount, f"{field}.amount", at)
            side = keys.FOE if effect.who == "foe" else keys.OWN
            built.append(Effect(effect.do, side, what, amount))
        return tuple(built)


def _dice_in(formulas: Sequence[Formula]) -> int:
    counts = (pool.count for formula in formulas for pool in formula.pools)
    return sum(int(count.number) if isinstance(count, Constant) else MAX_POOL for count in counts)


def _passing(stages: Sequence[Stage]) -> list[str]:
    picks = [pick for stage in stages for pick in stage.picks]
    rolls = [roll.name for stage in stages for roll in stage.rolls]
    moves = [move.key for pick in picks for move in pick.moves]
    return [*(pick.name for pick in picks), *moves, *rolls, *map(keys.natural, rolls)]
