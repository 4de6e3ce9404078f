from django.http import QueryDict
from django.test.signals import template_rendered

from arbiter.refusals import add_objections
from arbiter.specforms import SpecForm
from rules.core.forms import Choice, Field, Form, Kind, Section, When
from rules.core.refusals import Objection

DOING = (Choice("wait", "Wait"), Choice("cast", "Cast"))
SPEC = Form(
    (
        Section(
            "React",
            (
                Field("react.do", "Do", Kind.ONE, choices=DOING, initial="wait"),
                Field("react.spell", "Spell", required=True, when=When("react.do", ("cast",))),
                Field("book", "Spellbook", Kind.LINES),
            ),
        ),
    )
)


def test_fields_make_nested_json():
    form = SpecForm(SPEC, QueryDict("react.do=cast&react.spell=Bolt&book=One%0D%0A%0D%0A+Two+"))

    assert form.is_valid()
    assert form.filled == {"react": {"do": "cast", "spell": "Bolt"}, "book": ["One", "Two"]}


def test_a_field_is_required_only_while_it_is_in_use():
    assert SpecForm(SPEC, QueryDict("react.do=wait")).is_valid()
    assert list(SpecForm(SPEC, QueryDict("react.do=cast")).errors) == ["react.spell"]


def test_text_typed_under_an_option_not_chosen_is_not_dropped_silently():
    form = SpecForm(SPEC, QueryDict("react.do=wait&react.spell=Bolt"))

    assert "not chosen" in form.errors["react.spell"][0]


def test_a_refusal_is_shown_beside_the_nearest_field_with_its_rule():
    form = SpecForm(SPEC, QueryDict("react.do=cast&react.spell=Bolt"))
    form.is_valid()

    add_objections(
        form, [Objection("Too dear.", "T3", "react.spell.power"), Objection("No.", field="other")]
    )

    assert form.errors == {"react.spell": ["Too dear. (T3)"], "__all__": ["No."]}


def test_json_fills_the_form():
    html = str(SpecForm(SPEC, initial_json={"react": {"do": "cast"}, "book": ["One", "Two"]}))

    assert 'value="cast" checked' in html
    assert "One\nTwo</textarea>" in html


WITH_DEFAULTS = Form(
    (
        Section(
            "",
            (
                Field("hurts", "Hurts", Kind.FLAG),
                Field("amount", "Amount", Kind.INTEGER, initial=3, when=When("hurts")),
                Field("lasts", "Lasts", Kind.FLAG, initial=True, when=When("hurts")),
            ),
        ),
    )
)


def test_a_part_that_was_hidden_comes_back_as_on_a_fresh_form():
    for initial in {}, {"amount": 7}:
        fresh = SpecForm(WITH_DEFAULTS, initial_json=initial)

        assert str(SpecForm(WITH_DEFAULTS, {}, initial_json=initial)) == str(fresh)
        assert f'value="{initial.get("amount", 3)}"' in str(fresh)


def test_what_was_cleared_in_an_open_part_stays_clear():
    html = str(SpecForm(WITH_DEFAULTS, QueryDict("hurts=on&amount=")))

    assert 'value="3"' not in html
    assert html.count("checked") == 1


def test_only_the_fields_that_were_touched_are_rendered_again():
    str(SpecForm(SPEC))
    rendered = []

    def note(template, **kwargs):
        rendered.append(template.name)

    template_rendered.connect(note)
    str(SpecForm(SPEC, initial_json={"book": ["One"]}))
    template_rendered.disconnect(note)

    assert rendered.count("specforms/field.html") == 1
