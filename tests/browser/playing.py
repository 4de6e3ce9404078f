"""What a player does and reads on a duel's page."""

from playwright.sync_api import expect


def watch(visit, duel, user=None, **options):
    page = visit(duel.get_absolute_url(), user, **options)
    expect(page.locator("#duel")).to_have_attribute("data-connection", "open")
    return page


def gauge(page, seat, label):
    return page.locator(f'.panel[data-seat="{seat}"] .gauge[data-gauge="{label}"] b')


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def field(page, name):
    return page.locator(f'#order [name="{name}"]')


def react(page, option):
    page.locator(f'#order [name="react.do"][value="{option}"]').check()


def tab(page, name):
    """Open a pane: Story, Your move, Board or Talk."""
    page.locator(".dock").get_by_role("link", name=name).click()


def newest_step(page):
    return page.locator("#steps .step").last


def desk(page, duel, title):
    """The order form, once it has caught up with the rulings, which count as steps."""
    expect(page.locator("#desk")).to_contain_text(title)
    duel.refresh_from_db()
    expect(page.locator("#order [name=step]")).to_have_value(str(duel.next_step))
    tab(page, "Your move")
    return page.locator("#order")


def seal(*pages):
    for page in pages:
        tab(page, "Your move")
        page.get_by_role("button", name="Seal the order").click()
