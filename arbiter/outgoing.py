"""The one way that a request leaves this server for an address that a user gave.

The name is looked up once, and the connection is made to the address that was checked, so a
second answer from DNS cannot turn it inward. Redirects are never followed.
"""

import asyncio
import socket
from collections.abc import Mapping
from dataclasses import dataclass, field

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from arbiter.networks import may_reach

SECONDS_IN_ALL = 10.0
SECONDS_TO_CONNECT = 3.0
MAX_BYTES_READ = 500_000  # Discourse names a new topic only after it has repeated the post


@dataclass(frozen=True, slots=True)
class OutgoingRequest:
    url: str
    body: bytes
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: httpx.Headers
    body: bytes


class Unreachable(Exception):
    """No answer came. The text is for the delivery log, so it never holds the secret address."""


class Forbidden(Unreachable):
    """The address is inside a private network."""


def post(outgoing_request: OutgoingRequest) -> Answer:
    url = httpx.URL(outgoing_request.url)
    addresses = _checked_addresses(url)
    try:
        # httpx times each read alone, which an answer that trickles in would outlast.
        return asyncio.run(
            asyncio.wait_for(_post(outgoing_request, url, addresses), SECONDS_IN_ALL)
        )
    except TimeoutError:
        raise Unreachable(_("The server took too long to answer.")) from None
    except httpx.HTTPError:
        raise Unreachable(_("The connection broke off.")) from None


def _checked_addresses(url: httpx.URL) -> list[str]:
    try:
        found = socket.getaddrinfo(url.raw_host.decode(), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise Unreachable(_("No server has that name.")) from None
    addresses = list(dict.fromkeys(str(each[4][0]) for each in found))
    if not all(may_reach(each, allowed=settings.WEBHOOK_ALLOWED_NETWORKS) for each in addresses):
        raise Forbidden(_("The address is in a private network, which this site may not post to."))
    return addresses


async def _post(outgoing_request: OutgoingRequest, url: httpx.URL, addresses: list[str]) -> Answer:
    headers = {
        "Host": url.netloc.decode(),
        "Content-Type": "application/json",
        "Accept-Encoding": "identity",
        "User-Agent": f"DuelArcane ({settings.SITE_URL})",
        **outgoing_request.headers,
    }
    timeout = httpx.Timeout(None, connect=SECONDS_TO_CONNECT)
    # A proxy from the environment would look the name up again.
    async with httpx.AsyncClient(trust_env=False, timeout=timeout) as client:
        for address in addresses:
            try:
                async with client.stream(
                    "POST",
                    url.copy_with(host=address),
                    content=outgoing_request.body,
                    headers=headers,
                    extensions={"sni_hostname": url.raw_host.decode()},
                ) as response:
                    body = await anext(response.aiter_raw(MAX_BYTES_READ), b"")
                    return Answer(response.status_code, response.headers, body)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
    raise Unreachable(_("The server cannot be reached, or its certificate is not valid."))
