import pytest
from django.urls import reverse

from arbiter.chronicles.models import Chronicle, Role
from rules.core.forms import Field, Form, Kind, Section
from tests.cast import client_of, member
from tests.toy import Toy


@pytest.fixture
def deputy(chronicle):
    return member(chronicle, "deputy", Role.STORYTELLER)


def page_of(user, action="change"):
    return reverse(f"admin:chronicles_membership_{action}", args=[user.memberships.get().pk])


def test_house_rules_are_edited_and_the_edit_is_logged(chronicle, deputy):
    url = reverse("admin:chronicles_chronicle_change", args=[chronicle.pk])
    kept = {"name": chronicle.name, "is_public": "on", "players_invite": "on"}

    client_of(deputy).post(url, kept | {"house_rules": "No fire indoors."})

    assert "No fire indoors." in client_of(None).get(chronicle.get_absolute_url()).text
    log = client_of(deputy).get(reverse("admin:chronicles_auditentry_changelist")).text
    assert "Edited the chronicle “The Academy”. Changed House rules." in log


def test_default_options_are_set_through_the_games_own_form(chronicle, deputy, monkeypatch):
    form = Form((Section("Terms", (Field("rounds", "Rounds", Kind.INTEGER),)),))
    monkeypatch.setattr(Toy, "options_form", lambda _: form)
    monkeypatch.setattr(Toy, "read_options", lambda _, options: options)
    url = reverse("admin:chronicles_chronicle_options", args=[chronicle.pk, "toy"])

    client_of(deputy).post(url, {"rounds": "5"})

    chronicle.refresh_from_db()
    assert chronicle.default_options == {"toy": {"rounds": 5}}
    assert 'value="5"' in client_of(deputy).get(url).text


@pytest.mark.parametrize(
    ("who", "whom", "role", "ends_as"),
    [
        ("storyteller", "ada", Role.STORYTELLER, Role.STORYTELLER),
        ("storyteller", "ada", Role.OWNER, Role.OWNER),
        ("storyteller", "storyteller", Role.PLAYER, Role.OWNER),
        ("deputy", "ada", Role.SPECTATOR, Role.SPECTATOR),
        ("deputy", "ada", Role.STORYTELLER, Role.PLAYER),
        ("deputy", "deputy", Role.OWNER, Role.STORYTELLER),
        ("deputy", "storyteller", Role.PLAYER, Role.OWNER),
    ],
)
def test_only_an_owner_appoints_and_one_always_stays(request, chronicle, who, whom, role, ends_as):
    actor, subject = map(request.getfixturevalue, (who, whom))

    client_of(actor).post(page_of(subject), {"role": role})

    assert subject.memberships.get().role == ends_as
    assert chronicle.audit_entries.count() == (role == ends_as)


def test_a_storyteller_removes_a_player_but_not_the_owner(chronicle, storyteller, deputy, ada):
    browser = client_of(deputy)

    assert "Remove ada from The Academy?" in browser.get(page_of(ada, "delete")).text
    browser.post(page_of(ada, "delete"))
    browser.post(page_of(storyteller, "delete"))

    assert {each.user for each in chronicle.memberships.all()} == {storyteller, deputy}
    assert chronicle.audit_entries.get().text == "Removed ada (Player)."


def test_an_invitation_is_made_for_a_role_and_revoked(chronicle, deputy, stranger):
    browser, fields = client_of(deputy), {"chronicle": chronicle.pk, "role": Role.SPECTATOR}

    made = browser.post(reverse("admin:chronicles_invitation_add"), fields).url
    link = browser.get(made).context["link"]
    client_of(stranger).post(link)
    browser.post(made)

    assert chronicle.memberships.get(user=stranger).role == Role.SPECTATOR
    assert client_of(None).get(link).status_code == 404
    assert chronicle.audit_entries.count() == 2


def test_only_an_owner_makes_or_reads_a_link_for_storytellers(chronicle, storyteller, deputy):
    add = reverse("admin:chronicles_invitation_add")
    fields = {"chronicle": chronicle.pk, "role": Role.STORYTELLER}

    assert "Only an owner" in client_of(deputy).post(add, fields).text
    made = client_of(storyteller).post(add, fields).url
    assert client_of(deputy).get(made).status_code == 404


def test_an_owner_deletes_a_chronicle_but_a_storyteller_cannot(chronicle, storyteller, deputy):
    url = reverse("admin:chronicles_chronicle_delete", args=[chronicle.pk])

    assert client_of(deputy).post(url).status_code == 403
    client_of(storyteller).post(url)

    assert not Chronicle.objects.exists()


def test_a_chronicle_with_a_duel_in_it_stays(chronicle, storyteller, duel):
    url = reverse("admin:chronicles_chronicle_delete", args=[chronicle.pk])

    assert "has to stay" in client_of(storyteller).post(url).text
    assert Chronicle.objects.exists()
