"""Random scenes with known clusters. To teach the judge a new kind of data, add a family or a flaw here."""

# mypy: disable-error-code="import"
from dataclasses import dataclass
from typing import Callable

import numpy as np

from . import convex, figures, graphs, vectors, world
from .draw import Array, Random, pick, scale, whole


@dataclass
class Scene:
    kind: str
    # Rows of points, or a sparse affinity matrix.
    data: Array
    # From 1. A row with 0 is noise, or in a real set of unknown class.
    labels: Array
    metric: str = "euclidean"
    # 0 leaves it to the library.
    neighbors: int = 0
    least_size: int = 0
    real: bool = False


FAMILIES: dict[Callable[[Random], list[Array]], float] = {
    convex.blobs: 17,
    convex.crowd: 2.5,
    convex.multitude: 0.55,
    convex.modes: 1.5,
    convex.orchard: 3,
    convex.stops: 1,
    convex.ratings: 1,
    convex.ruled: 1,
    convex.swarm: 2.5,
    convex.handful: 3,
    convex.species: 10,
    convex.touching: 3,
    convex.lone: 9,
    figures.pushed: 13,
    figures.carved: 5,
    figures.slit: 1.5,
    figures.fans: 3,
    figures.nested: 8,
    figures.tiles: 1.5,
    vectors.embeddings: 11,
    vectors.documents: 6,
    vectors.faces: 3,
    vectors.lifted: 3,
    vectors.throng: 0.5,
    vectors.voices: 2,
    vectors.conversation: 5,
    vectors.topics: 5,
    vectors.padded: 7,
    world.depth_image: 2,
    world.picture: 1.5,
    world.towns: 3,
}


def with_background(rng: Random, points: Array, labels: Array) -> tuple[Array, Array]:
    low, high = np.quantile(points, [0.002, 0.998], axis=0)
    margin = (high - low) * pick(rng, 0.05, 0.3, 0.5)
    heavy = len(points) < 4000 and rng.random() < 0.3
    count = 1 + int(len(points) * (scale(rng, 0.5, 6) if heavy else scale(rng, 0.004, 0.5)))
    noise = rng.uniform(low - margin, high + margin, (count, len(low)))
    return np.r_[points, noise], np.r_[labels, np.zeros(count, int)]


def with_rounding(rng: Random, points: Array, labels: Array) -> tuple[Array, Array]:
    """All columns or one, in steps of up to a cluster's deviation."""
    widths = np.median([points[labels == label].std(0) for label in np.unique(labels)], axis=0)
    steps = pick(rng, widths, widths.min() + 0 * widths) * scale(rng, 0.06, 1.3) + 1e-30
    chosen = np.arange(len(steps)) >= pick(rng, 0, 0, len(steps) - 1)
    return np.where(chosen, np.round(points / steps + rng.random(len(steps))) * steps, points), labels


def with_categories(rng: Random, points: Array, labels: Array) -> tuple[Array, Array]:
    """A column of a few levels, so far apart that they slice each cluster into as many."""
    count, width = whole(rng, 2, 5), max(points[labels == label].std(0).max() for label in np.unique(labels))
    levels = rng.integers(count, size=len(points))
    return np.c_[points, levels * width * scale(rng, 2, 8)], labels + levels * labels.max()


def with_warp(rng: Random, points: Array) -> Array:
    """Keeps angles, and makes one end of a plane scene up to 30 times as wide as the other."""
    z = (points @ [1, 1j]) * np.exp(2j * np.pi * rng.random())
    z = np.exp((z - z.mean()) * min(rng.uniform(1, 3.4) / np.ptp(z.real), 5 / np.ptp(z.imag)))
    return np.c_[z.real, z.imag]


def with_repeats(rng: Random, points: Array, labels: Array) -> tuple[Array, Array]:
    """Some rows many times over, or a pile of equal rows that is a cluster of its own."""
    if rng.random() < 0.25:
        place = points.mean(0) + rng.choice([-1, 1], points.shape[1]) * np.ptp(points, axis=0) * scale(
            rng, 1, 9
        )
        count = whole(rng, 20, 2000)
        return np.r_[points, np.tile(place, (count, 1))], np.r_[labels, [labels.max() + 1] * count]
    copies = np.minimum(1 + rng.pareto(scale(rng, 0.8, 3), len(points)) * pick(rng, 1, 3), 100).astype(int)
    copies[rng.integers(len(copies))] = pick(rng, 1, whole(rng, 10, 5000))
    return points.repeat(copies, 0), labels.repeat(copies)


def generated(rng: Random, graphs_too: bool = True) -> Scene:
    if graphs_too and rng.random() < 0.025:
        kind = pick(rng, *[graphs.communities] * 4, graphs.mesh)
        return Scene(kind.__name__, *kind(rng))
    shares = np.array(list(FAMILIES.values()))
    family = list(FAMILIES)[rng.choice(len(shares), p=shares / shares.sum())]
    parts = [part for part in family(rng) if len(part)]
    points, labels = np.vstack(parts), np.repeat(np.arange(len(parts)) + 1, [len(part) for part in parts])
    size, columns = points.shape
    if columns == 2 and family in (figures.pushed, figures.carved, figures.slit) and rng.random() < 0.2:
        points = with_warp(rng, points)
    if graphs_too and size < 1500 and len(parts) <= 12 and rng.random() < 0.11:
        return Scene("graph", graphs.of_points(rng, points, labels), labels)
    rounding = {
        convex.blobs: 0.08,
        convex.crowd: 0.2,
        convex.modes: 0.25,
        convex.species: 0.1,
        convex.lone: 0.3,
    }.get(family, 0)
    if columns <= 8 and rng.random() < rounding:
        points, labels = with_rounding(rng, points, labels)
    elif family is convex.blobs and columns <= 4 and size > 150 * len(parts) and rng.random() < 0.15:
        points, labels = with_categories(rng, points, labels)
    if columns <= 8 and 60 < size < 200_000 and rng.random() < 0.18:
        points, labels = with_background(rng, points, labels)
    elif size < 2000 and rng.random() < (0.25 if family is vectors.topics else 0.04):
        points, labels = with_repeats(rng, points, labels)
    # Large data gets fewer neighbors, and users choose their own.
    neighbors = pick(rng, 10, 10, 16, whole(rng, 7, 50)) if rng.random() < 0.1 else 0
    # One speaker's turns look like topics. Only a least size tells the judge that they are not.
    lone_speaker = family is vectors.conversation and len(parts) == 1
    least = int(min(map(len, parts)) * rng.uniform(0.08, 0.4)) if lone_speaker or rng.random() < 0.02 else 0
    return Scene(
        family.__name__,
        points.astype(np.float32),
        labels,
        "euclidean",
        neighbors,
        max(least, 25 * lone_speaker),
    )


def resampled(rng: Random, source: Scene) -> Scene:
    """Some of the classes of a real set, and some of their rows."""
    count = source.labels.max()
    shares = np.exp(-abs(rng.normal(0, pick(rng, 0, 0.8), count + 1)))
    if rng.random() < 0.6:
        shares[rng.permutation(count + 1)[: rng.integers(count)]] = 0
    if not shares[1:].any():
        shares[:] = 1
    # A scan's rows lie on a grid, which dropping some at random would spoil.
    whole_classes = len(source.labels) > 3000 and source.data.shape[1] <= 5 and rng.random() < 0.6
    chance = (shares > 0 if whole_classes else shares * pick(rng, 1, 1, 0.7, 0.3))[source.labels]
    rows = rng.random(len(chance)) < chance * max(1, 30 / chance.sum())
    return Scene(source.kind, source.data[rows], source.labels[rows], source.metric, real=True)
