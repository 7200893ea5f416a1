"""The site behind its guard, on waitress."""

import logging
import secrets
import sys
from contextlib import suppress

import waitress

from referee.app.serving.room import Room
from referee.core import limits
from referee.web import network
from referee.web.guard import Keys, guarded
from referee.web.site import Invitation, create_site

_KEY_BYTES = 16
# A browser holds six connections open, so this is 80 phones. Windows can watch no more than 512.
_CONNECTIONS = 480
# A photo that is arriving takes a second file, and the workers have their pipes.
_OPEN_FILES = 3 * _CONNECTIONS
# A move waits its turn for Python many times over, so it must not wait long behind a machine that thinks.
_THREAD_TURN_SECONDS = 0.0005
_SETTINGS = {
    "threads": 16,
    "connection_limit": _CONNECTIONS,
    "asyncore_use_poll": True,
    "channel_timeout": 15,
    "cleanup_interval": 2,
    "max_request_body_size": limits.UPLOAD_BYTES + 1,
    "recv_bytes": 256 * 1024,
    "ident": "referee",
}


class Server:
    """It listens from the moment that it is made. `command` starts it again with `--lan`."""

    def __init__(self, room: Room, port: int, lan: bool, command: str) -> None:
        _allow_open_files()
        sockets = network.listen(port, lan)
        keys = Keys(secrets.token_urlsafe(_KEY_BYTES), secrets.token_urlsafe(_KEY_BYTES))
        own = next(iter(sockets))
        self.link = f"http://{own}/{keys.organiser}/"
        as_a_phone, *self.lan_links = (f"http://{host}/{keys.room}/" for host in sockets)
        invitation = Invitation(self.lan_links, as_a_phone, command, network.lan_addresses() if lan else [])
        hosts = [*sockets, own.replace(network.LOOPBACK, "localhost")]
        site = guarded(create_site(room, invitation), keys, hosts)
        # A queue of requests is normal here, and no news to the organiser.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._waitress = waitress.create_server(site, sockets=list(sockets.values()), **_SETTINGS)

    def run(self) -> None:
        """Until Ctrl-C."""
        sys.setswitchinterval(_THREAD_TURN_SECONDS)
        self._waitress.run()


def _allow_open_files() -> None:
    """macOS starts a program with 256, which 39 phones use up."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _OPEN_FILES)
        if 0 <= allowed < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
