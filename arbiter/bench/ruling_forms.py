"""The rulings that a duel allows just now, each with its form."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from arbiter.accounts.models import User
from arbiter.duels.models import Duel
from arbiter.duels.selectors.positions import latest_step, position_of
from arbiter.duels.selectors.rulings import standing_steps, words_of
from arbiter.sheets.models import Sheet
from rules.core.codec import Json, load
from rules.core.forms import Choice, Field, Form, Kind, Section
from rules.core.refusals import Refused
from rules.core.rulings import Ruling
from rules.core.spelling import find
from rules.core.system import Amendment, Bench
from rules.core.wording import cited


@dataclass(frozen=True)
class RulingForm:
    key: str
    label: str
    fields: tuple[Field, ...] = ()
    help: str = ""
    to_ruling: Callable[[Json], Json] = dict

    @property
    def form(self) -> Form:
        why = _("Everyone sees this in the log.")
        reason = Field("reason", _("Reason"), Kind.PARAGRAPH, why, required=True)
        return Form((Section("", (*self.fields, reason), self.help),))

    def ruling(self, filled: Json, by: User) -> Ruling:
        kind: Any = Ruling
        written = {"do": self.key, **self.to_ruling(filled), "by": str(by)}
        made: Ruling = load(written, kind, what=_("This ruling"))
        return made


def ruling_forms_for(duel: Duel) -> dict[str, RulingForm]:
    """Each ruling that a storyteller can make now, with its form.

    Built from the public's view of the latest step, which may be one that is held.
    """
    remark = RulingForm("remark", _("Say something in the log"))
    if duel.status == Duel.Status.CALLED_OFF:
        return {remark.key: remark}
    position = position_of(duel, latest_step(duel))
    bench = duel.game.bench(duel.game.view(position.state, None))
    seats = tuple(Choice(name, name) for name in position.seats)
    is_over = duel.referee.outcome(position) is not None
    found = [
        *_changes(bench, seats),
        *(() if is_over else _for_next_step(duel, bench, seats)),
        *_last_words(duel, seats),
        remark,
    ]
    return {offer.key: offer for offer in found}


def newcomers(duel: Duel) -> dict[str, Sheet]:
    sheets = duel.chronicle.sheets.filter(system=duel.system, approved__isnull=False)
    return {
        str(sheet.pk): sheet for sheet in sheets.exclude(seats__duel=duel).select_related("owner")
    }


def _changes(bench: Bench, seats: tuple[Choice, ...]) -> Iterator[RulingForm]:
    amount = Field(
        "amount",
        _("By how much"),
        Kind.QUANTITY,
        _("Such as 3, -2 or 1.5."),
        required=True,
    )
    number = _menu("number", _("Which number"), bench.numbers)
    yield RulingForm(
        "adjust", _("Adjust a number"), (_seat(seats), number, amount), to_ruling=_minus
    )
    yield from (_amendment(each, seats) for each in bench.amendments)


def _amendment(amendment: Amendment, seats: tuple[Choice, ...]) -> RulingForm:
    def to_ruling(filled: Json) -> Json:
        details = {key: value for key, value in filled.items() if key not in ("seat", "reason")}
        common = {"seat": filled.get("seat", ""), "reason": filled["reason"]}
        return {"do": "amend", "change": amendment.change, "details": details, **common}

    own = tuple(field for field in amendment.form.fields if field.name != "seat")
    fields = (_seat(seats), *own) if amendment.is_for_one_seat else own
    return RulingForm(f"amend-{amendment.change}", amendment.label, fields, to_ruling=to_ruling)


def _for_next_step(duel: Duel, bench: Bench, seats: tuple[Choice, ...]) -> Iterator[RulingForm]:
    which = _("Its number, as the player's form gave it. Leave it empty to allow any order.")
    yield RulingForm(
        "allow",
        _("Allow an order that the rules refuse"),
        (_seat(seats), Field("rule", _("The rule that it may break"), help=which)),
        to_ruling=lambda filled: {**filled, "rule": _as_cited(duel, filled.get("rule", ""))},
    )
    if bench.rules_to_set_aside:
        whom = Field(
            "seat",
            _("For whom"),
            Kind.MENU,
            choices=(Choice("", _("Everyone")), *seats),
        )
        rules = tuple(
            replace(each, label=f"{cited(each.value)}: {each.label}")
            for each in bench.rules_to_set_aside
        )
        rule = _menu("rule", _("Which rule"), rules)
        yield RulingForm("set_aside", _("Set a rule aside for one step"), (rule, whom))
    if bench.rolls:
        faces = Field("faces", _("The faces, in order"), placeholder="8, 3, 10", required=True)
        fields = (_seat(seats), _menu("purpose", _("Which roll"), bench.rolls), faces)
        rest = _("They are used in the next step. If more are needed, the site rolls them.")
        yield RulingForm("dice", _("Enter dice thrown elsewhere"), fields, rest, _with_faces)
    if bench.admits and (sheets := newcomers(duel)):
        yield _admission(sheets)
    yield RulingForm("retire", _("Take someone out of the fight"), (_seat(seats),))


def _admission(sheets: dict[str, Sheet]) -> RulingForm:
    def to_ruling(filled: Json) -> Json:
        sheet = sheets[filled["sheet"]]
        entrant = {"name": sheet.name, "sheet": sheet.approved, "team": filled.get("team", "")}
        return {"entrant": entrant, "reason": filled["reason"]}

    choices = tuple(Choice(key, f"{sheet} ({sheet.owner or '–'})") for key, sheet in sheets.items())
    fields = (_menu("sheet", _("Who"), choices), Field("team", _("Their team, if any")))
    return RulingForm("admit", _("Let someone join the fight"), fields, to_ruling=to_ruling)


def _last_words(duel: Duel, seats: tuple[Choice, ...]) -> Iterator[RulingForm]:
    winners = Field("winners", _("Who wins"), Kind.MANY, _("Tick nobody for a draw."), seats)
    yield RulingForm("declare", _("Declare the result"), (winners,))
    standing = standing_steps(duel)
    if standing and standing[-1].ruling and standing[-1].ruling["do"] != "admit":
        yield RulingForm(
            "undo-ruling",
            _("Undo the last ruling alone"),
            help=words_of(standing[-1]),
            to_ruling=lambda filled: {**filled, "do": "undo", "only_ruling": True},
        )
    if played := [step for step in standing if not step.ruling]:
        again = _("It stays in the log, marked as undone. Any rulings since are undone too.")
        yield RulingForm("undo", _("Undo “%(step)s”") % {"step": played[-1]}, help=again)


def _seat(seats: tuple[Choice, ...]) -> Field:
    return _menu("seat", _("Whose"), seats)


def _menu(name: str, label: str, choices: tuple[Choice, ...]) -> Field:
    only = choices[0].value if len(choices) == 1 else None
    return Field(name, label, Kind.MENU, choices=choices, initial=only, required=True)


def _minus(filled: Json) -> Json:
    """A typed number with a plain minus sign and decimal point.

    Phones turn a typed hyphen into a dash, and many countries write 1,5.
    """
    amount = re.sub("[−–]", "-", filled["amount"]).replace(" ", "")
    return {**filled, "amount": amount.replace(",", ".").removesuffix("%")}


def _with_faces(filled: Json) -> Json:
    faces = re.split(r"[\s,;+]+", filled["faces"].strip(" [](),;"))
    if not all(face.isdecimal() and len(face) < 4 for face in faces):
        raise Refused(_("Type the faces as whole numbers, such as 8, 3, 10."), field="faces")
    return {**filled, "faces": [int(face) for face in faces]}


def _as_cited(duel: Duel, typed: str) -> str:
    if not typed:
        return ""
    chapters = duel.game.rulebook((duel.setup or {}).get("definitions", ()))
    ids = [rule.id for chapter in chapters for rule in chapter.rules]
    if (cited := find(typed.strip("() "), ids)) is None:
        raise Refused(_("The rules have no “%(rule)s”.") % {"rule": typed}, field="rule")
    return cited
