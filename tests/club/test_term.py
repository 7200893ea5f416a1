"""A seeded term, whose standings are worked out here from the rules."""

import csv
import io
import shutil
from collections import defaultdict
from datetime import date, timedelta
from html.parser import HTMLParser
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

MEMBERS = ["Ada", "Ben", "Zoë", "李雷", "=1+1", "<b>", "007"]
# (1 + 1 + 1) × 2 on the centre; 1×2 + 1 + 1×2; 1 + 2 + 2 + 2 + 2×2; a pass; 1 + 2×2.
PLAYS = [("8G", "H2O", 6), ("I7", "CO2", 5), ("7I", "CCl4", 11), ("", "pass", 0), ("G8", "HCl", 5)]


def scrabble(rng, players, flaw):
    plays, scores, rows = PLAYS[: rng.randint(2, 5)], dict.fromkeys(players, 0), []
    for turn, (square, formula, points) in enumerate(plays):
        player = players[turn % len(players)]
        scores[player] += points
        slip = flaw == "slip" and turn == 1
        rows.append(f"{player}: {square} {'NaCl3' if flaw == 'foul' else formula} +{points + slip}")
    return [*rows, *["end"] * (flaw != "unfinished")], scores


def elementis(rng, players, flaw):
    """Fire does nothing to fire, so each player keeps what they place."""
    width = rng.randint(4, 9)
    cells = [f"{column}1" for column in "abcdefghi"[:width]]
    scores = {player: len(cells[seat :: len(players)]) for seat, player in enumerate(players)}
    cells = {"unfinished": cells[:-1], "foul": [*cells[:-1], "a1"]}.get(flaw, cells)
    claim = [f"result: {players[0]} 99"] * (flaw == "slip")
    return ["board:", ". " * width, *(f"{cell} fire" for cell in cells), *claim], scores


def molecule(rng, players, flaw):
    values = {player: rng.randint(1, 4) for player in players}
    rows = [f"{player}: 5" for player in players]
    rows += [f"{player}: {values[player]} on {seat}" for seat, player in enumerate(players, 1)]
    rows += [f"{players[0]}: 5 on 1"] * (flaw == "foul") + ["end"] * (flaw != "unfinished")
    rows += [f"result: {players[0]} 99"] * (flaw == "slip")
    return rows, {player: 5 + value for player, value in values.items()}


def play_term(seed):
    """The files, each game that counts as (game, scores, flaw), and the files that do not count."""
    rng, files, games, left_out = Random(seed), {}, [], []
    for number in range(60):
        make, players = rng.choice([scrabble, elementis, molecule]), rng.sample(MEMBERS, rng.randint(2, 3))
        flaw = rng.choice([None, None, None, "slip", "reported", "unfinished", "foul"])
        rows, scores = make(rng, players, flaw)
        if flaw == "reported":
            rows = ["moves: unknown", f"result: {', '.join(f'{name} {scores[name]}' for name in players)}"]
        name = f"week {number // 6}/table {number % 6}.txt"
        header = [f"game: {make.__name__}", f"players: {', '.join(players)}", f"round: {number}"]
        files[name] = "\n".join(header + rows)
        if flaw in ("unfinished", "foul"):
            left_out.append(name)
        else:
            games.append((make.__name__, scores, flaw))
    return files, games, left_out


def added_up(games):
    """Games, wins, points, corrected and reported, by game and player."""
    totals = defaultdict(lambda: [0] * 5)
    for game, scores, flaw in games:
        for player, points in scores.items():
            gains = (1, points == max(scores.values()), points, flaw == "slip", flaw == "reported")
            for key in ((game, player), (None, player)):
                totals[key] = [had + gain for had, gain in zip(totals[key], gains, strict=True)]
    return dict(totals)


def by_player(rows):
    fields = ("games", "wins", "points", "corrected", "reported")
    return {(row["game"], row["player"]): [int(row[field]) for field in fields] for row in rows}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, text):
        self.texts += [text.strip()] if text.strip() else []


@pytest.mark.parametrize("seed", range(3))
def test_a_term_of_records(referee, club, seed):
    files, games, left_out = play_term(seed)
    club(files)
    result = referee("standings", "club", "club/week 1", "--json")
    assert result.exit_code == 0 and by_player(result.reports) == added_up(games)
    listed = result.stderr.partition("Not counted")[2]
    assert [name for name in files if str(Path("club", name)) in listed] == left_out
    for row in result.reports:
        rivals = [
            (other["wins"], other["points"]) for other in result.reports if other["game"] == row["game"]
        ]
        assert rivals == sorted(rivals, reverse=True)
        assert row["rank"] == 1 + sum(rival > (row["wins"], row["points"]) for rival in rivals)


def test_a_term_with_photos_in_every_output(referee, club, saved_photo):
    files, games, _ = play_term(3)
    club(files)
    games.append(("molecule", saved_photo("club/week 2/sheet.jpg", "club/sheet.txt", MEMBERS[::-1]), None))
    shutil.copy("club/week 2/sheet.jpg", "club/week 3/dispute.jpg")
    expected = added_up(games)
    assert by_player(referee("standings", "club", "--json").reports) == expected

    result = referee("standings", "club", "--output", "term.csv", "--page", "wall.html", "--title", "<i>Term")
    assert "dispute.jpg: a photo counts only" in result.stdout and "sheet.jpg" not in result.stdout
    overall = [line.split()[1:5] for line in result.stdout.partition("Overall")[2].splitlines()[1:8]]
    assert sorted(overall) == sorted([name, *map(str, expected[None, name][:3])] for name in MEMBERS)

    saved = Path("term.csv").read_bytes()
    assert saved == b"\xef\xbb\xbf" + referee("standings", "club", "--csv").stdout_bytes
    as_text = {"=1+1": "'=1+1", "007": "'007"}
    assert by_player(csv.DictReader(io.StringIO(saved.decode("utf-8-sig")))) == {
        (game or "overall", as_text.get(name, name)): row for (game, name), row in expected.items()
    }

    page = Page("wall.html")
    assert page.tags.count("b") == 2 and "i" not in page.tags  # the page's own two, in its key
    assert page.texts.count("<b>") == page.texts.count("=1+1") == 4 and "<i>Term" in page.texts
    start = page.texts.index("<b>")
    assert page.texts[start + 1 : start + 4] == list(map(str, expected[None, "<b>"][:3]))


def keep_scrabble(referee, path, rng, players, day):
    """Move by move through the commands, which share the page's `Table`."""
    rows, scores = scrabble(rng, players, None)
    assert referee("scrabble", "new", path, "--players", ",".join(players)).exit_code == 0
    for row in rows:
        assert referee("scrabble", "play", path, row.partition(" +")[0].rpartition(": ")[2]).exit_code == 0
    kept = [line for line in Path(path).read_text("utf-8").splitlines() if not line.startswith("date:")]
    Path(path).write_text("\n".join([f"date: {day:%d %B %Y}", *kept]), "utf-8")
    return scores


def type_scorepad(path, rng, players, day):
    plays, scores = PLAYS[: rng.randint(3, 5)], dict.fromkeys(players, 0)
    rows = [f"Date,{day},,", "player,square,formula,score"]
    for player, (square, formula, points) in zip(cycle(players), plays):
        scores[player] += points
        rows.append(f"{player},{square},{formula},{points}")
    Path(path).write_text("\n".join([*rows, "end,,,"]), "utf-8")
    return scores


def test_a_term_of_kept_games_scorepads_photos_and_a_results_sheet(referee, club, saved_photo):
    rng, members, played = Random(5), ["Ada", "Ben", "Zoë", "李雷", "Omar"], []
    days = [date(2025, 9, 4) + timedelta(weeks=week) for week in range(6)]
    results = ["date;game;player;score;player;score"]
    club({"notes.md": "Bring pens"})
    for week, day in enumerate(days):
        kept = keep_scrabble(referee, f"club/kept-{week}.txt", rng, rng.sample(members, 2), day)
        pad = type_scorepad(f"club/pad-{week}.csv", rng, rng.sample(members, 3), day)
        played += [(day, "scrabble", kept, None), (day, "scrabble", pad, None)]
        for game in ("elementis", "molecule"):
            scores = {player: rng.randint(10, 18) for player in rng.sample(members, 2)}
            results.append(";".join([f"{day:%d %b %Y}", game, *(f"{n};{p}" for n, p in scores.items())]))
            played.append((day, game, scores, "reported"))
    played.append((days[2], "molecule", saved_photo("club/sheet.jpg", "club/sheet.txt", members), None))
    sheet = [line for line in Path("club/sheet.txt").read_text("utf-8").splitlines() if line[:5] != "date:"]
    club({"results.csv": "\n".join(results), "sheet.txt": "\n".join([f"date: {days[2]}", *sheet])})
    shutil.copy("club/sheet.txt", "club/sheet again.txt")
    shutil.copy("club/sheet.jpg", "club/dispute.jpg")

    whole = added_up(game for _, *game in played)
    assert by_player(referee("standings", "club", "--json").reports) == whole
    middle = referee("standings", "club", "--json", "--since", days[1], "--until", days[3])
    assert by_player(middle.reports) == added_up(game for day, *game in played if days[1] <= day <= days[3])

    tally, game = {}, None
    for words in map(str.split, referee("validate", "club").stdout.partition("Skipped")[2].splitlines()):
        game = words[0].lower() if words[1:2] == ["Games"] else game
        if words and words[0] in members:
            tally[game, words[0]] = list(map(int, words[1:4]))
    assert tally == {key: row[:3] for key, row in whole.items() if key[0]}
