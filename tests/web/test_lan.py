"""`--lan` for real: a laptop and a phone in two network namespaces of the test's own, joined by a cable."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.web.conftest import ROOT

# The addresses are reserved for documentation, and the namespaces have no other link.
NETWORK = """
ip link set lo up
unshare --net sleep 600 & phone=$!
trap 'kill $phone' EXIT
until [ "$(readlink /proc/$phone/ns/net)" != "$(readlink /proc/$$/ns/net)" ]; do sleep 0.05; done
ip link add docker0 type veth peer name spare
ip address add 198.51.100.1/24 dev docker0
ip link set docker0 up
ip link add wlan0 type veth peer name wifi netns $phone
ip address add 192.0.2.1/24 dev wlan0
ip link set wlan0 up
in_phone="nsenter --target $phone --net"
$in_phone ip address add 192.0.2.2/24 dev wifi
$in_phone ip link set wifi up
"""
SERVE = """
mkfifo "$2/printed"
"$1" -m referee serve "$2/games" --lan --no-browser > "$2/printed" & server=$!
trap 'kill $phone $server' EXIT
exec 3< "$2/printed"
read -r own <&3
read -r shared <&3
$in_phone "$1" -c "$3" "${own##* }" "${shared##* }"
"""
PHONE = """
import json, sys
from urllib.parse import urlsplit
sys.path.append("tests/web")
from visitor import Caller

own, shared = sys.argv[1:]
phone = Caller(shared)
table = phone.begin("elementis/tables", players=["Ada", "Ben"], board="3x3", mode="normal").json
print(json.dumps({
    "address": urlsplit(shared).hostname,
    "scores": phone.act(table, "elementis/move", move="a1 air").json["scores"],
    "is_organiser": phone.get("about").json["is_organiser"],
    "another_phone": Caller(shared).act(table, "table/end").status_code,
    "laptops_link": Caller(own.replace("127.0.0.1", "192.0.2.1")).get("about").status_code,
}))
"""


def in_own_network(script, *arguments):
    command = ["unshare", "--map-root-user", "--net", "bash", "-ec", script, "-", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=180)


def test_a_phone_on_the_wifi_plays_but_is_not_the_laptop(tmp_path):
    if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        pytest.skip("network namespaces need Linux, with unshare, nsenter and ip")
    if (tried := in_own_network(NETWORK)).returncode:
        pytest.skip(f"network namespaces cannot be made here: {tried.stderr.strip()}")
    done = in_own_network(NETWORK + SERVE, sys.executable, tmp_path, PHONE)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "address": "192.0.2.1",
        "scores": [["Ada", 1], ["Ben", 0]],
        "is_organiser": False,
        "another_phone": 403,
        "laptops_link": 403,
    }
    assert "Ada: a1 air" in next((tmp_path / "games").glob("*.txt")).read_text()
