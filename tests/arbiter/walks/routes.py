"""Every route of the site, read from its URL patterns, so that a new one is walked by itself."""

import re
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass

from django.contrib import admin
from django.db import connection, transaction
from django.urls import get_resolver

from arbiter.accounts.models import User
from arbiter.permissions import Can

_ARGUMENT = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")

# allauth guards its own pages. These are the rows that they must agree with.
ALLAUTH = {
    Can.BROWSE: """account_login account_logout account_inactive account_signup
        account_email_verification_sent account_confirm_email account_confirm_login_code
        account_reset_password account_reset_password_done account_reset_password_from_key
        account_reset_password_from_key_done mfa_authenticate socialaccount_signup
        socialaccount_login_cancelled""",
    Can.USE_ACCOUNT: """account_reauthenticate account_request_reauthentication_code
        account_confirm_reauthentication_code account_email account_change_password
        account_set_password mfa_index mfa_reauthenticate mfa_activate_totp mfa_deactivate_totp
        mfa_view_recovery_codes mfa_generate_recovery_codes mfa_download_recovery_codes""",
}
NAMED_ROWS = {name: row for row, names in ALLAUTH.items() for name in names.split()}
NAMED_ROWS["admin:login"] = Can.BROWSE  # it only leads on to allauth


@dataclass(frozen=True)
class Route:
    pattern: str
    name: str
    view: Callable

    @property
    def arguments(self):
        return [named or converted for named, converted in _ARGUMENT.findall(self.pattern)]

    @property
    def model(self):
        """The table that a page of the panel is about."""
        for model in admin.site._registry:
            if self.pattern.startswith(f"panel/{model._meta.app_label}/{model._meta.model_name}/"):
                return model
        return None

    @property
    def is_in_panel(self):
        return self.pattern.startswith("panel/")

    @property
    def rows(self):
        """Its row of the permission table for each method. Empty if it names none."""
        if by_method := getattr(getattr(self.view, "cls", None), "actions", None):
            return by_method
        row = NAMED_ROWS.get(self.name) or getattr(self.view, "action", None)
        if row is None and self.is_in_panel:  # Django guards these when they are called
            row = Can.OPEN_PANEL
        if self.model is User and not self.pattern.endswith("object_id>/"):  # a mere redirect
            row = Can.OPERATE_SITE
        return dict.fromkeys(("GET", "POST"), row) if row else {}

    def path(self, values):
        filled = _ARGUMENT.sub(lambda found: str(values[found[1] or found[2]]), self.pattern)
        return "/" + filled.replace("^", "").replace("$", "")


def routes_in(patterns, prefix="", namespace=""):
    for each in patterns:
        pattern = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes_in(each.url_patterns, pattern, inner)
        else:
            yield Route(pattern, f"{namespace}{each.name}", each.callback)


def http_routes():
    return list(routes_in(get_resolver().url_patterns))


@contextmanager
def taken_back():
    """Undoes what is done inside it. Gives the list of the statements that wrote anything."""
    writes = []

    def note(execute, sql, *more):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and "django_session" not in sql:
            writes.append(sql)
        return execute(sql, *more)

    with transaction.atomic(), connection.execute_wrapper(note):
        yield writes
        transaction.set_rollback(True)


def ask(client, method, path, data=None):
    """One request that leaves no trace. The answer's `writes` say what it would have changed."""
    cookies, client.cookies = client.cookies, type(client.cookies)(client.cookies.output(header=""))
    kind = {"content_type": "application/json"} if path.startswith("/api/v1/") else {}
    with taken_back() as writes:
        if method == "GET":
            answer = client.get(path, data)
        else:
            answer = getattr(client, method.lower())(path, data or {}, **kind)
    client.cookies, answer.writes = cookies, writes
    return answer
