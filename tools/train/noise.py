#!/usr/bin/env python3
"""Train the function that says where a cluster's noise begins, on generated scenes, and write its weights."""

# mypy: disable-error-code="import"
import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import textwrap
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import scenes
from bridge import Library
from network import probability
from scenes.draw import Array, Random, pick, scale, whole
from scipy.spatial import cKDTree

WEIGHTS = Path(__file__).resolve().parents[2] / "include/eigencluster/model/outlier_weights.hpp"

UNITS, BATCH, RATE, DECAY = 12, 1024, 1e-2, 0.03
# The logit per e-fold of a row's excess over the reach.
STEEPNESS = 5
# Whoever asks for outliers minds a missed one this many times more than a false one.
COST_OF_A_MISS = 8
# A Gaussian or a box with no noise has to come out nearly whole, so its false outliers cost this much.
COST_IF_PLAIN = 30
# So large a share of any scene, the farthest out, may fairly be called outliers.
TAIL = 0.005


def with_strays(rng: Random, points: Array, labels: Array) -> tuple[Array, Array]:
    """A few rows beyond all the others."""
    count, center = whole(rng, 1, max(1, min(10, len(points) // 8))), points.mean(0)
    ways = rng.normal(size=(count, points.shape[1]))
    reach = np.linalg.norm(points - center, axis=1).max() * np.exp(
        rng.uniform(0.5, scale(rng, 1, 8), (count, 1))
    )
    return np.r_[points, center + reach * ways / np.linalg.norm(ways, axis=1)[:, None]], np.r_[
        labels, [0] * count
    ]


def plain(rng: Random) -> scenes.Scene:
    """One Gaussian or one even box, in any dimension."""
    columns = pick(rng, 1, 2, 2, 3, int(scale(rng, 4, 200)), int(scale(rng, 4, 200)))
    shape = int(scale(rng, 30, 100_000 if columns <= 3 else 4000)), columns
    points = rng.normal(size=shape) if rng.random() < 0.6 else rng.random(shape)
    return scenes.Scene(
        "plain", points * np.exp(rng.normal(0, pick(rng, 0, 0, 0.5), shape[1])), np.ones(shape[0], int)
    )


def is_evident(scene: scenes.Scene) -> Array:
    """Noise that fell among a cluster's rows is no better and no worse a guess than they are."""
    members = cKDTree(scene.data[scene.labels > 0])
    gap, nearest = members.query(scene.data[scene.labels == 0])
    evident = scene.labels > 0
    evident[~evident] = gap > members.query(members.data[nearest], [min(3, members.n)])[0][:, 0]
    return np.asarray(evident)


def noisy_scene(rng: Random) -> scenes.Scene:
    scene = plain(rng) if rng.random() < 0.25 else scenes.generated(rng, graphs_too=False)
    while len(scene.labels) > 6000 and scene.kind != "plain":
        scene = scenes.generated(rng, graphs_too=False)
    if rng.random() < 0.1:
        rows = np.flatnonzero(scene.labels == 1)[: whole(rng, 4, 40)]
        scene.data, scene.labels = (
            (scene.data[rows], scene.labels[rows]) if len(rows) > 3 else (scene.data, scene.labels)
        )
    flaw = pick(
        rng, None, None, with_strays, *[scenes.with_background if len(scene.labels) > 60 else with_strays] * 2
    )
    if flaw and scene.labels.min() > 0:
        scene.data, scene.labels = flaw(rng, scene.data, scene.labels)
    return scene


def rows_of(library: Path, seed: int, numbers: range) -> Array:
    """Rows past their core: the features, ln of the excess, whether it is noise, and its weight."""
    calls, found = Library(library), []
    for number in numbers:
        rng = np.random.default_rng([seed, number])
        scene = noisy_scene(rng)
        records, noise = calls.profiles(scene)[1], scene.labels == 0
        evident, cost = (
            (is_evident(scene), 1) if noise.any() else (~noise, COST_IF_PLAIN if scene.kind == "plain" else 1)
        )
        for kind in noise & evident, ~noise & (records[:, -1] <= np.quantile(records[~noise, -1], 1 - TAIL)):
            rows = np.flatnonzero(kind & (records[:, -1] > 0.01))
            # The farthest rows decide, so they are all kept.
            chance = np.minimum(1, 100 * records[rows, -1] / records[rows, -1].sum())
            kept = rng.random(len(rows)) < chance
            own = records[rows[kept]]
            found.append(
                np.c_[own[:, :-1], np.log(own[:, -1]), noise[rows[kept]], cost / chance[kept] / len(noise)]
            )
    return np.vstack(found)


def fit(rng: Random, rows: Array, steps: int) -> Array:
    """Per unit its bias, its weights and its share of the output; then the output's bias."""
    mean, deviation = rows[:, :-3].mean(0), rows[:, :-3].std(0)
    inputs = np.c_[np.ones(len(rows)), (rows[:, :-3] - mean) / deviation]
    excess, noise = rows[:, -3], rows[:, -2]
    cumulative = np.cumsum(rows[:, -1] * np.where(noise > 0, COST_OF_A_MISS, 1))
    table = rng.normal(0, 0.3, UNITS * (inputs.shape[1] + 1) + 1)
    slope, momentum, energy = (np.zeros_like(table) for _ in range(3))
    units, slopes = table[:-1].reshape(UNITS, -1), slope[:-1].reshape(UNITS, -1)
    for step in range(1, steps + 1):
        batch = np.searchsorted(cumulative, rng.uniform(0, cumulative[-1], BATCH))
        hidden = np.tanh(inputs[batch] @ units[:, :-1].T)
        # Some noise falls into a cluster, where no radius shows it. Squared errors do not chase that.
        chance = probability(STEEPNESS * (excess[batch] - hidden @ units[:, -1] - table[-1]))
        error = (noise[batch] - chance) * (chance * (1 - chance) + 0.03) / BATCH
        slope[-1], slopes[:, -1] = error.sum(), error @ hidden
        slopes[:, :-1] = (error[:, None] * units[:, -1] * (1 - hidden**2)).T @ inputs[batch]
        momentum += 0.1 * (slope - momentum)
        energy += max(0.002, 1 / step) * (slope**2 - energy)
        table -= RATE * (1 - step / (steps + 1)) * (momentum / (np.sqrt(energy) + 1e-10) + DECAY * table)
    units[:, 1:-1] /= deviation
    units[:, 0] -= units[:, 1:-1] @ mean
    return table.round(4)


def f1(table: Array, rows: Array) -> float:
    units = table[:-1].reshape(UNITS, -1)
    flagged = rows[:, -3] > np.tanh(units[:, 0] + rows[:, :-3] @ units[:, 1:-1].T) @ units[:, -1] + table[-1]
    return float(2 * rows[:, -1] @ (flagged * rows[:, -2]) / (rows[:, -1] @ (flagged + rows[:, -2])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", type=Path, required=True, help="built from bridge.cpp; `run` gives it")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scenes", type=int, default=2500)
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--at-least", type=float, default=0, help="write nothing if unseen scenes score less")
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        shares = [range(first, arguments.scenes, 10) for first in range(10)]
        unseen, *seen = pool.map(partial(rows_of, arguments.library, arguments.seed), shares)
    table = fit(np.random.default_rng(arguments.seed), np.vstack(seen), arguments.steps)
    print(f"F1 on the rows past their core, in unseen scenes: {f1(table, unseen):.3f}")
    if f1(table, unseen) < arguments.at_least:
        raise SystemExit(f"that is under {arguments.at_least}")
    numbers = textwrap.indent(textwrap.fill(" ".join(f"{x + 0:.4f}," for x in table), 106), "    ")
    arguments.output.write_text(f"""// Written by tools/train/run noise. Do not edit.
// Seed {arguments.seed}, {arguments.scenes} scenes.
#pragma once

#include <array>

namespace eigencluster::detail {{

// clang-format off
inline constexpr std::array<double, {len(table)}> outlier_weights{{
{numbers}
}};
// clang-format on

}}  // namespace eigencluster::detail
""")


if __name__ == "__main__":
    main()
