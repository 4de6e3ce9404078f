"""The live page, in the toy game."""

from playwright.sync_api import expect

from tests.browser.playing import gauge, watch
from tests.cast import accept, challenge, duel_between, member, play, seal
from tests.racing import wait_for_step


def test_a_draft_survives_a_push_and_a_reload(visit, duel, ada):
    page = watch(visit, duel, ada, phone=True)
    prose = page.get_by_label("Tell it in your own words")
    prose.fill("Half a *sentence*")
    expect(page.get_by_text("Draft saved")).to_be_visible()

    seal(duel, "Bram", {"move": "rest"})

    expect(page.get_by_text("Bram has sealed")).to_be_visible()
    expect(prose).to_have_value("Half a *sentence*")
    page.reload()
    expect(prose).to_have_value("Half a *sentence*")


def test_a_new_round_brings_a_fresh_form_and_is_announced(visit, duel, ada):
    page = watch(visit, duel, ada)
    page.get_by_role("radio", name="Strike").first.check()
    page.get_by_label("Tell it in your own words").fill("Have at you.")
    page.get_by_role("button", name="Seal the order").click()
    expect(page.get_by_text("Your order is sealed")).to_be_visible()

    seal(duel, "Bram", {"move": "rest"})

    expect(page.get_by_text("Your order: Round 2")).to_be_visible()
    expect(page.get_by_label("Tell it in your own words")).to_have_value("")
    expect(page.locator("#announcer")).to_contain_text("Bram's hearts go from 3 to 2")


def test_a_client_that_was_offline_catches_up(visit, duel):
    page = visit("/")
    sockets, is_online = [], [True]

    def through(socket):
        sockets.append(socket)
        socket.connect_to_server() if is_online[0] else socket.close()

    page.route_web_socket("**/ws/**", through)
    page.goto(duel.get_absolute_url())
    expect(page.locator("#duel")).to_have_attribute("data-connection", "open")
    is_online[0] = False
    sockets[-1].close()
    expect(page.locator("#duel")).to_have_attribute("data-connection", "lost")

    seal(duel, "Ada", {"move": "strike"})
    seal(duel, "Bram", {"move": "rest"})
    wait_for_step(duel, 1)
    expect(gauge(page, "Bram", "Hearts")).to_have_text("3")
    is_online[0] = True

    expect(gauge(page, "Bram", "Hearts")).to_have_text("2")


def test_a_waiting_challenger_is_taken_to_the_duel(visit, chronicle, ada, bram):
    duel = challenge(chronicle, ada, bram)
    page = visit(duel.get_absolute_url(), ada)

    accept(duel, bram)

    expect(page.get_by_text("Your order: Round 1")).to_be_visible()


def test_a_refusal_is_said_once_and_goes_when_it_is_put_right(visit, duel, ada):
    page = watch(visit, duel, ada, phone=True)
    page.get_by_role("button", name="Seal the order").click()
    expect(page.locator("#desk .bad")).to_have_count(1)
    expect(page.locator("#desk .bad")).to_contain_text("not sealed yet")

    page.get_by_role("radio", name="Strike").first.check()

    expect(page.locator("#desk :is(.bad, .errorlist, [aria-invalid])")).to_have_count(0)


def test_sealing_while_offline_loses_nothing(visit, duel, ada):
    page = watch(visit, duel, ada, phone=True)
    prose = page.get_by_label("Tell it in your own words")
    page.context.set_offline(True)
    prose.fill("Written in a tunnel")
    expect(page.locator("#running")).to_contain_text("Not saved")

    page.get_by_role("button", name="Seal the order").click()
    expect(page.locator("#running")).to_contain_text("Not sent")
    page.context.set_offline(False)

    expect(page.get_by_text("Draft saved")).to_be_visible()
    page.reload()
    expect(prose).to_have_value("Written in a tunnel")


def test_whoever_a_round_knocks_out_can_no_longer_concede(visit, chronicle, ada, bram):
    duel = duel_between(chronicle, ada, bram, member(chronicle, "cleo"))
    play(duel, Ada="rest", Bram="strike", Cleo="strike")
    hers, his = (watch(visit, duel, user) for user in (ada, bram))
    for page in (hers, his):
        page.locator(".duel-tools summary").click()
    expect(hers.get_by_role("link", name="Concede")).to_be_visible()

    play(duel, Ada="rest", Bram="strike", Cleo="strike")

    expect(his.locator(".panel.out")).to_be_attached()
    expect(hers.get_by_role("link", name="Concede")).to_be_hidden()
    expect(his.get_by_role("link", name="Concede")).to_be_visible()
