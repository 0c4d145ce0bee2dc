"""Each function gives what its command does."""

import json
import pickle
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import snakesim

CALLS = {
    "run classic --games 2000 --seed 7 --players Ann,Bo --again-on 6,ladder --bump": dict(
        games=2e3, seed=np.int64(7), players=["Ann", "Bo"], again_on=(6, "ladder"), bump=True
    ),
    "exact classic --matrix --add-jump 79:81 --add-jump 3:5 --miss 30:2 --quantiles 5,99.9": dict(
        matrix=True, fraction=False, add_jump={79: 81, 3: 5}, miss=[(30, 2)], quantiles=[5, 99.9]
    ),
    "compare classic --exact --vary players=1,2 --vary chain=true,false": dict(
        exact=True, vary={"players": range(1, 3), "chain": [True, False]}
    ),
    "race classic --games 500 --seed 7 --players 2 --seconds-per-roll 2.5": dict(
        games=500, seed=7, players=2, seconds_per_roll=2.5, threads=1, longer_than=None
    ),
    "impact classic --candidates --from 40..41": dict(candidates=True, from_="40..41"),
    "squares family --after 3 --again-on none": dict(after=3, again_on=[]),
}


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("line", CALLS)
def test_the_document_the_summary_and_the_files_are_the_commands(line, sim, folder, capfd):
    command, board = line.split()[:2]
    result = getattr(snakesim, command)(board, **CALLS[line])
    assert not list(folder.iterdir())
    assert capfd.readouterr() == ("", "")

    assert result.json == json.loads(sim(f"{line} --json").stdout)
    assert str(result) == sim(f"{line} --out theirs").stdout.rstrip()
    pickle.loads(pickle.dumps(result)).save("ours")
    assert files_in("ours") == files_in("theirs")

    assert set(result.tables) == {path.stem for path in Path("theirs").glob("*.csv")}
    for stem, columns in result.tables.items():
        stored = pd.read_csv(f"theirs/{stem}.csv")
        assert pd.DataFrame(columns).shape == stored.shape
        for name in stored.select_dtypes("number").dropna(axis="columns"):
            assert columns[name] == pytest.approx(list(stored[name])), name
    assert result._repr_html_().startswith('<iframe srcdoc="&lt;!')


def test_a_design_is_the_commands_and_is_a_board(sim, folder):
    result = snakesim.design(snakes=3, ladders=3, mean=30, tolerance=1, seed=1)
    assert not list(folder.iterdir())
    theirs = sim("design --snakes 3 --ladders 3 --mean 30 --tolerance 1 --seed 1 --json")
    assert result.json == json.loads(theirs.stdout)
    assert snakesim.mean(result.json["board"]) == pytest.approx(result.json["mean"])
    result.save("ours")
    assert Path("ours/designed.toml").read_text() == Path("designed.toml").read_text()


def test_a_design_from_a_dict_is_saved_by_name():
    result = snakesim.design({"size": 30}, snakes=1, ladders=1, seed=1)
    result.save("small.toml")
    assert snakesim.mean("small.toml") == pytest.approx(result.json["mean"])


def test_a_drawing_is_the_commands_in_every_format(sim, folder):
    drawing = snakesim.draw("classic", title="Ours", remove_jump=16)
    assert not list(folder.iterdir())
    assert str(drawing) == sim("draw classic --title Ours --remove-jump 16 --out -").stdout
    drawing.save("ours.svg")
    assert Path("ours.svg").read_text(encoding="utf-8") == drawing._repr_svg_()
    snakesim.draw({"size": 9, "ladders": {2: 7}}, out="small.pdf")
    assert Path("small.pdf").read_bytes().startswith(b"%PDF")


def test_verify_takes_games_in_any_form(sim):
    counts = snakesim.run("classic", games=300, seed=7).tables["turns"]
    turns = np.repeat(counts["turns"], counts["games"])
    np.savetxt("turns.txt", turns, fmt="%d")
    theirs = json.loads(sim("verify classic turns.txt --json").stdout)
    assert theirs["agrees"]
    for games in [turns, pd.Series(turns, dtype=float), iter(turns), Counter(turns), "turns.txt"]:
        assert snakesim.verify("classic", games).json == theirs


def test_a_list_that_counts_up_is_turns_and_can_disagree():
    verdict = snakesim.verify({"size": 6}, range(1, 101)).json
    assert (verdict["games"], verdict["agrees"]) == (100, False)


@pytest.mark.parametrize("odd", [float("nan"), 2.5, -1, "7", None])
def test_verify_skips_no_game_in_silence(odd):
    with pytest.raises(snakesim.Refused, match="is not a number of turns"):
        snakesim.verify("classic", [30, odd])


def test_out_writes_as_the_command_does_and_can_be_resumed():
    snakesim.run("classic", games=1000, seed=7, out="run")
    longer = snakesim.run("classic", games=3000, out="run", resume=True)
    assert longer.json == json.loads(Path("run/run.json").read_text(encoding="utf-8"))
    assert longer.tables["turns"] == snakesim.run("classic", games=3000, seed=7).tables["turns"]


def test_saving_keeps_other_peoples_files():
    result = snakesim.exact("classic")
    Path("turns.csv").write_text("mine")
    with pytest.raises(snakesim.Refused, match="turns.csv"):
        result.save(".")
    assert Path("turns.csv").read_text() == "mine"
    assert "replaced turns.csv" in result.save(".", force=True)[-1]


def test_the_command_has_the_packages_version_and_its_exit_statuses(sim):
    assert sim("--version").stdout == f"sim {snakesim.__version__}\n"
    assert "Turns to win" in sim("classic --games 1000").stdout
    assert "Traceback" not in sim("classic --players 0", status=2).stderr
