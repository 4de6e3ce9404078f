"""The one builder that turns a rule system's description of a form into a Django form."""

import dataclasses
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from arbiter.fragments import digest_of, rendered_once
from rules.core.codec import Json
from rules.core.forms import Field, Form, Kind, Section, When, is_blank

MAX_TEXT_LENGTH = 300
MAX_PARAGRAPH_LENGTH = 10_000
MAX_WHOLE_NUMBER = 1_000_000
MAX_CACHED_SECTIONS = 256

_TYPED = (Kind.TEXT, Kind.PARAGRAPH, Kind.LINES, Kind.INTEGER, Kind.QUANTITY)
_SEVERAL = (Kind.MANY, Kind.CELLS)


class Menu(forms.Select):
    """A select widget that renders its options in one pass.

    Django's own renders two templates for each option, and an order form has hundreds.
    """

    template_name = "specforms/menu.html"


class ParagraphField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LinesField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(str, value)) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


@dataclass(frozen=True)
class Row:
    """A field as the template draws it."""

    spec: Field
    bound: forms.BoundField
    condition: str
    is_left_out: bool = False  # of the submitted data, because its part of the form was hidden

    @cached_property
    def value(self) -> Any:
        return self.bound.initial if self.is_left_out else self.bound.value()

    @cached_property
    def is_untouched(self) -> bool:
        has_errors = self.spec.name in self.bound.form.errors
        return not has_errors and _texts(self.value) == _texts(self.spec.initial)

    def draw(self) -> str:
        form = self.bound.form
        if self.is_untouched:
            draw = partial(_draw_unbound, self.spec, form.prefix, form.auto_id, self.spec.initial)
            return rendered_once(("field", self.spec, form.prefix, form.auto_id), draw)
        if self.is_left_out:
            return _draw_unbound(self.spec, form.prefix, form.auto_id, self.value)
        return render_to_string("specforms/field.html", {"row": self})

    @property
    def chosen(self) -> list[str]:
        value = self.value
        return [str(each) for each in (value if isinstance(value, list | tuple) else [value])]

    @property
    def pickable(self) -> set[str]:
        return {choice.value for choice in self.spec.choices}

    @property
    def input_type(self) -> str:
        return "checkbox" if self.spec.kind in _SEVERAL else "radio"

    @property
    def holds_something(self) -> bool:
        changed = _texts(self.value) not in ([], _texts(self.spec.initial))
        return changed or bool(self.bound.errors)


@dataclass(frozen=True)
class Group:
    """A section as the template draws it."""

    spec: Section
    form: "SpecForm"

    @cached_property
    def rows(self) -> list[Row]:
        form = self.form
        return [
            Row(each, form[each.name], form.condition(each.when), each.name in form.left_out)
            for each in self.spec.fields
        ]

    @property
    def condition(self) -> str:
        return self.form.condition(self.spec.when)

    @property
    def is_open(self) -> bool:
        return any(row.holds_something for row in self.rows)

    @property
    def is_untouched(self) -> bool:
        form, names = self.form, [each.name for each in self.spec.fields]
        if not (form.is_bound or form.errors) and form.initial.keys().isdisjoint(names):
            return True  # without making its rows
        return all(row.is_untouched for row in self.rows)

    def draw(self) -> str:
        """Its HTML. Most of a form is as it started, and that is rendered once for everyone."""
        draw = partial(render_to_string, "specforms/section.html", {"group": self})
        if self.is_untouched:
            return rendered_once(("section", self.spec, self.form.prefix, self.form.auto_id), draw)
        return draw()


class SpecForm(forms.Form):
    """The Django form for a game's `Form`. After validation, `filled` is the JSON that it makes.

    Its fields are shared with other forms. To change one, put another in its place.
    """

    template_name = "specforms/form.html"
    filled: Json

    def __init__(
        self, spec: Form, data: Any = None, *, initial_json: Json | None = None, **kwargs: Any
    ) -> None:
        kwargs.setdefault("initial", spec.flatten(initial_json or {}))
        super().__init__(data, **kwargs)
        self.spec = spec
        for section in spec.sections:
            key = _SectionKey(digest_of(section), section)
            self.fields.update(_fields_of(key, self.prefix, self.auto_id))

    def groups(self) -> Iterator[Group]:
        return (Group(section, self) for section in self.spec.sections)

    def clean(self) -> dict[str, Any]:
        in_use = self.spec.in_use(self.cleaned_data)
        for field in self.spec.fields:
            if field.name not in in_use:
                self._check_unused(field)
            elif field.required and is_blank(in_use[field.name]) and field.name not in self.errors:
                # It names the field, since it is also shown in summaries far from it.
                self.add_error(field.name, _("“%(it)s” is needed.") % {"it": field.label})
        self.filled = self.spec.nest(self.cleaned_data)
        return self.cleaned_data

    def field_for(self, path: str) -> str:
        """The field in use that a path into the JSON belongs to, or "" if there is none."""
        in_use = self.spec.in_use(self.cleaned_data)
        while path and path not in in_use:
            path = path.rpartition(".")[0]
        return path

    @cached_property
    def left_out(self) -> set[str]:
        """The fields that the browser did not send, as it sends nothing of a hidden part."""
        if not self.is_bound:
            return set()
        in_use = self.spec.in_use({each.name: each.data for each in self})
        return {e.name for e in self if e.name not in in_use and e.html_name not in self.data}

    def _check_unused(self, field: Field) -> None:
        # Without JavaScript every field shows, and dropping what was typed would be a silent guess.
        self.errors.pop(field.name, None)
        value = self.cleaned_data.get(field.name)
        if field.kind in _TYPED and not is_blank(value) and str(value) != str(field.initial):
            message = _("This goes with an option that is not chosen. Choose it, or clear this.")
            self.add_error(field.name, message)

    def condition(self, when: When | None) -> str:
        """A condition as static/js/specform.js reads it."""
        return json.dumps([self.add_prefix(when.field), when.values]) if when else ""


def _texts(value: Any) -> list[str]:
    """A field's value in a shape that compares equal whether it was typed or given."""
    values = value if isinstance(value, list | tuple) else [value]
    return [str(each) for each in values if not is_blank(each)]


@dataclass(frozen=True)
class _SectionKey:
    """A section as the key of a cache. A `Section` cannot be hashed if a field starts on a list."""

    digest: str
    section: Section = dataclasses.field(compare=False)


@lru_cache(MAX_CACHED_SECTIONS)
def _fields_of(key: _SectionKey, prefix: str | None, auto_id: str | bool) -> dict[str, forms.Field]:
    """A section's Django fields. Forms share them, so never change one."""
    naming = forms.Form(prefix=prefix, auto_id=auto_id)
    naming.fields = {field.name: _build(field) for field in key.section.fields}
    for field in key.section.fields:
        if field.kind is Kind.TEXT and field.choices:
            bound = naming[field.name]
            bound.field.widget.attrs["list"] = f"{bound.auto_id}-suggestions"
    return naming.fields


def _draw_unbound(field: Field, prefix: str | None, auto_id: str | bool, value: Any) -> str:
    alone = Form((Section("", (field,)),))
    form = SpecForm(alone, prefix=prefix, auto_id=auto_id, initial={field.name: value})
    return render_to_string("specforms/field.html", {"row": Row(field, form[field.name], "")})


def _build(field: Field) -> forms.Field:
    # Whether a field is required depends on its being in use, which only `clean` knows.
    common: dict[str, Any] = {
        "label": field.label,
        "help_text": field.help,
        "initial": field.initial,
        "required": False,
    }
    attrs = {"placeholder": field.placeholder} if field.placeholder else {}
    choices = [(choice.value, choice.label) for choice in field.choices]
    match field.kind:
        case Kind.TEXT | Kind.QUANTITY:
            widget = forms.TextInput({**attrs, "autocomplete": "off"})
            return forms.CharField(max_length=MAX_TEXT_LENGTH, widget=widget, **common)
        case Kind.PARAGRAPH | Kind.LINES:
            kind = LinesField if field.kind is Kind.LINES else ParagraphField
            area = forms.Textarea({**attrs, "rows": 4})
            return kind(max_length=MAX_PARAGRAPH_LENGTH, widget=area, **common)
        case Kind.INTEGER:
            return forms.IntegerField(
                min_value=-MAX_WHOLE_NUMBER if field.minimum is None else field.minimum,
                max_value=MAX_WHOLE_NUMBER if field.maximum is None else field.maximum,
                widget=forms.NumberInput(attrs),
                **common,
            )
        case Kind.FLAG:
            return forms.BooleanField(**common)
        case Kind.MANY | Kind.CELLS:
            return forms.MultipleChoiceField(choices=choices, **common)
        case Kind.ONE | Kind.MENU | Kind.CELL:
            needs_blank = field.initial is None and all(value for value, _label in choices)
            return forms.ChoiceField(
                choices=[("", "—")] * needs_blank + choices, widget=Menu, **common
            )
