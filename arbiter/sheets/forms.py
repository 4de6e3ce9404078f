from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from arbiter.editor import ProseField
from arbiter.files import text_of
from arbiter.refusals import refusals_as_invalid
from arbiter.sheets import portraits
from arbiter.sheets.leftovers import with_leftovers
from arbiter.sheets.models import MAX_PROFILE_LENGTH
from arbiter.sheets.transfer import MAX_FILE_BYTES
from arbiter.specforms import SpecForm
from rules.core.codec import Json
from rules.core.forms import Kind
from rules.core.setup import MAX_NAME_LENGTH
from rules.core.system import AnySystem


class NameForm(forms.Form):
    name = forms.CharField(label=_("Character's name"), max_length=MAX_NAME_LENGTH)


class SheetForm:
    """The name and the game's own fields, as one form. `base` is the sheet it starts from."""

    def __init__(
        self, game: AnySystem, definitions: Sequence[Json], data: Any, *, name: str, base: Json
    ) -> None:
        self.base = base
        self.naming = NameForm(data, initial={"name": name})
        spec = game.sheet_form(definitions)
        # What a blank form suggests must not slip into a sheet that goes without it.
        suggested = (each for each in spec.fields if each.kind is Kind.TEXT and not each.required)
        initial = {field.name: "" for field in suggested if base} | spec.flatten(base)
        self.fields = SpecForm(spec, data, initial=initial, prefix="sheet")

    def is_valid(self) -> bool:
        return all([self.naming.is_valid(), self.fields.is_valid()])

    @property
    def has_errors(self) -> bool:
        return bool(self.naming.errors or self.fields.errors)

    @property
    def cleaned_data(self) -> dict[str, Any]:
        data = with_leftovers(self.fields.filled, self.fields.spec, self.base)
        return {"name": self.naming.cleaned_data["name"], "data": data}


class ProfileForm(forms.Form):
    COLOURS = ("crimson", "chocolate", "goldenrod", "green", "teal", "royalblue", "purple", "grey")

    appearance = ProseField(
        label=_("Appearance"),
        required=False,
        max_length=MAX_PROFILE_LENGTH,
        help_text=_("What another writer needs in order to describe them."),
    )
    history = ProseField(label=_("History"), required=False, max_length=MAX_PROFILE_LENGTH)
    portrait_credit = forms.CharField(
        label=_("Credit for the portrait"), required=False, help_text=_("Who made the picture.")
    )
    colour = forms.CharField(
        label=_("Colour of speech"),
        required=False,
        widget=forms.TextInput({"list": "colours", "autocapitalize": "none"}),
        help_text=_(
            "For their name, and for what they say in quotation marks. Give a name or a code "
            "such as #9b59b6. It is lightened or darkened so that it can be read."
        ),
    )


class PortraitForm(forms.Form):
    picture = forms.FileField(
        label=_("Picture"),
        help_text=_("JPEG, PNG, WebP or GIF, up to %(most)d MB. It is cropped to a circle.")
        % {"most": portraits.MAX_MEGABYTES},
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"}),
    )

    def clean_picture(self) -> bytes:
        with refusals_as_invalid():
            return portraits.read_picture(self.cleaned_data["picture"])


class ImportForm(forms.Form):
    system = forms.ChoiceField(
        label=_("Game"),
        required=False,
        help_text=_("An exported file names its own game."),
    )
    text = forms.CharField(
        label=_("Paste the sheet"),
        required=False,
        max_length=MAX_FILE_BYTES,
        widget=forms.Textarea({"rows": 8}),
    )
    file = forms.FileField(label=_("Or choose a file"), required=False)

    def __init__(self, *args: Any, games: Sequence[AnySystem], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [("", "—"), *((game.id, game.name) for game in games)]
        self.fields["system"].choices = choices  # type: ignore[attr-defined]

    def clean_file(self) -> str:
        upload = self.cleaned_data["file"]
        if upload is None:
            return ""
        if upload.size > MAX_FILE_BYTES:
            message = _("A sheet's file can be %(most)d MB at most.")
            raise forms.ValidationError(message % {"most": MAX_FILE_BYTES // 2**20})
        text = text_of(upload.read())
        if text is None:
            raise forms.ValidationError(_("This file is not text. Choose a JSON or text file."))
        return text

    def clean(self) -> dict[str, Any]:
        given = [text for name in ("text", "file") if (text := self.cleaned_data.get(name))]
        if len(given) != 1 and not self.errors:
            raise forms.ValidationError(_("Either paste a sheet or choose a file."))
        return {"system": self.cleaned_data.get("system"), "text": "".join(given)}


class ConfirmImportForm(NameForm):
    """Carries the sheet that was previewed, as one of our own files."""

    text = forms.CharField(widget=forms.HiddenInput, max_length=MAX_FILE_BYTES)
