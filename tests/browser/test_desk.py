"""Writing an order on two devices, without a signal, and with a login that has ended."""

from playwright.sync_api import expect

from arbiter.duels.models import Draft, KeptDraft, Order
from tests.browser.playing import field, press, tab, watch
from tests.cast import seal
from tests.writing import POSTS, written_duel


def saved(page):
    expect(page.get_by_text("Draft saved")).to_be_visible()


def come_back(page):
    page.evaluate("dispatchEvent(new Event('focus'))")


def test_on_a_phone_the_box_the_last_post_and_seal_are_at_hand(visit, chronicle, ada, bram):
    duel = written_duel(chronicle, ada, bram, rounds=2)
    page = watch(visit, duel, ada, phone=True)
    posted = []
    page.on("request", lambda sent: sent.method == "POST" and posted.append(sent.url))

    tab(page, "Your move")
    expect(field(page, "prose")).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_role("button", name="Seal the order")).to_be_in_viewport(ratio=1)
    page.get_by_text("The post you are answering").click()
    field(page, "prose").fill(POSTS[0])
    page.keyboard.type(" She waits.")
    saved(page)

    expect(page.locator("#answering h3")).to_have_text("Cairn")
    expect(page.locator("#answering")).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_role("button", name="Seal the order")).to_be_in_viewport(ratio=1)
    assert {url.partition("/order/")[2] for url in posted if "/order/" in url} == {"prose/"}

    page.get_by_text("Paste a turn written for the forum").click()
    field(page, "pasted").fill("The wind drops, and the rain with it.\n\nRespond: Thunderclap(4%)")
    press(page, "Fill in the form")
    expect(field(page, "respond.cast")).to_have_value("Thunderclap(4%)")
    page.reload()
    expect(field(page, "prose")).to_have_value(POSTS[0] + " She waits.")
    press(page, "Seal the order")
    expect(page.get_by_text("Your order is sealed")).to_be_visible()


def test_a_refusal_leads_to_its_field_and_a_reload_sends_nothing_again(visit, chronicle, ada, bram):
    page = watch(visit, written_duel(chronicle, ada, bram, rounds=1), ada, phone=True)
    tab(page, "Your move")
    field(page, "prose").fill(POSTS[0])
    field(page, "anticipate.do").select_option("fortify")
    press(page, "Seal the order")

    page.locator("#refusal").get_by_role("link", name="Name the defence").click()
    expect(field(page, "anticipate.defence")).to_be_in_viewport(ratio=1)
    assert page.reload().request.method == "GET"
    expect(field(page, "prose")).to_have_value(POSTS[0])


def test_two_devices_follow_each_other_and_lose_nothing(visit, duel, ada):
    phone, desktop = watch(visit, duel, ada, phone=True), watch(visit, duel, ada)
    field(phone, "prose").fill("Begun on the bus")
    phone.get_by_role("radio", name="Strike").first.check()
    saved(phone)
    come_back(desktop)
    expect(field(desktop, "prose")).to_have_value("Begun on the bus")
    expect(desktop.get_by_role("radio", name="Strike").first).to_be_checked()

    desktop.context.set_offline(True)
    field(desktop, "prose").fill("Typed on the desktop")
    press(phone, "Seal the order")
    expect(phone.get_by_text("Your order is sealed")).to_be_visible()
    desktop.context.set_offline(False)
    expect(desktop.get_by_text("Your order is sealed")).to_be_visible()
    expect(desktop.get_by_text("Typed on the desktop")).to_be_visible()

    press(phone, "Change it", "link")
    expect(field(phone, "prose")).to_have_value("Begun on the bus")
    press(phone, "Withdraw it")
    expect(desktop.get_by_text("Your order: Round 1")).to_be_visible()
    expect(field(desktop, "prose")).to_have_value("Begun on the bus")
    press(desktop, "Use this instead")
    expect(field(desktop, "prose")).to_have_value("Typed on the desktop")
    assert KeptDraft.objects.get().prose == "Begun on the bus"


def test_words_outlive_a_closed_tab_and_an_ended_login(visit, duel, ada):
    page = watch(visit, duel, ada, phone=True)
    browser = page.context
    browser.set_offline(True)
    field(page, "prose").fill("Written in a tunnel")
    page.close()
    browser.set_offline(False)
    page = browser.new_page()
    page.goto(duel.get_absolute_url())
    expect(field(page, "prose")).to_have_value("Written in a tunnel")

    cookies = browser.cookies()
    browser.clear_cookies(name="sessionid")
    field(page, "prose").fill("Written while logged out")
    page.get_by_role("radio", name="Guard").first.check()
    expect(page.locator("#running")).to_contain_text("Not saved")
    expect(page.locator("[type=password]")).to_have_count(0)

    browser.add_cookies(cookies)
    page.reload()
    expect(field(page, "prose")).to_have_value("Written while logged out")
    expect(page.get_by_role("radio", name="Guard").first).to_be_checked()
    assert not KeptDraft.objects.exists()


def test_a_double_tap_by_the_last_player_is_one_seal(visit, duel, ada):
    page = watch(visit, duel, ada, phone=True)
    seal(duel, "Bram", {"move": "rest"})
    field(page, "prose").fill("Have at you.")
    page.get_by_role("radio", name="Strike").first.check()
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)

    button = page.get_by_role("button", name="Seal the order")
    button.evaluate("button => { button.click(); setTimeout(() => button.click(), 300); }")

    expect(page.locator("#steps").get_by_text("Have at you.")).to_be_visible()
    expect(page.locator(".notice.bad")).to_have_count(0)
    expect(field(page, "prose")).to_have_value("")
    assert (Order.objects.count(), Draft.objects.count(), KeptDraft.objects.count()) == (2, 0, 0)


def test_a_long_post_is_sent_once_a_minute_and_at_once_on_leaving_the_box(visit, duel, ada):
    page = watch(visit, duel, ada, phone=True)
    page.clock.install()

    def write(words, *, then_wait):
        field(page, "prose").fill(words)
        page.clock.fast_forward(then_wait * 1000)

    for words in "One", "One two", "One two three":
        write(words, then_wait=20)
        saved(page)
    write("One two three four", then_wait=30)
    page.wait_for_timeout(300)
    assert Draft.objects.get().prose == "One two three"
    page.clock.fast_forward(30_000)
    saved(page)
    assert Draft.objects.get().prose == "One two three four"

    write("The end", then_wait=0)
    field(page, "prose").blur()
    saved(page)
    assert Draft.objects.get().prose == "The end"
