"""What the trainer says of a judge."""

# mypy: disable-error-code="import"
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from bridge import LOGIT, SHARE, TARGET, Library
from network import probability
from scenes import Scene
from scenes.draw import Array
from scores import adjusted_rand


def scores(library: Library, tables: Array, sets: list[tuple[Scene, Array]]) -> list[tuple[float, float]]:
    """Each set's best adjusted Rand index against its labellings, with the count given and with it chosen."""

    def score(scene: Scene, references: Array) -> tuple[float, float]:
        chosen, pairs = library.labels(scene, tables), []
        for truth in references:
            given = library.labels(scene, tables, len(np.unique(truth[truth > 0])))
            pairs.append([adjusted_rand(truth[truth > 0], labels[truth > 0]) for labels in (given, chosen)])
        return max(pair[0] for pair in pairs), max(pair[1] for pair in pairs)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda one: score(*one), sets))


def print_scores(name: str, results: list[tuple[float, float]]) -> float:
    """Returns the mean with the count chosen."""
    given, chosen = np.mean(results, axis=0)
    print(
        f"{name}, {len(results)} sets: {given:.3f} with the count given, {chosen:.3f} with it chosen",
        flush=True,
    )
    return float(chosen)


def print_calibration(records: Array) -> None:
    """For the pairs whose smaller side holds a hundredth of the data."""
    records = records[records[:, SHARE] >= 0.01]
    said, edges = probability(records[:, LOGIT]), [0, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98, 1]
    print("| Probability | Pairs | Its mean | Different clusters |\n|---|---|---|---|")
    for low, high in zip(edges, edges[1:]):
        if (rows := (said > low) & (said <= high)).any():
            seen = records[rows, TARGET].mean()
            print(f"| {low} to {high} | {rows.sum()} | {said[rows].mean():.3f} | {seen:.3f} |")
