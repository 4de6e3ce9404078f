import pytest
from django.template import Template

from arbiter import outgoing


@pytest.fixture(autouse=True)
def _nothing_leaves(monkeypatch):
    """A walk presses every button, the one that posts to a forum included."""
    monkeypatch.setattr(outgoing, "post", lambda request: pytest.fail("A delivery was sent."))


@pytest.fixture(autouse=True)
def _no_rates(settings):
    settings.PER_MINUTE = dict.fromkeys(settings.PER_MINUTE, 10**6)


@pytest.fixture(autouse=True)
def _plain_templates(monkeypatch):
    """The test client would copy the context of every template, which no walk reads."""
    monkeypatch.setattr(Template, "_render", lambda self, context: self.nodelist.render(context))
