"""A mock of an OpenID Connect provider on loopback, which also answers as Discord does."""

import json
import threading
import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from secrets import token_hex
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
import pytest
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter

from duelarcane.settings.providers import providers_from_environment

CLIENT_ID, SECRET = "arbiter", "a secret that the two of them share"
OIDC = "127.0.0.1"  # the provider's id on our side
DISCORD_ID = "80351110224678912"


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.name, self.email, self.is_down = "nyx", "nyx@example.org", False
        self.grants = {}

    def consent(self, address):
        """Where the browser is sent once its user has agreed."""
        asked, code = dict(parse_qsl(urlsplit(address).query)), token_hex()
        self.grants[code] = asked
        return asked["redirect_uri"] + "?" + urlencode({"code": code, "state": asked["state"]})

    def tokens(self, form):
        asked = self.grants.pop(form["code"], {})
        proof = urlsafe_b64encode(sha256(form.get("code_verifier", "").encode()).digest())
        if (
            (form["client_id"], form["client_secret"]) != (CLIENT_ID, SECRET)
            or form["redirect_uri"] != asked.get("redirect_uri")
            or asked.get("code_challenge") not in {None, proof.decode().rstrip("=")}
        ):
            return None
        now = int(time.time())
        claims = {"iss": self.url, "aud": CLIENT_ID, "sub": "17", "iat": now, "exp": now + 60}
        return {"access_token": "granted", "id_token": jwt.encode(claims, SECRET)}

    def document(self, path):
        return {
            "/.well-known/openid-configuration": {
                "issuer": self.url,
                "authorization_endpoint": f"{self.url}/authorize",
                "token_endpoint": f"{self.url}/token",
                "userinfo_endpoint": f"{self.url}/userinfo",
                "jwks_uri": f"{self.url}/keys",
            },
            "/userinfo": {
                "sub": "17",
                "preferred_username": self.name,
                "name": "A Real Name",
                "email": self.email,
                "email_verified": True,
            },
            "/users/@me": {
                "id": DISCORD_ID,
                "username": self.name,
                "email": self.email,
                "verified": True,
            },
        }.get(path)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/authorize"):
            link = f'<a href="{self.server.consent(self.path)}">Allow</a>'
            self.answer(200, "text/html", link)
        else:
            self.answer_json(self.server.document(self.path))

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.answer_json(self.server.tokens(dict(parse_qsl(body))))

    def answer_json(self, document):
        status = 503 if self.server.is_down else 200 if document else 400
        self.answer(status, "application/json", json.dumps(document or {}))

    def answer(self, status, kind, text):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def provider(settings, monkeypatch):
    """The mock, set up as the operator would set up Discord and a provider named Lantern."""
    with Provider() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for prefix in ("DISCORD", "OIDC"):
            monkeypatch.setenv(f"{prefix}_CLIENT_ID", CLIENT_ID)
            monkeypatch.setenv(f"{prefix}_CLIENT_SECRET", SECRET)
        monkeypatch.setenv("OIDC_URL", server.url)
        monkeypatch.setenv("OIDC_NAME", "Lantern")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        settings.SOCIALACCOUNT_PROVIDERS = providers_from_environment()
        paths = {"authorize": "/authorize", "access_token": "/token", "profile": "/users/@me"}
        for name, path in paths.items():
            monkeypatch.setattr(DiscordOAuth2Adapter, f"{name}_url", server.url + path)
        yield server
        server.shutdown()
