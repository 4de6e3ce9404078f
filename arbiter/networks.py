"""Which addresses a user may point the server at."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

# Of all IPv6, only this range is routed on the internet.
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Ranges that Python counts as global, in some versions or in all, but that lead inward.
_INWARD = tuple(map(ip_network, ["192.0.0.0/24", "168.63.129.16/32", "2001::/23", "2002::/16"]))


def may_reach(written: str, *, allowed: Iterable[str] = ()) -> bool:
    """Whether an IP address is on the public internet, or in a network that the operator allows."""
    address = _unwrapped(ip_address(written))
    if any(address in ip_network(network) for network in allowed):
        return True
    if isinstance(address, IPv6Address) and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and all(address not in n for n in _INWARD)


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 one only stands for."""
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        return IPv4Address(address.packed[-4:])
    return address
