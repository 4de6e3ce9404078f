"""The order form: the three slots in full view, and the rare options folded away."""

from collections.abc import Iterator

from rules.core.forms import Field, Form, Kind, Section
from rules.core.rulings import Waivers
from rules.core.wording import listing
from rules.taom.forms.anticipate import anticipate_sections
from rules.taom.forms.offer import Offer
from rules.taom.forms.react import react_section
from rules.taom.forms.respond import respond_sections
from rules.taom.views import View
from rules.taom.vocabulary import Trait


def order_form(view: View, waivers: Waivers) -> Form:
    offer = Offer(view, waivers)
    if (cause := offer.cause_of(Trait.NO_ORDERS)) and not offer.waived(cause.rule):
        return Form(
            (Section("", (), f"You give no orders this round ({cause.name}). Let it pass."),)
        )
    return Form(
        (
            react_section(offer),
            *respond_sections(offer),
            *anticipate_sections(offer),
            *_decoy(offer),
        )
    )


def _decoy(offer: Offer) -> Iterator[Section]:
    if offer.blinded:
        help = (
            f"{listing(offer.blinded)} cannot see you clearly. Write what you seem to do, true or "
            "not. It is posted now, and your real post and moves are shown after the next round."
        )
        yield Section("Decoy", (Field("decoy", "Your decoy post", Kind.PARAGRAPH, help),))
