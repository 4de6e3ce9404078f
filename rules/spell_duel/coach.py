"""What a bot needs to play the spell duel."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from rules.core.codec import Json
from rules.core.parts import Coach
from rules.spell_duel.cards import DECK, JOKERS, PLACE
from rules.spell_duel.checks import is_wasted
from rules.spell_duel.fighters import Fighter
from rules.spell_duel.moves import legal_moves
from rules.spell_duel.orders import MAX_ACTIONS, Action, Order
from rules.spell_duel.powers import Power
from rules.spell_duel.reading import read_order
from rules.spell_duel.ready_made import READY_MADE
from rules.spell_duel.state import Secrets, State, Table, View
from rules.spell_duel.statuses import TEST_RESULTS
from rules.spell_duel.trait_rolls import counter_modifiers

MAX_WEIGHED = 10
_BURDENS = {
    "shaken": 0.5,
    "distracted": 0.35,
    "vulnerable": 0.3,
    "stunned": 0.6,
    "silenced": 0.3,
    "disarmed": 0.2,
    "burn": 0.4,
}
_HELPFUL = ("armor", "ward", "deflect", "barrier", "smite", "field")


class SpellCoach(Coach[State, View]):
    ready_made = READY_MADE
    horizon = 7
    budget = 1_200

    def random_order(self, view: View, random: Random) -> Json:
        table = view.table
        if table.phase != "turn":
            return random.choice(list(_answers(view)))
        purse, actions = view.me.power_points, []
        moves = legal_moves(table, view.seat, purse=purse)
        for move in random.sample(moves, min(random.randint(0, MAX_ACTIONS), len(moves))):
            cost = table.power(move.power).cost if move.power else 0
            if cost <= purse:
                purse -= cost
                inflict, on_raise = random.choice(TEST_RESULTS), random.choice(("draw", "discard"))
                actions.append(_written(move, inflict=inflict, on_raise=on_raise))
        return {"actions": actions}

    def sensible_orders(self, view: View, random: Random) -> Sequence[Json]:
        if view.table.phase == "turn":
            return list(_turns(view))[:MAX_WEIGHED]
        answers = list(_answers(view))
        return [answers[0], answers[-1]] if view.glimpse and len(answers) > 1 else answers[:1]

    def imagine(self, view: View, random: Random) -> State:
        table = view.table
        unseen = [card for card in DECK if card not in (*view.hand, *table.face_up)]
        random.shuffle(unseen)
        hands = {
            name: view.hand if name == view.seat else tuple(unseen.pop() for _ in range(size))
            for name, size in view.hand_sizes.items()
        }
        return State(table, Secrets(hands, held=_imagined_turn(view, random)))

    def prospects(self, state: State, seat: str) -> float:
        side, lead = state.table[seat].side, 0.0
        for fighter in state.table.fighters:
            hand = state.secrets.hands.get(fighter.name, ())
            lead += _worth(fighter, hand) * (1 if fighter.side == side else -1)
        return lead / (abs(lead) + 3)

    def work(self, state: State, *, events: int, dice: int) -> float:
        """A guess weighs each of a fighter's powers. The numbers were fitted to measured times."""
        fighters = state.table.fighters
        powers = max(len(each.sheet.powers) for each in fighters)
        return 0.25 + powers / 20 + len(fighters) / 10 + events / 20


def _answers(view: View) -> Iterator[Json]:
    """Every answer outside a turn, the best first."""
    table = view.table
    if table.phase == "reveal":
        yield from ({"card": card} for card in sorted(view.hand, key=PLACE.__getitem__))
    elif view.glimpse:
        theirs = table.power(view.glimpse.power)
        own = table.powers_of(view.seat) if view.glimpse.cost <= view.me.power_points else []
        own.sort(key=lambda power: -sum(m.amount for m in counter_modifiers(power, theirs)))
        yield from ({"counter": power.name} for power in own)
        yield {"counter": None}
    else:
        yield {}


def _turns(view: View) -> Iterator[Json]:
    table, me = view.table, view.me
    moves = legal_moves(table, view.seat, purse=me.power_points)
    casts = [(move, table.power(move.power)) for move in moves if move.power]
    if table.terms.creature_duel:
        yield from ({"actions": [_written(m)]} for m, power in casts if power.does("summon"))
    for move, power in sorted(casts, key=lambda cast: (not cast[1].does("damage"), cast[1].cost)):
        if power.harm != "none":
            yield from _attacks(move, power, me.power_points)
    attacks = [move for move in moves if move.do == "attack"][:2]
    freeing = [move for move in moves if move.do in ("escape", "pick_up")]
    yield from ({"actions": [_written(move)]} for move in (*freeing, *attacks))
    if me.power_points < 2 and me.bennies and me.recharged > me.power_points:
        yield {"actions": [], "recharge": True}
    for move in moves:
        if move.do == "test":
            fresh = (status for status in TEST_RESULTS if not table[move.target].is_(status))
            yield from ({"actions": [_written(move, inflict=status)]} for status in fresh)
    yield from (
        {"actions": [_written(m)]} for m, power in casts if _is_useful(table, me.name, m, power)
    )
    yield from ({"actions": [_written(move)]} for move in moves if move.do == "watch")
    disarming = (m for m in moves if m.do == "disarm" and not table[m.target].is_("disarmed"))
    yield from ({"actions": [_written(move)]} for move in disarming)
    yield {"actions": []}


def _attacks(move: Action, power: Power, purse: int) -> Iterator[Json]:
    strengths = (True, False) if power.extra else (False,)
    for extra in strengths:
        for times in (1, 2) if power.does("damage") else (1,):
            if power.price(extra) * times <= purse:
                yield {"actions": [_written(move, extra=extra)] * times}


def _is_useful(table: Table, seat: str, move: Action, power: Power) -> bool:
    if power.harm != "none" or power.does("summon") or is_wasted(table, seat, move):
        return False
    return all(effect.power != power.name for effect in table[move.target].effects)


def _imagined_turn(view: View, random: Random) -> Order | None:
    table = view.table
    if table.phase != "counter":
        return None
    caster = table.queue[0]
    moves = legal_moves(table, caster, purse=table[caster].most_to_spend)
    casts = [m for m in moves if m.power and (not view.glimpse or m.power == view.glimpse.power)]
    if not casts:
        return Order()
    cast = random.choice(casts)
    extra = bool(view.glimpse and view.glimpse.cost > table.power(cast.power).cost)
    their_view = View(replace(table, phase="turn"), view.hand_sizes, caster)
    return read_order(their_view, {"actions": [_written(cast, extra=extra)]})


def _written(move: Action, **details: object) -> Json:
    fields = {
        "do": move.do,
        "power": move.power,
        "target": move.target,
        "weapon": move.weapon,
        **details,
    }
    return {name: value for name, value in fields.items() if value}


def _worth(fighter: Fighter, hand: Sequence[str]) -> float:
    """A rough score for a fighter's position, in which one Wound counts 1."""
    if fighter.master:
        return 1.0
    if fighter.out:
        return -3.0
    worth = 3 - fighter.wounds - 0.6 * fighter.fatigue + 0.45 * fighter.bennies
    worth += 0.1 * min(fighter.power_points, 12)
    worth += sum(0.2 for effect in fighter.effects if effect.kind in _HELPFUL)
    worth -= sum(burden for status, burden in _BURDENS.items() if fighter.is_(status))
    best = min(hand, key=PLACE.__getitem__, default="2C")
    return worth + 0.3 * (1 - PLACE[best] / len(DECK)) + 0.3 * (best in JOKERS)
