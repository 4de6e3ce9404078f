from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arbiter.clocks.models import MAX_HOURS, TIMING_FIELDS, Clock, Timing


class TimingForm(forms.ModelForm[Clock]):
    """The form for a duel's pace. Its `instance` is an unsaved `Clock`, to pass to `set_clock`."""

    prefix = "pace"

    class Meta:
        model = Clock
        fields = TIMING_FIELDS
        widgets = {"time_of_day": forms.TimeInput({"type": "time"}, format="%H:%M")}

    def __init__(self, data: Any, *, like: Timing | None) -> None:
        like = like or Clock(time_zone=timezone.get_current_timezone_name())
        super().__init__(data, initial={name: getattr(like, name) for name in TIMING_FIELDS})
        for field in self.fields.values():
            field.required = False

    def clean(self) -> dict[str, Any]:
        for name, value in self.cleaned_data.items():
            if value in (None, ""):
                self.cleaned_data[name] = getattr(Clock(), name)
        return self.cleaned_data


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=300, help_text=_("The players see this.")
    )


class ExtensionForm(ReasonForm):
    hours = forms.IntegerField(
        label=_("Hours to add"), min_value=1, max_value=MAX_HOURS, initial=24
    )
    field_order = ["hours", "reason"]
