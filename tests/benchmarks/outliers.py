#!/usr/bin/env python3
"""Print the mean F1 of the label -1, on the sets of a folder that mark over 2% of their rows as noise."""

# mypy: disable-error-code="import"
import argparse
from pathlib import Path

import numpy as np
from accuracy import PROGRAM, labels_of, stored

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="of .npz files, as accuracy.py reads them")
parser.add_argument("--program", type=Path, default=PROGRAM)
args = parser.parse_args()

scores = []
for _, points, references, options in stored(args.folder):
    if marked := [noise for noise in references == 0 if noise.mean() > 0.02]:
        found = labels_of(args.program, points, [*options, "--label-outliers"]) < 0
        scores.append(max(2 * (noise & found).sum() / (noise.sum() + found.sum()) for noise in marked))
print(f"F1 of {np.mean(scores):.3f} on {len(scores)} sets")
