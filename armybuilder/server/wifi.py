"""Serving a club's wi-fi: this machine's address, found by asking only this machine, and its QR code."""

import io
import socket
import struct
import sys
from contextlib import suppress
from ipaddress import IPv4Address

import segno
from django.conf import settings

# Containers, virtual machines and VPNs, which a phone on the wi-fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "tailscale")
_RUNNING = 0x40


def admit(addresses: list[str]) -> None:
    """Answer to the local network. Call this before the application is built."""
    settings.WIFI_ADDRESS = addresses[0] if addresses else ""
    if settings.EMAIL_HOST:
        # A reset link names the host that was asked for, so that must be this machine and no other.
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *addresses]
    else:
        settings.ALLOWED_HOSTS = ["*"]
        settings.MIDDLEWARE = [*settings.MIDDLEWARE, "armybuilder.server.middleware.local_names_only"]


def likeliest_first(interfaces: list[tuple[str, str]]) -> list[str]:
    """Of (interface, address) pairs, the addresses that another device might reach."""

    def rank(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0], IPv4Address(interface[1])
        home = address.packed.startswith(bytes([192, 168]))
        return name.startswith(_VIRTUAL), address.is_link_local, not address.is_private, not home

    return [address for _, address in sorted(interfaces, key=rank) if not IPv4Address(address).is_loopback]


def interfaces() -> list[tuple[str, str]]:
    found = []
    if sys.platform == "win32":
        # Windows answers for its own name from its adapters.
        with suppress(OSError):
            found = [("", address) for address in socket.gethostbyname_ex(socket.gethostname())[2]]
        return found
    import fcntl

    # SIOCGIFFLAGS and SIOCGIFADDR, as Linux numbers them and as macOS and the BSDs do.
    get_flags, get_address = (0x8913, 0x8915) if sys.platform == "linux" else (0xC0206911, 0xC0206921)
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, name in socket.if_nameindex():
            asked = struct.pack("256s", name.encode())
            with suppress(OSError):
                if struct.unpack_from("H", fcntl.ioctl(handle, get_flags, asked), 16)[0] & _RUNNING:
                    found.append((name, socket.inet_ntoa(fcntl.ioctl(handle, get_address, asked)[20:24])))
    return found


def qr_code(url: str, *, colour: bool) -> str:
    """Drawn light on dark. With `colour` that holds whatever the terminal's own colours are."""
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, compact=True)
    return "\n".join(f"\033[97;40m{line}\033[0m" if colour else line for line in drawn.getvalue().splitlines())
