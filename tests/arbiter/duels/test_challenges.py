import pytest
from django.urls import reverse

from arbiter.duels.models import Duel
from arbiter.duels.services import challenges
from rules.core.refusals import Refused
from tests.cast import accept, challenge, client_of, member


def test_the_last_acceptance_starts_the_duel(chronicle, ada, bram):
    duel = challenge(chronicle, ada, bram)
    assert not duel.has_begun

    duel = accept(duel, bram)

    assert (duel.status, duel.title) == (Duel.Status.RUNNING, "Ada vs Bram")
    assert [seat.is_asked for seat in duel.seats.all()] == [True, True]


def test_an_open_seat_goes_to_whoever_comes_first(chronicle, ada, bram):
    duel = challenge(chronicle, ada)
    accept(duel, bram)

    with pytest.raises(Refused, match="no longer open"):
        accept(duel, member(chronicle, "cleo"))


def test_a_named_seat_is_not_open(chronicle, ada, bram):
    with pytest.raises(Refused, match="taken"):
        accept(challenge(chronicle, ada, bram), member(chronicle, "cleo"))


def test_only_the_chronicles_players_can_be_challenged(chronicle, ada, spectator, stranger):
    for outsider in (spectator, stranger):
        with pytest.raises(Refused, match="this chronicle's players"):
            challenge(chronicle, ada, outsider)


def test_nobody_brings_anothers_sheet(chronicle, ada, bram):
    duel = challenge(chronicle, ada, bram)

    with pytest.raises(Refused, match="your own sheets"):
        challenges.accept_challenge(duel=duel, player=bram, sheet=ada.sheets.get())


def test_new_terms_need_consent_again(chronicle, ada, bram):
    as_ada_saw_it = challenge(chronicle, ada, bram)

    duel = challenges.change_terms(duel=as_ada_saw_it, by=bram, options={})

    assert not accept(duel, bram).has_begun
    with pytest.raises(challenges.TermsChanged):
        accept(as_ada_saw_it, ada)
    assert accept(duel, ada).has_begun


def test_characters_of_one_name_are_told_apart(chronicle, ada, bram):
    duel = accept(challenge(chronicle, ada, bram), bram, name="ada")

    assert [seat.name for seat in duel.seats.all()] == ["Ada", "ada 2"]


def test_a_team_is_the_same_however_it_is_typed(chronicle, ada, bram):
    duel = challenge(chronicle, ada, bram, open_seats=1, team="Red Hand")

    duel = accept(duel, bram, team=" red  hand")

    assert [seat.team for seat in duel.seats.all()] == ["Red Hand", "Red Hand", ""]


def test_one_team_cannot_duel_itself(chronicle, ada, bram):
    duel = challenge(chronicle, ada, bram, team="Red")

    with pytest.raises(Refused, match="two sides"):
        accept(duel, bram, team="Red")

    assert not duel.seats.get(player=bram).has_accepted


def test_each_players_entropy_changes_the_dice(chronicle, ada, bram):
    seeds = set()
    for entropy in ("one", "two"):
        duel = challenge(chronicle, ada, bram)
        Duel.objects.update(server_seed="the same")
        seeds.add(accept(duel, bram, entropy=entropy).seed)

    assert len(seeds) == 2


def test_the_pages_lead_from_a_challenge_to_a_duel_with_ready_made_characters(chronicle, ada, bram):
    first, second = (
        f"ready-made:{each.name}" for each in Duel(system="toy").game.coach.ready_made[:2]
    )
    address = reverse("duels:challenge", args=[chronicle.pk]) + "?system=toy"

    page = client_of(ada).post(address, {"sheet": first, "visibility": "private"}, follow=True)
    duel = Duel.objects.get()
    accepting = {"sheet": second, "terms_version": 1}
    client_of(bram).post(reverse("duels:accept", args=[duel.pk]), accepting)

    assert "Send this link" in page.text
    assert Duel.objects.get().has_begun
    assert (ada.sheets.count(), bram.sheets.count()) == (1, 1)


def test_a_declined_challenge_cannot_be_accepted(chronicle, ada, bram):
    duel = challenge(chronicle, ada, bram)

    page = client_of(bram).post(reverse("duels:call_off", args=[duel.pk]), follow=True)

    assert "bram called it off" in page.text
    with pytest.raises(Refused, match="no longer open"):
        accept(duel, bram)


def test_a_challenger_can_read_the_ready_made_characters_before_choosing(chronicle, ada):
    page = client_of(ada).get(reverse("duels:challenge", args=[chronicle.pk]), {"system": "taom"})

    assert "Piercing, Speed, Dizzy, Combo" in page.text


def test_a_newcomer_is_offered_a_ready_made_character_who_is_not_already_seated(
    chronicle, ada, bram
):
    first, second = Duel(system="toy").game.coach.ready_made[:2]
    address = reverse("duels:challenge", args=[chronicle.pk]) + "?system=toy"
    client_of(ada).post(address, {"sheet": f"ready-made:{first.name}", "visibility": "public"})

    page = client_of(bram).get(Duel.objects.get().get_absolute_url())

    assert page.context["form"]["sheet"].value() == f"ready-made:{second.name}"
