#!/usr/bin/env python3
"""Compare labels with the true ones; prints the scores as JSON.

usage: scores.py TRUTH.npy LABELS.txt
"""

# mypy: disable-error-code="import"
import json
import sys
from typing import Any

import numpy as np

# The type checker may run without NumPy.
Array = Any


def group_sizes(truth: Array, found: Array) -> list[Array]:
    """The sizes of the groups that the labellings share, then of those of each."""
    truth, found = (np.unique(x, return_inverse=True)[1].astype(np.int64) for x in (truth, found))
    joint = truth * (found.max() + 1) + found
    return [np.unique(x, return_counts=True)[1].astype(float) for x in (joint, truth, found)]


def adjusted_rand(truth: Array, found: Array) -> float:
    both, left, right = (float((sizes * (sizes - 1) / 2).sum()) for sizes in group_sizes(truth, found))
    if both == left == right:
        return 1.0
    chance = left * right / (len(truth) * (len(truth) - 1) / 2)
    return (both - chance) / ((left + right) / 2 - chance)


def normalized_mutual_information(truth: Array, found: Array) -> float:
    """Over the arithmetic mean of the two entropies, as in scikit-learn."""
    shares = [sizes / len(truth) for sizes in group_sizes(truth, found)]
    both, left, right = (-float((share * np.log(share)).sum()) for share in shares)
    return 2 * (left + right - both) / (left + right) if left + right > 0 else 1.0


def main(truth_path: str, labels_path: str) -> None:
    truth, found = np.load(truth_path), np.loadtxt(labels_path, dtype=int)
    print(
        json.dumps({"ari": adjusted_rand(truth, found), "nmi": normalized_mutual_information(truth, found)})
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
