#!/usr/bin/env python3
"""Print the mean adjusted Rand index on the sets of a folder, without known labels and with some."""

# mypy: disable-error-code="import"
import argparse
from pathlib import Path

import numpy as np
from accuracy import PROGRAM, labels_of, stored
from scores import adjusted_rand

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="of .npz files, as accuracy.py reads them")
parser.add_argument("--program", type=Path, default=PROGRAM)
parser.add_argument("--share", type=float, default=0.02)
parser.add_argument("--draws", type=int, default=3)
args = parser.parse_args()

rng, scores = np.random.default_rng(0), []
for _, points, (truth, *_others), options in list(stored(args.folder)) * args.draws:
    rows = rng.choice(np.flatnonzero(truth > 0), max(1, round(args.share * len(truth))), replace=False)
    rows = rows[np.unique(points[rows], axis=0, return_index=True)[1]]  # Equal rows cannot be parted.
    known = np.full(len(truth), np.nan)
    known[rows] = truth[rows]
    for asked in [*options, "--clusters", str(truth.max())], options:
        for column in np.full(len(truth), np.nan), known:
            table = np.c_[column, points].astype(np.float32)
            labels = labels_of(args.program, table, [*asked, "--known", "1"])
            scores.append(adjusted_rand(truth[truth > 0], labels[truth > 0]))
means = np.reshape(scores, (-1, 4)).mean(0)
print(f"Count given: {means[0]:.3f} to {means[1]:.3f}. Chosen: {means[2]:.3f} to {means[3]:.3f}.")
