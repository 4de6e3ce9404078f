"""A judged tournament for four, with everyone on a phone."""

from django.urls import reverse
from playwright.sync_api import expect

from arbiter.tournaments.models import Tournament
from tests.browser.playing import field, newest_step, press, seal, tab, watch
from tests.cast import member, play, sheet_of
from tests.writing import POSTS

WRITERS = ["Aster", "Briar", "Corvin", "Dahlia"]


def duel_of(tournament, name):
    return tournament.chronicle.duels.get(status="running", seats__name=name)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") == 360


def write_in_turn(duel):
    for seat, prose in zip(duel.seats.all(), POSTS, strict=False):
        play(duel, **{seat.name: {"prose": prose}})


def score(page, story, tactics, comment=""):
    """Each of `story` and `tactics` holds the duelists' scores by name."""
    for criterion, scores in (("Story", story), ("Tactics", tactics)):
        for name, points in scores.items():
            page.get_by_role("group", name=criterion).get_by_label(name).fill(str(points))
    page.locator("textarea[name=comment]").fill(comment)
    assert fits(page)
    press(page, "Seal your ballot")


def hold_tournament(panel):
    panel.get_by_role("link", name="Hold a tournament").click()
    panel.locator("#id_name").fill("The Quill Cup")
    panel.locator("#id_system").select_option("freeform")
    panel.locator("#id_seeding").select_option(label="By hand")
    press(panel, "Save")
    panel.get_by_role("link", name="options").click()
    panel.get_by_label("Posts each").fill("1")
    panel.get_by_label("Most words in a post").fill("600")
    panel.get_by_label("Gauges that each keeps").fill("Health 20")
    panel.get_by_label("How it is decided").select_option("rubric")
    panel.get_by_label("Rubric").fill("Story 10 x2\nTactics 5")
    panel.locator("[name=judges]").fill("Wren")
    panel.get_by_role("button", name="Save").click()
    panel.get_by_role("link", name="Add entrants").click()
    panel.get_by_label("Paste a list").fill(
        "\n".join(f"{n}. {w}" for n, w in enumerate(WRITERS, 1))
    )
    panel.get_by_role("button", name="Add entrants").click()
    press(panel, "Start", "link")
    press(panel, "Start the tournament")
    expect(panel.locator("#duels tr")).to_have_count(2)
    return Tournament.objects.get()


def test_four_writers_are_judged_to_a_champion(visit, chronicle, storyteller, spectator):
    writers = {name: member(chronicle, name.lower()) for name in WRITERS}
    for user in writers.values():
        sheet_of(user, chronicle, "freeform")
    tournament = hold_tournament(visit(chronicle.get_absolute_url(), storyteller, phone=True))

    duel = duel_of(tournament, "Aster")
    aster = watch(visit, duel, writers["Aster"], phone=True)
    tab(aster, "Your move")
    field(aster, "prose").fill(f"{POSTS[0]}\n\n{POSTS[1]}")
    seal(aster)
    expect(aster.locator("#refusal")).to_contain_text("the limit is 600")
    field(aster, "prose").fill(POSTS[0])
    aster.get_by_label("Health, now 20 of 20").fill("17")
    aster.get_by_text("Attach a roll").click()
    field(aster, "rolls.0.dice").fill("2d6+1")
    assert fits(aster)
    seal(aster)
    expect(newest_step(aster)).to_contain_text("Aster rolls 2d6+1")
    expect(newest_step(aster)).to_contain_text("Aster changes Health from 20 to 17")
    play(duel, Dahlia={"prose": POSTS[1]})
    expect(aster.locator("#table")).to_contain_text("Awaiting the verdict")

    judge = visit(reverse("notices:inbox"), spectator, phone=True)
    judge.get_by_text("Aster vs Dahlia is written, and your ballot is wanted.").click()
    score(judge, {"Aster": 8, "Dahlia": 7}, {"Aster": 3, "Dahlia": 4}, "Aster had the *nerve*.")
    expect(judge.locator("main")).to_contain_text("Aster wins on points, 19 to 18.")
    assert fits(judge)
    expect(aster.locator("#table")).to_contain_text("Victory to Aster")
    expect(newest_step(aster)).to_contain_text("Aster had the nerve.")

    write_in_turn(other := duel_of(tournament, "Briar"))
    judge.goto(reverse("duels:ballot", args=[other.address]))
    score(judge, {"Briar": 5, "Corvin": 9}, {"Briar": 5, "Corvin": 2})

    reader = visit(tournament.get_absolute_url(), phone=True)
    expect(reader.locator(".fixture.live bdi")).to_have_text(["Aster", "Corvin"])
    final = duel_of(tournament, "Aster")
    for corvin, finding in ((7, "each writes one more post"), (8, "Victory to Corvin")):
        write_in_turn(final)
        judge.goto(reverse("duels:ballot", args=[final.address]))
        score(judge, {"Aster": 7, "Corvin": corvin}, {"Aster": 4, "Corvin": 4})
        expect(judge.locator("main")).to_contain_text(finding)
    expect(reader.locator(".champion h2")).to_have_text("Corvin")
    assert fits(reader)
