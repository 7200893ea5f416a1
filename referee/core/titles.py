"""Telling a title from a part of the game.

A title is skipped. To skip `Modes: junior` or `8G H2O` as well would change the verdict, so a line that is
plainly a setting is used, and one that could be a move, a mode, a name or a score is refused.
"""

import re
from collections.abc import Callable, Collection, Sequence

from referee.core.lines import Line, is_end, parse_line
from referee.core.tables import separator_of, split_row
from referee.core.verdict import Unreadable
from referee.core.words import quoted

# What each key's value looks like. A player's name stands for {name}.
_VALUES = {
    "mode": r"\w+(?:(?: ?[,;+&] ?| and )\w+)*",
    "rules": r".+\.(?:ya?ml|txt)[\"']?",
    "reference": r"card|full|valence|.+\.(?:ya?ml|txt)[\"']?",
    "seed": r"-?[0-9]+",
    "result": r"{name}[ :=,-]+[+-]?[0-9]+\b.*",
    "turn": r"{name}",
    "players": r"[^,;]+[,;].+|[2-4]",
    "board": r"[0-9]+ ?[x×] ?[0-9]+",
    "paper": r"a[0-9]|letter|legal|[0-9.]+ ?[x×] ?[0-9.]+(?: ?mm)?",
    "order": r"(?:un)?known",
}
# These keys came after titles were allowed, so with any other value they are still a title's words.
_LATER_VALUES = {"moves": r"\W*unknown\W*", "rounds": "[0-9]+", "edition": "[0-9]"}
_LATER_VALUES |= dict.fromkeys(("winner", "machines"), ".*{name}.*")
_SETTING = r"(?i)(?:(?:the|game|house|final) )?(?P<word>[a-z]+)(?P<sign> ?[:=] ?,?| - | is | )(?P<value>.+)"
_WHO_STARTS = (
    r"(?i)\b({name})(?: (?:is )?to (?:move|play|start)(?! {name})| start(?:s|ed)|'s (?:turn|move|go)"
    r"|(?: goes| went| moves| plays)? (?:first|next)(?! \w))\b"
    r"|^(?:(?:first|next)(?: player)?|to (?:move|play)|whose turn): ({name})$"
)
# With only these words in its part of a title, a mode's name means the mode. "Biology Club" does not.
_ABOUT_A_MODE = {"molecular", "scrabble", "elementis", "game", "rules", "variant", "version", "style"}
_ABOUT_A_MODE |= {"we", "play", "played", "playing", "with", "in", "the", "and"}
# These change no score, and are common in titles such as "The Scrabble Challenge".
_EVERYDAY_MODES = {"junior", "speed", "challenge"}
_SCHOOL_SUBJECTS = {"biology", "organic"}
_POINTS = r"[+-]?[0-9]{1,3}(?: ?(?:points?|pts))?"
# A number in the next cell belongs to such a word, and is no score.
_LABEL = (
    r"(?i).*(?:\b(?:week|year|class|room|game|match|board|no|group|grade|page|sheet|term|period|lesson|set|lab"
    r"|unit|session|day|block|hour|heat|pair|team|section|bench)\.?|:)"
)
_MARKUP = "#*_. \t,;\"'"


def as_setting(text: str, players: Sequence[str]) -> tuple[str, str] | None:
    """The key and the value, if the line has a key's word and a value of that key's kind."""
    text = " ".join(text.replace('"', "").strip(_MARKUP).split())
    if mode := re.fullmatch(r"(?i)(\w+) mode", text):
        return "mode", mode[1]
    setting = re.fullmatch(_SETTING, text)
    key = setting and _key(setting["word"].lower())
    if not setting or not key:
        return None
    # After a colon, a near miss of "mode" can be nothing else, whatever its value.
    if key == "mode" and setting["sign"].strip(" ,") in (":", "="):
        return key, setting["value"]
    fits = re.fullmatch(_VALUES[key].replace("{name}", _any_name(players)), setting["value"], re.IGNORECASE)
    return (key, setting["value"]) if fits else None


def as_first_turn(text: str, players: Sequence[str]) -> tuple[str, str] | None:
    """The same for a caption such as `Ben to move`."""
    first = re.search(_WHO_STARTS.replace("{name}", _any_name(players)), text.strip(_MARKUP))
    return first and ("turn", first[1] or first[2])


def is_title_word(key: str, value: str, players: Sequence[str]) -> bool:
    """Whether a line such as `Edition: spring` only looks like a setting."""
    pattern = _LATER_VALUES.get(key, ".*").replace("{name}", _any_name(players) if players else "")
    return not re.fullmatch(pattern, value, re.IGNORECASE)


def check_title(
    line: Line, players: Sequence[str], other_modes: Collection[str], is_play: Callable[[Line], bool]
) -> None:
    """Refuses what could be part of the game. `other_modes` are those that it is not played in."""
    name, whole = _any_name(players), line.whole
    cells = [cell for cell in split_row(whole, separator_of(whole)) if cell.strip(_MARKUP)]
    names_all = all(
        any(half.casefold() in whole.casefold() for half in _halves(player)) for player in players
    )

    def is_move(text: str) -> bool:
        part = parse_line(text, line.number)
        return is_play(part) or bool(part.text and re.fullmatch(name, part.name or "", re.IGNORECASE))

    if is_end(whole) or any(map(is_move, [whole, " ".join(cells), " ".join(whole.split()[-2:]), *cells])):
        message = "this is part of the game, but stands where a title does; move it down among the turns"
        raise Unreadable("misplaced-turn", message, line.number)
    for before, cell in zip(["", *cells], cells, strict=False):
        if before.strip(": ").casefold() in ("name", "subject") and not re.search("[0-9]", cell):
            continue
        words = cell.strip(_MARKUP).casefold()
        key, _ = (":" in cell and as_setting(cell, players)) or (None, "")
        if mode := _mode_named(words, other_modes):
            kind, advice = "a mode", f'write "mode: {mode}"'
        elif key not in (None, "mode") or (key and any(mode in words for mode in other_modes)):
            kind, advice = "a setting", "give it a line of its own"
        elif re.fullmatch(rf"(?:{name}[ :=-]+{_POINTS}\W*)+", words, re.IGNORECASE) or (
            re.fullmatch(_POINTS, words) and not re.fullmatch(_LABEL, before)
        ):
            kind, advice = "a score", 'put it in its turn or on a "result:" line'
        elif re.fullmatch(name, words, re.IGNORECASE) and not names_all:
            kind, advice = "a turn without its move", "add the move"
        else:
            continue
        message = f'{quoted(cell)} could be {kind}; {advice}, or put "note:" before it if it is only a remark'
        raise Unreadable("unknown-line", message, line.number)


def title_parts(text: str) -> list[str]:
    """`Week 2: Molecule (8 Oct)` has three."""
    return [part.strip() for part in re.split(r"[()]|:(?![0-9])| - ", text) if part.strip()]


def mentions(text: str, words: Collection[str]) -> bool:
    """Whether one of these words, which are in lower case, stands whole in the text."""
    return any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text.casefold()) for word in words if word)


def _mode_named(text: str, modes: Collection[str]) -> str | None:
    for part in (text, *title_parts(text)):
        words = set[str](re.findall(r"\w+", part))
        named = words - _ABOUT_A_MODE
        if named <= set(modes) and not words <= _SCHOOL_SUBJECTS and (scoring := named - _EVERYDAY_MODES):
            return min(scoring)
    return next((mode for mode in modes if text == mode or f"{mode} mode" in text), None)


def _any_name(players: Sequence[str]) -> str:
    names = (re.escape(half) for player in players for half in _halves(player))
    return f"(?:{'|'.join([*names, 'player ?[1-4]'])})"


def _halves(player: str) -> list[str]:
    """A Molecule player may be "Ada=red", and goes by either half."""
    return [half.strip() for half in (player, *player.split("=")) if half.strip()]


def _key(word: str) -> str | None:
    """The key that this word is, but for a plural or swapped letters."""
    word = "result" if word in ("score", "scores") else word
    letters = sorted(word.removesuffix("s"))
    return next(
        (key for key in _VALUES if key[0] == word[0] and letters == sorted(key.removesuffix("s"))), None
    )
