"""Powers, effects and actions in plain words, made from their data so as never to disagree."""

from rules.core.wording import count, listing, signed
from rules.spell_duel.fighters import Effect
from rules.spell_duel.orders import Action
from rules.spell_duel.powers import EXTRA_COST, Clause, Power
from rules.spell_duel.spelling import letters
from rules.spell_duel.state import Table
from rules.spell_duel.statuses import ASLEEP, STATUSES
from rules.spell_duel.trait_rolls import recipient, weapon_of

_PHRASES = {
    "damage": "{n}d{sides} damage",
    "field": "{n}d{sides} damage to the nearest foe after each turn",
    "burn": "{n}d{sides} damage to them after each of their turns",
    "armor": "{signed} Toughness",
    "ward": "hostile powers and their damage take −{n}",
    "deflect": "{detail} attacks take −{n}",
    "barrier": "a wall stops any blow under {n} damage",
    "blind": "−{n} to actions against a foe",
    "smite": "{signed} weapon damage",
    "trait": "{detail} goes {direction} {steps}",
    "rolls": "{signed} to trait rolls",
    "casting": "{signed} to casting",
    "fatigue": "{n} Fatigue",
    "heal": "heals {wounds} taken in this duel",
    "leech": "the caster heals as many Wounds as that damage dealt, up to {n}",
    "watch": "the caster alone sees the first power of their next turn, and may counter it",
    "relieve": "clears {n} of Shaken, Distracted and Vulnerable",
    "drain": "takes {n}d{sides} Power Points",
    "dispel": "ends one of their powers",
    "fear": "an Extra flees, and a Wild Card rolls on the Fear table",
    "summon": "summons a creature",
}
_OPEN_DETAILS = {"deflect": "melee or ranged", "trait": "one trait"}
_ON_A_RAISE = {
    "damage": "{n}d{sides}",
    "trait": "{steps}",
    "heal": "{wounds}",
    "ward": "−{n}",
    "blind": "−{n}",
    "leech": "heals up to {n}",
    "fear": "{signed} on the table",
    "summon": "it survives {wounds}",
    "relieve": "clears {n}",
}
_ALWAYS_ON_A_RAISE = {
    "deflect": "both kinds",
    "barrier": "it shelters the whole side",
    "drain": "the caster gains them",
}
_AIMS = {
    "self": "On yourself",
    "ally": "On yourself or a friend",
    "foe": "At one foe",
    "area": "At a foe's whole side",
}


def effect_kind(power: Power, clause: Clause) -> str:
    """Damage after each turn burns a foe that it is cast on, and guards anyone else."""
    return "burn" if clause.do == "field" and power.is_hostile else clause.do


def describe_effect(effect: Effect) -> str:
    if effect.kind not in _PHRASES:
        return effect.kind.title()
    return _fill(_PHRASES[effect.kind], effect.amount, effect.detail, effect.detail)


def describe_action(table: Table, name: str, action: Action) -> str:
    """The end of a sentence that begins with its actor."""
    if action.do != "cast":
        return {
            "test": f"Tests {action.target} with {action.skill}",
            "watch": f"watches {action.target} for a spell",
            "attack": f"attacks {action.target} with {weapon_of(table[name], action).name}",
            "disarm": f"tries to disarm {action.target}",
            "pick_up": "picks up what they dropped",
            "escape": "struggles to get free",
            "outside_help": "calls for outside help",
        }[action.do]
    power, target = table.power(action.power), recipient(table, name, action).name
    aimed = "" if target == name else f" {'at' if power.is_hostile else 'on'} {target}"
    detail = f" ({action.trait or action.ends})" * bool(action.trait or action.ends)
    return f"casts {'a strengthened ' * action.extra}{power.name}{detail}{aimed}"


def gist(power: Power) -> str:
    """What a success does, and how it is resisted."""
    does = "; ".join(_success(power, clause) for clause in power.clauses)
    resisted = {
        "none": "",
        "roll": f", unless they make a {power.resisted_by} roll",
        "opposed": f", if you beat their {power.resisted_by.replace('Arcane', 'arcane')}",
        "later": _shrugging(power),
    }[power.resistance]
    inflicted = (clause.status for clause in power.clauses if clause.status in STATUSES)
    meanings = "".join(f" {status.title()}: {_lower(STATUSES[status])}" for status in inflicted)
    return f"{does[0].upper()}{does[1:]}{resisted}.{meanings}"


def describe_power(power: Power) -> list[str]:
    cost = count(power.cost, "Power Point")
    lines = [f"{power.rank}, {power.school}, {cost}.", f"{_AIMS[power.aim]}. {gist(power)}"]
    raises = [benefit for clause in power.clauses for benefit in _raises(power, clause)]
    if power.raise_penalty and power.resistance == "roll":
        raises.append(f"−{power.raise_penalty} to resist")
    if raises:
        lines.append(f"With a raise: {'; '.join(raises)}.")
    if power.extra:
        gains = {"damage": "another damage die", "summon": "a stronger creature"}
        gain = listing(gain for verb, gain in gains.items() if power.does(verb))
        lines.append(f"{EXTRA_COST} more Power Points buy {gain}.")
    if power.lasting and (power.does("summon") or any(c.lingers for c in power.clauses)):
        lines.append("It lasts to the end of round 3, or five rounds in ordinary combat.")
    if power.is_hostile and power.does("field"):
        lines.append("Round 3 ends the damage, so cast it before their turn in that round.")
    if power.harm != "none":
        lines.append(f"It {power.harm}, so it must wait for round 3.")
    if power.also_called:
        lines.append(f"For counters it is the same power as {listing(power.also_called)}.")
    return lines


def _shrugging(power: Power) -> str:
    trait = power.resisted_by.replace("Arcane", "their arcane")
    lingering = [
        clause.lingers and ASLEEP not in (clause.status, clause.raised_status)
        for clause in power.clauses
    ]
    if all(lingering):
        return f", until they shrug it off with {trait}"
    if any(clause.lingers for clause in power.clauses):
        return f". They may shrug off each status or modifier with {trait}, but not the rest"
    return ". It leaves nothing that can be shrugged off later"


def _lower(sentence: str) -> str:
    """To follow a colon. A status keeps its capital."""
    return (
        sentence if letters(sentence.split()[0]) in STATUSES else sentence[0].lower() + sentence[1:]
    )


def _success(power: Power, clause: Clause) -> str:
    match clause.do:
        case "inflict":
            return f"leaves them {clause.status.title()}"
        case "confuse":
            return f"leaves them Distracted {'or' if clause.amount == 1 else 'and'} Vulnerable"
        case "fear" if clause.amount:
            return f"{_PHRASES['fear']} at {signed(clause.amount)}"
        case "summon":
            whose = " for the caster" * (power.aim != "self")
            each = ", one for each foe" * (power.aim == "area")
            sturdy = f" that survives {count(clause.amount, 'Wound')}" * bool(clause.amount)
            return f"{_PHRASES['summon']}{sturdy}{whose}{each}"
        case "ask":
            return f"the storyteller decides: “{clause.text}”"
    detail = _OPEN_DETAILS.get(clause.do, "")
    return _fill(_PHRASES[effect_kind(power, clause)], clause.amount, str(clause.sides), detail)


def _raises(power: Power, clause: Clause) -> list[str]:
    benefits = [_ALWAYS_ON_A_RAISE.get(clause.do, "")]
    if clause.raised_status:
        benefits.append(f"{clause.raised_status.title()} too")
    if clause.do in ("dispel", "watch") or clause.raised in (None, clause.amount):
        return list(filter(None, benefits))
    raised = clause.strength(True)
    if clause.do == "confuse":
        benefits.append("both" if raised == 2 else "only one")
    else:
        phrase = _ON_A_RAISE.get(clause.do) or _PHRASES[effect_kind(power, clause)]
        detail = _OPEN_DETAILS.get(clause.do, "")
        benefits.append(_fill(phrase, raised, str(clause.sides), detail))
    return list(filter(None, benefits))


def _fill(phrase: str, amount: int, sides: str, detail: str) -> str:
    return phrase.format(
        n=amount,
        signed=signed(amount),
        sides=sides,
        detail=detail,
        direction="up" if amount > 0 else "down",
        steps=count(abs(amount), "die size"),
        wounds=count(amount, "Wound"),
    )
