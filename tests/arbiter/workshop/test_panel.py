from django.urls import reverse

from tests.cast import client_of


def test_the_list_says_in_words_which_definitions_are_approved(chronicle, storyteller):
    chronicle.definitions.create(system="taom", kind="keyword", name="Old", approved={"a": 1})
    chronicle.definitions.create(system="taom", kind="keyword", name="New", proposed={"a": 1})

    page = client_of(storyteller).get(reverse("admin:chronicles_definition_changelist")).text

    assert ">Approved<" in page
    assert ">Awaits approval<" in page
