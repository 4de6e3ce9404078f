from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget

from arbiter.chronicles.models import Chronicle
from arbiter.refusals import refusals_as_invalid, refusals_on
from arbiter.tournaments import words
from arbiter.tournaments.forms import SheetsField
from arbiter.tournaments.models import Bout, Entry, Tournament
from arbiter.tournaments.pairing.plan import TieBreak
from arbiter.tournaments.roster import MAX_BYTES, decode, read_roster
from rules.core.refusals import Refused
from rules.core.registry import find_system, is_designed

MAX_REASON_LENGTH = 500
TIE_BREAK_FIELDS = ("first_tie_break", "second_tie_break", "third_tie_break")
SET_BEFORE_THE_START = ("hand_seed", "has_checked_in")


def games(chronicles: Iterable[Chronicle]) -> list[tuple[str, str]]:
    """The chronicles' own games, then those that the site has."""
    played = (game for chronicle in chronicles for game in chronicle.games())
    named = {game.id: game.name for game in played}
    return sorted(named.items(), key=lambda choice: not is_designed(choice[0]))


def _tie_break(label: Any, help_text: Any = "") -> forms.ChoiceField:
    choices = [
        (term.value, name) for term, name in words.TIE_BREAKS.items() if term != TieBreak.SEED
    ]
    return forms.ChoiceField(
        label=label,
        choices=[("", "–"), *choices],
        required=False,
        help_text=help_text,
        widget=UnfoldAdminSelectWidget,
    )


class TournamentForm(forms.ModelForm):  # type: ignore[type-arg]
    first_tie_break = _tie_break(_("First tie-break"), _("If none is chosen, the usual ones."))
    second_tie_break = _tie_break(_("Second tie-break"))
    third_tie_break = _tie_break(_("Third tie-break"), _("After these, the better seed."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {
            **self.initial,
            **dict(zip(TIE_BREAK_FIELDS, self.instance.tie_breaks, strict=False)),
        }
        for name in TIE_BREAK_FIELDS:
            self.fields[name].disabled = not self.instance.is_gathering

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        self.instance.tie_breaks = [chosen[name] for name in TIE_BREAK_FIELDS if chosen.get(name)]
        system = chosen.get("system", self.instance.system)
        if "system" in chosen and "chronicle" in chosen:
            with refusals_on(self, "system"):
                chosen["chronicle"].find_game(system)
        seats = 2 * chosen.get("team_size", self.instance.team_size)
        is_together = chosen.get("team_play") == Tournament.TeamPlay.TOGETHER
        if system and is_together and seats > (game := find_system(system)).most_seats:
            message = gettext("%(game)s seats %(most)d at most, so these teams must fight in turn.")
            self.add_error("team_play", message % {"game": game.name, "most": game.most_seats})
        chronicle = chosen["chronicle"].pk if "chronicle" in chosen else self.instance.chronicle_id
        if (pace := chosen.get("pace")) and pace.chronicle_id != chronicle:
            self.add_error("pace", gettext("Choose one of this chronicle's own paces."))
        check_in, start = chosen.get("check_in_at"), chosen.get("starts_at")
        if check_in and start and check_in >= start:
            self.add_error("check_in_at", gettext("Check-in must open before the start."))
        return chosen


class EntrantsForm(forms.Form):
    sheets = SheetsField(
        queryset=None, label=_("Tick them"), required=False, widget=forms.CheckboxSelectMultiple
    )
    pasted = forms.CharField(
        label=_("Paste a list"),
        required=False,
        strip=False,
        max_length=MAX_BYTES,
        widget=forms.Textarea({"rows": 8}),
        help_text=_(
            "One character a line, or a table with the heading Character and any of Player, "
            "Team, Seed and Stake."
        ),
    )
    upload = forms.FileField(label=_("Or upload it as CSV"), required=False)

    def __init__(self, tournament: Tournament, *args: Any) -> None:
        super().__init__(*args)
        entered = tournament.members.exclude(entry__status__in=Entry.TURNED_AWAY)
        free = (
            tournament.chronicle.sheets.filter(system=tournament.system, approved__isnull=False)
            .exclude(owner=None, is_npc=False)
            .exclude(owner__in=entered.exclude(player=None).values("player"))
            .exclude(entries__in=entered)
            .select_related("owner")
        )
        self.fields["sheets"].queryset = free  # type: ignore[attr-defined]
        if tournament.has_teams or not free:
            del self.fields["sheets"]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        pasted, upload = given.get("pasted", ""), given.get("upload")
        if pasted.strip() and upload:
            raise forms.ValidationError(gettext("Paste a list or upload one, not both."))
        if not (pasted.strip() or upload or given.get("sheets") or self.errors):
            raise forms.ValidationError(gettext("Choose or list at least one character."))
        with refusals_as_invalid():
            text = _text_of(upload) if upload else pasted
            return given | {"rows": read_roster(text) if upload or text.strip() else []}


def _text_of(upload: UploadedFile) -> str:
    if (upload.size or 0) > MAX_BYTES:
        raise Refused(gettext("This list is too long."))
    return decode(upload.read())


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=MAX_REASON_LENGTH)


class OptionalReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=MAX_REASON_LENGTH,
        required=False,
        help_text=_("The players are told it."),
    )


class SeedForm(forms.ModelForm):  # type: ignore[type-arg]
    """An entrant's row in the list. Its seed and check-in are fixed by the start."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and not self.instance.tournament.is_gathering:
            for name in SET_BEFORE_THE_START:
                self.fields[name].disabled = True


class ResultForm(forms.Form):
    """The choice of a duel's result. It is sent by GET, since it only leads to a preview."""

    FOUGHT_ON = "open"

    winner = forms.ChoiceField(label=_("The duel goes to"), widget=forms.RadioSelect)

    def __init__(self, bout: Bout, *args: Any) -> None:
        super().__init__(*args)
        self.results = {"home": bout.home, "away": bout.away, "draw": None}
        choices = [
            (side, str(entry or gettext("Neither: it is a draw")))
            for side, entry in self.results.items()
        ]
        if bout.is_reopened:
            choices.insert(0, (self.FOUGHT_ON, gettext("Nobody yet: let it be fought on")))
        self.fields["winner"].choices = choices  # type: ignore[attr-defined]
