from django import forms
from django.utils.translation import gettext_lazy as _

from arbiter.chronicles.models import Chronicle


class ChronicleForm(forms.ModelForm[Chronicle]):
    class Meta:
        model = Chronicle
        fields = ["name", "description", "is_public", "is_listed"]
        labels = {"description": _("Description (optional)")}
        help_texts = {
            "is_public": _("Looking in is not joining. Each duel chooses who may watch it.")
        }
        widgets = {"description": forms.Textarea({"rows": 3, "class": "prose"})}
