"""The forms on which a judge fills in a ballot and a member votes."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from arbiter.duels.selectors.juries import Jury
from arbiter.editor import ProseField
from rules.core.ballots import MAX_COMMENT_LENGTH, Ballot, Criterion

TIE = "tie"


class BallotForm(forms.Form):
    """A vote, a plain verdict or a rubric, as the jury has it. It starts from `earlier`.

    Seats and criteria go by their places, since their names can be any text.
    """

    step = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**31 - 1)

    def __init__(self, data: Any, *, jury: Jury, is_vote: bool, earlier: Ballot | None) -> None:
        super().__init__(data, initial={"step": jury.hearing.step})
        self.seats = jury.call.seats
        self.rubric = () if is_vote else jury.call.rubric
        for row, criterion in enumerate(self.rubric):
            for column, seat in enumerate(self.seats):
                given = earlier.scores.get(seat, {}).get(criterion.name) if earlier else None
                self.fields[_score(row, column)] = forms.IntegerField(
                    label=seat, min_value=0, max_value=criterion.out_of, initial=given
                )
        if not self.rubric:
            self.fields["winner"] = self._winner_field(earlier, may_tie=not is_vote)
        if not is_vote:
            self.fields["comment"] = ProseField(
                label=_("Comments"),
                help_text=_("Everyone who can watch reads them once the ballots are opened."),
                required=False,
                max_length=MAX_COMMENT_LENGTH,
                initial=earlier.comment if earlier else "",
            )

    def rows(self) -> Iterator[tuple[Criterion, list[forms.BoundField]]]:
        for row, criterion in enumerate(self.rubric):
            yield criterion, [self[_score(row, column)] for column in range(len(self.seats))]

    def ballot(self) -> Ballot:
        data = self.cleaned_data
        if not self.rubric:
            winner = "" if data["winner"] == TIE else self.seats[int(data["winner"])]
            return Ballot(winner=winner, comment=data.get("comment", ""))
        scores = {
            seat: {each.name: data[_score(row, column)] for row, each in enumerate(self.rubric)}
            for column, seat in enumerate(self.seats)
        }
        return Ballot(scores=scores, comment=data["comment"])

    def _winner_field(self, earlier: Ballot | None, *, may_tie: bool) -> forms.ChoiceField:
        places = {seat: str(place) for place, seat in enumerate(self.seats)}
        choices = [(place, seat) for seat, place in places.items()]
        return forms.ChoiceField(
            label=_("Who won?"),
            choices=[*choices, (TIE, _("I cannot separate them"))] if may_tie else choices,
            widget=forms.RadioSelect,
            initial=places.get(earlier.winner, TIE) if earlier else None,
        )


def _score(row: int, column: int) -> str:
    return f"score_{row}_{column}"
