import pytest

from rules.core.refusals import Refused
from tests.rules.freeform.table import FREEFORM


@pytest.mark.parametrize(
    "rubric",
    [
        ["Story 10 x2", "Fair play 5"],
        "Rubric:\n\n- Story: 10 (x2)\n- Fair  play /5\n",
        "1. Story (out of 10, weight 2)\r\n2. Fair play (5 points)",
        "Story ×2; Fair play 0-5",
        "Story 10x2, Fair play 5",
        "Story x2\rFair play\t5",
    ],
)
def test_a_rubric_is_read_as_people_type_it(rubric):
    read = FREEFORM.read_options({"Rubric": rubric})

    assert read == {"judging": "rubric", "rubric": ["Story 10 x2", "Fair play 5"]}
    assert FREEFORM.read_options(read) == read


@pytest.mark.parametrize("gauges", ["Health: 100%, Rage 0 of 10", ["Health 100/100", "Rage=0/10"]])
def test_gauges_are_read_as_people_type_them(gauges):
    assert FREEFORM.read_sheet({"gauges": gauges}, ()) == {"gauges": ["Health 100", "Rage 0/10"]}


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"gauges": ["Health"]}, "“Health” cannot be read"),
        ({"gauges": ["Rage 0"]}, "needs a start and a top"),
        ({"rubric": ["Story", "story 5"]}, "given twice"),
        ({"rubric": ["Story 1000"]}, "top score of 1 to 100"),
        ({"min_words": 300, "max_words": 200}, "fewest words"),
        ({"judging": "vote", "ties": "another judge"}, "A vote has no judges"),
    ],
)
def test_terms_that_make_no_sense_are_refused(options, refusal):
    with pytest.raises(Refused, match=refusal):
        FREEFORM.read_options(options)


def test_the_untouched_forms_ask_for_nothing():
    form = FREEFORM.options_form()

    assert FREEFORM.read_options(form.nest({f.name: f.initial for f in form.fields})) == {}
    assert FREEFORM.read_sheet({}, ()) == {}
