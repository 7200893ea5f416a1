import json
import re
from pathlib import Path
from random import Random

import cv2
import numpy as np
from playwright.sync_api import expect

from referee.app.scrabble.games import Setup, new_game
from referee.app.scrabble.photo import read_photo
from referee.app.scrabble.views import hints, view
from tests.web.visitor import Caller

SAMPLES = Path(__file__).parents[3] / "samples"
LAPTOP = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "has_touch": False}
SMALL = {"viewport": {"width": 360, "height": 640}}
AT_REST = "() => !document.querySelector('.settling, [aria-busy=true], .waiting')"
SQUARES = "() => [...document.querySelectorAll('.squares button')].map((one) => one.ariaLabel)"


def press(phone, *names):
    """As `phone.tap`, by the start of a label, which is far quicker among 225 squares than by role."""
    for name in names:
        # A verdict takes no tap until it has come.
        target = f'[aria-label="{name}"], [aria-label^="{name} "]'
        phone.page.locator(f"body:not(.settling) button:is({target}):not([aria-busy=true] *)").tap()
        phone.taps += 1


def lay(phone, *symbols):
    press(phone, *(f"Lay {symbol}" for symbol in symbols))


def shown(phone):
    """The tiles on the page's board, as `{"I7": ("new", "O*")}`."""
    phone.page.wait_for_function(AT_REST)
    pattern = re.compile(r"(\w+), (?:(new|maybe|last) )?([A-Z][a-z]?)( blank)?")
    found = filter(None, map(pattern.fullmatch, phone.page.evaluate(SQUARES)))
    return {one[1]: (one[2], one[3] + "*" * bool(one[4])) for one in found}


def played(phone):
    return {square: cell for square, (kind, cell) in shown(phone).items() if kind in (None, "last")}


def by_square(rows):
    named = {
        f"{'ABCDEFGHIJKLMNO'[x]}{y}": cell for y, row in enumerate(rows, 1) for x, cell in enumerate(row)
    }
    return {square: cell for square, cell in named.items() if cell != "."}


def seated(visit, server, *moves, players=("Ada", "Ben"), device=SMALL, **setup):
    """The laptop's page at a table where these moves were made, and the table's record."""
    caller = Caller(server.link)
    table = caller.begin("scrabble/tables", players=players, **setup).json
    for move in moves:
        table = caller.act(table, "scrabble/move", move=move).json
    return visit(f"#evening/{table['name']}", server.link, **device), server.folder / table["name"]


def check(phone, formula):
    phone.page.get_by_role("textbox", name="Formula").fill(formula)
    phone.tap("Check")


def test_a_formula_gets_its_points_or_its_reason(visit):
    phone = visit()
    phone.page.get_by_role("link", name="Formula").tap()
    check(phone, "NaCl2")
    expect(phone.verdict).to_contain_text(re.compile("Not valid.*charges do not balance"))
    phone.tap("Check NaCl")
    expect(phone.verdict).to_contain_text(re.compile(r"valid, for 4 points.*Na 2 \+ Cl 2 = 4"))
    phone.tap("Modes")
    phone.panel.get_by_label("Ion").tap()
    phone.tap("Done")
    expect(phone.verdict).to_contain_text("for 8 points")
    phone.page.reload()
    expect(phone.verdict).to_contain_text(re.compile("Valid · ion.*for 8 points"))
    check(phone, "<b>H2O")
    expect(phone.verdict).to_contain_text("<b>H2O")


def test_a_whole_game_by_taps_gets_the_same_scores_from_validate_and_counts(
    visit, serving, tmp_path, referee
):
    # The game on the real table: a seeded bag, and players who take the best play.
    game = new_game(Setup(["Ada", "Ben"], seed=17), Path())
    with serving(tmp_path) as running:
        phone = visit("#scrabble", running.phones_link, **SMALL)
        phone.tap("Start a game of Scrabble")
        phone.type(Player_1=game.players[0], Player_2=game.players[1])
        phone.tap("Start")
        while game.to_move:
            expect(phone.page.locator(".result")).to_contain_text(f"{game.to_move}, tap")
            before, best = phone.taps, next(iter(hints(game, 1).hints), None)
            if best:
                first, is_down = next(iter(best.new)), best.play[0].isalpha()
                press(phone, *[f"{first},"] * (1 + is_down))
                for cell in best.new.values():
                    blank = cell.removesuffix("*")
                    press(phone, *([f"Lay {cell}"] if cell == blank else ["Lay a blank", f"{blank},"]))
                press(phone, f"Play {best.label}")
                # A blank takes a second tap, to name its element.
                assert phone.taps - before <= len(best.new) + 3 + best.tiles.count("*")
            else:
                phone.tap("Pass", "Pass")
            game.push(game.parse_move(best.play if best else "pass"))
        for player, rack in game.dealt().items():
            if player in view(game).unknown_racks:
                keys = ["Add a blank" if tile == "*" else f"Add {tile}" for tile in rack]
                phone.tap(f"Tiles left to {player}", *keys, "Subtract these")
                game.push(game.parse_move(f"{player}: left {','.join(rack)}"))

        expected = game.verdict()
        assert len(game.turns) > 20 and expected.winners
        expect(phone.verdict).to_contain_text(re.compile("Game over.*is left with"))
        phone.expect_scores(**expected.scores)
        assert played(phone) == by_square(view(game).board)
        (saved,) = referee("validate", tmp_path, "--json").reports
        assert (saved["status"], saved["finished"], saved["scores"]) == ("valid", True, expected.scores)
        rows = referee("standings", tmp_path, "--json").reports
        assert {row["player"]: row["points"] for row in rows} == expected.scores


def test_random_taps_and_typing_change_no_played_tile_and_get_the_commands_verdict(visit, server, referee):
    random = Random(17)
    phone, record = seated(visit, server, "8G H2O", "I7 COO*", "pass")
    page, card, seen = phone.page, phone.page.locator(".result"), []
    expect(phone.verdict).to_contain_text("Ben, tap")

    def command(*arguments):
        return referee("scrabble", *arguments, record, "--json").reports[0]

    board = by_square(command("show")["board"])
    for _ in range(90):
        action = random.choice(["key"] * 6 + ["type", "type", "square", "tool"])
        if action == "square" or not page.locator(".entering").count():
            near = random.choice(sorted(board))
            square = f"{chr(ord(near[0]) - random.randint(0, 1))}{int(near[1:]) + random.randint(-1, 1)},"
            press(phone, *[square] * random.randint(1, 2))
        if action == "key":
            lay(phone, random.choice(["H", "H", "O", "O", "Cl"]))
        elif action == "type":
            page.keyboard.type(random.choice(["O", "H", "H2", "O*", "2", "cl", "("]))
        elif action == "tool":
            press(phone, random.choice(["Erase", "Laying"]))
        tiles = shown(phone)
        assert {square: cell for square, (kind, cell) in tiles.items() if square in board} == board
        assert played(phone) == board
        words, offers = card.inner_text(), card.locator(".primary").all()
        for offer in offers:
            verdict = command("try", offer.get_attribute("aria-label").removeprefix("Play "), "--board")
            assert verdict["status"] == "valid" and offer.inner_text().endswith(f"+{verdict['points']}")
            assert all(step in words for step in verdict["arithmetic"])
            assert offers[1:] or by_square(verdict["board"]) == {at: cell for at, (_, cell) in tiles.items()}
            seen.append("valid")
        if refused := re.match(r"(\S+ \S+) may not be played", words):
            verdict = command("try", refused[1], "--board")
            assert verdict["status"] == "invalid"
            # The command goes on to say what to type.
            assert verdict["faults"][0]["message"].split(". ")[0][1:] in words
            seen.append("invalid")
        if offers and random.random() < 0.3:
            random.choice(offers).tap()
            expect(page.locator(".entering")).to_have_count(0)
            before, board = board, by_square(command("show")["board"])
            assert before.items() < board.items()
        elif random.random() < 0.6:
            press(phone, "Cancel")
    assert seen.count("valid") >= 5 and seen.count("invalid") >= 5, seen


def test_a_play_is_entered_as_its_new_tiles_or_as_its_whole_formula(visit, server):
    phone, record = seated(visit, server, "8G H2O")
    still = phone.button("O15,").bounding_box()
    phone.tap("H8,", "Laying across")
    lay(phone, "H", "Cl")
    expect(phone.verdict).to_contain_text("H8 HCl scores 3")
    assert phone.button("O15,").bounding_box() == still
    expect(phone.button("Play H8 HCl")).to_be_in_viewport(ratio=1)
    phone.tap("Erase", "Erase", "Erase", "I7,")
    assert shown(phone) == {"G8": (None, "H"), "H8": (None, "H"), "I8": (None, "O")}
    lay(phone, "C", "O")
    expect(phone.verdict).to_contain_text(re.compile(r"Which did you lay.*CO2\+5.*CO\+3"))
    lay(phone, "O")
    expect(phone.verdict).to_contain_text(re.compile("I7 CO2 scores 5.*whole formula: I8"))
    phone.tap("No, every tile is new")
    expect(phone.verdict).to_contain_text("I7 CO3 may not be played")

    # One square at a time, and then a line that has no room.
    phone.tap("Cancel", "I7,", "Lay C", "I9,", "Lay Cl", "Lay Cl")
    expect(phone.verdict).to_contain_text("I7 COCl2 scores")
    phone.tap("Cancel", "N8,")
    lay(phone, "Cl", "O", "O")
    expect(phone.verdict).to_contain_text("runs off the board")

    # A swipe gives the start and the direction at once.
    phone.tap("Cancel")
    phone.button("G8,").drag_to(phone.button("G11,"))
    lay(phone, "Ag")
    expect(phone.verdict).to_contain_text("HAg is not in the reference")
    phone.tap("We agree that it is real", "Accept")
    press(phone, "Play G8 HAg")
    phone.expect_scores(Ada=6, Ben=17)
    phone.tap("Exchange", "3", "Undo")
    expect(phone.verdict).to_contain_text("Ben scores 17")
    assert record.read_text().splitlines()[-2:] == ["accept HAg", "Ben: G8 HAg +17 total 17"]


def test_keys_that_could_mean_a_foul_are_not_green_and_one_tile_may_repeat_the_first(visit, server):
    phone, _ = seated(visit, server, "8G H2O")
    phone.tap("I7,", "Laying across")
    lay(phone, "Cl", "O")
    expect(phone.verdict).to_contain_text(re.compile("I7 ClO2 scores 7.*new tiles on I7, I9"))
    expect(phone.verdict).to_have_class(re.compile("unsure"))
    phone.tap("No, that was the whole formula")
    expect(phone.verdict).to_contain_text("I7 ClO may not be played")
    phone.tap("Cancel", "I8,", "Laying across")
    lay(phone, "O")
    expect(phone.verdict).to_contain_text("I8 O2 scores 3")


def test_a_compound_is_accepted_after_its_challenge_even_on_the_last_turn(visit, server):
    phone, record = seated(visit, server, "8G H2O", "G8 HAg", modes=["challenge"], rounds=1)
    phone.tap("Challenge", "Ada challenges")
    expect(phone.verdict).to_contain_text(re.compile("Ada wins.*challenge succeeds.*not in the reference"))
    phone.tap("We agree that it is real", "Accept")
    expect(phone.panel).to_have_count(0)
    phone.expect_scores(Ada=6, Ben=17)
    assert record.read_text().splitlines()[-1] == "accept HAg"


def test_a_game_that_waits_for_its_racks_says_so_in_the_pages_own_words(visit, server):
    phone, _ = seated(visit, server, "8G H2O", *["pass"] * 4, players=("Wanda", "Vic"))
    expect(phone.button("Tiles left to Vic")).to_be_visible()
    expect(phone.verdict).not_to_contain_text("left H,O")
    phone.go("Evening")
    expect(phone.button(re.compile("^Wanda"))).to_contain_text("waits for the tiles left")


def test_a_challenge_the_clock_and_an_early_end(visit, server):
    phone, record = seated(
        visit, server, "8G NaCl2", players=("Ada", "Ben", "Cy"), modes=["challenge", "speed"]
    )
    phone.tap("Challenge", "Cy challenges")
    expect(phone.verdict).to_contain_text(re.compile("The challenge succeeds.*not in the reference"))
    assert played(phone) == {}
    phone.tap("Stop the clock,")
    expect(phone.button("Start the clock,")).to_be_visible()
    phone.tap("G8,", "Lay O", "Lay Na")
    expect(phone.verdict).to_contain_text("8G ONa scores 6")
    expect(phone.verdict).not_to_have_class(re.compile("valid"))
    phone.tap("Play 8G ONa", "This table", "End the game here", "End the game")
    expect(phone.verdict).to_contain_text("Ben wins with 6 points")
    assert "Cy: challenge upheld" in record.read_text()


def test_a_formula_is_typed_on_a_laptop(visit):
    phone = visit("#scrabble", **LAPTOP)
    phone.button("Ask about a play").click()
    phone.button("New play").click()
    for typed, cells, words in (
        ("CO2", "C O O", "8H CO2 scores 6"),
        ("HHO*", "H H O*", "scores 4"),
        ("MnO", "Mn O", "may not be played"),
        ("nacl", "Na Cl", "8H NaCl scores 8"),
        ("Ca(OH", "", "never closed"),
    ):
        phone.button("H8,").click()
        phone.page.keyboard.type(typed)
        expect(phone.verdict).to_contain_text(words)
        assert [cell for _, cell in shown(phone).values()] == cells.split()
        phone.page.keyboard.press("Escape")


def test_a_question_rests_on_the_tiles_laid_and_saves_nothing(visit, server):
    files = set(server.folder.iterdir())
    phone = visit("#scrabble", **SMALL)
    phone.tap("Ask about a play", "G8,", "Lay H", "Lay H", "Lay O", "I7,", "I7,", "Lay C", "Lay O")
    assert len(shown(phone)) == 4
    phone.tap("Next", "I9,", "I9,", "Lay O")
    expect(phone.verdict).to_contain_text(re.compile("I7 CO2 scores 4.*Only the tiles that you gave"))
    press(phone, "Keep I7 CO2")
    phone.page.reload()
    phone.tap("G9,", "G9,", "Lay Cl")
    expect(phone.verdict).to_contain_text("G8 HCl scores 5")
    assert played(phone) == {"I7": "C", "G8": "H", "H8": "H", "I8": "O", "I9": "O"}
    assert set(server.folder.iterdir()) == files


def photograph(phone, file=SAMPLES / "scrabble.jpg"):
    phone.tap("Photograph the board")
    phone.send(file)


def test_a_photo_enters_the_next_play_or_says_how_the_board_differs(visit, server, tmp_path):
    # The simulated photo shows this game after N2 N2O. Here something lies on N3.
    moves = (SAMPLES / "scrabble-valid.txt").read_text().partition("Ben: N2 N2O")[0].splitlines()[3:]
    picture = cv2.imread(SAMPLES / "scrabble.jpg")
    corners = np.float32(read_photo(SAMPLES / "scrabble.jpg").corners)
    to_photo = cv2.getPerspectiveTransform(np.float32([[0, 0], [15, 0], [15, 15], [0, 15]]), corners)
    middle = cv2.perspectiveTransform(np.float32([[[13.5, 2.5]]]), to_photo)[0, 0].astype(int)
    cv2.circle(picture, middle.tolist(), int(cv2.arcLength(corners, True) / 115), (60, 90, 150), -1)
    cv2.imwrite(tmp_path / "covered.jpg", picture)

    phone, record = seated(visit, server, *moves)
    photograph(phone, tmp_path / "covered.jpg")
    expect(phone.panel.filter(has_text="What lies on N3?").get_by_role("img")).to_be_visible()
    phone.tap("Another tile", "N,")
    expect(phone.verdict).to_contain_text("N2 N2O scores 17")
    assert {square for square, (kind, _) in shown(phone).items() if kind == "new"} == {"N2", "N3", "N4"}
    press(phone, "Play N2 N2O")
    expect(phone.verdict).to_contain_text("Ben scores 17 with N2 N2O")

    # The record says that Ben played a blank where the photo has an O.
    record.write_text(record.read_text().replace("N2 N2O +17 total 230", "N2 NNO*"))
    expect(phone.verdict).to_contain_text("Ben scores 14")
    photograph(phone)
    expect(phone.panel.filter(has_text="N4 has O in the photo, and a blank in the record")).to_be_visible()
    phone.tap("Go by the record")
    expect(phone.panel).to_contain_text("no new tile")


def test_a_photo_with_no_game_is_judged_and_its_new_tiles_are_tapped(visit):
    phone = visit("#scrabble", **SMALL)
    phone.tap("Ask about a play")
    photograph(phone)
    expect(phone.verdict).to_contain_text("Every line on the board is a valid formula")
    press(phone, "N2,", "N3,", "N4,")
    expect(phone.verdict).to_contain_text("N2 N2O scores 17")
    expect(phone.verdict).not_to_contain_text("Only the tiles")


def test_a_board_that_release_0_2_left_still_opens(visit):
    tiles = {111: ("H", False), 112: ("H", False), 113: ("O", False), 98: ("C", True), 128: ("O*", True)}
    state = {"tiles": {at: {"cell": cell, "isNew": is_new} for at, (cell, is_new) in tiles.items()}}
    kept = json.dumps([state | {"cursor": 128, "down": True, "layingNew": True}])
    phone = visit("#formula")
    phone.page.evaluate("kept => localStorage.setItem('referee 1 scrabble', kept)", kept)
    phone.go("Scrabble")
    expect(phone.verdict).to_contain_text("I7 COO* scores 3")


def test_ending_a_game_names_its_result_first(visit, server):
    moves = ("8G H2O", "G8 HCl", *["pass"] * 4, "Una: left H,H,H,H,H,H,H")
    phone, _ = seated(visit, server, *moves, players=("Una", "Vic"))
    phone.expect_scores(Una=-1, Vic=5)
    phone.tap("This table", "End the game here")
    expect(phone.panel).to_contain_text("only if every rack is given. Una wins with 6 points")


def test_play_again_keeps_the_modes_and_the_rounds(visit):
    phone = visit("#scrabble")
    phone.tap("Start a game of Scrabble")
    phone.type(Player_1="Una", Player_2="Vic", Rounds="3")
    phone.panel.get_by_role("checkbox", name=re.compile("^ion")).check()
    phone.tap("Start")
    expect(phone.verdict).to_contain_text("Una, tap a square")
    phone.tap("This table", "End the game here", "End the game", "Play again")
    expect(phone.panel.get_by_role("textbox", name="Rounds")).to_have_value("3")
    expect(phone.panel.get_by_role("checkbox", checked=True)).to_have_accessible_name(re.compile("^ion"))


def test_a_play_that_was_held_up_carries_its_time_and_leaves_no_complaint(visit, server):
    phone, record = seated(visit, server, "8G H2O", modes=["speed"])
    expect(phone.button("Stop the clock,")).to_be_visible()
    phone.tap("G9,", "Lay Cl")
    held = []
    phone.page.route("**/scrabble/move?*", lambda route: held.append(route))
    phone.tap("Play G8 HCl", "Play G8 HCl")
    expect(phone.page.locator("#toast")).to_contain_text("still on its way")
    assert 0 < held[0].request.post_data_json["left"] <= 60
    held[0].continue_()
    phone.expect_scores(Ada=6, Ben=5)
    assert phone.page.locator("#toast").inner_text() == "" and record.read_text().count("HCl") == 1
