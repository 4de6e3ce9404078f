from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.duels.models import Duel, Seat
from arbiter.editor import ProseField
from arbiter.fragments import BlankRenderedOnce
from arbiter.permissions import Can, may
from arbiter.story.selectors.talk import whisper_seats
from arbiter.visitors import Visitor


class PostForm(forms.Form):
    text = ProseField(label=_("Your post"))

    def keep_on_device(self, visitor: Visitor, *place: object) -> None:
        text = self.fields["text"]
        assert isinstance(text, ProseField)
        text.keep_on_device("story", visitor.user and visitor.user.pk, *place)


class NarrationForm(PostForm):
    step = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)


class TalkBox(BlankRenderedOnce, forms.Textarea):
    pass


class HearerMenu(BlankRenderedOnce, forms.Select):
    pass


class TalkForm(forms.Form):
    text = forms.CharField(
        label=_("Say something out of character"),
        widget=TalkBox({"rows": 2, "dir": "auto", "placeholder": _("Out of character…")}),
    )
    whisper = forms.TypedChoiceField(
        label=_("To"), required=False, empty_value=None, widget=HearerMenu
    )

    def __init__(self, data: Any, *, visitor: Visitor, duel: Duel, **options: Any) -> None:
        super().__init__(data, auto_id="talk-%s", label_suffix="", **options)
        seats = {str(seat.pk): seat for seat in whisper_seats(visitor, duel)}
        is_storyteller = may(visitor, Can.SEE_SECRETS, duel)
        whispers = [(pk, _whisper_label(seat, is_storyteller)) for pk, seat in seats.items()]
        # It stays for those who cannot whisper, so that a try is refused and not made public.
        whisper = self.fields["whisper"]
        assert isinstance(whisper, forms.TypedChoiceField)
        whisper.choices = [("", gettext("Everyone")), *whispers]
        whisper.coerce = seats.get
        self.may_whisper = bool(seats)


def _whisper_label(seat: Seat, is_storyteller: bool) -> str:
    if is_storyteller:
        return gettext("Only %(seat)s") % {"seat": seat}
    return gettext("Only storytellers")
