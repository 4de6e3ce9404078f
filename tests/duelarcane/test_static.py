from urllib.parse import urljoin

import httpx
import pytest
from django.templatetags.static import static

from duelarcane import static as serving

pytestmark = pytest.mark.asyncio


async def get(path, **headers):
    async def missing(scope, receive, send):
        await send({"type": "http.response.start", "status": 404})
        await send({"type": "http.response.body"})

    transport = httpx.ASGITransport(serving.StaticFiles(missing))
    async with httpx.AsyncClient(transport=transport, base_url="http://testserver") as http:
        return await http.get(path, headers=headers)


async def test_a_file_is_compressed_and_kept_for_ever():
    response = await get(static("css/base.css"))

    assert response.content == serving.files()["css/base.css"].read_bytes()
    assert response.num_bytes_downloaded < len(response.content) / 2
    assert response.headers["content-type"] == "text/css; charset=utf-8"
    assert "immutable" in response.headers["cache-control"]


async def test_so_is_a_file_that_another_imports():
    response = await get(urljoin(static("js/duel.js"), "./socket.js"))

    assert response.headers["content-type"].startswith("text/javascript")
    assert "immutable" in response.headers["cache-control"]


async def test_a_stylesheet_comes_with_those_that_it_imports():
    response = await get(static("css/site.css"))

    assert "@import" not in response.text
    assert serving.files()["css/prose.css"].read_bytes() in response.content


async def test_a_client_that_cannot_unpack_gets_the_plain_file():
    response = await get(static("css/base.css"), **{"Accept-Encoding": "identity"})

    assert "content-encoding" not in response.headers


@pytest.mark.parametrize("path", ["/static/admin/js/core.js", "/static/0123456789ab/css/base.css"])
async def test_an_address_of_an_earlier_release_works_but_is_not_kept(path):
    assert (await get(path)).headers["cache-control"] == "public, max-age=60"


@pytest.mark.parametrize("path", ["/static/", "/static/%2e%2e/manage.py", "/css/base.css"])
async def test_nothing_else_is_served(path):
    assert (await get(path)).status_code == 404


async def test_the_hash_changes_with_any_file(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "files", lambda: {"a.css": tmp_path / "a.css"})
    hashes = set()
    for text in "red", "tan":
        (tmp_path / "a.css").write_text(text)
        hashes.add(serving.version.__wrapped__())

    assert len(hashes) == 2
