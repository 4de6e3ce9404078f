"""Apps, middleware, templates and files."""

from pathlib import Path

from duelarcane.settings.environment import ROOT

INSTALLED_APPS = [
    "duelarcane",
    "arbiter.accounts",
    "arbiter.api",
    "arbiter.archives",
    "arbiter.bench",
    "arbiter.bots",
    "arbiter.chronicles",
    "arbiter.sheets",
    "arbiter.clocks",
    "arbiter.duels",
    "arbiter.tournaments",
    "arbiter.forums",
    "arbiter.live",
    "arbiter.notices",
    "arbiter.story",
    "arbiter.operations",
    "arbiter.pages",
    "arbiter.panel",
    "arbiter.practice",
    "arbiter.replays",
    "arbiter.trials",
    "arbiter.workshop",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.discord",
    "allauth.socialaccount.providers.openid_connect",
    "unfold.apps.BasicAppConfig",
    "duelarcane.admin.PanelConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "arbiter.operations.middleware.log_requests",
    "arbiter.costly.finish_costly_requests",
    "duelarcane.compression.compress_responses",
    "arbiter.pages.repeats.middleware.AnswerRepeatsMiddleware",
    "csp.middleware.CSPMiddleware",
    "arbiter.operations.middleware.ProxyMiddleware",
    "arbiter.operations.middleware.FullDiskMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "arbiter.pages.middleware.RefuseNullsMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "arbiter.accounts.middleware.TimeZoneMiddleware",
]
ROOT_URLCONF = "duelarcane.urls"
ASGI_APPLICATION = "duelarcane.asgi.application"
AUTH_USER_MODEL = "accounts.User"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LOCALE_PATHS = [Path(__file__).parents[1] / "locale"]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ROOT / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "duelarcane.static.VersionedStorage"},
}
LARGEST_REQUEST = 64 * 2**20  # bytes; each form and endpoint has a smaller limit of its own
