"""The fields of one action. Its first field picks the move; the rest follow from that."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rules.core.forms import Choice, Field, Kind, When
from rules.core.wording import count
from rules.spell_duel.descriptions import gist
from rules.spell_duel.forms import named
from rules.spell_duel.orders import Action
from rules.spell_duel.powers import EXTRA_COST
from rules.spell_duel.reading import best_skill, skills_for, targets, traits_of
from rules.spell_duel.state import Table
from rules.spell_duel.statuses import RELIEVED, STATUSES, TEST_RESULTS
from rules.spell_duel.trait_rolls import weapon_of
from rules.spell_duel.traits import TEST_SKILLS

WAIT = "wait"

_ON_RAISE = (
    Choice("draw", "Draw a Hole Card", "A better chance to strike first.", "S4"),
    Choice("discard", "Make a foe discard one", "At random, and never their last.", "S4"),
)
_ATTACKS = (
    Choice("ranged", "Ranged attacks", "Bolt is one."),
    Choice("melee", "Melee attacks", "Staves, blades and claws."),
)


def move_value(move: Action) -> str:
    """The form's name for a move: "test", "cast:Bolt", "attack:Knife"."""
    return ":".join(filter(None, (move.do, move.power or move.weapon)))


def move_choice(table: Table, actor: str, move: Action) -> Choice:
    value = move_value(move)
    if move.do == "cast":
        power = table.power(move.power)
        cost = count(power.cost, "Power Point")
        return Choice(value, f"Cast {power.name}", f"{cost}. {gist(power)}")
    weapon = weapon_of(table[actor], move)
    label, help, rule = {
        "test": ("Test a foe", "Taunt, scare or trick them: roll higher to put them off.", "B3"),
        "disarm": ("Disarm a foe", "Beat their Strength, at −2, to hinder their casting.", "S29"),
        "pick_up": ("Pick it up", "Stop being Disarmed. It needs no roll.", "S29"),
        "watch": ("Watch for a spell", "Roll Occult to see their next power and counter it.", "S7"),
        "attack": (f"Attack with {weapon.name}", f"{weapon.damage} damage.", "S26"),
        "escape": ("Break free", "Roll Athletics, or Strength at −2 if that is better.", "B4"),
        "outside_help": ("Take outside help", "The storyteller says what it brings.", "S12"),
    }[move.do]
    return Choice(value, label, help, rule)


@dataclass(frozen=True, slots=True)
class ActionFields:
    table: Table
    actor: str
    path: str
    moves: Sequence[Action]

    def fields(self, label: str, idle: Choice, kind: Kind = Kind.ONE) -> tuple[Field, ...]:
        choices = (*(move_choice(self.table, self.actor, move) for move in self.moves), idle)
        initial = None if self.path == "actions.0" else idle.value
        move = Field(f"{self.path}.do", label, kind, "", choices, initial, required=True)
        return (move, *filter(None, self._details()))

    def _details(self) -> Iterator[Field | None]:
        table, actor = self.table, self.table[self.actor]
        aimed = [move for move in self.moves if move.target]
        friendly = [move for move in aimed if table[move.target].side == actor.side]
        yield self._target("target", "Against", [move for move in aimed if move not in friendly])
        yield self._target("friend", "On", friendly)
        tests = self._where(lambda move: move.do == "test")
        yield self._choice("skill", "With", self._skills("test"), tests, Kind.MENU)
        disarms = self._where(lambda move: move.do == "disarm")
        yield self._choice("disarm_with", "With", self._skills("disarm"), disarms, Kind.MENU)
        yield self._choice(
            "inflict", "Leave them", _statuses(TEST_RESULTS), tests + self._casting("confuse")
        )
        yield self._choice("clear", "Clear first", _statuses(RELIEVED), self._casting("relieve"))
        yield self._choice("against", "Deflect", _ATTACKS, self._casting("deflect"))
        theirs = (foe.sheet.arcane_skill for foe in table.rivals(self.actor))
        traits = named(dict.fromkeys((*traits_of(actor), *theirs)))
        yield self._choice("trait", "Trait", traits, self._casting("trait"), Kind.MENU)
        foes = {foe.name for foe in table.foes(self.actor)}
        active = named(dict.fromkeys(e.power for _, e in table.in_effect() if e.caster in foes))
        yield self._choice("ends", "Power to end", active, self._casting("dispel"))
        if stronger := self._where(self._can_strengthen):
            help = f"{EXTRA_COST} more Power Points, for another damage die or a stronger creature."
            when = When(f"{self.path}.do", stronger)
            yield Field(f"{self.path}.extra", "Strengthen it", Kind.FLAG, help, when=when)
        if table.is_early and not actor.master:
            rolled = self._where(lambda move: move.do == "cast" or move.is_contest)
            yield self._choice(
                "on_raise", "If you get a raise (4 more than you need)", _ON_RAISE, rolled
            )

    def _target(self, name: str, label: str, moves: Sequence[Action]) -> Field | None:
        options = {move: targets(self.table, self.actor, move) for move in moves}
        open_moves = [move for move in moves if len(options[move]) > 1]
        names = dict.fromkeys(target.name for move in open_moves for target in options[move])
        values = self._where(open_moves.__contains__)
        return self._choice(name, label, named(names), values, Kind.MENU)

    def _skills(self, do: str) -> tuple[Choice, ...]:
        actor = self.table[self.actor]
        skills = [best_skill(actor, do)]
        skills += [s for s in skills_for(actor, do) if s in actor.sheet.skills or s == "Taunt"]
        opposed = {s: TEST_SKILLS.get(s, "Smarts") if do == "test" else "Strength" for s in skills}
        return tuple(
            Choice(s, f"{s} {actor.die(s)}, against {opposed[s]}")
            for s in dict.fromkeys(skills)
            if not (actor.is_("bound") and Action("test", skill=s).is_physical)
        )

    def _can_strengthen(self, move: Action) -> bool:
        if move.do != "cast":
            return False
        actor, power = self.table[self.actor], self.table.power(move.power)
        return power.extra and power.price(True) <= actor.most_to_spend

    def _casting(self, verb: str) -> tuple[str, ...]:
        return self._where(lambda m: m.do == "cast" and self.table.power(m.power).does(verb))

    def _where(self, holds: Callable[[Action], bool]) -> tuple[str, ...]:
        return tuple(move_value(move) for move in self.moves if holds(move))

    def _choice(
        self,
        name: str,
        label: str,
        choices: tuple[Choice, ...],
        moves: tuple[str, ...],
        kind: Kind = Kind.ONE,
    ) -> Field | None:
        if not moves or not choices:
            return None
        when, first = When(f"{self.path}.do", moves), choices[0].value
        return Field(
            f"{self.path}.{name}", label, kind, "", choices, first, required=True, when=when
        )


def _statuses(statuses: Sequence[str]) -> tuple[Choice, ...]:
    return tuple(Choice(status, status.title(), STATUSES[status]) for status in statuses)
