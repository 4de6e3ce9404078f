from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from arbiter.accounts.models import User
from arbiter.guards import permit
from arbiter.notices import services
from arbiter.notices.emails import unsubscribe_signer
from arbiter.notices.models import Kind
from arbiter.notices.push.protocol import public_text
from arbiter.notices.push.services import site_key
from arbiter.permissions import Can
from arbiter.visitors import user_of

NOTICES_PER_PAGE = 30


class PreferencesForm(forms.Form):
    kinds = forms.MultipleChoiceField(
        label=_("Tell me, by email and on my devices, when"),
        choices=Kind.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


@require_safe
@permit(Can.USE_ACCOUNT)
def inbox(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    page = Paginator(user.notices.still_true(), NOTICES_PER_PAGE).get_page(request.GET.get("page"))
    notices = list(page)  # before they are marked, so that the new ones stand out
    services.mark_read(user=user)
    return render(request, "notices/inbox.html", {"page": page, "notices": notices})


@require_http_methods(["GET", "POST"])
@permit(Can.USE_ACCOUNT)
def preferences(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = PreferencesForm(request.POST or None, initial={"kinds": services.emailed_kinds(user)})
    if form.is_valid():
        services.choose_emails(user=user, **form.cleaned_data)
        messages.success(request, gettext("Saved."))
        return redirect("notices:preferences")
    context = {
        "form": form,
        "devices": user.devices.all(),
        "this_device": user.devices.filter(session=request.session.session_key).first(),
        "push_key": public_text(site_key()),
    }
    return render(request, "notices/preferences.html", context)


@csrf_exempt  # a mail program posts here by itself (RFC 8058); the signed token is the proof
@require_http_methods(["GET", "POST"])
@permit(Can.BROWSE)
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Stop one kind of email. A GET only asks, since mail scanners follow links."""
    try:
        user = get_object_or_404(User, pk=unsubscribe_signer().unsign(token))
    except BadSignature:
        raise Http404 from None
    if request.method == "POST":
        services.choose_emails(user=user, kinds=())
    return render(request, "notices/unsubscribe.html", {"done": request.method == "POST"})
