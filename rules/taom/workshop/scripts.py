"""The setups and orders that a definition's sample exchange is chosen from."""

from collections.abc import Iterator, Sequence

from rules.core.codec import Json, dump
from rules.core.script import Script
from rules.core.setup import Entrant
from rules.taom.arena import BANDS
from rules.taom.definitions import Clause, Definition, Effect, Kind, Takes
from rules.taom.options import Extension
from rules.taom.vocabulary import FIGHTER_TRIGGERS, Check, Measure, Number, Trigger, Verb, Who
from rules.taom.workshop.circumstances import WORD, Circumstances

HERO, RIVAL = "Wren", "Rook"
VIAL = "Sample Vial"  # brings about the statuses and marks that a sample needs

Orders = Sequence[Json]  # one fighter's, round by round

_SHEET_FIELDS = {
    Kind.KEYWORD: "keywords",
    Kind.ITEM: "items",
    Kind.ABILITY: "abilities",
    Kind.LIMIT_BREAKER: "limit_breakers",
    Kind.BOSS_ABILITY: "boss_abilities",
}
_EXTENSIONS = {Kind.LIMIT_BREAKER: [Extension.LIMIT_BREAKERS], Kind.BOSS_ABILITY: [Extension.BOSS]}
_HERO_NUMBERS = {"ward": Measure.WARD, "mana": Measure.MANA, "pool": Measure.POOL}
_RIVAL_NUMBERS = {"ward": Measure.THEIR_WARD, "mana": Measure.THEIR_MANA}
_WORN = {"ward": 7, "mana": 38}


def setup(
    definition: Definition, others: Sequence[Json], met: Circumstances, *, worn: bool
) -> Script:
    """A script with no steps yet, in which the hero has the thing. `worn` leaves room to heal."""
    hero: Json = (_WORN if worn else {}) | _numbers(_HERO_NUMBERS, met)
    rival: Json = ({"ward": 18, "mana": 70} if worn else {}) | _numbers(_RIVAL_NUMBERS, met)
    keywords = met.facts.get(Check.HAS_KEYWORD, [])
    hero |= {"keywords": keywords, "mood": met.fact(Check.MOOD)}
    rival |= {"keywords": ["Dizzy", "Piercing", "Speed", *keywords]}
    rival |= {"nature": met.fact(Check.THEIR_NATURE)}
    vial = _vial(definition, met)
    for each in (*vial, definition):
        if name := _SHEET_FIELDS.get(each.kind):
            hero[name] = [*hero.get(name, ()), each.name]
    onlookers = range(1, met.numbers.get(Measure.COMBATANTS, 2) - 1)
    extensions = [Extension.HANDICAP, Extension.ITEMS, *_EXTENSIONS.get(definition.kind, ())]
    return Script(
        "taom",
        (
            *(Entrant(HERO, hero, team=HERO * bool(onlookers)), Entrant(RIVAL, rival)),
            *(Entrant(f"Friend {number}", team=HERO) for number in onlookers),
        ),
        options={
            "extensions": dump(extensions),
            "starting_range": BANDS[met.numbers.get(Measure.DISTANCE, 2)].value,
            "keyword_slots": 20,
        },
        definitions=(*others, *map(dump, (*vial, definition))),
        seed="sample",
        title=f"{definition.name}: a sample exchange",
    )


def warm_up(met: Circumstances) -> tuple[Orders, Orders]:
    """The hero's and the rival's rounds before the exchange: harmless hits, and waiting."""
    tap = [_casts("Tap(0%)")]
    dealt, taken = (met.numbers.get(each, 0) for each in (Measure.HITS_DEALT, Measure.HITS_TAKEN))
    hero = [*tap * dealt, *[{}] * 2 * bool(dealt)]
    rival = [*[{}] * len(hero), *[_casts("Tap(0%)", HERO)] * taken, *[{}] * 2 * bool(taken)]
    rounds = max(len(rival), met.numbers.get(Measure.ROUND, 1) - 1)
    return [*hero, *[{}] * rounds][:rounds], [*rival, *[{}] * rounds][:rounds]


def hero_orders(definition: Definition, met: Circumstances) -> Iterator[Orders]:
    name, power = definition.name, met.numbers.get(Measure.POWER)
    bolt = _casts(_spell("Bolt", power, met))
    if definition.kind is Kind.KEYWORD:
        yield from _ways_to_cast(definition, met)
    elif definition.spell:
        yield [_casts(name)]
    elif definition.kind is Kind.SPITE:
        yield [{"anticipate": {"do": "spite", "buff": name}}, bolt | _reacts("spite")]
    else:
        yield [bolt | _reacts("item", item=name), bolt]
        acts_on_a_spell = any(each.when not in FIGHTER_TRIGGERS for each in definition.clauses)
        yield from ([bolt, bolt], []) if acts_on_a_spell else ([], [bolt, bolt])
        yield [{}, bolt]
        wall = f"Wall({3 if power is None else power}% Clashing)"
        yield [{"respond": {"move": "away"}}, _reacts("defend", spell=wall)]
        yield [_casts(_spell("Bolt", power, met, "Super Slow"))]


def rival_orders(met: Circumstances) -> Iterator[Orders]:
    if (other := met.numbers.get(Measure.OTHER_STRENGTH)) is not None:
        yield [_casts(f"Spark({other}%)", HERO)]
        yield [{}, _reacts("defend", spell=f"Wall({other}% Clashing)")]
    if Measure.POWER in met.numbers or Check.HAS_KEYWORD in met.facts:
        yield [_casts(_spell("Blast", met.numbers.get(Measure.POWER), met), HERO)] * 2
    blast, plan = _casts("Blast(8%)", HERO), {"anticipate": {"do": "penetrate"}}
    yield [{}, _reacts("defend", spell="Wall(5% Clashing)") | plan]
    yield [plan]
    yield [_casts("Spark(4%)", HERO)]
    yield [blast, blast]
    yield [{}, _reacts("defend", spell="Wall(8% Clashing)")]
    yield [{}, {}, blast]
    yield [{}, _casts("Needle(6%, Piercing)", HERO)]
    yield [{}, {"dispel": "if_hit"}]
    yield [{}, _reacts("evade")]
    yield [{}, {"respond": {"reflect": "Bolt"}}]
    yield [_casts("Needle(6%, Piercing)", HERO)]
    yield [_casts("Dart(4%, 4% Speed)", HERO)]
    yield [_casts("Haze(6%, Dizzy 1)", HERO)]
    yield [{"respond": {"move": "closer"}}]


def _ways_to_cast(keyword: Definition, met: Circumstances) -> Iterator[Orders]:
    x = met.numbers.get(Measure.X)
    written, powers = {
        Takes.NOTHING: (keyword.name, (8, 6, 4)),
        Takes.NUMBER: (f"{keyword.name} {x or min(2, keyword.most_x)}", (10, 8, 6, 4)),
        Takes.PERCENT: (f"{x or 4}% {keyword.name}", (8 - (x or 4),)),
        Takes.WORD: (f"{keyword.name} {WORD}", (8,)),
    }[keyword.takes]
    wanted = met.numbers.get(Measure.POWER)
    name = "Blessing" if keyword.helpful else "Bolt"
    extra = met.fact(Check.HAS_KEYWORD)
    prepare = _reacts("prepare", keyword=keyword.name) if extra and not keyword.negative else {}
    for power in powers if wanted is None else (wanted,):
        spell = _spell(name, power, met, written)
        yield [_casts(spell) | prepare]
        yield [_casts("Jab(5%)") | {"anticipate": {"do": "cast", "spell": spell}}]
        yield [
            {"anticipate": {"do": "follow_up", "spell": "Jab(5%)"}},
            _casts("Jab(5%)") | _reacts("combo", spell=spell),
        ]
    yield [_casts(_spell(name, wanted, met, written, "Super Slow")) | prepare]
    yield [
        _reacts("defend", spell=f"Shell({4 if wanted is None else wanted}% Clashing, {written})")
    ]


def _spell(name: str, power: int | None, met: Circumstances, *keywords: str) -> str:
    """A spell with these keywords and those asked for. A weak one gets the drawback it needs."""
    power = 8 if power is None else power
    asked = [each for each in met.facts.get(Check.HAS_KEYWORD, ()) if each not in str(keywords)]
    parts = [*keywords, *(f"0% {each}" if each == "Speed" else each for each in asked)]
    if parts and power < 5 and "Slow" not in str(parts):
        parts.append("Slow")
    return f"{name}({', '.join([f'{power}%', *parts])})"


def _vial(definition: Definition, met: Circumstances) -> list[Definition]:
    own = met.facts.get(Check.HAS_STATUS, [])
    statuses = {
        Who.OWNER: [*own, definition.name] if definition.kind is Kind.STATUS else own,
        Who.OPPONENT: met.facts.get(Check.THEY_HAVE_STATUS, []),
    }
    effects = [
        Effect(Verb.GIVE_STATUS, who, status, amount="30")
        for who, names in statuses.items()
        for status in dict.fromkeys(names)
    ]
    for who, measure in ((Who.OWNER, Measure.MARKS), (Who.OPPONENT, Measure.THEIR_MARKS)):
        if marks := met.numbers.get(measure):
            effects.append(Effect(Verb.CHANGE, who, Number.MARKS, amount=str(marks)))
    clauses = tuple(Clause(Trigger.DUEL_BEGINS, (), (effect,)) for effect in effects[:20])
    return [Definition(Kind.ITEM, VIAL, "", clauses)] if clauses else []


def _numbers(fields: dict[str, Measure], met: Circumstances) -> Json:
    return {
        name: met.numbers[measure] for name, measure in fields.items() if measure in met.numbers
    }


def _casts(spell: str, *targets: str) -> Json:
    return {"respond": {"cast": spell} | ({"targets": list(targets)} if targets else {})}


def _reacts(do: str, **details: str) -> Json:
    return {"react": {"do": do, **details}}
