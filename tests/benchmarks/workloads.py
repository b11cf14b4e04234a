#!/usr/bin/env python3
"""Write the timing workloads as NAME.npy (points) and NAME.labels.npy. A graph is also NAME.mtx.

usage: workloads.py OUT_DIR [--seed N] [NAME...]

Another seed gives other data of the same kind. `fashion70k` needs Debian's
dataset-fashion-mnist package.
"""

# mypy: disable-error-code="import"
import argparse
import gzip
import sys
from pathlib import Path
from typing import Callable

import numpy as np
from numpy.random import Generator
from scores import Array

Labelled = tuple[Array, Array]


def moons(rng: Generator, n: int) -> Labelled:
    label = rng.integers(2, size=n)
    angle = rng.uniform(0, np.pi, n)
    arc = np.c_[np.cos(angle), np.sin(angle)]
    arc[label == 1] = [1, 0.5] - arc[label == 1]
    return arc + rng.normal(0, 0.08, (n, 2)), label


def spirals(rng: Generator, n: int, arms: int = 7) -> Labelled:
    label = rng.integers(arms, size=n)
    radius = np.sqrt(rng.uniform(0.3**2, 1, n))
    angle = 2 * np.pi * (radius + label / arms)
    curve = radius[:, None] * np.c_[np.cos(angle), np.sin(angle)]
    return curve + rng.normal(0, 0.012, (n, 2)), label


def blobs(rng: Generator, n: int, dim: int, count: int) -> Labelled:
    """Gaussians of unequal size and spread, whose tails overlap in few dimensions."""
    spread = rng.uniform(0.5, 1.5, count)
    centers = [np.zeros(dim)]
    while len(centers) < count:
        new, near = len(centers), rng.integers(len(centers))
        step = rng.normal(size=dim)
        center = centers[near] + step / np.linalg.norm(step) * 3.01 * (spread[new] + spread[near])
        if (np.linalg.norm(centers - center, axis=1) >= 3 * (spread[:new] + spread[new])).all():
            centers.append(center)
    share = rng.uniform(1, 5, count)
    label = rng.choice(count, n, p=share / share.sum())
    return np.array(centers)[label] + rng.normal(size=(n, dim)) * spread[label, None], label


def tori(rng: Generator, n: int, count: int = 5) -> Labelled:
    label = rng.integers(count, size=n)
    u, v = rng.uniform(0, 2 * np.pi, (2, n))
    ring = 1 + 0.15 * np.cos(v)
    points = np.c_[ring * np.cos(u) + 1.4 * label, ring * np.sin(u), 0.15 * np.sin(v)]
    odd = label % 2 == 1
    points[odd] = points[odd][:, [0, 2, 1]]
    return points, label


def embeddings(
    rng: Generator, n: int, dim: int = 192, count: int = 6, noise: float = 1.0, decay: float = 0.6
) -> Labelled:
    """Unit vectors around a few directions, with unequal groups and unequal noise."""
    share = decay ** np.arange(count)
    label = rng.choice(count, n, p=share / share.sum())
    nuisance = rng.normal(size=(n, 20)) @ rng.normal(size=(20, dim)) / 20**0.5
    scatter = (0.9 * rng.normal(size=(n, dim)) + 0.7 * nuisance) * rng.uniform(0.7, 1.4, (n, 1))
    points = rng.normal(size=(count, dim))[label] + noise * scatter
    return (points / np.linalg.norm(points, axis=1, keepdims=True)).astype(np.float32), label


def needles(rng: Generator, n: int, count: int = 4, size: int = 60) -> Labelled:
    """Large blobs and a few tiny separate ones, which a subsample would lose."""
    points, label = blobs(rng, n - count * size, 2, count)
    corner = points.max(axis=0) + 3
    tiny = np.repeat(np.arange(count), size)
    extra = corner + np.c_[2 * tiny, np.zeros(len(tiny))] + rng.normal(0, 0.05, (len(tiny), 2))
    order = rng.permutation(n)
    return np.r_[points, extra][order], np.r_[label, tiny + count][order]


def slits(rng: Generator, n: int, count: int = 4) -> Labelled:
    """A uniform square cut by gaps five point spacings wide, which a subsample would close."""
    points = rng.uniform(size=(n, 2))
    label = np.searchsorted(np.cumsum(np.arange(1, count)) / np.arange(1, count + 1).sum(), points[:, 0])
    points[:, 0] += label * 5 / n**0.5
    return points, label


def network(rng: Generator, n: int, count: int, degree: int = 16, mixing: float = 0.25) -> Labelled:
    """A row per edge. Sizes and degrees are heavy-tailed, and the share `mixing` of edges goes anywhere."""
    share = 1 / (5 + np.arange(count))
    label = rng.choice(count, n, p=share / share.sum())
    pull = np.minimum(1 + rng.pareto(2, n), 100)

    def draw(nodes: Array, mean_degree: float) -> Array:
        edges = int(len(nodes) * mean_degree / 2)
        return np.asarray(rng.choice(nodes, (edges, 2), p=pull[nodes] / pull[nodes].sum()))

    inside = [draw(np.flatnonzero(label == c), degree * (1 - mixing)) for c in range(count)]
    pairs = np.sort(np.vstack([*inside, draw(np.arange(n), degree * mixing)]))
    codes = np.unique(pairs[pairs[:, 0] != pairs[:, 1]] @ [n, 1])
    return np.stack(np.divmod(codes, n), axis=1).astype(np.int32), label


def fashion(_rng: Generator) -> Labelled:
    def read(kind: str, offset: int) -> Array:
        folder = Path("/usr/share/datasets/fashion-mnist")
        if not folder.is_dir():
            sys.exit("fashion70k needs Debian's package dataset-fashion-mnist")
        files = [folder / f"{part}-{kind}-ubyte.gz" for part in ("train", "t10k")]
        parts = [gzip.decompress(file.read_bytes())[offset:] for file in files]
        return np.frombuffer(b"".join(parts), np.uint8)

    return read("images-idx3", 16).reshape(-1, 784).astype(np.float32), read("labels-idx1", 8)


def topics(rng: Generator, n: int, dim: int, count: int) -> Labelled:
    """Like text embeddings: unit vectors in topics of Zipf sizes, each with 12 directions of its own."""
    weights = 1 / (3 + np.arange(count))
    sizes = rng.multinomial(n, weights / weights.sum())
    points = np.empty((n, dim), np.float32)
    order = rng.permutation(n)
    for rows in np.split(order, np.cumsum(sizes)[:-1]):
        center, directions = rng.normal(0, 0.7, dim), rng.normal(size=(12, dim)) / np.sqrt(12)
        topic = center + rng.normal(size=(len(rows), 12)) @ directions + rng.normal(0, 0.6, (len(rows), dim))
        points[rows] = topic / np.linalg.norm(topic, axis=1, keepdims=True)
    return points, np.repeat(np.arange(count), sizes)[np.argsort(order)]


WORKLOADS: dict[str, Callable[[Generator], Labelled]] = {
    "moons2k": lambda rng: moons(rng, 2_000),
    "embeddings3k": lambda rng: embeddings(rng, 3_000),
    "spirals100k": lambda rng: spirals(rng, 100_000),
    "blobs100k_16d": lambda rng: blobs(rng, 100_000, 16, 10),
    "blobs200k_k100": lambda rng: blobs(rng, 200_000, 2, 100),
    "moons1m": lambda rng: moons(rng, 1_000_000),
    "tori1m": lambda rng: tori(rng, 1_000_000),
    "blobs1m_3d": lambda rng: blobs(rng, 1_000_000, 3, 20),
    "needles1m": lambda rng: needles(rng, 1_000_000),
    "slits1m": lambda rng: slits(rng, 1_000_000),
    "moons10m": lambda rng: moons(rng, 10_000_000),
    "fashion70k": fashion,
    "topics200k_384d": lambda rng: topics(rng, 200_000, 384, 100),
    "topics1m_128d": lambda rng: topics(rng, 1_000_000, 128, 300),
    "graph200k_k500": lambda rng: network(rng, 200_000, 500),
    "graph1m": lambda rng: network(rng, 1_000_000, 30),
}


def write_graph(path: Path, edges: Array, weights: Array, nodes: int) -> None:
    banner = f"%%MatrixMarket matrix coordinate real symmetric\n{nodes} {nodes} {len(edges)}"
    rows = np.c_[np.sort(edges.astype(int))[:, ::-1] + 1, weights]
    np.savetxt(path, rows, "%d %d %g", header=banner, comments="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_intermixed_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for name in args.names or WORKLOADS:
        points, labels = WORKLOADS[name](np.random.default_rng(args.seed))
        np.save(args.out / f"{name}.npy", points)
        np.save(args.out / f"{name}.labels.npy", labels.astype(np.int32))
        if name.startswith("graph"):
            write_graph(args.out / f"{name}.mtx", points, np.ones(len(points)), len(labels))


if __name__ == "__main__":
    main()
