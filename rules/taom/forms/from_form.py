"""From the order form's fields to an order."""

from rules.core.codec import Json
from rules.core.forms import is_blank
from rules.core.refusals import Refused
from rules.taom.clauses.sources import is_helpful
from rules.taom.definitions import Takes
from rules.taom.forms.react import ATTACKS, CASTS
from rules.taom.forms.spell_fields import DEFENCE_EXAMPLE, built_spell
from rules.taom.notation import name_keyword
from rules.taom.orders import Plan, Reaction
from rules.taom.reading.names import Names
from rules.taom.views import View


def order_from_form(view: View, filled: Json) -> Json:
    names = Names(view)
    react, predictions = filled.get("react", {}), filled.get("predict", ())
    return _without_blanks(
        {
            **filled,
            "react": _react(names, react, "react"),
            "respond": _respond(names, filled.get("respond", {}), _prepared(names, react)),
            "anticipate": _anticipation(names, filled.get("anticipate", {})),
            "predict": [_prediction(_kept(predictions[0], "seat") | each) for each in predictions],
        }
    )


def _react(names: Names, filled: Json, path: str) -> Json:
    do = filled.get("do", Reaction.WAIT)
    if do == Reaction.WAIT:
        return {}
    react = _kept(filled, "do", "keyword", "item", "targets")
    if do in CASTS:
        react["spell"] = built_spell(names, filled, f"{path}.spell", defence=do not in ATTACKS)
    return _without_blanks(react | {"then": _react(names, filled.get("then", {}), f"{path}.then")})


def _prepared(names: Names, react: Json) -> str:
    """The keyword picked for Prepare, so that it need not be picked again for the attack."""
    if Plan.FOLLOW_UP in names.view.secrets.anticipation.do:  # T21: Prepare adds nothing to it
        return ""
    if keyword := react.get("keyword"):
        return "" if name_keyword(keyword, names.library).takes is Takes.PERCENT else str(keyword)
    return _prepared(names, react["then"]) if "then" in react else ""


def _respond(names: Names, filled: Json, prepared: str) -> Json:
    respond = _kept(
        filled,
        "targets",
        "dispel",
        "dispel_target",
        "move",
        "flee",
        "talk",
        "strike",
        "draw",
        "reflect",
    )
    respond["cast"] = built_spell(names, filled, "respond.cast", defence=False, also=prepared)
    respond["defend"] = built_spell(names, filled, "respond.defend", defence=True)
    if signature := filled.get("signature"):
        spell, _ = names.spell(signature, (), "respond", "signature")
        slot = "defend" if spell.defence else "cast"
        if respond[slot]:
            message = f"Cast either {spell.name} or this, not both."
            raise Refused(message, rule="T4", field=f"respond.{slot}")
        respond[slot] = str(spell)
    if "allies" in filled and respond["cast"]:
        spell, _ = names.spell(respond["cast"], (), "respond", "cast")
        if is_helpful(names.library, spell):
            respond["targets"] = filled["allies"]
    if "heading" in filled and respond.setdefault("move", filled["heading"]) != filled["heading"]:
        raise Refused("Pick a cell or a direction, not both.", field="respond.heading")
    if "focus" in filled:
        respond["focus"] = {"spell": filled["focus"], "keyword": filled.get("focus_keyword", "")}
    return _without_blanks(respond)


def _anticipation(names: Names, filled: Json) -> Json:
    if not (lead := filled.get("do")):
        return {}
    defence = lead == Plan.FORTIFY
    path = "anticipate.defence" if defence else "anticipate.spell"
    spell = built_spell(names, filled, path, defence=defence)
    if defence and not spell:
        raise Refused(f"Name the defence to fortify with, as in {DEFENCE_EXAMPLE}.", field=path)
    return _without_blanks(
        {
            "do": [lead, *filled.get(f"with_{lead}", ())],
            "spell": spell,
            **_kept(filled, "targets", "buff"),
        }
    )


def _prediction(filled: Json) -> Json:
    slot, _, option = filled["option"].partition(" ")
    keywords = [each.strip() for each in filled.get("keywords", "").split(",") if each.strip()]
    return _without_blanks({**filled, "slot": slot, "option": option, "keywords": keywords})


def _kept(filled: Json, *names: str) -> Json:
    return {name: filled[name] for name in names if name in filled}


def _without_blanks(data: Json) -> Json:
    return {name: value for name, value in data.items() if not is_blank(value) and value != {}}
