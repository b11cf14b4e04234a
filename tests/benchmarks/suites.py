"""The generated accuracy suites."""

# mypy: disable-error-code="import"
import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "tools/train"))

import numpy as np
from numpy.random import Generator
from scenes import generated
from scores import Array
from workloads import embeddings

Named = tuple[str, Array, Array]


def single(rng: Generator) -> Iterator[Named]:
    """Data with one cluster."""
    for n in (100, 1_000, 10_000):
        angle, normal = rng.uniform(0, 2 * np.pi, n), rng.normal(size=(n, 3))
        sets = {f"gauss{dim}d": rng.normal(size=(n, dim)) for dim in (1, 2, 3, 10, 100)}
        sets.update(
            square=rng.uniform(size=(n, 2)),
            cube5d=rng.uniform(size=(n, 5)),
            ring=np.c_[np.cos(angle), np.sin(angle)] + rng.normal(0, 0.05, (n, 2)),
            strip=rng.uniform(size=(n, 2)) * [10, 1],
            student=rng.normal(size=(n, 2)) / np.sqrt(rng.chisquare(3, (n, 1)) / 3),
            sphere=normal / np.linalg.norm(normal, axis=1, keepdims=True),
            lognormal=np.exp(0.6 * rng.normal(size=(n, 2))),
        )
        for name, points in sets.items():
            yield f"{name}-{n}", points, np.zeros(n, int)


def embedding_sets(rng: Generator) -> Iterator[Named]:
    """Unit vectors in unequal groups, as speaker and text embeddings are."""
    for count in (1, 2, 3, 5, 8, 12):
        for n in (300, 2_000):
            for noise in (1.0, 1.8):
                points, labels = embeddings(rng, n, count=count, noise=noise, decay=0.8)
                yield f"k{count}-{n}-noise{noise}", points, labels


def mixtures(rng: Generator) -> Iterator[Named]:
    """Stretched Gaussians of unequal size, some nearly touching and some far apart."""
    for dim in (2, 3, 8):
        for count in (2, 4, 7, 12, 25):
            for room in (1, 3):
                centers: list[Array] = []
                roots: list[Array] = []
                while len(centers) < count:
                    center = rng.uniform(0, 9 * room * count ** (1 / dim), dim)
                    root = np.linalg.qr(rng.normal(size=(dim, dim)))[0] * rng.uniform(0.3, 2, dim)
                    if all(apart(center - c, root, r) for c, r in zip(centers, roots)):
                        centers.append(center)
                        roots.append(root)
                sizes = np.exp(rng.uniform(np.log(25), np.log(400), count)).astype(int)
                points = [c + rng.normal(size=(n, dim)) @ r.T for c, r, n in zip(centers, roots, sizes)]
                yield f"k{count}-{dim}d-room{room}", np.vstack(points), np.repeat(np.arange(count), sizes)


def apart(offset: Array, *roots: Array) -> bool:
    """Whether two Gaussians' 2.5-sigma ends leave a gap along the line between them."""
    return bool(offset @ offset > 2.5 * sum(np.linalg.norm(offset @ root) for root in roots))


def scenes(rng: Generator) -> Iterator[Named]:
    """The kinds of points that the judge trains on, but for the largest. Noise has the label -1."""
    for number in range(300):
        scene = generated(rng, graphs_too=False)
        if len(scene.labels) <= 20_000 and not scene.least_size:
            yield f"{number}-{scene.kind}", scene.data, scene.labels - 1


SUITES = {"scenes": scenes, "single": single, "embeddings": embedding_sets, "mixtures": mixtures}
