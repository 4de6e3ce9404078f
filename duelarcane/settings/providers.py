"""Logging in through Discord or an OpenID Connect provider. Each is off until it is set up."""

from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from duelarcane.settings.environment import env


def _all_or_none(*names: str) -> list[str]:
    values = [env.str(name).strip() for name in names]
    if any(values) and not all(values):
        raise ImproperlyConfigured(f"Set all of {', '.join(names)}, or none of them.")
    return values if all(values) else []


def providers_from_environment() -> dict[str, Any]:
    found: dict[str, Any] = {}
    if values := _all_or_none("DISCORD_CLIENT_ID", "DISCORD_CLIENT_SECRET"):
        client_id, secret = values
        found["discord"] = {"APP": {"client_id": client_id, "secret": secret}}
    if values := _all_or_none("OIDC_URL", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET"):
        url, client_id, secret = values
        parts = urlsplit(url)
        is_local = parts.scheme == "http" and parts.hostname in {"localhost", "127.0.0.1", "::1"}
        if not (is_local or (parts.scheme == "https" and parts.hostname)):
            raise ImproperlyConfigured(f"OIDC_URL must look like https://id.example.org, not {url}")
        app = {
            # Links are kept under the host, so that another's user 17 cannot log in as this one's.
            "provider_id": parts.hostname,
            "name": env.str("OIDC_NAME").strip() or parts.hostname,
            "client_id": client_id,
            "secret": secret,
            "settings": {"server_url": url.rstrip("/"), "oauth_pkce_enabled": True},
        }
        found["openid_connect"] = {"APP": app}
    return found


SOCIALACCOUNT_PROVIDERS = providers_from_environment()
SOCIALACCOUNT_ADAPTER = "arbiter.accounts.adapter.ProviderAdapter"
SOCIALACCOUNT_FORMS = {"signup": "arbiter.accounts.forms.ProviderSignupForm"}
SOCIALACCOUNT_AUTO_SIGNUP = False  # a newcomer chooses the name that the table will see
SOCIALACCOUNT_EMAIL_AUTHENTICATION = False  # a matching address opens nobody's account
SOCIALACCOUNT_QUERY_EMAIL = True
SOCIALACCOUNT_STORE_TOKENS = False
