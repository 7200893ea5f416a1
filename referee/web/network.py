"""Where the referee listens. Addresses come from this machine's interfaces, never from another host."""

import errno
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

from referee.core.verdict import Unreadable
from referee.core.words import cause

LOOPBACK = "127.0.0.1"

# Containers, virtual machines and tunnels, which no phone in the room can reach.
_VIRTUAL = re.compile(
    r"^(?:docker|podman|cni|lx[cd]|br-|bridge|veth|virbr|vbox|vm|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vpn|tunnel|wireguard|wintun|nordlynx|tailscale|zerotier|hyper-v|anyconnect",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(?:wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


def lan_addresses() -> list[str]:
    """Wi-Fi first, and virtual adapters last. One that the whole internet could reach is left out."""
    adapters = sorted(
        ifaddr.get_adapters(),
        key=lambda one: (bool(_VIRTUAL.search(one.nice_name)), not _WIRELESS.search(one.nice_name)),
    )
    found = (IPv4Address(entry.ip) for one in adapters for entry in one.ips if isinstance(entry.ip, str))
    local = (
        ip for ip in found if not (ip.is_global or ip.is_loopback or ip.is_link_local or ip.is_unspecified)
    )
    return list(dict.fromkeys(map(str, local)))


def listen(port: int, lan: bool) -> dict[str, socket.socket]:
    """By `address:port`, with loopback first. Port 0 is any that is free."""
    sockets: dict[str, socket.socket] = {}
    try:
        for address in (LOOPBACK, *(lan_addresses() if lan else ())):
            if listener := _bound(address, port):
                port = port or listener.getsockname()[1]
                sockets[f"{address}:{port}"] = listener
        if lan and len(sockets) < 2:
            raise Unreadable("no-network", "this machine is on no local network; join the phones' Wi-Fi")
    except Unreadable:
        _close(sockets.values())
        raise
    return sockets


def _bound(address: str, port: int) -> socket.socket | None:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        # Windows lists the address of an adapter that is unplugged.
        if error.errno == errno.EADDRNOTAVAIL and address != LOOPBACK:
            return None
        reason = "another program has it" if error.errno == errno.EADDRINUSE else cause(error)
        raise Unreadable("cannot-listen", f"port {port} cannot be used: {reason}") from None


def _close(sockets: Iterable[socket.socket]) -> None:
    for listener in sockets:
        listener.close()
