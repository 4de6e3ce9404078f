"""Showing a player why a service said no.

if form.is_valid():
    with refusals_on(form):
        raise_dispute(seat=seat, **form.cleaned_data)
        return redirect(duel)
return render(request, "duels/dispute.html", {"form": form})
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from rules.core.refusals import Objection, Refused


@contextmanager
def refusals_on(form: forms.BaseForm, field: str = "") -> Iterator[None]:
    """Turn a refusal in the block into errors of the form, beside `field` if one is given."""
    try:
        yield
    except Refused as refused:
        add_objections(form, refused.objections, field)


@contextmanager
def refusals_as_messages(request: HttpRequest, level: int = messages.ERROR) -> Iterator[None]:
    """Turn a refusal in the block into a message at the top of the next page."""
    try:
        yield
    except Refused as refused:
        messages.add_message(request, level, str(refused))


@contextmanager
def refusals_as_invalid() -> Iterator[None]:
    """Turn a refusal inside a form's `clean` method into a `ValidationError`."""
    try:
        yield
    except Refused as refused:
        raise forms.ValidationError(str(refused)) from None


def add_objections(form: forms.BaseForm, objections: Iterable[Objection], field: str = "") -> None:
    """Show each objection beside its field, or at the top if the form has no such field.

    A form whose fields are named otherwise than the objections' defines `field_for(name)`.
    """
    for objection in objections:
        name = field or objection.field
        if hasattr(form, "field_for"):
            name = form.field_for(name)
        form.add_error(name if name in form.fields else None, str(objection))
