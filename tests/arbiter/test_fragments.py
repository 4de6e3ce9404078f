"""A fragment is rendered once for each set of values, and sees nothing else."""

import pytest
from django.core.cache import caches
from django.template import Context, Template
from django.utils.safestring import mark_safe

from arbiter.accounts.models import User
from arbiter.editor import ProseEditor
from arbiter.fragments import render_fragment, rendered_once


def test_it_is_rendered_again_only_for_other_values():
    answers = iter("abc")

    drawn = [rendered_once(values, lambda: next(answers)) for values in ([1], [1], [2])]

    assert drawn == ["a", "a", "b"]


def test_it_cannot_read_the_page_around_it():
    page = Template('{% load pages %}{% fragment "duels/unread.html" %}')

    assert "Round 3" not in page.render(Context({"within": "Round 3"}))


def test_text_is_not_given_the_copy_of_markup_that_reads_the_same():
    assert "<i>" in render_fragment("duels/unread.html", within=mark_safe("<i>"))
    assert "<i>" not in render_fragment("duels/unread.html", within="<i>")


def test_a_model_is_refused_since_it_could_change_unseen():
    with pytest.raises(TypeError, match="plain data"):
        render_fragment("duels/unread.html", within=User(username="ada"))


def test_what_is_typed_in_a_widget_is_not_kept(monkeypatch):
    kept = []
    monkeypatch.setattr(caches["template_fragments"], "set", lambda *entry: kept.append(entry))

    assert "A secret" in ProseEditor().render("prose", "A secret")
    assert not kept
    ProseEditor().render("prose", "")
    assert kept
