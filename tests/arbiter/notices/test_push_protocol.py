"""Against the worked example in RFC 8291, appendix A."""

from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.http import urlsafe_base64_decode as decode

from arbiter.notices.push import protocol
from tests.push_service import decrypt

SENDER = "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"
BROWSER = "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"
SECRET = "BTBZMqHH6r4Tts7J_aSIgg"
BODY = decode(
    "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS"
    "6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qu"
    "lcy4a-fN"
)


def key(text):
    return ec.derive_private_key(int.from_bytes(decode(text)), protocol.CURVE)


def test_the_mock_reads_the_example_and_we_write_it_byte_for_byte(monkeypatch):
    message = decrypt(BODY, key(BROWSER), decode(SECRET))
    monkeypatch.setattr(protocol, "new_key", lambda: key(SENDER))
    monkeypatch.setattr(protocol, "token_bytes", lambda length: BODY[:length])

    public_key = protocol.public_text(key(BROWSER))
    assert protocol.encrypt(message, public_key=public_key, secret=SECRET) == BODY
