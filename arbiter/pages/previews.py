"""The editor's preview."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can
from rules.core.referee import MAX_PROSE_LENGTH

MAX_PREVIEW_LENGTH = 2 * MAX_PROSE_LENGTH  # so that a post that must be shortened can be read


@require_POST
@permit(Can.BROWSE)
@limited("writes")
def preview(request: HttpRequest) -> HttpResponse:
    """Prose as a page will show it. Nothing is stored."""
    text = request.POST.get("text", "")[:MAX_PREVIEW_LENGTH]
    return render(request, "editor/preview.html", {"text": text})
