"""The guess at a rival's order: their own order form, as far as this seat can imagine it."""

from dataclasses import dataclass

from django.http import QueryDict

from arbiter.refusals import refusals_on
from arbiter.specforms import SpecForm
from rules.core.codec import Json
from rules.core.suppositions import Supposition


@dataclass(frozen=True)
class Guess:
    """The form for one rival's guessed order. `order` is None while the form has errors."""

    rival: str
    form: SpecForm
    order: Json | None


def guesses_in(supposition: Supposition, sent: QueryDict) -> list[Guess]:
    """A guess for each rival.

    Each form starts from the likeliest order. `sent` names the rivals whose forms it holds.
    """
    return [
        _guess(
            supposition, rival, f"guess{index}", sent if rival in sent.getlist("rival") else None
        )
        for index, rival in enumerate(supposition.rivals)
    ]


def _guess(supposition: Supposition, rival: str, prefix: str, sent: QueryDict | None) -> Guess:
    game, view = supposition.system, supposition.rivals[rival]
    spec = game.order_form(view, supposition.waivers)
    if sent is None:
        likely = supposition.likely_order(rival)
        form = SpecForm(spec, initial_json=game.order_to_form(view, likely), prefix=prefix)
        return Guess(rival, form, likely)
    form = SpecForm(spec, sent, prefix=prefix)
    if form.is_valid():
        with refusals_on(form):
            order = game.order_from_form(view, form.filled)
            supposition.check(rival, order)
            return Guess(rival, form, order)
    return Guess(rival, form, None)
