#!/usr/bin/env python3
"""Run one peer as the command-line program runs: labels on standard output, and a summary.

usage: peers.py PEER WORKLOAD.npy THREADS RUNS SUMMARY.json

The time covers the fit alone, after a warm-up on a small slice. It is the best of RUNS fits, or of
fewer if the best takes over a second. Peers that take a count are given the true one.
"""

# mypy: disable-error-code="import"
import json
import sys
import time
import warnings
from functools import partial
from pathlib import Path
from typing import Callable

import numpy as np
from scores import Array

# Each peer imports its own package, so that it alone has to be installed and counts as memory.


def spectral(solver: str, points: Array, count: int, threads: int) -> Array:
    from sklearn.cluster import SpectralClustering

    model = SpectralClustering(
        count,
        affinity="nearest_neighbors",
        eigen_solver=solver,
        assign_labels="cluster_qr",
        random_state=0,
        n_jobs=threads,
    )
    return np.asarray(model.fit_predict(points))


def hdbscan(points: Array, _count: int, _threads: int) -> Array:
    from fast_hdbscan import fast_hdbscan

    least = max(15, int(len(points) ** 0.5))
    return np.asarray(fast_hdbscan(points, min_samples=10, min_cluster_size=least)[0])


def tomato(points: Array, count: int, threads: int) -> Array:
    from gudhi.clustering.tomato import Tomato

    return np.asarray(Tomato(n_clusters=count, n_jobs=threads).fit_predict(points))


def louvain(edges: Array, _count: int, _threads: int) -> Array:
    """NetworKit's, in parallel and with refinement. Building its graph is timed, as ours is."""
    import networkit

    ends = edges.astype(np.uint64)
    graph = networkit.GraphFromCoo((ends[:, 0].copy(), ends[:, 1].copy()), int(ends.max()) + 1)
    del ends
    method = networkit.community.PLM(graph, refine=True)
    return np.asarray(method.run().getPartition().getVector())


def faiss_louvain(points: Array, count: int, threads: int) -> Array:
    """15 neighbors from the two nearest of sqrt(n) inverted lists, and Louvain on those."""
    import faiss

    rows = np.asarray(points, np.float32)
    size, columns = rows.shape
    quantizer = faiss.IndexFlatL2(columns)
    index = faiss.IndexIVFFlat(quantizer, columns, int(size**0.5))
    index.nprobe = 2
    index.cp.niter = 8
    index.cp.min_points_per_centroid, index.cp.max_points_per_centroid = 1, 40
    index.train(rows)
    index.add(rows)
    others = index.search(rows, 16)[1][:, 1:]
    source, slot = np.nonzero(others >= 0)
    return louvain(np.c_[source, others[source, slot]], count, threads)


PEERS: dict[str, Callable[[Array, int, int], Array]] = {
    "tomato": tomato,
    "louvain": louvain,
    "faiss-louvain": faiss_louvain,
    "fast_hdbscan": hdbscan,
    "sklearn-amg": partial(spectral, "amg"),
    "sklearn-arpack": partial(spectral, "arpack"),
}


def main(peer: str, path: str, threads: str, runs: str, summary: str) -> None:
    warnings.simplefilter("ignore")
    points, count = np.load(path), int(np.load(Path(path).with_suffix(".labels.npy")).max()) + 1
    PEERS[peer](points[:500], 2, int(threads))
    best = float("inf")
    for _ in range(int(runs)):
        start = time.perf_counter()
        labels = PEERS[peer](points, count, int(threads))
        best = min(best, time.perf_counter() - start)
        if best > 1:
            break
    Path(summary).write_text(json.dumps({"fit_seconds": best, "count": len(np.unique(labels[labels >= 0]))}))
    labels.tofile(sys.stdout, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
