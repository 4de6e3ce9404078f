"""Asks whether a chronicle's duels follow it, when it is made public or private."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminRadioSelectWidget

from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Duel
from arbiter.duels.services.seats import add_note
from arbiter.duels.services.visibility import set_visibility
from arbiter.tournaments.selectors.ladders import fair_results

FOLLOW, STAY = "follow", "stay"


def must_ask(chronicle: Chronicle, *, is_public: bool) -> bool:
    """Whether this setting changes who can watch the chronicle's duels, or which of them count."""
    if is_public == chronicle.is_public:
        return False
    return _left_behind(chronicle, is_public).exists() or _unlisted_results(chronicle).exists()


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    duels = forms.ChoiceField(
        label=_("Its duels"), required=False, widget=UnfoldAdminRadioSelectWidget
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        is_public = bool(self["is_public"].value())
        if must_ask(self.instance, is_public=is_public):
            field = self.fields["duels"]
            field.required = True
            field.error_messages["required"] = gettext("Nothing is saved yet. Choose one.")
            field.choices = list(_choices(self.instance, is_public))  # type: ignore[attr-defined]
            field.help_text = _listing(self.instance, is_public)
        else:
            del self.fields["duels"]

    def move_duels(self) -> None:
        """Give the duels the saved chronicle's visibility, if that was chosen."""
        if self.cleaned_data.get("duels") != FOLLOW:
            return
        if self.instance.is_public:
            visibility, note = Duel.Visibility.PUBLIC, gettext("Made public, with its chronicle.")
        else:
            visibility = Duel.Visibility.UNLISTED
            note = gettext("Made unlisted, since its chronicle is now private.")
        for duel in _left_behind(self.instance, self.instance.is_public).order_by("pk"):
            set_visibility(duel=duel, visibility=visibility)
            add_note(duel=duel, text=note)


def _left_behind(chronicle: Chronicle, is_public: bool) -> QuerySet[Duel]:
    old = Duel.Visibility.UNLISTED if is_public else Duel.Visibility.PUBLIC
    return chronicle.duels.filter(visibility=old)


def _unlisted_results(chronicle: Chronicle) -> QuerySet[Duel]:
    """The duels that count on the ladder of a private chronicle, and not of a public one."""
    return fair_results(chronicle).filter(visibility=Duel.Visibility.UNLISTED)


def _choices(chronicle: Chronicle, is_public: bool) -> Iterator[tuple[str, str]]:
    count = _unlisted_results(chronicle).count()
    if is_public:
        yield FOLLOW, gettext("Make the unlisted duels public. Every record stays as it is.")
        stay = gettext("Leave them unlisted. Visitors cannot read them.")
        change = ngettext(
            "%d result leaves the ladder and the records.",
            "%d results leave the ladder and the records.",
            count,
        )
        yield STAY, f"{stay} {change % count}" if count else stay
        return
    change = ngettext(
        "%d unlisted result joins the ladder and the records.",
        "%d unlisted results join the ladder and the records.",
        count,
    )
    either_way = f" {change % count}" if count else ""
    follow = gettext(
        "Make the public duels unlisted. Their links and cards on forums stop working."
    )
    yield FOLLOW, follow + either_way
    yield STAY, gettext("Leave them public. Anyone can still read them.") + either_way


def _listing(chronicle: Chronicle, is_public: bool) -> str:
    duels = _left_behind(chronicle, is_public) | chronicle.duels.filter(
        pk__in=_unlisted_results(chronicle)
    )
    titles = ((duel,) for duel in duels.only("title", "chronicle"))
    return format_html(
        "<details><summary>{}</summary><ul>{}</ul></details>",
        gettext("The duels in question. Private ones stay private."),
        format_html_join("", "<li>{}</li>", titles),
    )
