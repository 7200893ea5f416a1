"""Players' names: how each is spelt, their order, and those that may be one person."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations, takewhile
from operator import eq

# Shorter names differ by a letter too easily, as Al and Ali or Jo and Mo do.
_SHORTEST = 3
_LONGEST = 40
# Letters that Unicode does not take apart into a letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def better_spelling(first: str, later: str) -> str:
    """A name is shown as it was first written with a capital."""
    return later if first.islower() else first


def alphabetical(name: str) -> tuple[list[str], str]:
    """A key that puts ann before Émile before Zoe, and Team 2 before Team 10."""
    return [word.zfill(_LONGEST) if word.isdecimal() else word for word in _words(name)], name


def look_alikes(names: Iterable[str], games: Iterable[Collection[str]]) -> list[tuple[str, str]]:
    """Pairs of `names`. Two who have played each other in one of `games` are two people."""
    met = {frozenset(pair) for players in games for pair in combinations(map(str.casefold, players), 2)}
    words = {name: _words(name) for name in names}
    shelves: dict[str, set[str]] = {}
    for name in words:
        for key in _keys(words[name]):
            shelves.setdefault(key, set()).add(name)
    pairs = {pair for shelf in shelves.values() for pair in combinations(sorted(shelf), 2)}
    return sorted(
        (first, second)
        for first, second in pairs
        if frozenset((first.casefold(), second.casefold())) not in met and _alike(words[first], words[second])
    )


def _words(name: str) -> list[str]:
    """Without letter case, accents and punctuation."""
    letters = unicodedata.normalize("NFKD", name[:_LONGEST].casefold()).translate(_PLAIN_LETTERS)
    return re.findall(r"[^\W_]+", "".join(char for char in letters if not unicodedata.combining(char)))


def _keys(words: list[str]) -> Iterator[str]:
    """Names that are alike share one of these, which saves comparing every pair."""
    if whole := "".join(words):
        yield from (words[0], whole[:_SHORTEST], whole[-_SHORTEST:], "".join(sorted(words)), whole)
        yield from (whole[:at] + whole[at + 1 :] for at in range(len(whole)))


def _alike(first: list[str], second: list[str]) -> bool:
    first, second = sorted((first, second), key=lambda words: len("".join(words)))
    short, long = "".join(first), "".join(second)
    if short == long or sorted(first) == sorted(second) or first == second[: len(first)]:
        return True
    if len(short) < _SHORTEST or re.findall("[0-9]+", short) != re.findall("[0-9]+", long):
        return False
    # Ben K and Ben L were written so to tell them apart.
    if first[:-1] == second[:-1] != [] and len(first[-1]) == len(second[-1]) == 1:
        return False
    return long.startswith(short) or _one_slip(short, long)


def _one_slip(short: str, long: str) -> bool:
    """A letter left out, changed, or swapped with the next."""
    same = sum(takewhile(bool, map(eq, short, long)))
    short, long = short[same:], long[same:]
    if short == long[1:] or short == long[1::-1] + long[2:]:
        return True
    # Among short names, another letter makes another name: Tim and Tom, or Mary and Gary.
    return short[1:] == long[1:] and same + len(short) > _SHORTEST + (same == 0)
