"""A tournament's prizes, edited in rows under its terms."""

from itertools import count
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from unfold.forms import PaginationInlineFormSet

from arbiter.panel.base import ChronicleInline
from arbiter.tournaments.models import Prize


class PrizeForm(forms.ModelForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        place = self.fields["place"]
        place.required, place.initial = False, None
        place.widget.attrs["placeholder"] = _("The next")
        if self.instance.pk is None:
            self.initial = {**self.initial, "place": None}


class PrizeFormSet(PaginationInlineFormSet):  # type: ignore[misc]
    def save(self, commit: bool = True) -> list[Prize]:
        """Save the prizes. One with no place takes the first that is free."""
        prizes: list[Prize] = super().save(commit=False)
        # Two that swap places would collide if they were updated one by one.
        old = [prize.pk for prize in (*prizes, *self.deleted_objects)]
        self.instance.prizes.filter(pk__in=old).delete()
        unplaced = [form.instance for form in self.saved_forms if not form.cleaned_data["place"]]
        taken = {prize.place for prize in prizes if all(prize is not each for each in unplaced)}
        taken |= set(self.instance.prizes.values_list("place", flat=True))
        for prize, place in zip(unplaced, (n for n in count(1) if n not in taken), strict=False):
            prize.place = place
        for prize in prizes:
            prize.save()
        return prizes


class PrizeInline(ChronicleInline):
    model = Prize
    form, formset = PrizeForm, PrizeFormSet
    fields = ["place", "text"]
    can_delete = True
