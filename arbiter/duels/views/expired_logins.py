"""An order that is sent with an expired login waits in the session until the player is back."""

from functools import wraps

from django.contrib import messages
from django.http import HttpResponseBase
from django.utils.translation import gettext as _

from arbiter.duels.addresses import find_duel
from arbiter.duels.posted_orders import PostedOrder
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.views.drafts import posted_in, save_form
from arbiter.guards import HtmxRequest, View
from arbiter.visitors import visitor_of

UNSENT_ORDER = "unsent_order"


def keep_order_across_login(view: View) -> View:
    @wraps(view)
    def keeping(request: HtmxRequest, duel: str) -> HttpResponseBase:
        response = view(request, duel=duel)
        is_turned_away = response.status_code == 302 and not visitor_of(request).user
        is_form = request.method == "POST" and not request.htmx  # a script keeps its own copy
        if is_form and is_turned_away and not visitor_of(request).seat_in(find_duel(duel)):
            posted = posted_in(request)
            unsent = {"address": duel, "step": posted.origin.step, "typed": posted.sent}
            request.session[UNSENT_ORDER] = unsent
        return response

    return keeping


def recover_order(request: HtmxRequest, desk: Desk) -> None:
    unsent = request.session.pop(UNSENT_ORDER, None)
    if unsent and unsent["address"] == desk.duel.address:
        save_form(desk, PostedOrder(unsent["typed"] | {"step": [str(unsent["step"])], "tab": [""]}))
        messages.warning(
            request, _("Your order was kept while you logged in. It is not sealed yet.")
        )
