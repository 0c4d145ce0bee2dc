"""Times `snakesim.mean` beside a dense solve in NumPy, on one thread and the same layouts.

It fails if the answers differ, or if `mean` has less than twice NumPy's rate.
"""

import os
import random
import sys
import time

# More threads only slow a matrix as small as this. NumPy reads the setting when it is imported.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

import snakesim

SIZE = 100
LAYOUTS = 2000
PASSES = 10
LEAST_RATIO = 2

SQUARES = np.arange(SIZE)[:, np.newaxis]
TARGETS = SQUARES + np.arange(1, 7)
OVERSHOOTS = TARGETS > SIZE
ONES = np.ones(SIZE)


def layout(rng):
    ends = rng.sample(range(2, SIZE), 32)
    pairs = [sorted(ends[i : i + 2]) for i in range(0, len(ends), 2)]
    snakes = {high: low for low, high in pairs[:8]}
    return {"size": SIZE, "snakes": snakes, "ladders": dict(pairs[8:])}


def matrix(board):
    """I - Q, for one die and a token that stays where it is if it would overshoot."""
    ends = np.arange(SIZE + 6)
    jumps = board["snakes"] | board["ladders"]
    ends[list(jumps)] = list(jumps.values())
    landings = np.where(OVERSHOOTS, SQUARES, ends[TARGETS])
    cells = (SQUARES * (SIZE + 1) + landings).ravel()
    ways = np.bincount(cells, minlength=SIZE * (SIZE + 1)).reshape(SIZE, SIZE + 1)
    system = ways[:, :SIZE] * (-1 / 6)
    system.flat[:: SIZE + 1] += 1
    return system


def solve(system):
    return np.linalg.solve(system, ONES)[0]


def dense_mean(board):
    return solve(matrix(board))


def seconds(function, items):
    began = time.perf_counter()
    for item in items:
        function(item)
    return time.perf_counter() - began


def main():
    rng = random.Random(1)
    boards = [layout(rng) for _ in range(LAYOUTS)]
    means = [snakesim.mean(board) for board in boards]
    np.testing.assert_allclose(means, [dense_mean(board) for board in boards], rtol=1e-9)

    # One matrix again and again stays in the cache, which is the solver's best case.
    cases = {
        "snakesim.mean": (snakesim.mean, boards),
        "NumPy, from the layout": (dense_mean, boards),
        "NumPy, the solve alone": (solve, [matrix(boards[0])] * LAYOUTS),
    }
    # The cases take turns, so that a busy moment of the machine does not fall on one alone.
    passes = [{name: seconds(*case) for name, case in cases.items()} for _ in range(PASSES)]
    rates = {name: LAYOUTS / min(times[name] for times in passes) for name in cases}
    for name, rate in rates.items():
        print(f"{name:24}{rate:10,.0f} boards a second")
    ratio = rates["snakesim.mean"] / rates["NumPy, from the layout"]
    print(f"snakesim.mean has {ratio:.2f} times the rate of NumPy from the layout.")
    if ratio < LEAST_RATIO:
        sys.exit(f"That is under {LEAST_RATIO}. Is this a release build?")


if __name__ == "__main__":
    main()
