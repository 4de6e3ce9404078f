import httpx
import pytest
from django.templatetags.static import static


@pytest.fixture
def http(site):
    with httpx.Client(base_url=site, trust_env=False) as client:
        yield client


def test_static_files_are_served_without_being_collected(http):
    page = http.get(static("css/tokens.css"))

    assert page.headers["content-type"].startswith("text/css")
    assert http.head(page.url).headers["content-length"] == page.headers["content-length"]


@pytest.mark.parametrize("body", [lambda: b"x" * 1001, lambda: iter([b"x" * 600] * 2)])
def test_a_request_past_the_limit_is_refused_whether_or_not_it_says_its_size(http, settings, body):
    settings.LARGEST_REQUEST = 1000

    assert http.post("/accounts/login/", content=body()).status_code == 413
