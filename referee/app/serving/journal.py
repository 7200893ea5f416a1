"""Who may change which table, and which changes have been made. The records themselves hold no secret.

It is a hidden file of JSON lines that only grows, so it outlasts a crash and two servers can share it.
"""

import json
import os
import secrets
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from referee.core import files, limits
from referee.core.verdict import Unreadable
from referee.core.words import counted

# Without vowels, a code is never a word.
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_OWNER_ONLY = 0o600


class Visitor(NamedTuple):
    phone: str
    """The secret that the browser keeps."""
    address: str
    is_organiser: bool = False

    @property
    def fingerprint(self) -> str:
        return sha256(self.phone.encode()).hexdigest()[:32]


@dataclass
class _Access:
    code: str
    phones: set[str] = field(default_factory=set)


class Journal:
    """Safe on threads. A table is known by its record's name."""

    def __init__(self, path: Path) -> None:
        self._path, self._read_to = path, 0
        self._lock = RLock()
        self._access: dict[str, _Access] = {}
        self._changes: dict[str, str] = {}
        self._wrong_codes: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=limits.WRONG_CODES))

    def may_change(self, table: str, visitor: Visitor) -> bool:
        return visitor.is_organiser or table in self.tables_of(visitor)

    def tables_of(self, visitor: Visitor) -> set[str]:
        """Those that the phone began or joined."""
        phone = visitor.fingerprint
        with self._lock:
            self._catch_up()
            return {table for table, access in self._access.items() if phone in access.phones}

    def code_of(self, table: str) -> str:
        """A record that was not begun on the page gets its code when one is first needed."""
        with self._lock:
            self._catch_up()
            if table not in self._access:
                self._add("code", table, self._new_code())
            return self._access[table].code

    def begin(self, table: str, visitor: Visitor, change: str) -> None:
        """Nobody who sat at a deleted table of the same name keeps their seat."""
        with self._lock:
            self._add("code", table, self._new_code())
            self._add("phone", table, visitor.fingerprint)
            self._add("change", table, change)

    def join(self, typed: str, visitor: Visitor) -> str:
        """Seats the phone at the table that has this code."""
        code = "".join(typed.split()).upper()
        with self._lock:
            wrong = self._wrong_codes[visitor.address]
            wait = len(wrong) == wrong.maxlen and wrong[0] + limits.CODE_PAUSE_SECONDS - time.monotonic()
            if wait > 0:
                minutes = counted(int(wait // 60) + 1, "minute")
                raise Unreadable("too-many-codes", f"too many wrong codes were tried; try again in {minutes}")
            self._catch_up()
            for table, access in self._access.items():
                if access.code == code:
                    self._add("phone", table, visitor.fingerprint)
                    return table
            wrong.append(time.monotonic())
        message = f"no table has this code; it is the {limits.CODE_LENGTH} letters at the top of the game"
        raise Unreadable("wrong-code", message)

    def note_change(self, table: str, change: str) -> None:
        # The move is saved by now. Without this line, sending it again is still refused as out of date.
        with self._lock, suppress(Unreadable):
            self._add("change", table, change)

    def changed_by(self, change: str) -> str | None:
        """The table that this change began or altered, if it has been made."""
        with self._lock:
            self._catch_up()
            return self._changes.get(change)

    def _new_code(self) -> str:
        taken = {access.code for access in self._access.values()}
        while (code := "".join(secrets.choice(_CODE_LETTERS) for _ in range(limits.CODE_LENGTH))) in taken:
            pass
        return code

    def _add(self, kind: str, table: str, value: str) -> None:
        try:
            self._path.parent.mkdir(exist_ok=True)
            with open(self._path, "ab", opener=lambda path, mode: os.open(path, mode, _OWNER_ONLY)) as file:
                # The first line end closes a line that a power cut left unfinished.
                file.write(f"\n{json.dumps([kind, table, value])}\n".encode())
        except OSError as error:
            raise files.cannot_write(self._path, error) from None
        self._catch_up()

    def _catch_up(self) -> None:
        try:
            if (size := self._path.stat().st_size) == self._read_to:
                return
            with self._path.open("rb") as file:
                start = file.seek(self._read_to if size > self._read_to else 0)
                whole_lines = file.read().rpartition(b"\n")[0]
        except OSError:
            self._read_to = 0
            return
        self._read_to = start + len(whole_lines) + 1
        for line in filter(None, whole_lines.split(b"\n")):
            with suppress(ValueError):
                self._take(json.loads(line))

    def _take(self, entry: object) -> None:
        match entry:
            case ["code", str(table), str(code)]:
                self._access[table] = _Access(code)
            case ["phone", str(table), str(phone)] if table in self._access:
                self._access[table].phones.add(phone)
            case ["change", str(table), str(change)]:
                self._changes[change] = table
