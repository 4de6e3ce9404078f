"""Web push as its standards give it: RFC 8291 for the encryption, RFC 8292 for the signature.

The libraries for this either have no wheel or bring a validation framework with them, so the
steps are spelled out here, on `cryptography` and PyJWT.
"""

import time
from secrets import token_bytes

import httpx
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

CURVE = ec.SECP256R1()
RECORD_SIZE = 4096
SIGNATURE_SECONDS = 12 * 60 * 60  # a service takes none that lasts over a day


def new_key() -> ec.EllipticCurvePrivateKey:
    return ec.generate_private_key(CURVE)


def public_text(key: ec.EllipticCurvePrivateKey) -> str:
    """The public half of a key, as browsers and push services write it."""
    return urlsafe_base64_encode(_point(key.public_key()))


def read_public_key(text: str) -> ec.EllipticCurvePublicKey:
    """Raises `ValueError` if the text is not a key."""
    return ec.EllipticCurvePublicKey.from_encoded_point(CURVE, urlsafe_base64_decode(text))


def encrypt(message: bytes, *, public_key: str, secret: str) -> bytes:
    """The body of a push, which only the browser that gave this key and secret can read."""
    ours, theirs, salt = new_key(), read_public_key(public_key), token_bytes(16)
    our_point = _point(ours.public_key())
    both = b"WebPush: info\0" + _point(theirs) + our_point
    shared = ours.exchange(ec.ECDH(), theirs)
    material = HKDF(SHA256(), 32, urlsafe_base64_decode(secret), both).derive(shared)
    key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
    header = salt + RECORD_SIZE.to_bytes(4) + len(our_point).to_bytes(1) + our_point
    return header + AESGCM(key).encrypt(nonce, message + b"\2", None)  # 2 ends the last record


def authorization(key: ec.EllipticCurvePrivateKey, *, endpoint: str, contact: str) -> str:
    """The header that proves to a push service that the push is this site's."""
    url = httpx.URL(endpoint)
    claims = {
        "aud": f"{url.scheme}://{url.netloc.decode()}",
        "exp": int(time.time()) + SIGNATURE_SECONDS,
        "sub": contact,
    }
    return f"vapid t={jwt.encode(claims, key, 'ES256')}, k={public_text(key)}"


def _point(key: ec.EllipticCurvePublicKey) -> bytes:
    return key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
