"""A browser's requests without a browser: to the site directly, or to a running referee."""

import json
import time
from http.client import HTTPConnection
from itertools import count
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from werkzeug.test import Client

from referee.web.guard import Keys, guarded
from referee.web.site import Invitation, create_site

HOST, KEY, LAPTOP_KEY = "127.0.0.1:8642", "the-key", "the-laptops-key"
_ids = count()


def new_id():
    return f"change-{next(_ids):012}"


def refusal(response):
    return response.status_code, response.json["faults"][0]["code"]


class AtTables:
    """`table` is always a state that the referee gave."""

    def begin(self, path, /, id=None, **content):
        return self.post(f"{path}?change={id or new_id()}", **content)

    def look(self, table):
        return self.get(f"table?{urlencode({'table': table['name']})}")

    def act(self, table, path, /, id=None, **content):
        return self.post(change_path(table, path, id or new_id()), **content)

    def send(self, photo, table=None, query=""):
        """A photo of Molecule, for a new table or else for this one. Gives its ticket."""
        id = new_id()
        path = change_path(table, "molecule/photos", id) if table else f"molecule/photos?change={id}"
        assert self.upload(path + query, photo).status_code == 200
        return id

    def wait(self, ticket):
        """The table that the photo has become, or the refusal."""
        for _ in range(2400):
            answer = self.get(f"molecule/photos/{ticket}")
            if answer.status_code != 200:
                return answer
            if answer.json["is_read"]:
                return self.look({"name": answer.json["result"]})
            time.sleep(0.05)
        raise AssertionError("the photo was not read")

    def read(self, photo, table=None, query=""):
        answer = self.wait(self.send(photo, table, query))
        assert answer.status_code == 200, answer.text
        return answer.json


def change_path(table, path, id):
    return f"{path}?{urlencode({'table': table['name'], 'seen': table['version'], 'change': id})}"


class Visitor(AtTables):
    """With no socket. It has its own cookies, so each is another phone."""

    def __init__(self, room, key=KEY, address="127.0.0.1"):
        self.room, self.folder, self.site = room, room.tables.folder, create_site(room, Invitation())
        self.key, self.address = key, address
        self.client = Client(guarded(self.site, Keys(KEY, LAPTOP_KEY), [HOST]))
        self.get("about")

    def open(self, path, method="GET", host=HOST, **more):
        more |= {"base_url": f"http://{host}", "environ_base": {"REMOTE_ADDR": self.address}}
        return self.client.open(path, method=method, buffered=True, **more)

    def get(self, path):
        return self.open(f"/{self.key}/api/{path}")

    def post(self, path, /, **content):
        return self.open(f"/{self.key}/api/{path}", "POST", json=content)

    def upload(self, path, content):
        return self.open(f"/{self.key}/api/{path}", "POST", data=content)


class Answer(NamedTuple):
    status_code: int
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Caller(AtTables):
    """Over a socket. Like a browser, it keeps its cookie when `link` gets another port."""

    def __init__(self, link):
        self.link, self.cookie = link, ""
        self.get("about")

    def get(self, path):
        return self._answer(self.start("GET", path))

    def post(self, path, /, **content):
        return self._answer(self.start("POST", path, json.dumps(content).encode()))

    def upload(self, path, content):
        return self._answer(self.start("POST", path, content))

    def start(self, method, path, body=b"", length=None):
        """Sends the request, or with `length` only its start, and gives the open connection."""
        address = urlsplit(self.link)
        connection = HTTPConnection(address.netloc, timeout=60)
        headers = {"Content-Type": "application/json", "Content-Length": len(body), "Cookie": self.cookie}
        connection.request(method, f"{address.path}api/{path}", body[:length], headers)
        return connection

    def _answer(self, connection):
        with connection.getresponse() as response:
            self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
            answer = Answer(response.status, response.read().decode())
        connection.close()
        return answer
