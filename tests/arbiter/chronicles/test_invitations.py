import pytest
from django.urls import reverse

from arbiter.archives.departures import remove_member
from arbiter.chronicles.invitations import invitation_link, revoke_invitation
from arbiter.chronicles.models import Role
from tests.cast import client_of

NEWCOMER = {"username": "Lady Nyx", "password1": "moth and lantern"}


def test_one_link_leads_a_newcomer_through_sign_up_and_joining_to_the_next_page(chronicle):
    link, browser = invitation_link(chronicle, next="/rules/toy/"), client_of(None)

    assert "Sign up and join" in browser.get(link).text
    page = browser.post(reverse("account_signup"), NEWCOMER | {"next": link}, follow=True)

    assert page.redirect_chain[-1][0] == "/rules/toy/"
    assert chronicle.memberships.get(user__username="Lady Nyx").role == Role.PLAYER


def test_someone_who_is_logged_in_is_asked_before_joining(chronicle, stranger):
    link, browser = invitation_link(chronicle), client_of(stranger)

    assert "Join as otto" in browser.get(link).text
    assert not chronicle.memberships.filter(user=stranger).exists()
    assert browser.post(link).url == chronicle.get_absolute_url()
    assert chronicle.memberships.filter(user=stranger).exists()


def test_a_member_goes_straight_on_and_keeps_a_higher_role(chronicle, storyteller):
    answer = client_of(storyteller).post(invitation_link(chronicle, next="/rules/"))

    assert answer.url == "/rules/"
    assert chronicle.memberships.get(user=storyteller).role == Role.OWNER


def test_a_players_link_makes_a_spectator_a_player(chronicle, spectator):
    client_of(spectator).post(invitation_link(chronicle))

    assert chronicle.memberships.get(user=spectator).role == Role.PLAYER


@pytest.mark.parametrize("elsewhere", ["https://example.org/", "//example.org", "admin:index"])
def test_a_link_leads_on_only_to_a_path_of_this_site(chronicle, ada, elsewhere):
    answer = client_of(ada).get(invitation_link(chronicle, next=elsewhere))

    assert answer.url == chronicle.get_absolute_url()


def test_a_revoked_link_lets_nobody_in_and_a_new_one_takes_its_place(
    chronicle, storyteller, stranger
):
    link = invitation_link(chronicle)

    revoke_invitation(invitation=chronicle.invitations.get(), by=storyteller)

    assert client_of(stranger).post(link).status_code == 404
    assert invitation_link(chronicle) != link


def test_a_removed_member_needs_a_new_link_to_come_back(chronicle, storyteller, ada):
    old = invitation_link(chronicle)
    remove_member(membership=ada.memberships.get(), by=storyteller)

    assert client_of(ada).post(old).status_code == 403
    assert not ada.memberships.exists()
    client_of(ada).post(chronicle.invitations.create().get_absolute_url())
    assert ada.memberships.exists()
