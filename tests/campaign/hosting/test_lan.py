import errno
import socket
from contextlib import closing

import ifaddr
import pytest
import segno

from campaign.hosting import lan, server


@pytest.fixture
def adapters(monkeypatch):
    def have(**addresses):
        found = [
            ifaddr.Adapter(
                name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("::1", 0, 0), 64, name)]
            )
            for name, ip in {"lo": "127.0.0.1", **addresses}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return have


@pytest.mark.parametrize(
    ("have", "expected"),
    [
        ({"docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlan0": "172.20.10.3"}, ["172.20.10.3"]),
        ({"eth0": "10.0.0.4", "wlan0": "192.168.1.5"}, ["192.168.1.5", "10.0.0.4"]),
        ({"eth0": "169.254.3.3", "ppp0": "11.0.0.1", "en0": "10.0.0.4"}, ["10.0.0.4"]),
        ({"eth0": "169.254.3.3", "docker0": "172.17.0.1"}, ["169.254.3.3"]),
        ({}, []),
    ],
)
def test_the_tables_network_is_picked_out(adapters, have, expected):
    adapters(**have)
    assert lan.addresses() == expected


def test_the_address_is_admitted_and_given_to_invites(settings):
    settings.ALLOWED_HOSTS, settings.TABLE_ADDRESS = ["localhost"], ""
    assert lan.admit(["192.168.1.5", "10.0.0.4"], 8000)[1] == "http://10.0.0.4:8000"
    assert settings.ALLOWED_HOSTS == ["localhost", "192.168.1.5", "10.0.0.4"]
    assert settings.TABLE_ADDRESS == "http://192.168.1.5:8000"


def test_the_qr_code_is_the_address():
    address = "http://192.168.1.5:8000"
    rows = [
        [int(block not in ("█", half)) for block in line[2:-2]]
        for line in lan.qr_code(address, coloured=False).splitlines()
        for half in "▀▄"
    ]
    expected = [list(row) for row in segno.make_qr(address).matrix]
    assert rows[2 : 2 + len(expected)] == expected


def test_only_loopback_is_served_unless_asked():
    (listening,) = server.listen(0).values()
    with closing(listening):
        assert listening.getsockname()[0] == "127.0.0.1"


def test_an_adapter_that_is_down_is_passed_over(monkeypatch):
    real = socket.create_server

    def create_server(address):
        if address[0] == "127.0.0.2":
            raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")
        return real(("127.0.0.1", 0))

    monkeypatch.setattr(socket, "create_server", create_server)
    sockets = server.listen(0, ["127.0.0.2", "127.0.0.3"])
    for listening in sockets.values():
        listening.close()
    assert list(sockets) == ["127.0.0.1", "127.0.0.3"]
