"""This machine's address on the local network, read from its interfaces. Nothing is sent."""

import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Address

from companion.errors import CompanionError


def lan_address() -> str:
    return likeliest(list(_addresses()))


def likeliest(addresses: list[str]) -> str:
    """Home routers hand out 192.168 and 10; containers and VPNs mostly take the other ranges."""
    usable = [
        address
        for address in addresses
        if not (IPv4Address(address).is_loopback or IPv4Address(address).is_link_local)
    ]
    if not usable:
        raise CompanionError("This machine is on no network; join the Wi-Fi, or use --no-lan.")
    return max(usable, key=lambda text: (text.startswith("192.168."), text.startswith("10.")))


def _addresses() -> Iterator[str]:
    if sys.platform == "win32":  # which answers for its own name without asking a server
        yield from socket.gethostbyname_ex(socket.gethostname())[2]
    else:
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        with socket.socket(type=socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):  # the interface has no IPv4 address
                    reply = fcntl.ioctl(handle, get_address, name.encode().ljust(64, b"\0"))
                    yield socket.inet_ntoa(reply[20:24])
