"""Affinity matrices: those that users make of points, and those with no geometry.

The judge meets the latter where they pass for geometric, or under that `graph_kind`.
"""

# mypy: disable-error-code="import"
import numpy as np
from scipy import sparse
from scipy.spatial import cKDTree

from .draw import Array, Random, count_up_to, pick, scale, sizes, whole


def of_points(rng: Random, points: Array, labels: Array) -> Array:
    """The nearest neighbors with unit or Gaussian weights. A small set may get its full kernel matrix."""
    size, gaussian = len(points), rng.random() < 0.6
    listed = min(
        size - 1, pick(rng, 10, 20, 60, *[size if size < 500 else 30] * 3) if gaussian else whole(rng, 8, 25)
    )
    lengths, nearest = cKDTree(points).query(points, range(2, listed + 2))
    width = np.quantile(lengths[:, min(listed - 1, 9)], 0.7) * scale(rng, 0.8, 4) + 1e-30
    weights, across = np.ones_like(lengths), labels[nearest] != labels[:, None]
    for narrowing in 0.7 ** np.arange(5 if gaussian else 0):  # A user tries widths until the clusters show.
        weights = np.exp(-np.minimum((lengths / width / narrowing) ** 2, 300))
        if (
            np.bincount(labels, (weights * across).sum(1)) <= 0.04 * np.bincount(labels, weights.sum(1))
        ).all():
            break
    return sparse.csr_matrix((weights.ravel(), nearest.ravel(), np.arange(size + 1) * listed), (size, size))


def communities(rng: Random) -> tuple[Array, Array]:
    """A planted partition, and the community of each node from 1."""
    count = pick(rng, 1, count_up_to(rng, 12), count_up_to(rng, 12))
    members = np.maximum(sizes(rng, count, 1000, 15), 8)
    labels = np.repeat(np.arange(count), members)
    degree, mixing = scale(rng, 6, 30), scale(rng, 0.01, 0.3)
    pull = 1 + rng.pareto(3, len(labels)) * pick(rng, 0, 1)
    inside = degree / members[labels]
    chance = np.where(labels[:, None] == labels, inside, min(mixing * degree / len(labels), inside.min() / 8))
    links = rng.random(chance.shape) < chance * np.outer(pull, pull) / pull.mean() ** 2
    links = np.triu(links, 1) if rng.random() < 0.7 else links
    return sparse.csr_matrix(links.astype(float)), labels + 1


def mesh(rng: Random) -> tuple[Array, Array]:
    """An even path, or a lattice: one cluster."""
    dimension = pick(rng, 1, 1, 2, 3)
    links = sparse.csr_matrix((1, 1))
    for _ in range(dimension):
        links = sparse.kronsum(links, sparse.eye(whole(rng, 8, [20_000, 100, 20][dimension - 1]), k=1), "csr")
    return links, np.ones(links.shape[0], int)
