import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.chronicles.models import AuditEntry, Chronicle, Invitation, Membership, Role
from arbiter.duels.models import Duel, Seat, Step
from arbiter.panel.base import ChronicleAdmin, ChronicleInline
from arbiter.panel.scope import in_chronicles_run_by
from arbiter.sheets.models import Sheet
from arbiter.visitors import Visitor
from tests.cast import client_of

OURS = [Chronicle, AuditEntry, Invitation, Membership, Sheet]


@pytest.fixture
def rows(chronicle, storyteller, duel):
    """One row of each kind in The Academy."""
    record_audit_entry(chronicle=chronicle, by=storyteller, text="A deed in The Academy.")
    chronicle.invitations.create()
    return {model: model.objects.order_by("pk").first() for model in OURS}


@pytest.fixture
def strangers_request(rf, rows, stranger):
    request = rf.get("/")
    request.user = stranger
    return request


def url_of(model, page, *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=arguments)


@pytest.mark.parametrize("model", OURS)
def test_another_chronicles_storyteller_gets_nothing_even_as_a_player_here(
    rows, chronicle, storyteller, stranger, model
):
    chronicle.memberships.create(user=stranger, role=Role.PLAYER)
    browser, row = client_of(stranger), rows[model]

    assert "The Academy" in client_of(storyteller).get(url_of(model, "changelist")).text
    assert client_of(storyteller).get(url_of(model, "change", row.pk)).status_code == 200
    listing = browser.get(url_of(model, "changelist")).text
    assert "The Academy" not in listing
    assert ">sage<" not in listing
    for page in "change", "history", "delete":
        for send in browser.get, browser.post:
            assert send(url_of(model, page, row.pk)).status_code in {403, 404}


def test_choices_come_only_from_ones_own_chronicles(strangers_request, stranger):
    class SeatInline(ChronicleInline):
        model = Seat
        fields = ["player", "sheet"]

    class DuelAdmin(ChronicleAdmin):
        fields = ["chronicle", "challenger"]

    duel = DuelAdmin(Duel, admin.site).get_form(strangers_request)()
    seat = SeatInline(Duel, admin.site).get_formset(strangers_request).form()

    assert list(duel.fields["chronicle"].queryset) == [stranger.memberships.get().chronicle]
    assert list(seat.fields["player"].queryset) == [stranger]
    assert not seat.fields["sheet"].queryset
    assert "Academy" not in str(duel["chronicle"])


def test_filters_offer_nothing_from_other_chronicles(strangers_request):
    class StepAdmin(ChronicleAdmin):
        list_filter = ["duel", "duel__title"]

    listing = StepAdmin(Step, admin.site).get_changelist_instance(strangers_request)

    assert not [choice for each in listing.filter_specs for choice in each.lookup_choices]


def test_autocomplete_is_scoped_too(rows, stranger):
    def suggestions(field):
        query = {"app_label": "sheets", "model_name": "sheet", "field_name": field}
        return client_of(stranger).get(reverse("admin:autocomplete"), query)

    assert [each["text"] for each in suggestions("chronicle").json()["results"]] == ["Elsewhere"]
    assert suggestions("owner").status_code == 403


def test_an_address_can_filter_only_by_what_the_page_offers(rows, chronicle, storyteller):
    browser, listing = client_of(storyteller), url_of(Sheet, "changelist")

    assert browser.get(listing, {"chronicle__id__exact": chronicle.pk}).status_code == 200
    assert browser.get(listing, {"data__icontains": "hearts"}).status_code == 400


def test_the_panel_gives_away_no_duels_address(duel, stranger):
    kind = ContentType.objects.get_for_model(Duel)

    assert client_of(stranger).get(f"/panel/r/{kind.pk}/{duel.pk}/").status_code == 404


def test_a_model_that_belongs_to_no_chronicle_is_never_shown_whole(storyteller):
    with pytest.raises(ImproperlyConfigured):
        in_chronicles_run_by(Visitor(storyteller), ContentType.objects.all())


def test_every_model_in_the_panel_builds_on_the_scoped_admin():
    assert all(isinstance(each, ChronicleAdmin) for each in admin.site._registry.values())


def test_users_are_for_the_operator_alone(storyteller, ada):
    operator = User.objects.create_superuser("operator")

    assert client_of(storyteller).get(url_of(User, "changelist")).status_code == 403
    assert client_of(storyteller).get(url_of(User, "change", ada.pk)).status_code == 403
    client_of(operator).post(url_of(User, "change", ada.pk), {"username": "ada"})
    client_of(operator).post(url_of(User, "change", operator.pk), {"username": "operator"})

    assert not User.objects.get(username="ada").is_active
    assert User.objects.get(username="operator").is_superuser
