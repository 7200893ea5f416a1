"""`referee serve`. Only loopback is ever used: with --lan, the interfaces and sockets are stand-ins."""

import errno
import json
import os
import re
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from typer.testing import CliRunner
from werkzeug.test import Client

from referee.cli.app import app
from referee.core import limits
from referee.web.network import lan_addresses
from tests.web.visitor import Caller

WIFI, CONTAINER = "192.0.2.7", "198.51.100.1"


@pytest.fixture(autouse=True)
def own_signals(monkeypatch):
    """The command may run in the tests' process, whose handlers must stay."""
    monkeypatch.setattr("signal.signal", lambda *_: None)


def ask(link, path, body=None, **headers):
    address = urlsplit(link)
    connection = HTTPConnection(address.netloc, timeout=60)
    headers = {"Content-Type": "application/json"} | headers
    connection.request("GET" if body is None else "POST", address.path + path, body, headers)
    with connection.getresponse() as response:
        answer = response.status, response.read().decode()
    connection.close()
    return answer


@pytest.mark.skipif(os.name != "posix", reason="Ctrl-C cannot be sent to one process")
def test_a_restart_keeps_the_saved_games_and_changes_the_key(serving, sure, tmp_path, referee):
    with serving(tmp_path) as first:
        name = Caller(first.link).read(sure.jpeg)["name"]
        saved = [tmp_path / name, (tmp_path / name).with_suffix(".jpg")]
        assert {report["source"] for report in referee("validate", tmp_path, "--json").reports} <= set(
            map(str, saved)
        )
        assert first.stop().endswith("The referee has stopped.\n")
    assert set(tmp_path.iterdir()) == {*saved, tmp_path / ".referee"}
    with serving(tmp_path, port=urlsplit(first.link).port) as second:
        assert ask(first.link, "")[0] == 403
        (game,) = json.loads(ask(second.link, "api/evening")[1])["games"]
        assert (game["name"], dict(game["scores"])) == (name, sure.answer["scores"])


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(serving, tmp_path):
    with serving(tmp_path) as running:
        too_long = {"Content-Length": str(limits.UPLOAD_BYTES + 1)}
        assert ask(running.link, "api/molecule/photos", b"", **too_long)[0] == 413
        assert ask(running.link, "")[0] == 200


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such limit")
def test_a_room_of_phones_is_served_where_a_program_starts_with_few_open_files(serving, tmp_path):
    import resource

    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, usual[1]))
        try:
            link = stack.enter_context(serving(tmp_path)).link
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual[0], 1024), usual[1]))
        held = [
            stack.enter_context(closing(HTTPConnection(urlsplit(link).netloc, timeout=10)))
            for _ in range(300)
        ]
        for connection in held:
            connection.request("GET", f"{urlsplit(link).path}api/about")
        assert {connection.getresponse().status for connection in held} == {200}


def test_a_port_that_is_taken_is_named(referee, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = referee("serve", tmp_path, "--no-browser", "--port", taken.getsockname()[1])
    assert result.exit_code == 2 and "another program has it; choose another" in result.output
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def machine(monkeypatch):
    """Records what would be listened on and opened. Making any real socket fails the test."""
    seen = SimpleNamespace(
        adapters={"lo": "127.0.0.1", "docker0": CONTAINER, "wlan0": WIFI}, bound=[], opened=[], unplugged=[]
    )

    def adapters():
        entries = {
            name: [SimpleNamespace(ip=("::1", 0, 0)), SimpleNamespace(ip=ip)]
            for name, ip in seen.adapters.items()
        }
        return [SimpleNamespace(nice_name=name, ips=ips) for name, ips in entries.items()]

    def listener(address):
        if address[0] in seen.unplugged:
            raise OSError(errno.EADDRNOTAVAIL, "no such address")
        seen.bound.append(address[0])
        return SimpleNamespace(getsockname=lambda: address, close=lambda: None)

    def server(site, **settings):
        def get(link):
            address = urlsplit(link)
            sender = {"REMOTE_ADDR": address.hostname.replace("localhost", "127.0.0.1")}
            return Client(site).get(address.path, headers={"Host": address.netloc}, environ_base=sender)

        seen.get = get
        return SimpleNamespace(run=lambda: None)

    monkeypatch.setattr("ifaddr.get_adapters", adapters)
    monkeypatch.setattr("waitress.create_server", server)
    monkeypatch.setattr("socket.create_server", listener)
    for name in ("bind", "connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, name, lambda *_: pytest.fail("a real socket was used"))
    monkeypatch.setattr("webbrowser.open", lambda link: seen.opened.append(link) or True)
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)
    return seen


def scanned(printed):
    """The QR code in a terminal's output, where each character is two light or dark squares."""
    rows = [line for line in printed.splitlines() if line and set(line) <= set("█▀▄ ")]
    light = [[mark in halves for mark in row] for row in rows for halves in ("█▀", "█▄")]
    picture = np.pad(np.kron(np.uint8(light), np.full((8, 8), 255, np.uint8)), 32, constant_values=255)
    return cv2.QRCodeDetector().detectAndDecode(picture)[0]


def test_without_lan_it_listens_on_loopback_and_opens_the_browser(referee, machine, tmp_path):
    result = referee("serve", tmp_path)
    assert machine.bound == ["127.0.0.1"] and "add --lan" in result.output
    assert machine.opened == re.findall(r"http://127\.0\.0\.1:8642/[\w-]{22}/", result.output) != []
    assert machine.get(machine.opened[0].replace("127.0.0.1", "localhost")).status_code == 200
    assert machine.get(machine.opened[0].replace("127.0.0.1", WIFI)).status_code == 403


def test_with_lan_the_code_leads_to_the_wifi_address(referee, machine, tmp_path):
    result = referee("serve", tmp_path, "--lan")
    link = scanned(result.output)
    assert link.startswith(f"http://{WIFI}:8642/") and link in result.output
    assert machine.bound == ["127.0.0.1", WIFI, CONTAINER] and machine.opened[0].endswith("#share")
    assert machine.get(f"{link}api/invitation").json["links"][0] == link
    assert machine.get(f"http://{WIFI}:8642/").status_code == 403


@pytest.mark.parametrize(
    "wifi", ["wlan0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz", "Realtek 8822CE Wireless LAN"]
)
@pytest.mark.parametrize(
    "other",
    ["WireGuard Tunnel", "NordLynx Tunnel", "Wintun Userspace Tunnel", "bridge100", "docker0", "Acme"],
)
def test_the_wifi_comes_before_any_other_adapter(machine, wifi, other):
    machine.adapters = {other: CONTAINER, wifi: WIFI}
    assert lan_addresses() == [WIFI, CONTAINER]
    machine.adapters = {other: CONTAINER, "eth0": WIFI}
    assert (lan_addresses()[0] == WIFI) == (other != "Acme")


def test_the_invitation_says_when_the_laptop_has_joined_another_network(referee, machine, tmp_path):
    link = scanned(referee("serve", tmp_path, "--lan").output)
    assert not machine.get(f"{link}api/invitation").json["has_moved"]
    machine.adapters["wlan0"] = "203.0.113.5"
    assert machine.get(f"{link}api/invitation").json["has_moved"]


@pytest.mark.skipif(os.name != "posix", reason="Windows quotes in another way")
def test_without_lan_the_laptop_is_shown_its_own_command_with_lan(referee, machine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house.yaml").write_text("compounds:\n  - NaCl2\n")
    referee("serve", "our club", "--scrabble-rules", "house.yaml", "--port", 9000)
    invitation = machine.get(f"{machine.opened[0]}api/invitation").json
    assert invitation["command"] == "referee serve 'our club' --port 9000 --scrabble-rules house.yaml --lan"
    assert "command" not in machine.get(f"{invitation['as_a_phone']}api/invitation").json


def test_it_says_when_no_browser_can_be_opened(referee, machine, tmp_path, monkeypatch):
    assert "No browser" not in referee("serve", tmp_path).output
    monkeypatch.setattr("webbrowser.open", lambda link: False)
    assert "No browser could be opened" in referee("serve", tmp_path).output


def test_a_terminal_that_cannot_draw_the_code_gets_the_link(machine, tmp_path):
    result = CliRunner(charset="cp1252").invoke(app, ["serve", str(tmp_path), "--lan"])
    assert f"http://{WIFI}:8642/" in result.output and "cannot draw the code" in result.output
    assert "??" not in result.output


def test_an_unplugged_adapter_is_passed_over(referee, machine, tmp_path):
    machine.unplugged.append(WIFI)
    assert scanned(referee("serve", tmp_path, "--lan").output).startswith(f"http://{CONTAINER}:")


@pytest.mark.parametrize("address", ["127.0.0.2", "169.254.0.5", "0.0.0.0", "1.2.3.4"])
def test_lan_needs_a_local_network(referee, machine, tmp_path, address):
    machine.adapters = {"lo": "127.0.0.1", "eth0": address}
    result = referee("serve", tmp_path, "--lan")
    assert result.exit_code == 2 and "no local network" in result.output and machine.bound == ["127.0.0.1"]


def test_a_folder_or_house_rules_that_cannot_be_used_stop_it_at_once(referee, machine, tmp_path):
    (tmp_path / "file").write_text("colour: blue\n")
    for options in (
        [tmp_path / "file"],
        [tmp_path, "--scrabble-rules", tmp_path / "file"],
        [tmp_path, "--molecule-rules", "lost.yaml"],
    ):
        result = referee("serve", *options)
        assert result.exit_code == 2 and str(options[-1]) in result.output
    assert machine.bound == []
