#!/usr/bin/env python3
"""Fail if the program's accuracy on generated data of a fixed seed has fallen, or if SciPy refuses its tree.

usage: gate.py PROGRAM
"""

# mypy: disable-error-code="import"
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from accuracy import generated, score
from scipy.cluster import hierarchy
from scores import adjusted_rand

# No training uses this seed.
SEED = 4242

# The least mean index with the count given, and with it chosen. Each is a little under today's.
FLOORS = {"scenes": (0.895, 0.855), "single": (1, 0.95), "embeddings": (0.98, 0.98), "mixtures": (0.99, 0.99)}


def check_tree(program: Path) -> None:
    """SciPy's own cut of the tree gives the clusters."""
    _, points, references, _ = list(generated("mixtures", SEED))[9]
    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/p.npy", points)
        command = [str(program), "p.npy", "--tree", "tree.csv", "--output", "rows.csv"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        merges, rows = (np.loadtxt(f"{folder}/{n}.csv", delimiter=",", skiprows=1) for n in ("tree", "rows"))
    linkage = np.ascontiguousarray(merges[:, :4])
    hierarchy.is_valid_linkage(linkage, throw=True)
    hierarchy.to_tree(linkage)  # It checks the leaf counts.
    labels = hierarchy.fcluster(linkage, references.max(), "maxclust")[rows[:, -1].astype(int)]
    if not hierarchy.is_monotonic(linkage) or adjusted_rand(references[0], labels) < 0.98:
        sys.exit("SciPy's cut of the tree does not give the clusters")


def main(program: Path) -> None:
    check_tree(program)
    fallen = []
    for suite, floors in FLOORS.items():
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = pool.map(
                lambda s: score(program, ["--threads", "1"], s[1], s[2]), generated(suite, SEED)
            )
            means = np.mean(list(results), axis=0)
        print(f"{suite}: {means[0]:.3f} given, {means[1]:.3f} chosen; the floors are {floors}", flush=True)
        if (means < floors).any():
            fallen.append(suite)
    if fallen:
        sys.exit(f"accuracy is under the floor on: {', '.join(fallen)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
