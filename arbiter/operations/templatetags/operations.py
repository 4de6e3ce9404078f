from django import template

from arbiter.operations import proxy, sockets
from arbiter.operations.findings import Finding
from arbiter.permissions import Can, may
from arbiter.visitors import visitor_of

register = template.Library()


@register.simple_tag(takes_context=True)
def proxy_warnings(context: template.Context) -> list[Finding]:
    """The mistakes in the proxy's settings that leave pages working, for the administrator."""
    request = context.get("request")
    if not (request and hasattr(request, "user") and may(visitor_of(request), Can.OPERATE_SITE)):
        return []
    blocked = [proxy.sockets_not_passed()] if sockets.are_sockets_blocked() else []
    return [*proxy.warnings(request), *blocked]
