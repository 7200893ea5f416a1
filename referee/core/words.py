"""Small pieces of English for verdicts."""

from collections.abc import Iterable


def listing(items: Iterable[object], joiner: str = "and") -> str:
    """`a, b and c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 tile`, `2 tiles`."""
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"


def quoted(text: str, longest: int = 40) -> str:
    """A user's text inside a message, cut so that one bad line cannot flood the screen."""
    return f'"{text}"' if len(text) <= longest else f'"{text[:longest]}…"'


def cause(error: Exception) -> str:
    """`no space left on device`."""
    return str(getattr(error, "strerror", None) or error).lower()


def sentences(first: str, second: str) -> str:
    """A fault's message, which has no full stop but may end in a question, and what follows it."""
    return f"{first}{'' if first.endswith('?') else '.'} {second}"
