import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from duelarcane import compression
from duelarcane.compression import compress
from tests.arbiter.story.writing import say
from tests.cast import api_of, client_of, seal

SECRET = "Morgane turns the bolt aside with a mirror of black ice"
WRONG = SECRET[::-1]
GZIP = {"Accept-Encoding": "gzip, br"}
MARKS = ["<!--private-->", "<!--/private-->", "<textarea>", "</textarea>"]


@pytest.fixture(autouse=True)
def _no_padding(monkeypatch):
    monkeypatch.setattr(compression, "MAX_PADDING", 1)


def saving(page):
    """How many bytes smaller the page is when a guess repeats its secret."""

    def size(secret, guess):
        return len(compress(page.format(secret=secret, guess=guess).encode()))

    right = size(SECRET, SECRET) + size(WRONG, WRONG)
    return size(SECRET, WRONG) + size(WRONG, SECRET) - right


@given(st.lists(st.sampled_from([*MARKS, SECRET, SECRET * 700, "\0" * 9]) | st.text(), max_size=12))
def test_any_page_comes_back_as_it_was(parts):
    page = "".join(parts).encode()

    assert gzip.decompress(compress(page)) == page


def test_a_secret_that_is_not_marked_shows_in_the_size():
    assert saving("<p>{guess}</p><p>{secret}</p>") > len(SECRET) / 2


@pytest.mark.parametrize(
    "page",
    [
        "<p>{guess}</p><!--private-->{secret}<!--/private-->",
        "<!--private-->{secret}<!--/private--><p>{guess}</p>",
        "<p>{guess}</p><textarea rows='4'>{secret}</textarea>",
        "<p>{guess}</p><!--private--><textarea></textarea>{secret}<!--/private-->",
        "<!--private-->{guess}<!--/private--><!--private-->{secret}<!--/private-->",
    ],
)
def test_a_right_guess_at_a_private_part_saves_nothing(page):
    assert saving(page) == 0


def test_public_text_is_compressed_across_a_private_part():
    once = f"{SECRET}<!--private-->a draft<!--/private-->"

    assert len(compress(f"{once}{SECRET}".encode())) < len(compress(once.encode())) + 10


def test_a_duelists_page_keeps_their_sealed_order_in_private_parts(duel, ada):
    seal(duel, "Ada", {"move": "strike", "prose": SECRET})

    response = client_of(ada).get(duel.get_absolute_url(), headers=GZIP)

    parts = compression._parts(gzip.decompress(response.content))
    assert {is_private for part, is_private in parts if SECRET.encode() in part} == {True}
    assert response["Content-Length"] == str(len(response.content))
    assert "Accept-Encoding" in response["Vary"]


def test_a_whisper_is_a_private_part_and_open_talk_is_not(duel, ada, bram):
    say(duel, ada, SECRET, whisper="Ada")
    say(duel, bram, WRONG)

    parts = list(compression._parts(client_of(ada).get(f"{duel.get_absolute_url()}talk/").content))

    assert {is_private for part, is_private in parts if SECRET.encode() in part} == {True}
    assert {is_private for part, is_private in parts if WRONG.encode() in part} == {False}


def test_a_client_that_does_not_ask_gets_a_plain_page(client, db):
    assert "<html" in client.get("/").text


def test_json_is_compressed_only_for_the_public(duel, ada):
    address = f"/api/v1/duels/{duel.address}/"

    assert client_of(None).get(address, headers=GZIP)["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in client_of(ada).get(address, headers=GZIP)
    assert "Content-Encoding" not in api_of(ada).get(address, headers=GZIP)
