"""Our account pages, and those of allauth's that we use, under the names that it looks for."""

from allauth.socialaccount import views as allauth
from django.urls import include, path

from arbiter.accounts.views import providers, settings

ours = [
    path("settings/", settings.settings, name="settings"),
    path("mentions/", providers.mentions, name="mentions"),
    path("with/<str:provider_id>/", providers.leave, name="leave"),
]
urlpatterns = [
    path("", include((ours, "accounts"))),
    path("", include("allauth.account.urls")),
    path("2fa/", include("allauth.mfa.urls")),
    path("linked/", providers.linked_accounts, name="socialaccount_connections"),
    path("linked/signup/", allauth.signup, name="socialaccount_signup"),
    path("linked/cancelled/", allauth.login_cancelled, name="socialaccount_login_cancelled"),
    path(
        "discord/login/callback/",
        providers.come_back,
        {"provider_id": "discord"},
        name="discord_callback",
    ),
    path(
        "oidc/<str:provider_id>/login/callback/",
        providers.come_back,
        name="openid_connect_callback",
    ),
]
