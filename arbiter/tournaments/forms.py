from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from arbiter.accounts.models import User
from arbiter.sheets.models import Sheet
from arbiter.tournaments.models import Tournament
from arbiter.tournaments.models.entries import MAX_STAKE_LENGTH
from rules.core.setup import MAX_NAME_LENGTH


class SheetsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Sheet) -> str:
        return f"{obj} ({obj.owner or _('NPC')})"


class SignUpForm(forms.Form):
    sheet = forms.ModelChoiceField(Sheet.objects.none(), label=_("Character"), empty_label=None)
    team = forms.CharField(
        label=_("Team"),
        max_length=MAX_NAME_LENGTH,
        help_text=_("Name a new team, or one that has room."),
    )
    stake = forms.CharField(label=_("Your stake"), max_length=MAX_STAKE_LENGTH, required=False)

    def __init__(self, tournament: Tournament, player: User, *args: Any) -> None:
        super().__init__(*args)
        self.sheets = player.sheets.filter(chronicle=tournament.chronicle, system=tournament.system)
        self.fields["sheet"].queryset = self.sheets  # type: ignore[attr-defined]
        if not tournament.has_teams:
            del self.fields["team"]
        if not tournament.stakes:
            del self.fields["stake"]
