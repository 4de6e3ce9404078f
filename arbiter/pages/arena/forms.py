from django import forms
from django.utils.translation import gettext_lazy as _

from arbiter.chronicles.models import JoinRequest
from arbiter.pages.arena.selectors import Speed
from rules.core.registry import systems


def _games() -> list[tuple[str, object]]:
    return [("", _("Any game")), *((game.id, game.name) for game in systems().values())]


class FilterForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=_games, required=False)
    pace = forms.ChoiceField(
        label=_("Pace"), choices=[("", _("Any pace")), *Speed.choices], required=False
    )


class JoinRequestForm(forms.ModelForm[JoinRequest]):
    class Meta:
        model = JoinRequest
        fields = ["message"]
        help_texts = {"message": _("Who you are and what you like to write. You may leave it out.")}
        widgets = {"message": forms.Textarea({"rows": 4})}
