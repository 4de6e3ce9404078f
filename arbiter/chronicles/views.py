from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from arbiter.accounts.forms import SignupForm
from arbiter.archives.departures import leave_chronicle
from arbiter.chronicles import invitations, services
from arbiter.chronicles.forms import ChronicleForm
from arbiter.chronicles.models import Chronicle, Invitation, Role
from arbiter.duels.selectors.listings import duels_listed_for
from arbiter.duels.views.taken_seats import warn_if_taken
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.pages.redirects import next_url
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_as_messages
from arbiter.visitors import user_of, visitor_of
from rules.core.refusals import Refused

DUELS_A_PAGE = 20
SHEETS_A_PAGE = 20


@permit(Can.USE_ACCOUNT)
@limited("writes", only_posts=True)
def start(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    name = _("%(user)s's chronicle") % {"user": user}
    form = ChronicleForm(request.POST or None, initial={"name": name})
    if form.is_valid():
        return redirect(services.start_chronicle(owner=user, **form.cleaned_data))
    return render(request, "chronicles/start.html", {"form": form})


@permit(Can.VISIT, chronicle=Chronicle)
def chronicle(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    visitor = visitor_of(request)
    duels = duels_listed_for(visitor.user).filter(chronicle=chronicle)
    page = Paginator(duels, DUELS_A_PAGE).get_page(request.GET.get("page"))
    has_duelled = any(visitor.seats_in(duel) for duel in page)
    if visitor.user and not has_duelled and page.has_other_pages():
        has_duelled = duels.filter(seats__player=visitor.user).exists()
    sheets = chronicle.sheets.select_related("owner")
    mine = sheets.filter(owner=visitor.user) if visitor.user else sheets.none()
    members = chronicle.memberships.select_related("user").order_by("user__username")
    context = {
        "chronicle": chronicle,
        "is_member": chronicle.pk in visitor.roles,
        "games": chronicle.games(),
        "duels": page,
        "has_duelled": has_duelled,
        "my_sheets": mine,
        "sheets": Paginator(sheets.exclude(pk__in=mine), SHEETS_A_PAGE).get_page(
            request.GET.get("sheets")
        ),
        "members": sorted(members, key=lambda member: Role.values.index(member.role)),
    }
    if may(visitor, Can.INVITE, chronicle):
        context["invitation"] = request.build_absolute_uri(invitations.invitation_link(chronicle))
    return render(request, "chronicles/chronicle.html", context)


@permit(Can.BROWSE)
def join(request: HttpRequest, key: str) -> HttpResponse:
    invitation = Invitation.objects.open().filter(key=key).first()
    if invitation is None:
        return render(request, "chronicles/no_invitation.html", status=404)
    visitor = visitor_of(request)
    onward_path = warn_if_taken(request, invitation.chronicle, next_url(request))
    if visitor.user is None:
        request.session[invitations.SESSION_KEY] = key
        context = {"invitation": invitation, "form": SignupForm()}
        return render(request, "chronicles/join.html", context)

    onward = redirect(onward_path or invitation.chronicle)
    role = visitor.roles.get(invitation.chronicle_id)
    # Whoever signed up or logged in from this page has already said yes.
    has_agreed = (
        request.session.pop(invitations.SESSION_KEY, None) == key or request.method == "POST"
    )
    if role and not invitation.outranks(role):
        return onward
    if not has_agreed:
        return render(request, "chronicles/join.html", {"invitation": invitation})
    try:
        invitations.accept_invitation(invitation=invitation, user=visitor.user)
    except Refused:
        return render(request, "chronicles/no_invitation.html", status=403)
    messages.success(request, _("Welcome to %(name)s.") % {"name": invitation.chronicle})
    return onward


@permit(Can.BELONG, chronicle=Chronicle)
def leave(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    membership = get_object_or_404(chronicle.memberships, user=user_of(request))
    if request.method != "POST":
        return render(request, "chronicles/leave.html", {"chronicle": chronicle})
    with refusals_as_messages(request):
        leave_chronicle(membership=membership)
        messages.success(request, _("You have left %(name)s.") % {"name": chronicle})
        return redirect("pages:front")
    return redirect(chronicle)
