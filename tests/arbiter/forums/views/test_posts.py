import pytest

from arbiter.duels.models import Duel, Step
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.services.ruling import make_ruling
from arbiter.forums.posts.duels import duel_post
from arbiter.forums.posts.formats import FORMATS
from arbiter.forums.reports import reports_of
from rules.core.playback import play as play_back
from rules.core.rulings import Undo
from tests.cast import client_of, play, sheet_of


def posts(response):
    return "\n\n".join(response.context["posts"])


@pytest.fixture
def address(duel):
    play(duel, Ada={"move": "strike", "prose": "<b>Ha</b>", "whisper": "nightjar"}, Bram="rest")
    return f"/duels/{duel.pk}/steps/1/post/"


def test_a_round_is_offered_with_its_card_its_fingerprint_and_a_preview(client, duel, address):
    response = client.get(address, {"format": "phpbb"})

    assert f"[img]http://testserver/duels/{duel.pk}/steps/1/card.png[/img]" in posts(response)
    assert duel.steps.get(number=1).fingerprint in posts(response)
    assert 'alt="Round 1. Ada: Hearts 3/3. Bram: Hearts 2/3."' in response.text
    assert "<p>&lt;b&gt;Ha&lt;/b&gt;</p>" in response.text
    assert "<b>Ha" not in response.text


def test_the_choice_of_forum_and_its_limit_are_remembered(client, duel, address):
    client.get(address, {"format": "reddit", "limit": 500})

    later = client.get(f"/duels/{duel.pk}/post/")

    assert posts(later).startswith("## ")
    assert "Part 2 of" in later.text


def test_a_bad_choice_is_explained_and_a_bad_cookie_ignored(client, address):
    assert "greater than or equal to 500" in client.get(f"{address}?format=text&limit=3").text

    client.cookies["forum"] = "geocities"
    assert posts(client.get(address)).startswith("[b]")


def test_a_duelist_copies_the_public_post_and_not_their_own_secret(ada, address):
    assert "nightjar" not in client_of(ada).get(address).text


def test_prose_that_a_storyteller_hid_stays_out(client, address):
    Step.objects.update(hidden_prose=["Ada"])

    assert "Ha<" not in posts(client.get(address))


def test_a_private_duel_is_copied_by_its_duelists_alone_and_has_no_card(ada, stranger, address):
    Duel.objects.update(visibility="private")

    assert client_of(stranger).get(address).status_code == 404
    assert "[img]" not in posts(client_of(ada).get(address))


@pytest.mark.parametrize("number", [2, 10**30])
def test_a_round_that_is_held_or_unplayed_is_not_found(number, client, duel, address):
    Duel.objects.update(holds_for_review=True)
    play(duel, Ada="rest", Bram="rest")

    assert client.get(address.replace("steps/1", f"steps/{number}")).status_code == 404


def test_a_sheet_is_offered_as_a_post(client, ada, chronicle):
    sheet = sheet_of(ada, chronicle, data={"hearts": 7}, name="[u]Ada")

    post = posts(client.get(f"/sheets/{sheet.pk}/post/"))

    assert post.startswith("[b][u][\u200bu]Ada[/u][/b]")
    assert "[/b] 7" in post


def test_a_sheet_explains_its_keywords_and_keeps_its_secrets(ada, chronicle):
    data = {"keywords": ["Piercing"], "limit_breakers": ["Last Stand"]}
    sheet = sheet_of(ada, chronicle, "taom", data)

    post = posts(client_of(ada).get(f"/sheets/{sheet.pk}/post/", {"format": "text"}))

    assert "Piercing – Never clashes" in post
    assert "Last Stand" not in post


@pytest.mark.parametrize("forum", FORMATS)
def test_a_sheets_post_can_be_pasted_back_in(forum, client, ada, chronicle):
    data = {"keywords": ["Piercing", "Dizzy"], "nature": "Storm", "ward": 18, "pool": "1.25"}
    sheet = sheet_of(ada, chronicle, "taom", data, name="Ada Vane")
    game = sheet.game

    read = game.reader.sheet(posts(client.get(f"/sheets/{sheet.pk}/post/", {"format": forum})), [])

    assert (read.name, game.read_sheet(read.data, [])) == ("Ada Vane", game.read_sheet(data, []))


def test_a_round_links_to_the_rules_that_it_cites(client, chronicle, address):
    assert f"/rules/toy/?chronicle={chronicle.pk}]The rules[/url]" in posts(client.get(address))


def test_the_site_and_the_command_write_the_same_post(client, duel, address):
    make_ruling(duel=duel, ruling=Undo(reason="A slip."))
    for word in ("one", "two", "three"):
        play(duel, Ada={"move": "strike", "whisper": word}, Bram="rest")

    online = posts(client.get(f"/duels/{duel.pk}/post/", {"format": "text"}))

    [offline] = FORMATS["text"].posts(
        duel_post(str(duel), list(reports_of(play_back(script_of(duel)))))
    )
    assert online.startswith(f"{offline}\n\nFollow the duel")
    assert "Round 1 (undone)" in online


@pytest.mark.parametrize(("visibility", "is_offered"), [("unlisted", True), ("private", False)])
def test_the_share_page_offers_a_widget_unless_the_duel_is_private(
    visibility, is_offered, duel, ada
):
    Duel.objects.update(visibility=visibility)

    page = client_of(ada).get(f"/duels/{duel.pk}/share/").text

    assert (f"/embed/duels/{duel.pk}-{duel.link_key}/" in page) == is_offered
    assert "Copy the whole duel" in page


@pytest.mark.parametrize(("forum", "has_them"), [("guild", True), ("text", False)])
def test_the_preview_shows_only_what_the_forum_has(forum, has_them, client, duel):
    prose = "[center][color=red]Hm[/color][/center][spoiler=Plan]Run[/spoiler]"
    play(duel, Ada={"move": "rest", "prose": prose}, Bram="rest")

    preview = client.get(f"/duels/{duel.pk}/post/", {"format": forum}).context["preview"]

    assert {each in preview for each in ("centred", "tinted", "<summary>Spoiler")} == {has_them}
