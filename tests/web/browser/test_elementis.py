import json
import re
from random import Random

from playwright.sync_api import expect


def start(phone, board, first="Ada", second="Ben"):
    phone.tap("Start a game of Elementis")
    phone.type(Player_1=first, Player_2=second, Columns_by_rows=board)
    phone.tap("Start")
    expect(phone.panel).to_have_count(0)


def test_a_whole_game_by_taps_gets_the_same_scores_from_validate_and_counts(
    visit, serving, tmp_path, referee
):
    random = Random(17)
    cells = [f"{column}{row}" for column in "abcd" for row in range(1, 5)]
    moves = [(cell, random.choice(["fire", "air", "earth", "water"])) for cell in random.sample(cells, 16)]
    (tmp_path / "games").mkdir()
    with serving(tmp_path / "games") as running:
        phone = visit("#elementis", running.phones_link, reduced_motion="reduce")
        start(phone, "4x4")
        for number, (cell, element) in enumerate(moves):
            expect(phone.verdict).to_contain_text(f"{['Ada', 'Ben'][number % 2]} is to move")
            phone.tap(element, f"{cell},")
        expect(phone.verdict).to_contain_text("Game over")

        typed = "".join(f"{cell} {element}\n" for cell, element in moves)
        (tmp_path / "typed.txt").write_text(f"game: elementis\nplayers: Ada, Ben\nboard: 4x4\n{typed}")
        saved, expected = referee("validate", running.folder, tmp_path / "typed.txt", "--json").reports
        assert (saved["status"], saved["board"], saved["scores"]) == (
            "valid",
            expected["board"],
            expected["scores"],
        )
        phone.expect_scores(**saved["scores"])
        expect(phone.verdict).to_contain_text(saved["summary"])
        rows = referee("standings", running.folder, "--json").reports
        assert {row["player"]: row["points"] for row in rows} == saved["scores"]
        phone.go("Evening")
        expect(phone.page.get_by_role("row").nth(1)).to_contain_text(saved["winners"][0])


def test_a_machine_answers_and_a_hint_shows_its_cell(visit):
    phone = visit("#elementis")
    phone.tap("Start a game of Elementis", "Machine (easy)")
    phone.type(Player_2="Cy", Columns_by_rows="2x1")
    phone.tap("Start")
    expect(phone.verdict).to_contain_text("Cy is to move")
    phone.tap("Hint")
    expect(phone.verdict).to_contain_text("Cy wins by 2 points")
    phone.tap(re.compile("empty, hinted"))
    expect(phone.verdict).to_contain_text(re.compile("Game over.*Cy wins with 2 points"))
    phone.tap("Play again")
    expect(phone.panel.get_by_label("Player 2")).to_have_value("Cy")
    expect(phone.panel.get_by_label("Columns by rows")).to_have_value("2x1")


def test_a_move_rests_on_its_result_and_is_stepped_through_in_both_modes(visit):
    phone = visit("#elementis", viewport={"width": 360, "height": 640})
    phone.tap(
        "Ask about a position", "Board", "small", "Player 2", "air", "c1,", "c2,", "water", "b2,", "Play"
    )
    phone.tap("Next player")
    expect(phone.verdict).to_contain_text("Player 1 is to move")
    board = phone.page.get_by_role("group", name="Board").bounding_box()
    phone.tap("fire", "b1,")
    expect(phone.verdict).to_contain_text("Player 1 plays b1 fire and loses the new piece")
    phone.expect_scores(**{"Player 1": 0, "Player 2": 4})

    phone.tap("Aggressive")
    phone.expect_scores(**{"Player 1": 2, "Player 2": 2})
    expect(phone.button("b1, player 2's water, new")).to_be_visible()
    phone.tap("Step back", "Step back")
    expect(phone.verdict).to_contain_text("Wave 2")
    expect(phone.button("c2, player 1's fire, captured")).to_be_visible()
    phone.tap("Step back")
    expect(phone.button("c1, player 1's fire, captured")).to_be_visible()
    expect(phone.button("c2, player 2's air")).to_be_visible()
    assert phone.page.get_by_role("group", name="Board").bounding_box() == board
    expect(phone.button("Set up")).to_be_in_viewport(ratio=1)

    phone.tap("c1,")
    expect(phone.page.get_by_role("alert")).to_contain_text("c1 is occupied")
    phone.page.reload()
    phone.expect_scores(**{"Player 1": 2, "Player 2": 2})
    phone.tap("Undo", "Undo")
    expect(phone.button("b1, empty")).to_be_visible()


def test_a_board_that_release_0_2_left_opens_and_nothing_on_it_changes_unseen(visit):
    empty = {"rows": [["."] * 3], "players": 2, "turn": None, "mode": "normal", "moves": [], "playing": False}
    set_up = empty | {"rows": [["E3", ".", "."]], "players": 3}
    left = [empty, set_up, set_up | {"moves": ["b1 air"], "playing": True}]
    phone = visit("#formula")
    phone.page.evaluate("left => localStorage.setItem('referee 1 elementis', left)", json.dumps(left))
    phone.go("Elementis")
    phone.expect_scores(**{"Player 1": 0, "Player 2": 2, "Player 3": 0})

    phone.page.context.set_offline(True)
    phone.tap("Undo", "Undo", "Undo")
    expect(phone.page.get_by_role("alert")).to_contain_text("does not answer")
    phone.page.context.set_offline(False)
    phone.page.reload()
    expect(phone.button("a1, player 2's air, captured")).to_be_visible()

    phone.tap("Undo")
    expect(phone.button("a1, player 3's earth")).to_be_visible()
    phone.tap("Board", "2")
    expect(phone.panel.get_by_role("alert")).to_contain_text("Player 3 has pieces on the board")
    phone.type(Columns_by_rows="7/5")
    phone.tap("Start")
    expect(phone.panel.get_by_role("alert")).to_contain_text("7x5")
    phone.tap("3", "Close", "Play", "water", "b1,", "fire", "c1,")
    expect(phone.verdict).to_contain_text("The game is over. Player 3 wins")
    phone.tap("Board", "Keep this board as a game")
    phone.type(Player_1="Di", Player_2="Ed", Player_3="Flo")
    phone.tap("Start")
    expect(phone.verdict).to_contain_text(re.compile("Game over.*Flo wins"))
