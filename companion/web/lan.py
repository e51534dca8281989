"""This machine's address on the local network, read from its interfaces. Nothing is sent."""

from ipaddress import IPv4Address

import ifaddr

from companion.errors import CompanionError
from companion.remedy import Remedy


def lan_address() -> str:
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    return likeliest([ip for ip in found if isinstance(ip, str)])  # IPv6 ones are tuples


def likeliest(addresses: list[str]) -> str:
    """Picks the address that a phone is likeliest to reach.

    Home routers hand out 192.168 and 10, and containers and VPNs mostly take the other ranges.
    An address that ends in .1 is mostly this machine's end of a virtual machine's network.
    """
    usable = [
        address
        for address in addresses
        if not (IPv4Address(address).is_loopback or IPv4Address(address).is_link_local)
    ]
    if not usable:
        raise CompanionError(
            "This machine is on no network; join the Wi-Fi, or use {no_lan}.", no_lan=Remedy.NO_LAN
        )
    return max(usable, key=_promise)


def _promise(address: str) -> tuple[bool, ...]:
    return not address.endswith(".1"), address.startswith("192.168."), address.startswith("10.")
