"""Telling a setting from a title, among the lines above `game:`.

A title is skipped. To skip `Modes: junior` or `mode aggressive` as well would change the verdict, so a line
that has a key's word and a value of that key's kind is read as the setting. `Results of week 3` is a title.
"""

import re
from collections.abc import Sequence

# What each key's value looks like. A player's name stands for {name}.
_VALUES = {
    "mode": r"\w+(?:(?: ?[,;+&] ?| and )\w+)*",
    "rules": r".+\.(?:ya?ml|txt)[\"']?",
    "reference": r"card|full|valence|.+\.(?:ya?ml|txt)[\"']?",
    "seed": r"-?[0-9]+",
    "result": r"{name}[ :=]+[+-]?[0-9]+\b.*",
    "turn": r"{name}",
    "players": r"[^,;]+[,;].+|[2-4]",
    "board": r"[0-9]+ ?[x×] ?[0-9]+",
    "paper": r"a[0-9]|letter|legal|[0-9.]+ ?[x×] ?[0-9.]+(?: ?mm)?",
    "order": r"(?:un)?known",
}
_SETTING = r"(?i)(?:(?:the|game|house|final) )?(?P<word>[a-z]+)(?P<sign> ?[:=] ?| - | is | )(?P<value>.+)"


def as_setting(text: str, players: Sequence[str]) -> tuple[str, str] | None:
    """The key and the value, if the line is a setting."""
    text = " ".join(text.strip("#*_. \t").split())
    if mode := re.fullmatch(r"(?i)(\w+) mode", text):
        return "mode", mode[1]
    setting = re.fullmatch(_SETTING, text)
    key = setting and _key(setting["word"].lower())
    if not setting or not key:
        return None
    # After a colon, a near miss of "mode" can be nothing else, whatever its value.
    if key == "mode" and setting["sign"].strip() in (":", "="):
        return key, setting["value"]
    name = f"(?:{'|'.join(map(re.escape, players))}|player ?[1-4])" if players else "(?:player ?[1-4])"
    fits = re.fullmatch(_VALUES[key].replace("{name}", name), setting["value"], re.IGNORECASE)
    return (key, setting["value"]) if fits else None


def _key(word: str) -> str | None:
    """The key that this word is, but for a plural or swapped letters."""
    word = "result" if word in ("score", "scores") else word
    letters = sorted(word.removesuffix("s"))
    return next(
        (key for key in _VALUES if key[0] == word[0] and letters == sorted(key.removesuffix("s"))), None
    )
