"""The README leads to every page of the manual, and no link in them is broken."""

import re

from django.apps import apps

from rig.sites import CHECKOUT

README = CHECKOUT / "README.md"
PAGES = sorted((CHECKOUT / "docs").glob("*.md"))


def links_in(page):
    """Each link to the project's own files, as a path and an anchor."""
    text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
    for target in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", text):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_the_readme_leads_to_every_page():
    assert set(PAGES) <= {path for path, _ in links_in(README)}


def test_every_link_leads_somewhere():
    broken = [
        f"{page.name}: {path.name}#{anchor}"
        for page in (README, *PAGES)
        for path, anchor in links_in(page)
        if not path.exists() or (anchor and anchor not in anchors_in(path))
    ]

    assert broken == []


def test_the_architecture_names_every_model():
    named = set(re.findall(r"\w+", (CHECKOUT / "docs/architecture.md").read_text()))
    ours = (each for each in apps.get_models() if each.__module__.startswith("arbiter."))

    assert {each.__name__ for each in ours if not each._meta.proxy} <= named
