from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.accounts.models import User
from arbiter.chronicles.models import PLAYING_ROLES, Chronicle
from arbiter.duels.models import Duel, Seat
from arbiter.duels.services.starting import seat_for
from arbiter.sheets.selectors import carried_over
from rules.core.judging import MAX_REASON_LENGTH
from rules.core.setup import MAX_NAME_LENGTH, folded

MAX_CARRIED_SCRIPT = 2_000_000  # characters of ASCII; Django takes 2.5 MB of fields in a form


def players_of(chronicle: Chronicle) -> QuerySet[User]:
    playing = chronicle.memberships.filter(role__in=PLAYING_ROLES)
    return User.objects.filter(pk__in=playing.values("user")).order_by("username")


class AnswerForm(forms.Form):
    answer = forms.CharField(
        label=_("Your answer"),
        max_length=MAX_REASON_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )


class SettleForm(AnswerForm):
    is_private = forms.BooleanField(
        label=_("Whisper it to the player, and keep it out of the log"), required=False
    )


class ReleaseForm(AnswerForm):
    whisper = forms.ModelChoiceField(
        Seat.objects.none(),
        label=_("Who reads it"),
        required=False,
        empty_label=_("Everyone, in the log"),
    )
    after = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, *, duel: Duel, needs_answer: bool) -> None:
        super().__init__(data, initial={"after": duel.latest})
        whisper = cast(forms.ModelChoiceField[Seat], self.fields["whisper"])
        whisper.queryset = duel.seats.exclude(player=None, guest_key_hash="")
        if not needs_answer:
            self.fields["answer"].required = False
            self.fields["answer"].label = gettext("A word of your own, if you like")


class SubstituteForm(forms.Form):
    player = forms.ModelChoiceField(
        User.objects.none(), label=_("Give the seat to"), empty_label="—"
    )

    def __init__(self, data: Any, *, seat: Seat, by: User) -> None:
        super().__init__(data)
        # A storyteller can take any number of seats.
        seated = seat.duel.seats.exclude(player=by).exclude(player=None).values("player")
        free = players_of(seat.duel.chronicle).exclude(pk__in=seated)
        cast("forms.ModelChoiceField[User]", self.fields["player"]).queryset = free


class AudienceForm(forms.Form):
    visibility = forms.ChoiceField(label=_("Who can watch"), choices=Duel.Visibility.choices)
    holds_for_review = forms.BooleanField(
        label=_("A storyteller reviews each round before it is shown"), required=False
    )

    def terms(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in AudienceForm.base_fields}


class LineUpForm(AudienceForm):
    """A tick and a team for each of a chronicle's characters in one game."""

    def __init__(self, data: Any, *, chronicle: Chronicle, system: str, arranger: User) -> None:
        super().__init__(data)
        self.arranger, self.playing = arranger, set(players_of(chronicle))
        approved = chronicle.sheets.filter(system=system, approved__isnull=False)
        self.sheets = list(approved.select_related("owner"))
        for sheet in self.sheets:
            keeper = gettext("NPC") if sheet.is_npc else sheet.owner or "–"
            label = "; ".join([f"{sheet} ({keeper})", *carried_over(sheet)])
            self.fields[f"fights-{sheet.pk}"] = forms.BooleanField(label=label, required=False)
            self.fields[f"team-{sheet.pk}"] = forms.CharField(
                max_length=MAX_NAME_LENGTH,
                required=False,
                widget=forms.TextInput(
                    {"aria-label": gettext("Team of %(name)s") % {"name": sheet}}
                ),
            )

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"fights-{sheet.pk}"], self[f"team-{sheet.pk}"]) for sheet in self.sheets]

    def seats(self) -> list[Seat]:
        """The unsaved seats of the chosen characters.

        The arranger plays the NPCs. Their own characters are left for guests.
        """
        teams: dict[str, str] = {}
        seats = []
        for sheet in (each for each in self.sheets if self.cleaned_data[f"fights-{each.pk}"]):
            team = self.cleaned_data[f"team-{sheet.pk}"]
            seat = seat_for(sheet, team=teams.setdefault(folded(team), team))
            if seat.player == self.arranger or seat.player not in self.playing:
                seat.player = None
            if sheet.is_npc and self.arranger in self.playing:
                seat.player, seat.is_npc = self.arranger, True
            seats.append(seat)
        return seats

    def clean(self) -> None:
        if not self.errors:
            _check_one_seat_each(self, [seat.player for seat in self.seats() if not seat.is_npc])


class ScriptFileForm(forms.Form):
    file = forms.FileField(label=_("The duel script"))


class CastingForm(AudienceForm):
    """Who plays each seat of an imported duel."""

    script = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: Any, *, chronicle: Chronicle, names: list[str], script: str, **kwargs: Any
    ) -> None:
        super().__init__(data, **kwargs)
        self.names = names
        if len(script) <= MAX_CARRIED_SCRIPT:
            self.initial["script"] = script
        else:
            self.fields["file"] = forms.FileField(
                label=gettext("The duel script, once more"),
                help_text=gettext("It is too long for this page to keep."),
            )
        for number, name in enumerate(names):
            self.fields[f"seat-{number}"] = forms.ModelChoiceField(
                players_of(chronicle),
                label=gettext("Who plays %(name)s") % {"name": name},
                required=False,
                empty_label=gettext("A guest, or nobody yet"),
            )

    def players(self) -> dict[str, User | None]:
        return {name: self.cleaned_data.get(f"seat-{at}") for at, name in enumerate(self.names)}

    def clean(self) -> None:
        _check_one_seat_each(self, list(self.players().values()))


def _check_one_seat_each(form: forms.Form, players: list[User | None]) -> None:
    if twice := next((each for each in players if each and players.count(each) > 1), None):
        form.add_error(None, gettext("%(player)s can play only one seat.") % {"player": twice})
