"""Where the server listens."""

import socket
from ipaddress import ip_address

import psutil

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vethernet", "tun", "utun", "tail")


def free_port(address: str, wanted: int | None, default: int) -> int:
    """A port that was asked for, or else the default; if that is busy, any free one."""
    for port in (default, 0) if wanted is None else (wanted,):
        try:
            with socket.create_server((address, port)) as probe:
                return int(probe.getsockname()[1])
        except (OSError, OverflowError) as error:
            reason = getattr(error, "strerror", None) or str(error)
    raise ValueError(f"Cannot listen on port {wanted}: {reason}.")


def classroom_hosts() -> list[str]:
    """This machine's addresses on its networks, those of real adapters first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ip_address(each.address).is_link_local, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and not ip_address(each.address).is_loopback
    ]
    if not found:
        raise ValueError("--classroom needs a network, and this machine is on none.")
    return [host for *_, host in sorted(found)]
