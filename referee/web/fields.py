"""The fields of a request. One that is of the wrong kind, or that nobody asked for, is refused."""

from typing import Any, TypeVar

from flask import request

from referee.core.verdict import Unreadable
from referee.core.words import quoted

Kind = TypeVar("Kind")


class Fields:
    def __init__(self, content: Any, *names: str) -> None:
        if not isinstance(content, dict):
            raise bad_request("send a JSON object")
        for name in content.keys() - names:
            raise bad_request(f"there is no field {quoted(name)}")
        self._content = content

    def get(self, name: str, kind: type[Kind]) -> Kind:
        return _checked(name, self._content.get(name), kind)

    def optional(self, name: str, kind: type[Kind]) -> Kind | None:
        return None if self._content.get(name) is None else self.get(name, kind)

    def each(self, name: str, kind: type[Kind], most: int) -> list[Kind]:
        """A list. One that is left out is empty."""
        items = self.optional(name, list) or []
        if len(items) > most:
            raise bad_request(f'"{name}" has at most {most} items')
        return [_checked(name, item, kind) for item in items]

    def texts(self, name: str) -> dict[str, str]:
        """An object whose values are all text. One that is left out is empty."""
        return {key: _checked(name, text, str) for key, text in (self.optional(name, dict) or {}).items()}

    def grid(self, name: str, side: int) -> list[list[str]]:
        return [Fields({name: row}, name).each(name, str, side) for row in self.each(name, list, side)]


def sent(*names: str) -> Fields:
    try:
        return Fields(request.get_json(silent=True), *names)
    except RecursionError:
        raise bad_request("the request is nested too deeply") from None


def bad_request(message: str) -> Unreadable:
    return Unreadable("bad-request", message)


def _checked(name: str, value: Any, kind: type[Kind]) -> Kind:
    if type(value) is not kind:
        raise bad_request(f'"{name}" is missing, or of the wrong kind')
    return value
