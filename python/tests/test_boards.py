"""Boards as dicts, and what is said of bad ones."""

from pathlib import Path

import numpy as np
import pytest

import snakesim

SMALL = {"size": 16, "snakes": [[14, 3]], "ladders": [[2, 9]]}


def test_the_mean_of_six_squares_is_six_turns():
    # From any square, one face of the die wins.
    assert snakesim.mean({"size": 6}) == pytest.approx(6)
    assert snakesim.mean({"size": 4, "dice": {"sides": 4}}) == pytest.approx(4)
    assert snakesim.mean({"size": 6}, dice="d8") == pytest.approx(8)


def test_every_key_of_a_dict_is_optional():
    table = snakesim.compare([{}, {"players": 2}], exact=True).tables["compare"]
    assert table["mean"] == pytest.approx([snakesim.mean("empty", players=n) for n in (1, 2)])


def test_there_is_no_mean_if_no_game_finishes():
    assert snakesim.mean("classic", max_turns=2) is None


@pytest.mark.parametrize(
    "board",
    [
        SMALL,
        {"size": 16, "snakes": {14: 3}, "ladders": [(2, 9)]},
        {"size": np.int64(16), "snakes": {np.int32(14): 3}, "ladders": np.array([[2, 9]])},
        {"size": 16, "snakes": [{"from": 14, "to": 3}], "ladders": {(2, 9)}},
        "small.toml",
        Path("small.toml"),
    ],
)
def test_every_form_is_the_same_board(board):
    Path("small.toml").write_text("size = 16\nsnakes = [[14, 3]]\nladders = [[2, 9]]")
    solved = snakesim.exact(board).json
    assert {key: solved["board"][key] for key in SMALL} == SMALL
    assert snakesim.mean(board) == pytest.approx(solved["turns"]["mean"], rel=1e-12)


@pytest.mark.parametrize("function", [snakesim.mean, snakesim.exact])
@pytest.mark.parametrize(
    "board",
    [
        {"snakes": {5: 5}},
        {"ladders": {5: 101}},
        {"ladders": {True: 9}},
        {"ladders": [(5, 9), (5, 12)]},
        {"size": -3},
    ],
)
def test_a_bad_board_is_refused(function, board):
    with pytest.raises(snakesim.Refused, match="help: "):
        function(board)


def test_a_refusal_has_the_commands_words(sim):
    with pytest.raises(ValueError, match="help: ") as refusal:
        snakesim.run("classic", players=0)
    assert f"error: {refusal.value}\n" == sim("run classic --players 0", status=2).stderr


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ({"player": 2}, "did you mean players"),
        ({"games": -1}, "--games"),
        ({"players": ["Smith, J", "Bo"]}, "has a comma"),
        ({"resume": True, "seed": 7}, "no folder to resume"),
        ({"dry_run": "no"}, "True or False"),
    ],
)
def test_a_bad_keyword_is_refused(flags, words):
    with pytest.raises(snakesim.Refused, match=words):
        snakesim.run("classic", **flags)


def test_a_missing_file_is_an_os_error():
    with pytest.raises(FileNotFoundError, match="--missing.toml"):
        snakesim.run("--missing.toml")


def test_a_warning_points_at_the_caller():
    with pytest.warns(snakesim.SimWarning, match="trap") as caught:
        snakesim.exact({"size": 20}, dice="2d6")
    assert caught[0].filename == __file__


def test_mean_warns_of_a_key_that_it_leaves_out():
    with pytest.warns(snakesim.SimWarning, match="wormholes"):
        snakesim.mean({**SMALL, "wormholes": 3})


def test_a_bad_board_among_many_keeps_its_row():
    rows = snakesim.compare(iter([SMALL, {"snakes": {5: 5}}, {"size": 6}]), exact=True)
    table = rows.tables["compare"]
    assert table["mean"] == [pytest.approx(snakesim.mean(SMALL)), None, pytest.approx(6)]
    assert [reason is None for reason in table["reason"]] == [True, False, True]


def test_meta_becomes_columns():
    boards = [{**SMALL, "meta": {"batch": 1, "by": "4B"}}, {**SMALL, "meta": {"batch": 2}}]
    table = snakesim.compare(boards, exact=True).tables["compare"]
    assert (table["batch"], table["by"]) == ([1, 2], ["4B", None])


@pytest.mark.filterwarnings("ignore::snakesim.SimWarning")
@pytest.mark.parametrize("name", ["classroom", "lesson", "quiz", "gyan-chaupar", "two-dice"])
def test_the_board_in_a_document_is_the_same_board(name):
    played = snakesim.run(name, games=100, seed=7).json
    assert snakesim.run(played["board"], games=100, seed=7).json == played
    assert str(snakesim.draw(played["board"])) == str(snakesim.draw(name))


def test_names_paths_and_dicts_can_be_mixed():
    Path("board-2").write_text("size = 4\n[dice]\nsides = 4")
    table = snakesim.compare(["classic", {"size": 6}, "board-2"], exact=True).tables["compare"]
    assert table["mean"] == pytest.approx([39.2251223, 6, 4])


def test_names_stay_text():
    for names in [["1", "2"], ["=Zoë", '"Bo", <b>']]:
        result = snakesim.exact({**SMALL, "players": [{"name": name} for name in names]})
        assert result.tables["seats"]["name"] == names
