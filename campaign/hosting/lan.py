"""Where the players' phones can reach this computer. Nothing here sends a packet."""

import io
import re
from ipaddress import IPv4Address

import ifaddr
import segno
from django.conf import settings

# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|podman|vmnet|vbox|u?tun|tap|wg|zt|tailscale)"
    r"|hyper-v|virtualbox|vmware|vpn",
    re.IGNORECASE,
)
WHITE_ON_BLACK = "\033[97;40m{}\033[0m"


def addresses() -> list[str]:
    """This computer's addresses that a phone is likeliest to reach, with the best first."""
    found = {
        address: (bool(VIRTUAL.search(adapter.nice_name)), address.is_link_local, address.is_global)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback and not address.is_unspecified
    }
    best = [str(address) for address, kind in found.items() if kind == min(found.values())]
    return sorted(best, key=lambda address: not address.startswith("192.168."))


def admit(hosts: list[str], port: int) -> list[str]:
    """Allow these hosts, and return the addresses that players type. Invites use the first."""
    table = [f"http://{host}:{port}" for host in hosts]
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *hosts]
    settings.TABLE_ADDRESS = table[0] if table else ""
    return table


def qr_code(address: str, *, coloured: bool) -> str:
    """Draw a QR code in text. `coloured` sets white on black, so it scans on any terminal."""
    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, border=2, compact=True)
    lines = drawing.getvalue().splitlines()
    return "\n".join(WHITE_ON_BLACK.format(line) if coloured else line for line in lines)
