"""Any legal order, for bots and for tests: options are tried at random and kept if they pass."""

from collections.abc import Callable
from random import Random

from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.taom.checks import check
from rules.taom.definitions import Definition, Kind, Takes
from rules.taom.orders import AWAY, CLOSER, IF_HIT, Plan
from rules.taom.reading.orders import read_order
from rules.taom.situation import BINDS, PAIRINGS, Situation
from rules.taom.spells import Keyword, Spell
from rules.taom.views import View
from rules.taom.vocabulary import Trait, Trigger

TRIES = 12

_ATTACKS = ("Bolt", "Lance", "Flare", "Dart", "Surge")
_DEFENCES = ("Wall", "Aegis")
_ANTICIPATIONS = [[each] for each in Plan] + [sorted(each) for each in PAIRINGS]


def random_order(view: View, random: Random) -> Json:
    situation = Situation(view)
    if situation.cause_of(Trait.NO_ORDERS):
        return {}
    orders = _RandomOrders(situation, random)
    for _ in range(TRIES):
        order = orders.order()
        try:
            if not check(view, read_order(view, order)).refusals:
                return order
        except Refused:
            continue
    return {"react": {"do": "abandon"}} if situation.is_committed else {}


class _RandomOrders:
    def __init__(self, situation: Situation, random: Random) -> None:
        self.situation, self.random = situation, random
        self.plans = situation.plans
        self.enemies = [each.name for each in situation.view.enemies] or [situation.me.name]
        keywords = situation.library.of_kind(Kind.KEYWORD)
        self.negative = [each for each in keywords if each.negative]
        self.positive = [k for k in keywords if not k.negative and situation.knows(k)]

    def order(self) -> Json:
        react = self._react()
        order: Json = {"react": react, "respond": self._respond(react)}
        if self._chance(0.5) and not self.situation.ready_limit_breakers:
            order["anticipate"] = self._anticipation()
        dispels = "dispel" in order["respond"] or react["do"] == "dispel"
        if self.situation.can_dispel and not dispels and self._chance(0.12):
            order["dispel"] = self.random.choice([IF_HIT, *self.situation.dispellable])
        if self.situation.defences and self._chance(0.3):
            order["adapt"] = self.random.choice(self.situation.defences).spell.name
        if self._chance(0.05):
            slot, seat = self.random.choice(["react", "respond"]), self.random.choice(self.enemies)
            ahead = self._chance(0.5)
            order["predict"] = [{"slot": slot, "option": "wait", "seat": seat, "next_round": ahead}]
        if self.situation.incoming and self._chance(0.3):
            order["postpone"] = True
        return order

    def _react(self) -> Json:
        situation = self.situation
        if bound := next((BINDS[plan] for plan in self.plans if plan in BINDS), None):
            return self._reaction("abandon" if self._chance(0.1) else bound.value)
        options = ["wait", "wait", "prepare", "defend", "defend"]
        options += ["evade"] * situation.can_evade + ["dispel"] * situation.can_dispel
        options += ["item"] * 2 * bool(situation.usable)
        options += (
            ["combo"] * 4 * (Plan.FOLLOW_UP in self.plans and bool(self._with(Trait.SECOND_ATTACK)))
        )
        return self._reaction(self.random.choice(options))

    def _reaction(self, do: str) -> Json:
        details: dict[str, Callable[[], Json]] = {
            "defend": lambda: {"spell": self._defence()},
            "counter": lambda: {"spell": self._attack(), "targets": self._targets()},
            "combo": lambda: self._special_attack(Trait.SECOND_ATTACK),
            "item": lambda: {"item": self.random.choice(self.situation.usable)},
            "brace": lambda: {"then": self._reaction(self.random.choice(["wait", "defend"]))},
            "prepare": lambda: {"keyword": self.random.choice(self.positive).name},
            "dispel": lambda: (
                {"targets": self._targets()[:1]}
                | ({"then": self._reaction("defend")} if Plan.GUARD in self.plans else {})
            ),
        }
        return {"do": do, **details.get(do, dict)()}

    def _respond(self, react: Json) -> Json:
        situation = self.situation
        respond: Json = {}
        plans = () if react["do"] == "abandon" else self.plans
        named = situation.view.secrets.anticipation.spell.replace("X% ", "0% ")
        if Plan.FOLLOW_UP in plans:
            respond = {"cast": named, "targets": self._targets()}
        elif react["do"] == "prepare":
            extra = situation.library.get(Kind.KEYWORD, react["keyword"])
            respond = {"cast": self._attack(extra, second=True), "targets": self._targets()}
        elif react["do"] != "counter" and self._chance(0.85):
            respond = self._response()
        if Plan.FORTIFY in plans:
            respond["defend"] = named
        if Plan.BREAKTHROUGH in plans and situation.can_dispel and react["do"] != "dispel":
            respond |= {"dispel": True, "dispel_target": self.random.choice(self.enemies)}
        if self._chance(0.25):
            respond["move"] = self.random.choice([CLOSER, CLOSER, AWAY, *situation.reachable[::6]])
        return respond

    def _response(self) -> Json:
        situation, aim = self.situation, {"targets": self._targets()}
        signatures = (*situation.ready_limit_breakers, *situation.powered_abilities)
        special: list[Json] = [
            *({"cast": each.spell, **aim} for each in signatures),
            *({"reflect": each.spell.name} for each in situation.reflectable),
            *({"strike": each, **aim} for each in situation.me.weapons),
            *(
                {"focus": {"spell": each.spell.name, "keyword": keyword}}
                for each in situation.focusable
                for keyword in each.profile.offers
            ),
        ]
        if special and self._chance(0.5):
            return self.random.choice(special)
        return {"cast": self._attack(), **aim}

    def _anticipation(self) -> Json:
        plans = self.random.choice(_ANTICIPATIONS if self._chance(0.8) else [[Plan.FOLLOW_UP]])
        anticipation: Json = {"do": [each.value for each in plans]}
        if Plan.CAST in plans:
            able = self._with(Trait.AFTERTHOUGHT)
            return anticipation | self._special_attack(Trait.AFTERTHOUGHT) if able else {}
        if Plan.FORTIFY in plans or Plan.FOLLOW_UP in plans:
            anticipation["spell"] = self._defence() if Plan.FORTIFY in plans else self._attack()
        return anticipation

    def _special_attack(self, trait: Trait) -> Json:
        keyword = self.random.choice(self._with(trait))
        return {"spell": self._attack(keyword), "targets": self._targets()}

    def _attack(self, required: Definition | None = None, *, second: bool = False) -> str:
        random, cost = self.random, self.random.choice([0, 2, 3, 4, 5, 6, 7, 8, 8, 8])
        chosen = [required] if required else []
        if cost and (second or not required) and self._chance(0.6):
            chosen.append(random.choice(self.positive))
        if cost and self._chance(0.9 if chosen and cost < 5 else 0.15):
            chosen.append(random.choice(self.negative))
        keywords = tuple(self._keyword(each, cost) for each in dict.fromkeys(chosen))
        spell = Spell(random.choice(_ATTACKS), 0, keywords=keywords)
        power = max(0, cost - spell.cost) // self.situation.profile(spell).copies
        return str(Spell(spell.name, power, keywords=keywords))

    def _keyword(self, definition: Definition, cost: int) -> Keyword:
        match definition.takes:
            case Takes.NOTHING:
                return Keyword(definition.name)
            case Takes.NUMBER:
                return Keyword(definition.name, self.random.randint(1, definition.most_x))
            case Takes.PERCENT:
                return Keyword(definition.name, self.random.randint(0, cost), percent=True)
            case Takes.WORD:
                return Keyword(definition.name, word=self.situation.me.mood or "calm")

    def _defence(self) -> str:
        return str(Spell(self.random.choice(_DEFENCES), self.random.randint(0, 8), defence=True))

    def _targets(self) -> list[str]:
        return self.random.sample(
            self.enemies, min(len(self.enemies), self.random.choice([1, 1, 1, 2, 3]))
        )

    def _with(self, trait: Trait) -> list[Definition]:
        return [
            each
            for each in self.positive
            for clause in each.clauses
            if clause.when is Trigger.ALWAYS and any(e.what == trait for e in clause.effects)
        ]

    def _chance(self, of: float) -> bool:
        return self.random.random() < of
