"""The site's address and key, HTTPS, and the content security policy."""

from functools import partial
from ipaddress import ip_network
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import SimpleLazyObject

from duelarcane.data import read_or_make_key
from duelarcane.settings.environment import DATA_DIR, env

DEBUG = env.bool("DUELARCANE_DEBUG", False)
SECRET_KEY_FILE = None if env.str("SECRET_KEY", "") else DATA_DIR / "secret-key"
SECRET_KEY = (
    SimpleLazyObject(partial(read_or_make_key, SECRET_KEY_FILE))
    if SECRET_KEY_FILE
    else env.str("SECRET_KEY")
)
METRICS_TOKEN: str = env.str("METRICS_TOKEN", "")

# For links made outside a request, as in emails. Inside one, use `request.build_absolute_uri`.
SITE_URL: str = env.str("SITE_URL", "").strip().rstrip("/") or "http://127.0.0.1:8000"
HAS_SITE_URL = bool(env.str("SITE_URL", "").strip())
_site = urlsplit(SITE_URL)
if _site.scheme not in {"http", "https"} or not _site.hostname:
    raise ImproperlyConfigured(f"SITE_URL must look like https://duels.example.org, not {SITE_URL}")
if _site.path or _site.query or _site.fragment:
    # Any script of a forum that shared the site's origin could read its players' sealed orders.
    raise ImproperlyConfigured(
        f"SITE_URL cannot have a path. Give the site a name of its own, such as "
        f"{_site.scheme}://duels.{_site.hostname.removeprefix('www.')}"
    )

ALLOWED_HOSTS = [_site.hostname, "localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += [host.strip() for host in env.list("ALLOWED_HOSTS", default=[])]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_FAILURE_VIEW = "arbiter.operations.views.csrf_failure"

if _site.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _site.netloc
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]  # asked from behind the proxy
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Whether a whole domain is bound to HTTPS is for its owner to say, not for one site on it.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Private networks that storytellers' webhooks may reach, such as 10.0.5.0/24.
try:
    WEBHOOK_ALLOWED_NETWORKS = [
        str(ip_network(each.strip())) for each in env.list("WEBHOOK_ALLOWED_NETWORKS", default=[])
    ]
except ValueError as error:
    raise ImproperlyConfigured(f"WEBHOOK_ALLOWED_NETWORKS: {error}") from None

# For a forum whose readers are in the site's own private network.
ALWAYS_LINK_IN_POSTS = env.bool("ALWAYS_LINK_IN_POSTS", False)

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
