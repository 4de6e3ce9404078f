from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from arbiter.accounts.models import User
from arbiter.chronicles.models import PLAYING_ROLES, Chronicle
from arbiter.duels.models import Dispute, Duel, Seat
from arbiter.duels.selectors.listings import sheets_played_by
from arbiter.duels.services.challenges import usual_visibility
from arbiter.editor import ProseField
from arbiter.sheets.models import Sheet
from arbiter.sheets.selectors import carried_over
from arbiter.sheets.services import adopt, adopt_ready_made, needs_only_a_name, ready_made
from rules.core.boards import Fact
from rules.core.setup import MAX_NAME_LENGTH, Entrant
from rules.core.system import AnySystem

READY_MADE = "ready-made:"


def _spectators_field() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Spectators may join the talk"),
        required=False,
        help_text=_("Whoever can watch reads the talk. This lets them write, once signed in."),
    )


def _label(sheet: Sheet) -> str:
    """A character's name, with what is worth knowing before it is chosen."""
    remarks = [*([str(_("NPC"))] if sheet.is_npc else []), *carried_over(sheet)]
    return f"{sheet.name} ({'; '.join(remarks)})" if remarks else sheet.name


class SeatForm(forms.Form):
    """What a player brings to a duel: a sheet of their own, a ready-made one, or just a name."""

    sheet = forms.ChoiceField(label=_("Your character"), widget=forms.RadioSelect)
    name = forms.CharField(label=_("Your character's name"), max_length=MAX_NAME_LENGTH)
    team = forms.CharField(
        label=_("Your team"),
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text=_("Leave it empty to fight alone. Teammates type the same name."),
    )
    # The browser fills this with random digits, which go into the duel's dice.
    entropy = forms.CharField(
        max_length=200, required=False, widget=forms.HiddenInput({"data-entropy": ""})
    )

    def __init__(self, data: Any, *, player: User, chronicle: Chronicle, game: AnySystem) -> None:
        super().__init__(data)
        self.player, self.chronicle, self.game = player, chronicle, game
        own = sheets_played_by(player).filter(
            chronicle=chronicle, system=game.id, approved__isnull=False
        )
        self.sheets = {str(sheet.pk): sheet for sheet in own.order_by("is_npc", "-pk")}
        choices = {key: _label(sheet) for key, sheet in self.sheets.items()}
        names = {sheet.name for sheet in self.sheets.values()}
        offered = () if chronicle.approves_sheets else ready_made(game)
        self.ready_made = [each for each in offered if each.name not in names]
        for each in self.ready_made:
            choices[READY_MADE + each.name] = _("%(name)s (ready-made)") % {"name": each.name}
        cast(forms.ChoiceField, self.fields["sheet"]).choices = list(choices.items())
        self.initial["sheet"] = next(iter(choices), None)
        # A form that is sent again still has its name, though that has become a sheet by now.
        is_new = not choices or "name" in self.data
        asks_name = is_new and not chronicle.approves_sheets and needs_only_a_name(game)
        del self.fields["sheet" if asks_name else "name"]
        if game.most_seats == 2:
            del self.fields["team"]

    def ready_made_facts(self) -> list[tuple[str, Sequence[Fact]]]:
        return [(each.name, self.game.describe_sheet(each.sheet, ())) for each in self.ready_made]

    def answers(self) -> dict[str, Any]:
        """The cleaned data for a service. A new or ready-made character becomes the player's."""
        answers = {key: value for key, value in self.cleaned_data.items() if key != "name"}
        return answers | {"sheet": self._sheet()}

    def _sheet(self) -> Sheet:
        chronicle, owner, system = self.chronicle, self.player, self.game.id
        if "name" in self.fields:
            character = Entrant(self.cleaned_data["name"], {})
            return adopt(chronicle=chronicle, owner=owner, system=system, character=character)
        chosen = self.cleaned_data["sheet"]
        return self.sheets.get(chosen) or adopt_ready_made(
            chronicle=chronicle, owner=owner, system=system, name=chosen.removeprefix(READY_MADE)
        )


class AcceptForm(SeatForm):
    terms_version = forms.IntegerField(widget=forms.HiddenInput)
    another_seat = forms.BooleanField(required=False)  # a button's name

    def __init__(self, data: Any, *, player: User, duel: Duel) -> None:
        super().__init__(data, player=player, chronicle=duel.chronicle, game=duel.game)
        self.initial["terms_version"] = duel.terms_version
        own = next((seat for seat in duel.seats.all() if seat.player_id == player.pk), None)
        if own and str(own.sheet_id) in self.sheets:
            self.initial.update(sheet=str(own.sheet_id), team=own.team)
        elif not self.sheets:  # so that two newcomers do not fight as the same character
            seated = {seat.name for seat in duel.seats.all()}
            free = (READY_MADE + each.name for each in self.ready_made if each.name not in seated)
            self.initial["sheet"] = next(free, self.initial["sheet"])
        has_more = player.pk == duel.challenger_id or any(s.is_npc for s in self.sheets.values())
        has_room = any(seat.is_open for seat in duel.seats.all())
        self.offers_another_seat = bool(own and own.has_accepted and has_room and has_more)
        if len(duel.seats.all()) == 2:
            self.fields.pop("team", None)


class ChallengeForm(SeatForm):
    opponents = forms.ModelMultipleChoiceField(
        User.objects.none(),
        label=_("Whom do you challenge?"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Tick nobody for an open challenge: you get a link to send to anyone."),
    )
    open_seats = forms.IntegerField(
        label=_("Open seats"),
        required=False,
        min_value=0,
        help_text=_("For a bigger fight: seats that any player of the chronicle may take."),
    )
    title = forms.CharField(label=_("Title"), max_length=130, required=False)
    visibility = forms.ChoiceField(
        label=_("Who can watch"), choices=Duel.Visibility.choices, widget=forms.RadioSelect
    )
    holds_for_review = forms.BooleanField(
        label=_("A storyteller reviews each round before it is shown"),
        required=False,
        help_text=_("This needs a storyteller who is not in the fight."),
    )
    spectators_may_talk = _spectators_field()
    scene = ProseField(
        label=_("The scene"),
        required=False,
        help_text=_("Where and why they meet. It opens the duel's story."),
    )

    def __init__(self, data: Any, *, player: User, chronicle: Chronicle, game: AnySystem) -> None:
        super().__init__(data, player=player, chronicle=chronicle, game=game)
        cast(ProseField, self.fields["scene"]).keep_on_device("scene", chronicle.pk, player.pk)
        self.initial["visibility"] = usual_visibility(chronicle)
        playing = chronicle.memberships.filter(role__in=PLAYING_ROLES).exclude(user=player)
        self.rivals = User.objects.filter(pk__in=playing.values("user")).order_by("username")
        cast(forms.ModelMultipleChoiceField[User], self.fields["opponents"]).queryset = self.rivals
        if game.most_seats == 2:
            del self.fields["open_seats"]

    def clean_open_seats(self) -> int:
        return self.cleaned_data["open_seats"] or 0


class VisibilityForm(forms.Form):
    visibility = forms.ChoiceField(
        label=_("Who can watch"), choices=Duel.Visibility.choices, widget=forms.RadioSelect
    )
    spectators_may_talk = _spectators_field()
    revoke_link = forms.BooleanField(
        label=_("Revoke the unlisted link"),
        required=False,
        help_text=_("The duel gets a new address. Old links, pictures and widgets stop working."),
    )


class ConcessionForm(forms.Form):
    text = ProseField(
        label=_("How does your character yield? You may leave this empty."), required=False
    )

    def __init__(self, data: Any, *, seat: Seat) -> None:
        super().__init__(data)
        cast(ProseField, self.fields["text"]).keep_on_device("concession", seat.pk, seat.holder)


class DisputeForm(forms.ModelForm[Dispute]):
    class Meta:
        model = Dispute
        fields = ["text"]
        help_texts = {"text": _("Only the storytellers read this. Everyone sees that you asked.")}
