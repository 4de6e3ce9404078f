import time

import pytest
from allauth.mfa.totp.internal.auth import TOTP, format_hotp_value, generate_totp_secret, hotp_value
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured

from arbiter.accounts import names
from arbiter.accounts.models import User
from arbiter.accounts.selectors import discord_id_to_mention
from arbiter.chronicles.invitations import invitation_link
from duelarcane.settings.providers import providers_from_environment
from tests.cast import client_of, reauthenticated
from tests.provider import DISCORD_ID, OIDC, provider

__all__ = ["provider"]

pytestmark = pytest.mark.django_db
either = pytest.mark.parametrize("through", ["discord", OIDC])


@pytest.fixture(autouse=True)
def _no_attempts_counted():
    cache.clear()


@pytest.fixture
def go(provider):
    """Go to the provider, agree, and come back."""

    def go(client, through="discord", **form):
        leaving = client.post(f"/accounts/with/{through}/", form)
        return client.get(provider.consent(leaving.context["address"]), follow=True)

    return go


def sign_up(client, username="Nyx", **more):
    return client.post("/accounts/linked/signup/", {"username": username, **more})


def who(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def test_nothing_is_offered_until_it_is_set_up(client):
    assert providers_from_environment() == {}
    assert "Continue with" not in client.get("/accounts/login/").text
    assert client.post("/accounts/with/discord/").status_code == 404
    assert client.get("/accounts/discord/login/callback/").status_code == 404


@pytest.mark.parametrize(
    ("name", "value"),
    [("DISCORD_CLIENT_SECRET", ""), ("OIDC_CLIENT_ID", " "), ("OIDC_URL", "http://id.invalid")],
)
def test_a_wrong_setting_is_named(provider, monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    with pytest.raises(ImproperlyConfigured, match=name):
        providers_from_environment()


@either
def test_a_newcomer_chooses_a_name_and_is_known_next_time(go, client, through):
    assert go(client, through, next="/rules/").context["form"].initial["username"] == "nyx"
    assert sign_up(client, " Nyx  Vale", email="nyx@example.org").url == "/rules/"
    go(elsewhere := client_of(None), through)

    nyx = who(elsewhere)
    assert (nyx.username, nyx.email, nyx.get_full_name()) == ("Nyx Vale", "nyx@example.org", "")
    assert nyx.emailaddress_set.get().verified
    assert not SocialToken.objects.exists()


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [("..nyx_", "nyx_"), ("nyx@example.org", "nyx"), ("★ Nyx <3", "Nyx 3"), ("n" * 50, "n" * 40)],
)
def test_the_suggested_name_is_one_that_we_allow(theirs, ours):
    assert names.nearest_username(theirs) == ours
    names.validators[0](ours)


@pytest.mark.parametrize("name", ["ADA", "ada@example.org", ""])
def test_a_taken_or_refused_name_is_asked_for_again(go, client, ada, name):
    go(client)

    assert "username" in sign_up(client, name).context["form"].errors


@either
def test_a_matching_address_opens_nobodys_account(go, provider, client, ada, through):
    provider.email = ada.email = "ada@example.org"
    ada.save()
    ada.emailaddress_set.create(email=ada.email, verified=True, primary=True)

    go(client, through)
    assert "log in with its password" in sign_up(client, email=ada.email).text
    assert who(client) is None
    sign_up(client)

    assert (who(client).username, who(client).email) == ("Nyx", "")
    assert not ada.socialaccount_set.exists()


def test_an_address_that_the_newcomer_clears_is_not_written_to(go, client):
    go(client)
    sign_up(client)

    assert (who(client).email, who(client).emailaddress_set.count()) == ("", 0)


def test_a_closed_site_still_takes_an_invitation(go, client, settings, chronicle, ada):
    settings.INVITATION_ONLY = True
    assert "By invitation only" in go(client).text
    sign_up(client)
    assert who(client) is None

    client.get(link := invitation_link(chronicle))
    go(client, next=link)
    client.get(sign_up(client).url)

    assert chronicle.memberships.filter(user__username="Nyx").exists()


def test_the_second_factor_is_still_asked_for(go, client, ada):
    ada.socialaccount_set.create(provider="discord", uid=DISCORD_ID)
    TOTP.activate(ada, secret := generate_totp_secret())

    challenge = go(client).request["PATH_INFO"]
    assert who(client) is None
    client.post(challenge, {"code": format_hotp_value(hotp_value(secret, int(time.time()) // 30))})

    assert who(client) == ada


def test_linking_asks_for_the_password(go, ada):
    ada.set_password("moth and lantern")
    ada.save()
    client = client_of(ada)

    asking = go(client).request["PATH_INFO"]
    assert not ada.socialaccount_set.exists()
    client.post(asking, {"password": "moth and lantern"})

    assert ada.socialaccount_set.get().uid == DISCORD_ID


def test_only_a_linked_player_who_asks_is_mentioned(go, ada):
    client = reauthenticated(ada)
    assert "Mention me on Discord" in go(client).text
    assert discord_id_to_mention(who(client)) == ""

    client.post("/accounts/mentions/", {"wants_mentions": "on"})
    assert discord_id_to_mention(who(client)) == DISCORD_ID

    client.post("/accounts/linked/", {"account": ada.socialaccount_set.get().pk})
    assert discord_id_to_mention(who(client)) == ""


def test_an_account_that_another_has_linked_stays_theirs(go, ada, bram):
    bram.socialaccount_set.create(provider="discord", uid=DISCORD_ID)

    assert "linked to another user" in go(client := reauthenticated(ada)).text
    assert (who(client), SocialAccount.objects.get().user) == (ada, bram)


def test_with_no_password_one_keeps_the_link_and_can_still_export_and_leave(go, client):
    go(client)
    sign_up(client)

    unlinking = client.post("/accounts/linked/", {"account": SocialAccount.objects.get().pk})
    assert "Set a password first" in unlinking.text
    (exported,) = client.post("/accounts/data/").json()["linked_accounts"]
    assert exported["uid"] == DISCORD_ID
    assert client.get("/accounts/delete/").status_code == 200
    who(client).delete()
    assert not SocialAccount.objects.exists()


def test_an_answer_works_only_in_the_browser_that_asked(provider, client, ada):
    ada.socialaccount_set.create(provider="discord", uid=DISCORD_ID)
    answer = provider.consent(client.post("/accounts/with/discord/").context["address"])

    assert "That did not work" in (other := client_of(None)).get(answer).text
    assert who(other) is None


def test_a_provider_that_is_down_gets_a_page_that_says_so(provider, client):
    provider.is_down = True

    assert "It may be down" in client.post(f"/accounts/with/{OIDC}/").text
