"""The rule alone: nothing here opens a connection."""

import pytest

from arbiter.networks import may_reach

INWARD = """
    127.0.0.1 127.8.9.10 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.9
    168.63.129.16 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fec0::1
    fd00::1 ff0e::1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001::1
"""


@pytest.mark.parametrize("address", INWARD.split())
def test_an_address_that_leads_inward_is_refused(address):
    assert not may_reach(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:4700::1", "64:ff9b::5db8:d822"])
def test_a_public_address_is_allowed(address):
    assert may_reach(address)


def test_the_operator_allows_a_network_and_no_more():
    allowed = ["10.1.0.0/16", "fd00::/8"]

    assert may_reach("10.1.2.3", allowed=allowed)
    assert may_reach("fd00::1", allowed=allowed)
    assert not may_reach("10.2.0.1", allowed=allowed)
