"""A mock push service on loopback, which holds a push to the standards and decrypts it."""

import hmac
import json
import os
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from arbiter.notices.push.protocol import new_key, public_text, read_public_key


def decrypt(body, key, secret):
    """RFC 8291, section 3.4, from the browser's side."""

    def derive(salt, material, info, length):
        return hmac.digest(hmac.digest(salt, material, "sha256"), info + b"\1", "sha256")[:length]

    salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
    shared = key.exchange(ec.ECDH(), read_public_key(urlsafe_base64_encode(sender)))
    both = b"WebPush: info\0" + urlsafe_base64_decode(public_text(key)) + sender
    material = derive(secret, shared, both, 32)
    cipher = AESGCM(derive(salt, material, b"Content-Encoding: aes128gcm\0", 16))
    plain = cipher.decrypt(derive(salt, material, b"Content-Encoding: nonce\0", 12), record, None)
    assert plain.endswith(b"\2")
    return plain[:-1]


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.browsers, self.statuses, self.received = {}, {}, []
        self.has_received = threading.Event()

    def subscription(self, name, site_key):
        """What a browser would hand to the site."""
        key, secret = new_key(), os.urandom(16)
        self.browsers[name] = key, secret, site_key
        return {
            "endpoint": f"{self.url}/{name}",
            "public_key": public_text(key),
            "secret": urlsafe_base64_encode(secret),
        }

    def take(self, name, headers, body):
        key, secret, site_key = self.browsers[name]
        token, signer = re.fullmatch(r"vapid t=(\S+), k=(\S+)", headers["Authorization"]).groups()
        if signer != site_key:
            return 403
        claims = jwt.decode(token, read_public_key(signer), ["ES256"], audience=self.url)
        assert claims["exp"] <= time.time() + 24 * 60 * 60
        assert claims["sub"].startswith(("mailto:", "https:"))
        assert (headers["Content-Encoding"], headers["TTL"].isdecimal()) == ("aes128gcm", True)
        assert re.fullmatch(r"[\w-]{1,32}", headers["Topic"])
        assert len(body) <= 4096
        if name not in self.statuses:
            message = json.loads(decrypt(body, key, secret))
            self.received.append({"to": name, "ttl": int(headers["TTL"]), **message})
            self.has_received.set()
        return self.statuses.get(name, 201)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(self.server.take(self.path[1:], self.headers, body))
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def push_service(settings):
    settings.WEBHOOK_ALLOWED_NETWORKS = ["127.0.0.1/32"]
    with PushService() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
