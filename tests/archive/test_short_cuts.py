"""What makes an archive quick changes no verdict."""

from referee import api
from referee.chem import load_reference
from referee.chem.valence import chart_salt, chart_salts
from referee.core.memo import Memo

GAME = "game: scrabble\nplayers: Ada, Ben\nrules: house.yaml\n{}Ada: 8G NaCl\n"


def test_a_batch_keeps_folders_and_modes_apart_and_the_next_one_sees_a_change(tmp_path):
    def agree(folder, points):
        (tmp_path / folder).mkdir(exist_ok=True)
        bag = f"tiles: {{Na: {{count: 20, points: {points}}}, Cl: {{count: 20, points: 1}}}}"
        (tmp_path / folder / "house.yaml").write_text(bag)
        for name, mode in enumerate(["", "mode: ion\n"]):
            (tmp_path / folder / f"{name}.txt").write_text(GAME.format(mode))

    agree("a", 1)
    agree("b", 2)
    assert [verdict.scores["Ada"] for verdict in api.validate(tmp_path)] == [4, 8, 6, 12]
    agree("a", 3)
    assert [verdict.scores["Ada"] for verdict in api.validate(tmp_path)] == [8, 16, 6, 12]


def test_a_memo_stays_small():
    doubled = Memo(lambda number: 2 * number, most=3)
    assert [doubled[number] for number in range(10)] == list(range(0, 20, 2)) and len(doubled) <= 3


def test_one_salt_is_found_as_in_the_whole_chart():
    full, valence = load_reference("full"), load_reference("valence")
    unlisted = [salt.tiles for salt in chart_salts() if valence.listed(salt.tiles) != full.listed(salt.tiles)]
    assert unlisted and all(chart_salt(tiles) == valence.listed(tiles) for tiles in unlisted)
