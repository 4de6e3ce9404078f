import pytest

from tests.arbiter.story.writing import correct, narrate, say, story, talk
from tests.cast import api_of, client_of

HIDDEN = "(A storyteller has hidden these words.)"


def test_a_storyteller_hides_a_narration_with_its_versions_and_shows_it_again(
    played, chronicle, ada, storyteller
):
    narration = narrate(played, ada, "Vile.")
    correct(played, ada, "Viler.", narration=narration)
    page, client = narration.get_absolute_url(), client_of(storyteller)

    client.post(f"{page}hide/")
    client.post(f"{page}hide/")
    assert story(played)[-1] == HIDDEN
    assert "Vile" not in client_of(ada).get(page).text

    client.post(f"{page}hide/", {"show": ""})
    assert story(played)[-1] == "Viler."
    assert chronicle.audit_entries.filter(by=storyteller).count() == 2


def test_hiding_one_correction_brings_back_the_version_before_it(played, ada, storyteller):
    correct(played, ada, "Mended.")
    correct(played, ada, "Vile.")
    path = f"/duels/{played.pk}/corrections/{played.corrections.last().pk}/hide/"

    history = client_of(storyteller).post(path, follow=True)

    assert story(played) == ["Mended."]
    assert "Mended." in history.text
    assert "Vile." not in history.text


def test_the_panel_offers_prose_to_hide_as_its_readers_get_it(played, ada, storyteller):
    correct(played, ada, "Vile.")

    assert "Vile." in client_of(storyteller).get(f"/panel/duels/duel/{played.pk}/change/").text


def test_hiding_a_whisper_leaves_no_line_for_a_storyteller_who_fights(
    duel, chronicle, ada, storyteller
):
    whisper = say(duel, ada, "Vile.", whisper="Ada")

    client_of(storyteller).post(f"{whisper.get_absolute_url()}hide/")

    assert talk(duel, ada) == [HIDDEN]
    assert not chronicle.audit_entries.exists()


@pytest.mark.parametrize(("write", "route"), [(narrate, "narration"), (say, "talk")])
def test_only_its_author_removes_a_writing_and_not_while_it_is_hidden(
    played, ada, bram, storyteller, write, route
):
    listing = f"/api/v1/duels/{played.pk}/{route}/"
    path = f"{listing}{write(played, ada, 'Oops.').pk}/"

    assert api_of(bram).delete(path).status_code == 400
    api_of(storyteller).patch(path, {"is_hidden": True}, "json")
    assert api_of(ada).delete(path).status_code == 400
    api_of(storyteller).patch(path, {"is_hidden": False}, "json")
    assert api_of(ada).delete(path).status_code == 204
    assert api_of(ada).get(listing).json()["results"] == []
