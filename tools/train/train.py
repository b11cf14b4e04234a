#!/usr/bin/env python3
"""Train the judge on generated scenes, and on resamples of any real sets, and write its weights.

A folder holds .npz files as tests/benchmarks/accuracy.py reads them. With --folds, two more judges each
train on every other real set, and score the sets that they did not see.
"""

# mypy: disable-error-code="import"
import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests/benchmarks"))
# The products are small, and the work runs side by side already.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import textwrap
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from typing import Optional

import network
import numpy as np
import scenes
from accuracy import stored
from bridge import TABLE, TARGET, Library
from report import print_calibration, print_scores, scores
from scenes import Scene
from scenes.draw import Array

WEIGHTS = ROOT / "include/eigencluster/count/judge_weights.hpp"

# The share of the scenes in each round. The truth judges the first, and each later one meets the pairs that
# the judge so far leads to. A fit takes the last two rounds' pairs.
ROUNDS = [0.1, 0.1, 0.2, 1, 1]
# The resamples of each real set in a round, as a share of the scenes.
RESAMPLES = 1 / 500


def scene_of(seed: int, number: int) -> Scene:
    return scenes.generated(np.random.default_rng([seed, number]))


def most_pairs(scene: Scene) -> int:
    """Large scenes are slow and so few, but have the most chances to err."""
    return 150 if scene.real else min(max(150, len(scene.labels) // 100), 1000)


def real_sets(folder: Path) -> list[tuple[Scene, Array]]:
    """Each with all its reference labellings."""
    return [
        (Scene(name, points, references[0], options[-1] if options else "euclidean", real=True), references)
        for name, points, references, options in stored(folder)
    ]


class Trainer:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.library, self.seed, self.steps = Library(arguments.library), arguments.seed, arguments.steps
        self.count, self.made = arguments.scenes, 0

    def fresh_scenes(self, count: int) -> list[Scene]:
        self.made += count
        with ProcessPoolExecutor() as pool:
            return list(
                pool.map(partial(scene_of, self.seed), range(self.made - count, self.made), chunksize=25)
            )

    def collect(self, batch: list[Scene], tables: Optional[Array]) -> list[Array]:
        def records(scene: Scene) -> Array:
            return self.library.records(scene, tables, most_pairs(scene))

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(records, batch))

    def fit(self, records: list[Array], steps: int, starts: Sequence[int] = (0, 0)) -> Array:
        rows = np.vstack(records)
        with ProcessPoolExecutor(2) as pool:
            jobs = [
                pool.submit(
                    network.fit,
                    np.random.default_rng([self.seed, starts[table], table]),
                    own[:, :TARGET],
                    own[:, TARGET],
                    self.library.names,
                    self.library.widths,
                    steps,
                )
                for table, own in enumerate(rows[rows[:, TABLE] == table] for table in (0, 1))
            ]
            return np.concatenate([job.result() for job in jobs])

    def train(self, real: list[list[Scene]]) -> tuple[list[Array], list[list[Array]]]:
        """The pairs of the last two rounds: of the scenes, and of each list of real sets.

        The judges that lead to them have seen scenes alone, so no real set informs the pairs of another.
        """
        tables = None
        rounds: list[list[Array]] = []
        of_real: list[list[Array]] = [[] for _ in real]
        for number, share in enumerate(ROUNDS):
            if rounds:
                tables = self.fit(sum(rounds[-2:], []), int(self.steps * ROUNDS[number - 1] / 2) + 1000)
            rounds.append([])
            for start in range(0, count := int(share * self.count), 4000):  # In parts, to bound the memory.
                rounds[-1] += self.collect(self.fresh_scenes(min(4000, count - start)), tables)
            for side, sets in enumerate(real if number >= len(ROUNDS) - 2 else []):
                rng = np.random.default_rng([self.seed, number, side])
                each = range(1 + int(RESAMPLES * self.count))
                of_real[side] += self.collect([scenes.resampled(rng, s) for s in sets for _ in each], tables)
            print(f"round {number + 1}: {count} scenes, {sum(map(len, rounds[-1]))} pairs", flush=True)
        return rounds[-2] + rounds[-1], of_real


def header(tables: Array, arguments: argparse.Namespace, real: int) -> str:
    text = f"""// Written by tools/train/run. Do not edit.
// Seed {arguments.seed}, starts {arguments.starts}, {arguments.scenes} scenes a round, {real} real sets.
#pragma once

#include <array>

namespace eigencluster::detail {{

// clang-format off
"""
    for name, table in zip(("few", "many"), np.split(tables, 2)):
        numbers = textwrap.indent(textwrap.fill(" ".join(f"{x + 0:.4f}F," for x in table), 106), "    ")
        text += (
            f"inline constexpr std::array<float, {len(table)}> {name}_dimensions_table{{\n{numbers}\n}};\n"
        )
    return text + "// clang-format on\n\n}  // namespace eigencluster::detail\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", type=Path, required=True, help="built from bridge.cpp; `run` gives it")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scenes", type=int, default=20_000, help="in a full round (default: %(default)s)")
    parser.add_argument("--steps", type=int, default=100_000, help="of the last fit (default: %(default)s)")
    parser.add_argument(
        "--starts", type=int, nargs=2, default=[0, 0], metavar="N", help="seeds of each table's last fit"
    )
    parser.add_argument("--real", nargs="+", type=Path, default=[], metavar="FOLDER", help="sets to train on")
    parser.add_argument("--folds", action="store_true", help="also score the real sets in two folds")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--at-least", type=float, default=0, help="write nothing if unseen scenes score less")
    arguments = parser.parse_args()
    suites = {folder.resolve().name: real_sets(folder) for folder in arguments.real}
    for name, sets in suites.items():
        if not sets:
            parser.error(f"no .npz files in {name}")

    trainer = Trainer(arguments)
    halves = [[scene for sets in suites.values() for scene, _ in sets[side::2]] for side in (0, 1)]
    generated, real = trainer.train(halves)
    tables = trainer.fit(generated + real[0] + real[1], arguments.steps, arguments.starts)

    unseen = trainer.fresh_scenes(max(100, arguments.scenes // 20))
    print_calibration(np.vstack(trainer.collect(unseen, tables)))
    chosen = print_scores("unseen scenes", scores(trainer.library, tables, [(s, [s.labels]) for s in unseen]))
    if chosen < arguments.at_least:
        sys.exit(f"the score of {chosen:.3f} is under {arguments.at_least}")
    arguments.output.write_text(header(tables, arguments, sum(map(len, halves))))

    if arguments.folds:
        judges = [
            trainer.fit(generated + real[1 - side], arguments.steps, arguments.starts) for side in (0, 1)
        ]
        for name, sets in suites.items():
            print_scores(
                name, sum((scores(trainer.library, judges[side], sets[side::2]) for side in (0, 1)), [])
            )


if __name__ == "__main__":
    main()
